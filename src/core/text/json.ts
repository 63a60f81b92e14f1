/** JSON text in ASCII alone: no Windows code page can garble it, and it is read back without decoding. */
export function asAscii(json: string): string {
  return json.replace(/[\x7f-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

export function asciiJson(value: object): string {
  return asAscii(JSON.stringify(value));
}

const ITEMS_A_PIECE = 50;

/** What stands between a list's brackets in JSON, in pieces: thousands of items as one string would take megabytes. */
export function* jsonItems(
  items: readonly unknown[],
  prepare = (piece: unknown[]): unknown[] => piece,
): Generator<string, void, void> {
  for (let start = 0; start < items.length; start += ITEMS_A_PIECE) {
    const piece = prepare(items.slice(start, start + ITEMS_A_PIECE));
    yield (start > 0 ? ',' : '') + JSON.stringify(piece).slice(1, -1);
  }
}
