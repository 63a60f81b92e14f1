/** A download's size, to two digits. */
export function sizeText(bytes: number, language = 'en'): string {
  const [unit, each] =
    bytes >= 1e9 ? ['gigabyte', 1e9] : bytes >= 1e6 ? ['megabyte', 1e6] : ['kilobyte', 1e3];
  return new Intl.NumberFormat(language, { style: 'unit', unit, maximumSignificantDigits: 2 }).format(
    bytes / each,
  );
}
