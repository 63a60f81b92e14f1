import { expect, test } from 'vitest';
import { sizeText } from '../../../src/core/text/size.ts';

test.each([
  [3004, '3 kB'],
  [1_260_000, '1.3 MB'],
  [193_000_000, '190 MB'],
  [2_000_000_000, '2 GB'],
])('%i bytes are %s', (bytes, text) => {
  expect(sizeText(bytes)).toBe(text);
});
