/** Other spellings that people type. Help does not list them. */
const ALIASES = new Map([
  ['skill health', ['health']],
  ['skill list', ['list']],
  ['skill status', ['status']],
  ['skill invoke', ['invoke']],
  ['skill install-missing', ['install-missing']],
  ['session new', ['context']],
  ['debug context', ['context', '--last']],
]);

/** Where the command's name stands, which is the first word that is no flag and no flag's value. */
export function commandIndex(argv: readonly string[], from = 0): number {
  const isValue = (at: number): boolean => /^--(dir|agent|timeout)$/.test(argv[at - 1] ?? '');
  return argv.findIndex((word, at) => at >= from && !word.startsWith('-') && !isValue(at));
}

export function withoutAlias(argv: string[]): string[] {
  const first = commandIndex(argv);
  const second = commandIndex(argv, first + 1);
  const meant = ALIASES.get(`${argv[first]} ${argv[second]}`);
  return meant ? argv.toSpliced(second, 1).toSpliced(first, 1, ...meant) : argv;
}
