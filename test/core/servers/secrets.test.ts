import { expect, test } from 'vitest';
import { shownCommand, withoutSecrets } from '../../../src/core/servers/secrets.ts';

test.each([
  ['npx -y @shop/server-files@1.2 /tmp --api-key abc', 'npx -y @shop/server-files@1.2 /tmp --api-key …'],
  [
    'docker run -i -e SHOP_TOKEN -e A=b ghcr.io/shop/server:0.4',
    'docker run -i -e SHOP_TOKEN -e A=… ghcr.io/shop/server:0.4',
  ],
  [
    'uvx --from git+https://example.com/shop/loom loom serve',
    'uvx --from git+https://example.com/shop/loom loom serve',
  ],
  ['npx remote https://a.example/s/Zq81/mcp?key=abc', 'npx remote https://a.example/…/…/mcp?…'],
  ['npx -y server postgres://me:abc@db:5432/shop', 'npx -y server postgres://…@db:5432/…'],
  ['npx -y server sk-abc123', 'npx -y server …'],
  ['loom --port=80 --password=abc -p abc', 'loom --port=… --password=… -p …'],
  ['npx remote --header|Authorization: Bearer abc', 'npx remote --header Authorization: … …'],
  ['npx -y server letmein', 'npx -y server …'],
  ['npx --prefer-online loom letmein', 'npx --prefer-online … …'],
  ['python3 /srv/loom.py letmein', 'python3 /srv/loom.py …'],
  ['python3 -m loom.server letmein 4711', 'python3 -m loom.server … …'],
  [
    'loom serve --login=letmein LET_ME_IN https://a.example/letmein',
    'loom serve --login=… … https://a.example/…',
  ],
  ['sh -c|curl -s letmein ; loom letmein', 'sh -c curl -s … ; loom …'],
])('%s is shown as %s', (line, shown) => {
  const [words = '', ...whole] = line.split('|');
  expect(shownCommand([...words.split(' '), ...whole]).argv.join(' ')).toBe(shown);
});

test.each([
  ['letmein', 'letmein'],
  ['abc', 'abc'],
  ['-pletmein', 'letmein'],
  ['me:letmein', 'letmein'],
  ['{"word":"letmein"}', 'letmein'],
  ['Server=db;Word=letmein', 'letmein'],
  ['https://a.example/letmein/mcp', 'letmein'],
  ['https://a.example/?letmein', 'letmein'],
  ['postgres://me:let%40mein@db', 'let@mein'],
])('a server that was given %s, as an argument or a variable, is not seen to print %s', (given, word) => {
  const output = `Refused ${word} (abcd)`;
  expect(withoutSecrets(output, ['loom', given], {}, {})).toBe('Refused … (abcd)');
  expect(withoutSecrets(output, ['loom'], { LOGIN: given }, {})).toBe('Refused … (abcd)');
});
