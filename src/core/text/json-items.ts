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
