import { expect, test } from 'vitest';
import { withTilde } from '../../src/shared/words.ts';

test.for([
  ['/home/me', 'put /home/me/bin in "/home/me/.profile", or /home/me.', 'put ~/bin in "~/.profile", or ~.'],
  ['/home/me', '/home/mel /home/me.old /mnt/home/me/x', '/home/mel /home/me.old /mnt/home/me/x'],
  ['C:\\Users\\Zoë (work)', 'in C:\\Users\\Zoë (work)\\bin', 'in ~\\bin'],
  ['/', 'at /usr/bin', 'at /usr/bin'],
])('with home %s, %s', ([home, text, shown]) => {
  expect(withTilde(text, home)).toBe(shown);
});
