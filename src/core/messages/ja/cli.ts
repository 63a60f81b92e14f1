import type { cli as english } from '../en/cli.ts';

export const cli: Record<keyof typeof english, string> = {
  'cli.debugIt': 'SKILLBAR_DEBUG=1 を付けてもう一度実行し、表示された内容を報告してください。',
  'cli.noTerminal': '「{question}」と確認するためのターミナルがないため、何も変更していません。',
  'cli.passFlag': 'ターミナルで実行するか、{flag} を指定してください。',
};
