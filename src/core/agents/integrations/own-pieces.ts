import { textOf } from '../../files/disk.ts';

/** Whether `connect` wrote the file of this skill, hook or plugin. The name saves reading every other. */
export function isOwnPiece(name: string, file: string): boolean {
  return (
    /^skill(?:bar|-health)/.test(name) && textOf(file)?.includes('Written by `skillbar connect`') === true
  );
}
