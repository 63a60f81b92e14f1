import { readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { msg } from '../../messages/message.ts';
import { attempt, entriesOf, statOf, textOf } from '../../files/disk.ts';
import { fileIdentity } from '../../files/witness.ts';

import { type Inspection } from '../inspection.ts';
import type { Finding } from '../report.ts';
import { ask } from './ask.ts';
import { binaryFault } from './binary-faults.ts';
import { reach } from './check-executable.ts';
import { firstExecutable } from './copies.ts';
import { headOf } from './executable-faults.ts';

// Far more than any add-on that is compiled at install.
const MAX_BYTES = 200 * 1024 * 1024;

/** A package in `node_modules` whose compiled add-on this Node would refuse. The add-on is read, never loaded. */
export async function foreignAddon(
  at: Inspection,
  modules: string,
  name: string,
): Promise<Finding | undefined> {
  const build = join(modules, name, 'build');
  const addons = entriesOf(join(build, 'Release')).filter((entry) => entry.endsWith('.node'));
  for (const file of addons.map((entry) => join(build, 'Release', entry))) {
    const size = statOf(file)?.size ?? 0;
    const built = size < MAX_BYTES && abiOf(at, file, build);
    const running = built && (await nodeAbi(at));
    const reason =
      binaryFault(file, headOf(at, file), size, at.host) ??
      (built && running && built !== running && msg('health.otherNode', { name, built, running }));
    if (!reason) continue;
    const isGlobal = basename(dirname(modules)) === 'lib';
    const argv: [string, ...string[]] = ['npm', 'rebuild', ...(isGlobal ? ['--global'] : []), name];
    const cwd = dirname(modules);
    return {
      state: 'broken',
      reason,

      remedy: { kind: 'command', purpose: 'rebuild', argv, cwd, ofSkill: true },
    };
  }
  return undefined;
}

/** Its NODE_MODULE_VERSION. Empty for one built on Node-API, which every Node loads. */
function abiOf({ session }: Inspection, file: string, build: string): string {
  const cache = session.caches.open<string>('addons');
  const stamp = fileIdentity(file);
  const stored = cache.get(file, stamp);
  if (stored !== undefined) return stored;
  const bytes = (statOf(file)?.isFile() && attempt(() => readFileSync(file, 'latin1'))) || '';
  // The older way of registering leaves no such name, so then node-gyp's record of the build tells.
  const abi =
    /node_register_module_v(\d+)/.exec(bytes)?.[1] ??
    (bytes.includes('napi_')
      ? undefined
      : /"node_module_version": *"?(\d+)/.exec(textOf(join(build, 'config.gypi')) ?? '')?.[1]) ??
    '';
  cache.set(file, stamp, abi);
  return abi;
}

async function nodeAbi(at: Inspection): Promise<string | undefined> {
  const node = firstExecutable(at, 'node');
  const reached = node && (await reach(at, node, 'node'));
  if (!reached || reached.state !== 'ok') return undefined;
  return ask<string>(at, {
    topic: 'abi',
    argv: [reached.start, '-p', 'process.versions.modules'],
    dependsOn: reached.dependsOn,
    env: { NODE_OPTIONS: '' },
    isSteady: Boolean,
    read: ({ stdout }) => /^\d+$/m.exec(stdout)?.[0] ?? '',
  });
}
