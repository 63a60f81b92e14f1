import { countShape } from './digits.ts';
import { outline, strokes, tile, type Layer, type Rgb } from './raster.ts';

export type TrayLook =
  | { kind: 'well' | 'checking' | 'working' | 'failed' }
  | { kind: 'attention'; count: number; isSevere: boolean };

const BLACK: Rgb = [0, 0, 0];
const WHITE: Rgb = [255, 255, 255];
const AMBER: Rgb = [176, 108, 0];

// Mid tones, since a Linux panel or the Windows taskbar may be dark or light and neither says which.
const TILES: Record<TrayLook['kind'], Rgb> = {
  well: [36, 133, 92],
  checking: [112, 118, 130],
  working: [31, 102, 219],
  failed: AMBER,
  attention: [208, 52, 44],
};

// prettier-ignore
const MARKS = {
  well: strokes([[[4.8, 8.3], [7, 10.5], [11.2, 5.7]]], 1.8),
  checking: strokes([[[4.5, 8]], [[8, 8]], [[11.5, 8]]], 2.2),
  working: strokes([[[8, 4.2], [8, 11.4]], [[4.9, 8.5], [8, 11.6], [11.1, 8.5]]], 1.8),
  alert: strokes([[[8, 4.4], [8, 8.4]], [[8, 11.6]]], 2),
};

/** With `template`, one colour for macOS to tint, and no count: that is the title beside it. */
export function iconLayers(look: TrayLook, template: boolean): Layer[] {
  const mark = look.kind === 'attention' || look.kind === 'failed' ? MARKS.alert : MARKS[look.kind];
  const square = tile(16, 4);
  if (!template) {
    return [
      { shape: square, colour: look.kind === 'attention' && !look.isSevere ? AMBER : TILES[look.kind] },
      { shape: look.kind === 'attention' ? countShape(look.count) : mark, colour: WHITE },
    ];
  }
  if (look.kind === 'attention') return [{ shape: square, colour: BLACK }, { shape: mark }];
  return [
    { shape: outline(square, 1.5), colour: BLACK },
    { shape: mark, colour: BLACK },
  ];
}
