/** An argument list as a line that a POSIX shell reads back as the same list. */
export function shellWords(argv: readonly string[]): string {
  return argv.map(shellWord).join(' ');
}

export function shellWord(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** A PowerShell string. It takes the typographic single quotes for quotes too. */
export function powerShellString(text: string): string {
  return `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
}
