import { renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { statOf, textOf } from '../../core/files/disk.ts';
import type { Os } from '../../core/host/host.ts';
import type { Session } from '../../core/host/session.ts';
import { systemFacts } from '../../core/host/system-facts.ts';
import { causeOf, SkillbarError } from '../../core/messages/errors.ts';
import { msg, type Text } from '../../core/messages/message.ts';
import { printAside } from '../terminal/output.ts';

const RELEASES = 'https://github.com/electron/electron/releases/download/';
const EXECUTABLES: Record<Os, string> = {
  linux: 'electron',
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
};

/**
 * Electron's executable, downloaded on first use. The `electron` package would do the same, but every install of
 * the CLI would carry it, and it needs a newer Node. `release` has the checksums that it publishes.
 */
export async function electronFor(session: Session, release = __ELECTRON__): Promise<string> {
  const { env, places } = session;
  const { os, arch } = systemFacts(session);
  const override = env.ELECTRON_OVERRIDE_DIST_PATH;
  // One path for every version, since the login item and the CLI's launcher hold it.
  const folder = override ? resolve(override) : join(places.data, 'electron');
  const file = join(folder, EXECUTABLES[os]);
  const isCurrent = override || textOf(join(folder, 'version'))?.trim().replace(/^v/, '') === release.version;
  if (isCurrent && statOf(file)) return file;
  if (override) throw unavailable(msg('host.app.notAtOverride', { file }));
  const name = `electron-v${release.version}-${os}-${arch}.zip`;
  const sha256 = release.checksums[name];
  if (!sha256) throw unavailable(msg('host.app.noBuild', { system: `${os}-${arch}` }));
  if (session.offline) throw unavailable(msg('host.app.offline'));

  printAside(msg('host.app.downloading', { version: release.version }));
  const { fetchInto } = await import('../../core/install/download/download.ts');
  const url = `${(env.ELECTRON_MIRROR || RELEASES).replace(/\/?$/, '/')}v${release.version}/${name}`;
  // Moved in whole, so that an interrupted download is never taken for a runtime.
  const staging = `${folder}-partial-${process.pid}`;
  try {
    const unpacked = await fetchInto(
      staging,
      {
        url,
        sha256,
        format: 'zip',
        stripComponents: 0,
        bins: [],
      },
      { os, env, signal: new AbortController().signal, log: printAside },
    );
    rmSync(folder, { recursive: true, force: true });
    renameSync(unpacked, folder);
  } catch (error) {
    throw unavailable(msg('host.app.notDownloaded', { cause: causeOf(error) }));
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return file;
}

function unavailable(cause: Text): SkillbarError {
  return new SkillbarError('ERR_NO_ELECTRON', cause, msg('host.app.giveRuntime'));
}
