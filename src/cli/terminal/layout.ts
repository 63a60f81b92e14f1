import stringWidth from 'string-width';

// A pipe has no width. Text for one is wrapped at this, and never cut.
const PIPE_COLUMNS = 100;

export function columns(): number {
  return process.stdout.isTTY ? Math.max(40, process.stdout.columns || PIPE_COLUMNS) : PIPE_COLUMNS;
}

/** In terminal cells: a Chinese or Japanese character takes two, a colour code none. */
export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

/** Lines whose cells line up. The last cell is not padded. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, index) => (widths[index] = Math.max(widths[index] ?? 0, widthOf(cell))));
  }
  const padded = (cell: string, index: number): string =>
    cell + ' '.repeat((widths[index] ?? 0) - widthOf(cell));
  return rows.map((row) => [...row.slice(0, -1).map(padded), row.at(-1)].join('  ').trimEnd());
}

/** Fills lines with `words`, none of which is split. */
export function wrap(words: readonly string[], indent = ''): string[] {
  const room = columns() - indent.length;
  const lines: string[][] = [];
  let used = Infinity;
  for (const word of words) {
    const width = widthOf(word);
    used += width + 1;
    if (used <= room) lines.at(-1)?.push(word);
    else {
      lines.push([word]);
      used = width;
    }
  }
  return lines.map((line) => indent + line.join(' '));
}

export function wrapList(names: readonly string[], indent = ''): string[] {
  return wrap(
    names.map((name, index) => (index < names.length - 1 ? `${name},` : name)),
    indent,
  );
}

// Looking one up takes far longer than drawing it.
const characterWidths = new Map<string, number>();

/** Plain text, cut to at most `cells`. */
export function clip(text: string, cells: number): string {
  if (widthOf(text) <= cells) return text;
  let kept = '';
  let used = 1;
  for (const character of text) {
    if (!characterWidths.has(character)) characterWidths.set(character, widthOf(character));
    used += characterWidths.get(character) ?? 0;
    if (used > cells) break;
    kept += character;
  }
  return `${kept}…`;
}
