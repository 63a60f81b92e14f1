export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const MARGIN = 6;

/** Beside `anchor` (the tray icon, or the pointer), on the side away from its screen edge, and wholly in view. */
export function placeBeside(anchor: Box, workArea: Box, size: { width: number; height: number }): Box {
  const width = Math.min(size.width, workArea.width - 2 * MARGIN);
  const centre = { x: anchor.x + anchor.width / 2, y: anchor.y + anchor.height / 2 };
  const isAtSide = centre.x < workArea.x || centre.x > workArea.x + workArea.width;
  const isAtTop = centre.y < workArea.y + workArea.height / 2;

  const below = anchor.y + anchor.height + MARGIN;
  // A panel that reserves no room lies inside the work area, and its icon must not be covered.
  const room = isAtTop ? workArea.y + workArea.height - MARGIN - below : anchor.y - workArea.y - 2 * MARGIN;
  const height = Math.floor(Math.min(size.height, workArea.height - 2 * MARGIN, isAtSide ? Infinity : room));
  const above = anchor.y - height - MARGIN;
  const y = isAtSide ? centre.y - height / 2 : isAtTop ? below : above;
  return {
    x: keepWithin(centre.x - width / 2, workArea.x, workArea.width - width),
    y: keepWithin(y, workArea.y, workArea.height - height),
    width,
    height,
  };
}

function keepWithin(wanted: number, start: number, slack: number): number {
  return Math.round(Math.min(Math.max(wanted, start + MARGIN), start + slack - MARGIN));
}
