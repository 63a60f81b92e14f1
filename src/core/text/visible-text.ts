// Apart from plain-text.ts, which needs Node: the window uses this too.

/** Spells out what a terminal would obey or hide. To strip it would show a command other than the one that runs. */
export function visibleText(text: string): string {
  return text.replace(/(?![\n\t\u200c\u200d])[\p{Cc}\p{Cf}]/gu, (character) => {
    const code = (character.codePointAt(0) ?? 0).toString(16);
    return code.length <= 2 ? `\\x${code.padStart(2, '0')}` : `\\u{${code}}`;
  });
}
