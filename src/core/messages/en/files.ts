export const files = {
  'files.notWritten': 'Could not write {path}: {cause}',
  'files.notWritten.next': 'The file is as it was. Check that its folder is writable and that the disk has room, then try again.',
  'files.notUtf8': '{path} is not UTF-8, so rewriting it would damage its text.',
  'files.notUtf8.next': 'Save it as UTF-8, then try again. It has not been changed.',
} as const;
