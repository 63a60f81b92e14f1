import { expect, test } from 'vitest';
import { placeBeside } from '../../src/main/popover/placement.ts';

const size = { width: 420, height: 600 };
const icon = (x: number, y: number) => ({ x, y, width: 24, height: 24 });

test.for([
  ['a menu bar', icon(1000, 0), { x: 0, y: 24, width: 1440, height: 876 }, { x: 802, y: 30 }],
  ['the corner of a menu bar', icon(1410, 0), { x: 0, y: 24, width: 1440, height: 876 }, { x: 1014, y: 30 }],
  [
    'a taskbar at the bottom',
    icon(1500, 1048),
    { x: 0, y: 0, width: 1920, height: 1040 },
    { x: 1302, y: 434 },
  ],
  ['a taskbar on the left', icon(18, 900), { x: 60, y: 0, width: 1860, height: 1080 }, { x: 66, y: 474 }],
  ['a taskbar on the right', icon(1878, 500), { x: 0, y: 0, width: 1860, height: 1080 }, { x: 1434, y: 212 }],
  [
    'a display above and to the left',
    icon(-700, -1080),
    { x: -1920, y: -1056, width: 1920, height: 1056 },
    { x: -898, y: -1050 },
  ],
] as const)('opens beside the icon on %s', ([, anchor, workArea, corner]) => {
  expect(placeBeside(anchor, workArea, size)).toEqual({ ...corner, ...size });
});

test('shrinks to fit a short display', () => {
  expect(placeBeside(icon(500, 0), { x: 0, y: 24, width: 1024, height: 500 }, size)).toMatchObject({
    y: 30,
    height: 488,
  });
});

test('on a short display whose panel reserves no room, the icon stays in view', () => {
  const display = { x: 0, y: 0, width: 640, height: 450 };
  expect(placeBeside(icon(600, 0), display, size)).toMatchObject({ y: 30, height: 414 });
  expect(placeBeside(icon(600, 426), display, size)).toMatchObject({ y: 6, height: 414 });
});
