import { lstatSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { msg } from '../../../core/messages/message.ts';
import { selfCommand, shellLine, type SelfCommand } from '../../../core/context/self-command.ts';
import { SkillbarError } from '../../../core/messages/errors.ts';
import type { Host } from '../../../core/host/host.ts';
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
      const link = linkOf(host);
      if (installed) write(link, selfCommand(session.env), host);
      else if (link.installed) rmSync(link.file);
      return linkOf(host);
    },
  };
}

function linkOf({ os, home, path }: Host): CliLink {
  // Windows puts this folder on every user's PATH.
  const file =
    os === 'win32'
      ? join(home, 'AppData/Local/Microsoft/WindowsApps/skillbar.cmd')
      : join(home, '.local/bin/skillbar');
  const isFile = lstatSync(file, { throwIfNoEntry: false })?.isFile() ?? false;
  return {
    file,
    installed: isFile && readFileSync(file, 'utf8').includes(MARK),
    onPath: path.includes(dirname(file)),
  };
}

function write({ file, installed }: CliLink, self: SelfCommand, { os }: Host): void {
  if (self.temporary)
    throw new SkillbarError('ERR_TEMPORARY_LOCATION', msg('window.noLastingPath'), self.temporary);
  if (!installed && lstatSync(file, { throwIfNoEntry: false })) {
    throw new SkillbarError('ERR_FILE_EXISTS', msg('window.notOurFile', { file }), msg('window.moveAway'));
  }
  const batchWords = self.argv.map((word) => `"${word.replaceAll('%', '%%')}"`).join(' ');
  const lines =
    os === 'win32'
      ? ['@echo off', `rem ${MARK}`, 'setlocal', 'set ELECTRON_RUN_AS_NODE=1', `${batchWords} %*`, ''].join(
          '\r\n',
        )
      : ['#!/bin/sh', `# ${MARK}`, `exec ${shellLine(self, os)} "$@"`, ''].join('\n');
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, lines, { mode: 0o755 });
}
