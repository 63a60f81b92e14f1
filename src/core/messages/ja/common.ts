import type { common as english } from '../en/common.ts';

export const common: Record<keyof typeof english, string> = {
  'common.andMore': '{first} ほか {more, number} 件',
  'common.skills': '{count, number} 件のスキル',
  'common.labelled': '{subject}：{detail}',
};
