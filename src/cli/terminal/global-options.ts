import { resolve } from 'node:path';
import type { Command } from 'commander';
import { openSession, type Session } from '../../core/host/session.ts';

interface GlobalOptions {
  dir?: string[];
  json?: boolean;
  fresh?: boolean;
  offline?: boolean;
}

export function sessionOf(command: Command, { willRun = false }: { willRun?: boolean } = {}): Session {
  const { dir = [], fresh, offline } = command.optsWithGlobals<GlobalOptions>();
  return openSession({
    caller: 'cli',
    cwd: process.cwd(),
    dirs: dir.map((path) => resolve(path)),
    fresh,
    offline,
    willRun,
  });
}

export function wantsJson(command: Command): boolean {
  return command.optsWithGlobals<GlobalOptions>().json === true;
}
