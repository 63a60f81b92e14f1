import type { host as english } from '../en/host.ts';

export const host: Record<keyof typeof english, string> = {
  'host.start.failed': '无法启动 {file}：{cause}',
  'host.start.check': '请检查它能否运行，以及 {cwd} 是否存在。',
};
