import { expect, test } from 'vitest';
import { nearestNames } from '../../../src/core/text/nearest-names.ts';

test.for([
  ['helo', ['hello_world']],
  ['Hello World', ['hello_world']],
  ['githbu', ['github']],
  ['weather', []],
] as const)('the names nearest to %s are %j', ([name, nearest]) => {
  expect(nearestNames(name, ['hello_world', 'github', 'restart_db'])).toEqual(nearest);
});
