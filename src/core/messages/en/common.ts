export const common = {
  'common.andMore': '{first} and {more, number} more',
  'common.skills': '{count, plural, one {# skill} other {# skills}}',
  'common.labelled': '{subject}: {detail}',
} as const;
