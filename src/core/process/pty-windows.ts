import crossSpawn from 'cross-spawn';
import type { IPty } from '@lydell/node-pty';
import type { Launch } from './job.ts';

/** What execa calls to have a batch file started by cmd.exe, with each argument escaped for it. */
interface Parser {
  _parse(
    file: string,
    args: string[],
    options: object,
  ): {
    command: string;
    args: string[];
    options: { windowsVerbatimArguments?: boolean };
  };
}

/** What node-pty's terminal has on Windows, beyond its declared type. */
interface WindowsPty extends IPty {
  _agent: { inSocket: { destroy(): void }; kill(): void; _getConsoleProcessList(): Promise<number[]> };
}

/** The program and its arguments as node-pty takes them. A string is a command line, to be passed on as it is. */
export function ptyCommand({ argv: [file, ...args], cwd, env }: Launch): [string, string[] | string] {
  const parsed = (crossSpawn as unknown as Parser)._parse(file, args, { cwd, env });
  return [parsed.command, parsed.options.windowsVerbatimArguments ? parsed.args.join(' ') : parsed.args];
}

/**
 * On Windows a terminal's thread and its console outlive the program until `kill()`. But that also kills the
 * program's pid, seconds later, when another process may have it. So it is told that there is nothing to kill.
 */
export function releasePty(pty: IPty): void {
  if (process.platform !== 'win32') return;
  const { _agent: agent } = pty as WindowsPty;
  agent._getConsoleProcessList = () => Promise.resolve([]);
  agent.kill();
  agent.inSocket.destroy();
}
