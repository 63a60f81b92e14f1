import { resolve } from 'node:path';
import type { Command } from 'commander';
import { parseAgent } from './agent-argument.ts';
import { openSession, type Session } from '../../core/host/session.ts';
import type { Text } from '../../core/messages/message.ts';
import { printJson, printLines } from './output.ts';
import { progressLine } from './progress.ts';

export interface GlobalOptions {
  dir?: string[];
  agent?: string;
  json?: boolean;
  fresh?: boolean;
  offline?: boolean;
}

export function sessionOf(command: Command, { willRun = false }: { willRun?: boolean } = {}): Session {
  return sessionFrom(command.optsWithGlobals<GlobalOptions>(), willRun);
}

export function sessionFrom({ dir = [], agent, fresh, offline }: GlobalOptions, willRun: boolean): Session {
  const dirs = dir.map((path) => resolve(path));
  return openSession({
    caller: 'cli',
    cwd: process.cwd(),
    dirs,
    fresh,
    offline,
    willRun,
    onProgress: progressLine(),
    agent: agent === undefined ? undefined : parseAgent(agent),
  });
}

export function wantsJson(command: Command): boolean {
  return command.optsWithGlobals<GlobalOptions>().json === true;
}

/** Prints a command's result: `json` under --json, else the lines. */
export function answer(command: Command, json: unknown, lines: () => Text[]): void {
  if (wantsJson(command)) printJson(json);
  else printLines(lines());
}
