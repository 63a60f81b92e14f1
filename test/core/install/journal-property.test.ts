import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyConnection, planConnection } from '../../../src/core/context/connect/connect.ts';
import { runCall } from '../../../src/core/install/jobs/run-call.ts';
import { listChanges, readJournal } from '../../../src/core/install/journal/journal.ts';
import { reconcile } from '../../../src/core/install/journal/reconcile.ts';
import { heldBy, planKey } from '../../../src/core/install/keys/key-targets.ts';
import { setKey, unsetKey } from '../../../src/core/install/keys/write-key.ts';
import type { Step } from '../../../src/core/install/plan.ts';
import { planUndo } from '../../../src/core/install/planning/plan-undo.ts';
import { scan } from '../../../src/core/scan.ts';
import { serve, tarGz } from '../../support/archives.ts';
import { makeHome, requires } from '../../support/home.ts';
import { filesHolding, treeOf } from '../../support/tree.ts';

const KEY_FILES = {
  claude: '.claude/settings.json',
  codex: '.codex/.env',
  opencode: '.local/state/skillbar-keys.sh',
};
const AGENTS = Object.keys(KEY_FILES) as (keyof typeof KEY_FILES)[];
const USERS_FILES = [
  '.profile',
  'tools/voice/config.ini',
  'tools/voice/models/mine',
  'tools/voice/bin/voice',
  'links/voice',
  'run.sh',
  'node_modules/team-lib/index.js',
  'node_modules/lib/index.js',
];
const CHANGES = [
  'download 1',
  'download 2',
  'path',
  'repair',
  'library',
  'connect',
  'disconnect',
  'unset-key',
  ...AGENTS.map((agent) => `set-key ${agent}`),
];

/** From the nth write under `folder` on, every write fails, which leaves the disk as a kill at that moment would. */
async function killedAt(n: number, folder: string, work: () => Promise<unknown>) {
  const step = (path: unknown) => {
    if (String(path).startsWith(folder) && n-- <= 0) throw new Error('killed');
  };
  const [sync, promises] = [{ ...fs }, { ...fs.promises }];
  const writes = [
    'mkdirSync',
    'renameSync',
    'rmSync',
    'rmdirSync',
    'symlinkSync',
    'linkSync',
    'cpSync',
    'chmodSync',
    'writeFileSync',
  ];
  for (const name of writes) fs[name] = (path, ...rest) => (step(path), sync[name](path, ...rest));
  fs.promises.rm = async (path, options) => (step(path), promises.rm(path, options));
  fs.promises.open = async (path, ...rest) => {
    step(path);
    return Object.assign(await promises.open(path, ...rest), { sync: async () => step(path) });
  };
  syncBuiltinESMExports();
  await work()
    .catch((error) => {
      if (n >= 0) return Promise.reject(error);
      return undefined;
    })
    .finally(() => {
      for (const name of writes) fs[name] = sync[name];
      Object.assign(fs.promises, promises);
      syncBuiltinESMExports();
    });
}

async function makeUser(url: string) {
  const home = makeHome();
  const at = (path: string) => join(home.dir, path);
  home.write(KEY_FILES.claude, '{}\n');
  home.write('.codex/config.toml', '');
  home.write('run.sh', 'echo\r\n');
  home.skill('shop', requires({ env: ['SHOP_TOKEN'] }));
  const scanned = await scan(home.session());
  const options = { signal: new AbortController().signal, onOutput() {}, onTerminal() {} };
  const run = async (step: Step) => {
    const { error } = await runCall(scanned, [step], options);
    if (error) throw new Error(JSON.stringify(error));
  };
  const install = (id: string, fields: object) =>
    run({
      id,
      tool: id,
      action: 'install',
      via: 'file',
      needs: [`command:${id}`],
      skills: [],
      command: '',
      ...fields,
    } as never);
  // As npm does, it prunes what it does not know.
  const prune = (then: string) => ({
    kind: 'command',
    argv: ['sh', '-c', `cd ${home.dir}; rm -rf node_modules; ${then}`],
  });

  const change = async (name: string, secret: string) => {
    const [verb, word] = name.split(' ');
    if (verb === 'download') {
      const places = { target: at('tools/voice'), linkInto: at('links') };
      await install(name, {
        task: {
          kind: 'download',
          url: `${url}/${word}`,
          format: 'tar',
          stripComponents: 0,
          bins: ['voice'],
          ...places,
        },
      });
    } else if (verb === 'path')
      await install(name, {
        task: { kind: 'path', folder: at('links'), profile: at('.profile'), line: ': added by Skillbar' },
      });
    else if (verb === 'repair') await install(name, { task: { kind: 'line-ends', file: at('run.sh') } });
    else if (verb === 'library')
      await install(name, {
        task: prune('mkdir -p node_modules/lib; echo stock > node_modules/lib/index.js'),
        undo: [prune('')],
        fills: [at('node_modules')],
      });
    else if (verb === 'set-key') {
      const named = { ...scanned, session: { ...scanned.session, agent: word } };
      await setKey(named, await planKey(named, 'SHOP_TOKEN'), secret);
    } else if (verb === 'unset-key')
      await unsetKey(
        scanned,
        'SHOP_TOKEN',
        (await heldBy(scanned, 'SHOP_TOKEN')).filter(({ isUsers }) => !isUsers),
      );
    else await applyConnection(scanned, await planConnection(scanned, 'claude', verb as never));
  };
  const undo = async (nth?: number) => {
    const all = await listChanges(scanned.session.places);
    const ids =
      nth === undefined ? [] : all.filter((_, index) => index === nth % all.length).map(({ id }) => id);
    for (const step of await planUndo(scanned, ids, { all: nth === undefined })) await run(step);
  };
  const textOf = (path: string) => (fs.existsSync(at(path)) ? home.read(path) : '');
  return { ...home, at, scanned, change, undo, textOf };
}

const killAt = fc.option(fc.nat(70), { nil: Infinity, freq: 2 });
const action = fc.oneof(
  { weight: 5, arbitrary: fc.record({ change: fc.constantFrom(...CHANGES), killAt }) },
  { weight: 2, arbitrary: fc.record({ undo: fc.nat(9), killAt }) },
  {
    weight: 3,
    arbitrary: fc.record({
      file: fc.constantFrom(...USERS_FILES),
      how: fc.constantFrom('append', 'replace', 'delete'),
    }),
  },
  { weight: 1, arbitrary: fc.record({ rotate: fc.constantFrom('claude', 'codex') }) },
);

test('in any order of changes, edits, kills and undos, nothing of the user’s is lost and no key strays', async () => {
  const release = (text: string) =>
    tarGz(['bin/voice', 'config.ini', `models/${text}`].map((path) => ({ path, text: `stock ${text}\n` })));
  const url = await serve({ '/1': release('1'), '/2': release('2') });
  const property = fc.asyncProperty(fc.array(action, { minLength: 12, maxLength: 12 }), async (actions) => {
    const home = await makeUser(url);
    const written = new Set<string>();
    const forget = (text: string) => text.match(/<mine \d+>/g)?.forEach((mark) => written.delete(mark));
    const check = () => {
      const everything = JSON.stringify(treeOf(home.dir, /^\.skillbar\/(state|cache)/));
      expect([...written].filter((mark) => !everything.includes(mark))).toEqual([]);
      for (const agent of AGENTS)
        expect([KEY_FILES[agent]]).toEqual(expect.arrayContaining(filesHolding(home.dir, `secret-${agent}`)));
    };

    let wasKilled = false;
    for (const [n, each] of actions.entries()) {
      const mark = `<mine ${n}>`;
      if ('file' in each) {
        const old = home.textOf(each.file);
        const appends =
          each.how === 'append' && fs.lstatSync(home.at(each.file), { throwIfNoEntry: false })?.isFile();
        if (!appends && !fs.lstatSync(home.at(each.file), { throwIfNoEntry: false })?.isSymbolicLink())
          forget(old);
        // To delete a repaired script is to be done with its earlier copy too.
        if (!appends) fs.rmSync(home.at(each.file), { force: true });
        if (each.how === 'delete') continue;
        home.write(each.file, `${appends ? old : ''}# ${mark}\r\n`);
        written.add(mark);
      } else if ('rotate' in each) {
        const [file, value] = [KEY_FILES[each.rotate], `secret-${each.rotate}${mark}`];
        const old = home.textOf(file);
        forget(old);
        home.write(
          file,
          each.rotate === 'codex'
            ? `SHOP_TOKEN='${value}'\n`
            : JSON.stringify({ ...JSON.parse(old), env: { SHOP_TOKEN: value } }),
        );
        written.add(mark);
      } else {
        if (wasKilled) await reconcile(home.scanned);
        check();
        const agent = 'change' in each && /^set-key (.*)/.exec(each.change)?.[1];
        // Naming the agent asks for its key to be replaced.
        if (agent) forget(home.textOf(KEY_FILES[agent]));
        await killedAt(each.killAt, home.dir, () =>
          'undo' in each ? home.undo(each.undo) : home.change(each.change, `secret-${agent}-${n}`),
        );
        wasKilled = each.killAt !== Infinity;
      }
    }
    await reconcile(home.scanned);
    await home.change('disconnect', '');
    await home.undo();
    check();
    expect(await readJournal(home.scanned.session.places)).toMatchObject({ changes: [], open: [] });
    expect(
      Object.keys(treeOf(home.dir, /^\.skillbar\//)).filter((path) =>
        /skillbar-(new|download)|\.lock$/.test(path),
      ),
    ).toEqual([]);
    expect(home.textOf('.profile') + home.textOf(KEY_FILES.claude)).not.toMatch(/: added by Skillbar|--hook/);
  });
  await fc.assert(property, { seed: 23, numRuns: 25, endOnFailure: true });
}, 240_000);
