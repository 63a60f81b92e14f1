import type { host as english } from '../en/host.ts';

export const host: Record<keyof typeof english, string> = {
  'host.start.failed': '{file} を起動できませんでした：{cause}',
  'host.start.check': '実行できることと、{cwd} が存在することを確認してください。',
};
