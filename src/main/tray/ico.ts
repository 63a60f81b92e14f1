const HEADER_BYTES = 6;
const ENTRY_BYTES = 16;

/** An icon file that holds these square PNGs, from which Windows takes the size that suits the display. */
export function icoOf(images: readonly { pixels: number; png: Buffer }[]): Buffer {
  const directory = Buffer.alloc(HEADER_BYTES + ENTRY_BYTES * images.length);
  directory.writeUInt16LE(1, 2);
  directory.writeUInt16LE(images.length, 4);
  let offset = directory.length;
  for (const [index, { pixels, png }] of images.entries()) {
    const entry = directory.subarray(HEADER_BYTES + ENTRY_BYTES * index);
    // Width, height, no palette, reserved, one plane, 32 bits a pixel.
    entry.set([pixels, pixels, 0, 0, 1, 0, 32, 0]);
    entry.writeUInt32LE(png.length, 8);
    entry.writeUInt32LE(offset, 12);
    offset += png.length;
  }
  return Buffer.concat([directory, ...images.map(({ png }) => png)]);
}
