import type { cli as english } from '../en/cli.ts';

export const cli: Record<keyof typeof english, string> = {
  'cli.debugIt': '请设置 SKILLBAR_DEBUG=1 再运行一次，并报告输出的内容。',
  'cli.noTerminal': '没有终端可以询问“{question}”，因此未做任何更改。',
  'cli.passFlag': '请在终端中运行，或加上 {flag}。',
};
