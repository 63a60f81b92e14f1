import { execa } from 'execa';
import { expect, test } from 'vitest';
import { icoOf } from '../../src/main/tray/ico.ts';
import { iconLayers, type TrayLook } from '../../src/main/tray/icon-layers.ts';
import { rasterize } from '../../src/main/tray/raster.ts';
import { needs } from '../support/needs.ts';

const draw = (look: TrayLook, template = false) => rasterize(iconLayers(look, template), 16);
const counted = (count: number) => draw({ kind: 'attention', count, isSevere: true }).toString('hex');

test('each count up to 99 has a picture of its own, and larger ones share one', () => {
  expect(new Set(Array.from({ length: 100 }, (_, index) => counted(index + 1))).size).toBe(100);
  expect(counted(5000)).toBe(counted(100));
});

test('the count is red when a skill is sure not to work, and amber otherwise', () => {
  const rgb = (isSevere: boolean) => {
    const at = (8 * 16 + 1) * 4;
    return [...draw({ kind: 'attention', count: 1, isSevere }).subarray(at, at + 3)].reverse();
  };
  expect([rgb(true), rgb(false)]).toEqual([
    [208, 52, 44],
    [176, 108, 0],
  ]);
});

test('the macOS icons are black, and differ in shape alone', () => {
  const looks: TrayLook[] = [
    { kind: 'well' },
    { kind: 'checking' },
    { kind: 'working' },
    { kind: 'failed' },
    { kind: 'attention', count: 3, isSevere: true },
  ];
  const bitmaps = looks.map((look) => draw(look, true));
  expect(new Set(bitmaps.map((bitmap) => bitmap.toString('hex'))).size).toBe(5);
  expect(bitmaps.every((bitmap) => bitmap.every((value, index) => index % 4 === 3 || value === 0))).toBe(
    true,
  );
});

test("ImageMagick finds each size in the Windows tray's .ico", async (context) => {
  const convert = (args: string[], input?: Buffer) =>
    execa('convert', args, { input, encoding: 'buffer', stripFinalNewline: false, reject: false });
  needs(context, !(await convert(['-version'])).failed, 'ImageMagick');
  const images = await Promise.all(
    [16, 20, 48].map(async (pixels) => ({
      pixels,
      png: Buffer.from((await convert(['-size', `${pixels}x${pixels}`, 'xc:red', 'png32:-'])).stdout),
    })),
  );
  const { stdout } = await convert(['ico:-', '-format', '%wx%h ', 'info:'], icoOf(images));
  expect(Buffer.from(stdout).toString()).toBe('16x16 20x20 48x48 ');
});
