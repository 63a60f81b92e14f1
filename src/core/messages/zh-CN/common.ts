import type { common as english } from '../en/common.ts';

export const common: Record<keyof typeof english, string> = {
  'common.andMore': '{first} 及另外 {more, number} 个',
  'common.skills': '{count, number} 个技能',
  'common.labelled': '{subject}：{detail}',
};
