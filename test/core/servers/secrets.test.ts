import { expect, test } from 'vitest';
import { shownCommand } from '../../../src/core/servers/secrets.ts';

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
  ['npx remote https://a.example/s/Zq81/mcp?key=abc', 'npx remote https://a.example/s/…/mcp?…'],
  ['npx -y server postgres://me:abc@db:5432/shop', 'npx -y server postgres://…@db:5432/shop'],
  ['npx -y server sk-abc123', 'npx -y server …'],
  ['loom --port=80 --password=abc -p abc', 'loom --port=80 --password=… -p …'],
  ['npx remote --header|Authorization: Bearer abc', 'npx remote --header Authorization: … …'],
])('%s is shown as %s', (line, shown) => {
  const [words = '', ...whole] = line.split('|');
  expect(shownCommand([...words.split(' '), ...whole]).argv.join(' ')).toBe(shown);
});
