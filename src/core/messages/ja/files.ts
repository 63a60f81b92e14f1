import type { files as english } from '../en/files.ts';

export const files: Record<keyof typeof english, string> = {
  'files.notWritten': '{path} に書き込めませんでした：{cause}',
  'files.notWritten.next': 'ファイルは元のままです。フォルダに書き込めることとディスクの空きを確認してからやり直してください。',
  'files.notUtf8': '{path} は UTF-8 ではないため、書き換えると文字が壊れます。',
  'files.notUtf8.next': 'UTF-8 で保存してからやり直してください。変更はしていません。',
};
