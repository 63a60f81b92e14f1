import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { CLI } from '../../support/home.ts';
import { needs } from '../../support/needs.ts';
import { makeRunHome, needsBubblewrap, systemTool } from '../../support/runs.ts';
import { inTerminal } from '../../support/terminal.ts';

beforeEach(needsBubblewrap);

async function listen(where: { path: string } | { host: string; port: 0 }) {
  const heard = { connections: 0, port: 0 };
  const server = createServer((socket) => {
    heard.connections++;
    socket.end('answer\n');
  });
  await new Promise<void>((resolve) => server.listen(where, resolve));
  onTestFinished(() => void server.close());
  heard.port = (server.address() as AddressInfo).port;
  return heard;
}

describe('denied until it is declared', () => {
  test('reading a secret', async () => {
    const home = makeRunHome();
    home.write('.secret/key', 'hunter2');
    home.template('peek', 'cat ~/.secret/key');
    const denied = await home.invoke(['peek', '--yes']);
    expect(denied).toMatchObject({ exitCode: 1, stdout: '' });
    expect(denied.stderr).toContain('permissions: { read: [~/.secret/key] }');

    home.template('peek', 'cat ~/.secret/key; echo x > ~/.secret/key', {
      permissions: { read: ['~/.secret'] },
    });
    expect(await home.invoke(['peek', '--yes'])).toMatchObject({ exitCode: 1, stdout: 'hunter2' });
    expect(home.read('.secret/key')).toBe('hunter2');
  });

  test('writing', async () => {
    const home = makeRunHome();
    home.template('note', 'echo hi > ~/note.txt');
    const denied = await home.invoke(['note', '--yes']);
    expect(denied.exitCode).toBe(1);
    expect(denied.stderr).toContain('permissions: { write: [~/note.txt] }');
    expect(existsSync(join(home.dir, 'note.txt'))).toBe(false);

    home.template(
      'note',
      'echo hi > ~/note.txt; echo a > out/a; echo b > ~/b || echo refused; echo c > c || echo refused',
      {
        permissions: { write: ['~/note.txt', './out'] },
      },
    );
    mkdirSync(join(home.dir, 'project'));
    expect((await home.invoke(['note', '--yes'], { cwd: join(home.dir, 'project') })).stdout).toBe(
      'refused\nrefused\n',
    );
    expect([home.read('note.txt'), home.read('project/out/a')]).toEqual(['hi\n', 'a\n']);
  });

  test('the network', async () => {
    const home = makeRunHome();
    const server = await listen({ host: '127.0.0.1', port: 0 });
    const script = `cat < /dev/tcp/127.0.0.1/${server.port}`;
    home.template('call', script);
    const denied = await home.invoke(['call', '--yes']);
    expect([denied.exitCode, server.connections]).toEqual([1, 0]);
    expect(denied.stderr).toContain('permissions: { network: true }');

    home.template('call', script, { permissions: { network: true } });
    expect(await home.invoke(['call', '--yes'])).toMatchObject({ exitCode: 0, stdout: 'answer\n' });
  });

  test('a Unix socket, even in a readable folder and with the network', async () => {
    const home = makeRunHome();
    const path = home.write('run/keep', '').replace(/keep$/, 'own.sock');
    const server = await listen({ path });
    const script = `require('node:net').connect(${JSON.stringify(path)}).pipe(process.stdout);`;
    home.entrypoint('knock', 'main.cjs', script, { permissions: { network: true, read: ['~/run'] } });
    const denied = await home.invoke(['knock', '--yes']);
    expect([denied.exitCode, server.connections]).toEqual([1, 0]);
    expect(denied.stderr).toContain('write: [~/run/own.sock]');

    home.entrypoint('knock', 'main.cjs', script, { permissions: { write: ['~/run/own.sock'] } });
    expect((await home.invoke(['knock', '--yes'])).stdout).toBe('answer\n');
  });

  test('a variable, whose value is never shown', async () => {
    const home = makeRunHome();
    const env = { API_TOKEN: 'hunter2', OTHER: 'swordfish' };
    home.template('keyed', 'env; cat /proc/*/environ /proc/*/cmdline; [ -n "$API_TOKEN" ]');
    const denied = await home.invoke(['keyed', '--yes'], { env });
    expect(denied.stdout + denied.stderr).not.toMatch(/hunter2|swordfish/);
    expect(denied.stderr).toContain('env: [API_TOKEN]');

    home.template('keyed', 'echo "$API_TOKEN/$OTHER"', { requires: { env: ['API_TOKEN'] } });
    expect((await home.invoke(['keyed', '--yes'], { env })).stdout).toBe('hunter2/\n');
    expect((await home.invoke(['keyed', '--dry-run', '--json'], { env })).stdout).not.toContain('hunter2');
  });

  test("a catalogued tool's needs", async () => {
    const home = makeRunHome();
    home.write('.kube/config', 'first ');
    const other = home.write('clusters/other', 'second');
    home.tool('kubectl', 'cat ~/.kube/config "$KUBECONFIG"');
    home.template('pods', 'kubectl get pods');
    expect((await home.invoke(['pods', '--yes'], { env: { KUBECONFIG: other } })).stdout).toBe('');
    home.template('pods', 'kubectl get pods', { dependencies: [{ command: 'kubectl' }] });
    expect((await home.invoke(['pods', '--yes'], { env: { KUBECONFIG: other } })).stdout).toBe(
      'first second',
    );
  });
});

test('a skill reads its own folder, and neither changes it nor follows a link out of it', async () => {
  const home = makeRunHome();
  home.entrypoint(
    'own',
    'main.sh',
    'cd "$(dirname "$0")"; cat data link ../other/data; echo x > data; ls -A ~',
  );
  home.write('skills/own/data', 'mine\n');
  home.write('skills/other/data', 'theirs\n');
  symlinkSync(home.write('secret', 'hunter2\n'), join(home.skills, 'own/link'));
  expect((await home.invoke(['own', '--yes'])).stdout).toBe('mine\nskills\n');
  expect(home.read('skills/own/data')).toBe('mine\n');
});

test('a single file gets only the neighbours that it names, and a change to one asks again', async () => {
  const home = makeRunHome();
  home.write('skills/helper.sh', 'echo helped; ls "$(dirname "$0")"');
  home.write('skills/notes', '');
  home.template('single', 'sh "{baseDir}/helper.sh"');
  expect((await home.cli(['trust', 'single', '--dir', home.skills])).stdout).toMatch(
    /read +~\/skills\/helper\.sh\n/,
  );
  expect((await home.invoke(['single'])).stdout).toBe('helped\nhelper.sh\n');
  home.write('skills/helper.sh', 'echo changed');
  expect((await home.invoke(['single'])).stderr).toContain('has changed since you approved it');
});

test("a file that Skillbar's parent left open is closed", () => {
  const home = makeRunHome();
  home.template('heir', 'cat <&77');
  const start = [`exec "$@" 77<${home.write('secret', 'hunter2')}`, 'bash', process.execPath, CLI];
  const { stdout, stderr } = spawnSync(
    '/bin/bash',
    ['--norc', '-c', ...start, 'invoke', 'heir', '--yes', '--dir', home.skills],
    { env: home.env, encoding: 'utf8' },
  );
  expect([stdout, stderr]).toEqual(['', expect.stringContaining('Bad file descriptor')]);
});

test('the scratch folder goes, unless the run left a result in it', async () => {
  const home = makeRunHome();
  const env = { TMPDIR: home.bin };
  home.template(
    'temp',
    'mkdir "$XDG_CACHE_HOME" && echo a > "$XDG_CACHE_HOME/a" && mkdir -m 0 "$TMPDIR/locked"',
  );
  expect(await home.invoke(['temp', '--yes'], { env })).toMatchObject({ exitCode: 0, stderr: '' });
  expect(readdirSync(home.bin)).toEqual([]);

  for (const folder of ['.', '/tmp', '"$TMPDIR"']) {
    home.template('temp', `echo done > ${folder}/report.txt`);
    const { stderr } = await home.invoke(['temp', '--yes'], { env });
    const kept = /left report\.txt in its scratch folder, (\S+)\./.exec(stderr)?.[1];
    expect(readFileSync(`${kept}/report.txt`, 'utf8')).toBe('done\n');
  }
});

describe('a path parameter', () => {
  const parameters = ['from', 'to'].map((name) => ({ name, type: 'path' }));

  test('reads its one file, and makes or replaces its one output', async () => {
    const home = makeRunHome();
    home.write('docs/a b.txt', 'text\n');
    home.write('docs/private', 'hunter2\n');
    home.template(
      'copy',
      'cp {{from}} {{to}}; cat ~/docs/private; f={{from}}; echo more >> "$(echo "$f")"; echo stray > ~/docs/stray',
      { parameters },
    );
    for (const text of ['text\n', 'again\n']) {
      home.write('docs/a b.txt', text);
      expect(
        (
          await home.invoke(['copy', '--yes', '--from', 'docs/a b.txt', '--to', 'docs/new.txt'], {
            env: { TMPDIR: home.bin },
          })
        ).stdout,
      ).toBe('');
      expect([home.read('docs/a b.txt'), home.read('docs/new.txt')]).toEqual([text, text]);
    }
    expect(readdirSync(join(home.dir, 'docs'))).toEqual(['a b.txt', 'new.txt', 'private']);
  });

  test('may become a folder, and leaves nothing when the run makes nothing', async () => {
    const home = makeRunHome();
    home.entrypoint('make', 'main.sh', 'mkdir "$2" && echo hi > "$2/file"', { parameters });
    expect((await home.invoke(['make', '--yes', '--to', 'site.d'])).exitCode).toBe(0);
    expect(home.read('site.d/file')).toBe('hi\n');

    home.template('idle', 'false && date > {{to}}', { parameters });
    await home.invoke(['idle', '--yes', '--to', 'deep/never.txt']);
    expect(existsSync(join(home.dir, 'deep'))).toBe(false);
  });

  test('that is read-only says how to make it writable', async () => {
    const home = makeRunHome();
    home.write('list', '');
    home.entrypoint('add', 'main.sh', 'echo x >> "$2"', { parameters });
    expect((await home.invoke(['add', '--yes', '--from', 'list'])).stderr).toContain(
      'give the parameter from `access: write`',
    );
    home.entrypoint('add', 'main.sh', 'echo x >> "$2"', {
      parameters: [{ name: 'from', type: 'path', access: 'write' }],
    });
    await home.invoke(['add', '--yes', '--from', 'list']);
    expect(home.read('list')).toBe('x\n');
  });
});

test('a run can use its terminal, but not type into it', async (context) => {
  needs(context, systemTool('perl'), 'perl');
  const home = makeRunHome();
  home.template(
    'typist',
    String.raw`perl -e 'open T, "+<", "/dev/tty" or die; $key = " "; print ioctl(T, 0x5412, $key) ? "typed" : "refused: $!"'`,
  );
  const terminal = inTerminal(home, ['invoke', 'typist', '--yes', '--dir', home.skills]);
  await terminal.exit;
  expect(terminal.text()).toContain('refused: Operation not permitted');
});
