import { dirname, join, win32 } from 'node:path';
import type { Places } from '../store/places.ts';
import { shellWords } from '../text/shell-words.ts';
import { textOf } from '../files/disk.ts';
import { swapFile } from '../files/swap-file.ts';
import type { Env, Host, Os } from './host.ts';
import { shortHash } from '../text/short-hash.ts';

/**
 * The folders to put first on a PATH so that each command starts its file, whatever that file is called.
 * A launcher and not a link, because many scripts find their own files through `dirname $0`.
 */
export function launcherFolders(
  named: Readonly<Record<string, string>>,
  places: Places,
  { os }: Host,
): string[] {
  const tools = Object.entries(named).filter(([command]) => !/[\\/]/.test(command));
  if (tools.length === 0) return [];
  const folder = join(places.cache, 'launchers', shortHash(JSON.stringify(tools)).toString(36));
  try {
    const files = tools.flatMap(([command, target]) =>
      launcherFiles(join(folder, command), { argv: [target] }, os),
    );
    for (const { file, text } of files) if (textOf(file) !== text) swapFile(file, [text], 0o755);
    return [folder];
  } catch {
    // With a read-only cache, a tool that has its command's name can still be reached.
    return tools.map(([, target]) => dirname(target));
  }
}

interface Launched {
  argv: readonly string[];
  env?: Env;
  /** A comment by which the files can be known again. */
  mark?: string;
}

/** The files that make `path` a command. On Windows they are a batch file and, for Git Bash, a script beside it. */
export function launcherFiles(path: string, launched: Launched, os: Os): { file: string; text: string }[] {
  const { argv, env = {}, mark } = launched;
  const script = [
    '#!/bin/sh',
    ...(mark ? [`# ${mark}`] : []),
    ...Object.entries(env).map(([name, value]) => `export ${name}=${shellWords([value])}`),
    `exec ${shellWords(argv)} "$@"\n`,
  ].join('\n');
  const batch = os === 'win32' ? [{ file: `${path}.cmd`, text: batchText(path, launched) }] : [];
  return [...batch, { file: path, text: script }];
}

/**
 * cmd.exe reads a batch file in the console's code page, not as UTF-8. A path from the launcher's own folder leaves
 * out the user's name. Only where that is not enough is the code page changed, which may clear the screen.
 */
function batchText(path: string, { argv, env = {}, mark }: Launched): string {
  const isAscii = (text: string): boolean => /^[ -~]*$/.test(text);
  const escaped = (text: string): string => text.replaceAll('%', '%%');
  const words = argv.map((word) => {
    const near = win32.relative(win32.dirname(path), word);
    return isAscii(word) || win32.isAbsolute(near) ? `"${escaped(word)}"` : `"%~dp0${escaped(near)}"`;
  });
  const command = `${words.join(' ')} %*`;
  const chcp = '%SystemRoot%\\System32\\chcp.com';
  const lines = [
    ...(mark ? [`rem ${mark}`] : []),
    'setlocal',
    ...Object.entries(env).map(([name, value]) => `set "${name}=${escaped(value)}"`),
    ...(isAscii(command)
      ? [command]
      : [
          // chcp would swallow the caller's input.
          `for /f "tokens=2 delims=:." %%p in ('${chcp} ^<nul') do set SKILLBAR_CODE_PAGE=%%p`,
          `${chcp} 65001 <nul >nul`,
          // A line is read whole before any of it runs.
          `${chcp} %SKILLBAR_CODE_PAGE% <nul >nul & ${command}`,
        ]),
  ];
  return ['@echo off', ...lines, ''].join('\r\n');
}
