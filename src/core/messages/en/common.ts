export const common = {
  'common.andMore': '{first} and {more, number} more',
  'common.skills': '{count, plural, one {# skill} other {# skills}}',
  'common.labelled': '{subject}: {detail}',

  'files.notWritten': 'Could not write {path}: {cause}',
  'files.notWritten.next': 'The file is as it was. Check that its folder is writable and that the disk has room, then try again.',
  'files.notUtf8': '{path} is not UTF-8, so rewriting it would damage its text.',
  'files.notUtf8.next': 'Save it as UTF-8, then try again. It has not been changed.',
  'files.unreadable': 'Cannot read {path}: {cause}',
  'files.jsonInvalid': 'it is not valid {syntax}',
  'files.notObject': '{place} is not an object',
  'files.notList': '{place} is not a list',
  'files.content': 'its content',

  'cache.notSaved': 'Could not save the cache in {folder} ({cause}). Scans are slower until that folder is writable and has room.',
  'cache.notFile': '{path} is not a regular file, so that cache starts empty. Remove it if this warning returns.',
} as const;
