import { lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { msg } from '../../../core/messages/message.ts';
import { selfCommand, type SelfCommand } from '../../../core/context/self-command.ts';
import { SkillbarError } from '../../../core/messages/errors.ts';
import type { Host } from '../../../core/host/host.ts';
import { launcherFiles } from '../../../core/host/launchers.ts';
import type { CliLink } from '../../../shared/views.ts';
import type { Monitor } from '../monitor/monitor.ts';
import type { EngineApi } from '../protocol.ts';

const MARK = 'Written by Skillbar, to start its command line';

/** A launcher that gives the app's own CLI a name, on a machine that may have no Node. */
export function cliLinkHandlers(monitor: Monitor): Pick<EngineApi, 'cli:read' | 'cli:link'> {
  return {
    'cli:read': async () => linkOf((await monitor.latest()).host),
    'cli:link': async ({ installed }) => {
      const { host, session } = await monitor.latest();
      const self = selfCommand(session.env);
      const files = launcherFiles(commandPath(host), { ...self, mark: MARK }, host.os);
      if (installed) write(files, self);
      else for (const { file } of files) if (isOurs(file)) rmSync(file);
      return linkOf(host);
    },
  };
}

function commandPath({ os, home }: Host): string {
  // Windows puts this folder on every user's PATH.
  return join(home, os === 'win32' ? 'AppData/Local/Microsoft/WindowsApps' : '.local/bin', 'skillbar');
}

function linkOf(host: Host): CliLink {
  const file = commandPath(host) + (host.os === 'win32' ? '.cmd' : '');
  return { file, installed: isOurs(file), onPath: host.path.includes(dirname(file)) };
}

function isOurs(file: string): boolean {
  return (
    lstatSync(file, { throwIfNoEntry: false })?.isFile() === true && readFileSync(file, 'utf8').includes(MARK)
  );
}

function write(files: { file: string; text: string }[], { temporary }: SelfCommand): void {
  if (temporary) throw new SkillbarError('ERR_TEMPORARY_LOCATION', msg('window.noLastingPath'), temporary);
  for (const { file } of files)
    if (!isOurs(file) && lstatSync(file, { throwIfNoEntry: false }))
      throw new SkillbarError('ERR_FILE_EXISTS', msg('window.notOurFile', { file }), msg('window.moveAway'));
  for (const { file, text } of files) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { mode: 0o755 });
  }
}
