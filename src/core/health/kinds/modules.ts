import { join } from 'node:path';
import { addOnOf } from '../../catalog/abilities.ts';
import { entriesOf, statOf } from '../../files/disk.ts';
import { splitPath } from '../../host/search-path.ts';
import { msg } from '../../messages/message.ts';
import { absent, cannotVerify, type Inspection, type Kind } from '../inspection.ts';
import { ask } from '../programs/ask.ts';
import { firstExecutable } from '../programs/copies.ts';
import type { Finding } from '../report.ts';

// Needs that are only ever observed. Each program is asked where it looks, and nothing of that name is loaded.

const RUBY_FOLDERS = 'puts $:, Gem.path.map { |dir| dir + "/gems" }';

export const sharedLibrary: Kind = {
  is: 'other',
  async check(at, { name }) {
    const ldconfig = join(at.host.root, 'sbin/ldconfig');
    const known =
      statOf(ldconfig) && (await linesOf(at, [ldconfig, '-p'], [join(at.host.root, 'etc/ld.so.cache')]));
    if (!known) return cannotVerify(name, msg('failures.noAnswer', { program: 'ldconfig' }));
    const folders = new Set(known.flatMap((line) => / => (\/.*)\/[^/]+$/.exec(line)?.[1] ?? []));
    const found = findIn(
      at,
      name,
      [...splitPath(at.host.env.LD_LIBRARY_PATH, at.host.os), ...folders],
      [name],
    );
    const apt = found.state === 'missing' && addOnOf(name);
    return apt ? { ...found, remedy: { kind: 'apt', name: apt } } : found;
  },
};

export const perlModule: Kind = {
  is: 'other',
  async check(at, { name }) {
    const perl = firstExecutable(at, 'perl');
    const folders = perl && (await linesOf(at, [perl, '-le', 'print for @INC']));
    if (!folders) return cannotVerify(name, msg('failures.noAnswer', { program: 'perl' }));
    return findIn(at, name, folders, [`${name.replaceAll('::', '/')}.pm`]);
  },
};

export const rubyLibrary: Kind = {
  is: 'other',
  async check(at, { name }) {
    const ruby = firstExecutable(at, 'ruby');
    const folders = ruby && (await linesOf(at, [ruby, '-e', RUBY_FOLDERS]));
    if (!folders) return cannotVerify(name, msg('failures.noAnswer', { program: 'ruby' }));
    const libs = folders.flatMap((folder) =>
      folder.endsWith('/gems') ? entriesOf(folder).map((gem) => join(folder, gem, 'lib')) : folder,
    );
    return findIn(at, name, libs, [`${name}.rb`, `${name}.so`, `${name}.bundle`]);
  },
};

async function linesOf(
  at: Inspection,
  argv: [string, ...string[]],
  dependsOn?: string[],
): Promise<string[] | undefined> {
  const lines = await ask(at, {
    topic: 'search path',
    argv,
    dependsOn,
    // Both would load code of the user's choosing.
    env: { PERL5OPT: '', RUBYOPT: '' },
    read: ({ code, stdout }) => (code === 0 ? stdout.trim().split(/\r?\n/) : []),
  });
  return lines?.length ? lines : undefined;
}

function findIn(at: Inspection, name: string, folders: string[], files: string[]): Finding {
  const path = folders.flatMap((folder) => files.map((file) => join(folder, file))).find(statOf);
  if (path) return { state: 'ok', path };
  return {
    ...absent(at, msg('health.notInstalled', { name })),
    advice: msg('failures.findPackage', { name }),
  };
}
