import { expect, test } from 'vitest';
import { makeHome, requires } from '../support/home.ts';

test("V8 takes the bytecode of every chunk, whenever it is loaded, and knows the CLI's flags", async () => {
  const home = makeHome();
  home.skill('notes', requires({ bins: ['quill'] }), '```bash\nink --version\n```');
  const spy = home.write(
    'spy.cjs',
    `const vm = require('node:vm');
    vm.Script = class extends vm.Script {
      constructor(...args) {
        super(...args);
        require('node:fs').appendFileSync(__dirname + '/loaded', this.cachedDataRejected + '\\n');
      }
    };`,
  );
  const { stderr } = await home.cli(['health', '--fresh', '--dir', home.skills], {
    env: { NODE_OPTIONS: `--require ${JSON.stringify(spy)}` },
  });
  const rejected = home.read('loaded').trim().split('\n');
  expect(rejected.length).toBeGreaterThan(10);
  expect(new Set(rejected)).toEqual(new Set(['false']));
  expect(stderr).toBe('');
});
