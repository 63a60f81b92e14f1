import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, nativeImage, type NativeImage } from 'electron';
import { attempt } from '../../core/files/disk.ts';
import { icoOf } from './ico.ts';
import { iconLayers, type TrayLook } from './icon-layers.ts';
import { rasterize, type Layer } from './raster.ts';

export const POINTS = process.platform === 'linux' ? 22 : 16;

const WINDOWS_PIXELS = [16, 20, 24, 32, 40, 48];

export function trayImage(look: TrayLook): NativeImage {
  const isTemplate = process.platform === 'darwin';
  const layers = iconLayers(look, isTemplate);
  const ico = process.platform === 'win32' ? attempt(() => throughIcoFile(layers)) : undefined;
  if (ico && !ico.isEmpty()) return ico;

  const image = nativeImage.createEmpty();
  for (const scaleFactor of [1, 2]) {
    const pixels = POINTS * scaleFactor;
    image.addRepresentation({
      scaleFactor,
      width: pixels,
      height: pixels,
      buffer: rasterize(layers, pixels),
    });
  }
  image.setTemplateImage(isTemplate);
  return image;
}

/** The Windows tray ignores an image's other scales, and Electron reads an .ico only from a file. */
function throughIcoFile(layers: readonly Layer[]): NativeImage {
  const file = join(app.getPath('userData'), 'tray.ico');
  const images = WINDOWS_PIXELS.map((pixels) => ({
    pixels,
    png: nativeImage.createFromBitmap(rasterize(layers, pixels), { width: pixels, height: pixels }).toPNG(),
  }));
  writeFileSync(file, icoOf(images));
  return nativeImage.createFromPath(file);
}
