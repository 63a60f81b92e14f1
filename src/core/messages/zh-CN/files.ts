import type { files as english } from '../en/files.ts';

export const files: Record<keyof typeof english, string> = {
  'files.notWritten': '无法写入 {path}：{cause}',
  'files.notWritten.next': '文件保持原样。请确认它的文件夹可写、磁盘有空间，然后重试。',
  'files.notUtf8': '{path} 不是 UTF-8，重写会损坏其中的文字。',
  'files.notUtf8.next': '请保存为 UTF-8 后重试。它未被更改。',
};
