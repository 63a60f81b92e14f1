import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeHome, requires } from '../support/home.ts';

const UNIT = '.config/systemd/user/openclaw-gateway.service';

function makeService(lines: string) {
  const home = makeHome();
  home.write('.openclaw/openclaw.json', '{}');
  home.write(
    UNIT,
    `[Service]\nEnvironment=HOME=${home.dir} PATH=/usr/bin:/bin\n${lines.replace('~', home.dir)}`,
  );
  home.env.PATH += `:${home.dir}/kit 100%`;
  home.tool('one');
  home.tool('two', 'exit 0', 'kit 100%');
  for (const name of ['one', 'two']) home.skill(name, requires({ bins: [name] }), '', '.openclaw/skills');
  const statuses = async () =>
    JSON.parse((await home.cli(['health', '--json', '--agent', 'openclaw'])).stdout)
      .skills.filter(({ name }) => name === 'one' || name === 'two')
      .map(({ status }) => status);
  return { ...home, statuses };
}

test("tools that only the shell finds reach OpenClaw's service through one drop-in, and each can be taken back", async () => {
  const home = makeService('');
  const unit = home.read(UNIT);
  expect(await home.statuses()).toEqual(['unavailable', 'unavailable']);
  const fix = await home.cli(['install-missing', '--yes']);
  expect(fix).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('daemon-reload') });
  expect(home.read(`${UNIT}.d/zz-skillbar-path.conf`)).toContain(
    `"PATH=/usr/bin:/bin:${home.bin}:${home.dir}/kit 100%%"`,
  );
  expect([home.read(UNIT), existsSync(join(home.dir, '.profile'))]).toEqual([unit, false]);
  expect(await home.statuses()).toEqual(['ready', 'ready']);

  await home.cli(['uninstall', home.bin, '--yes']);
  expect(await home.statuses()).toEqual(['unavailable', 'ready']);
  await home.cli(['uninstall', join(home.dir, 'kit 100%'), '--yes']);
  expect(existsSync(join(home.dir, `${UNIT}.d`))).toBe(false);
});

test('where an EnvironmentFile sets the PATH, the tool is linked to where OpenClaw always looks', async () => {
  const home = makeService('EnvironmentFile=~/service.env\n');
  home.write('service.env', 'PATH=/usr/bin\n');
  expect((await home.cli(['install-missing', '--yes'])).exitCode).toBe(0);
  expect(existsSync(join(home.dir, '.local/bin/two'))).toBe(true);
  expect(await home.statuses()).toEqual(['ready', 'ready']);
});
