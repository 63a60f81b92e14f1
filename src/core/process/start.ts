import type { ChildProcess } from 'node:child_process';
import { constants } from 'node:os';
import { execa, execaSync, type Options } from 'execa';
import { codeOf, messageOf, SkillbarError } from '../messages/errors.ts';
import { msg } from '../messages/message.ts';
import type { Launch } from './job.ts';

type Output = number | 'pipe' | 'inherit' | 'ignore';

export interface Wiring {
  /** It shares the caller's input and process group, so it can use the terminal. Otherwise it has neither. */
  attached?: boolean;
  /** It may go on after this process has ended. */
  outlives?: boolean;
  /** On Windows any other program's first window is kept hidden, along with its console. */
  hasWindows?: boolean;
  /** For a program that is talked to, such as an MCP server. */
  stdin?: 'pipe';
  stdout: Output;
  stderr: Output;
}

export class StartError extends SkillbarError {
  /** The system's code, such as `ENOENT`. */
  readonly reason: string;

  constructor({ argv: [file], cwd }: Launch, error: unknown) {
    const message = msg('host.start.failed', { file, cause: messageOf(error) });
    super('ERR_START_FAILED', message, msg('host.start.check', { cwd }), 126);
    this.reason = codeOf(error) ?? 'EINVAL';
  }
}

/**
 * Where every program without a pty is started. On Windows execa also quotes a batch file's arguments for cmd.exe.
 * `exited` is the code as a shell gives it, and rejects with a `StartError`.
 */
export function startProgram(
  launch: Launch,
  { attached, outlives, hasWindows, stdin, stdout, stderr }: Wiring,
): { child: ChildProcess; exited: Promise<number> } {
  const [file, ...args] = launch.argv;
  const started = execa(file, args, {
    cwd: launch.cwd,
    env: launch.env,
    extendEnv: false,
    stdio: [stdin ?? (attached ? 'inherit' : 'ignore'), stdout, stderr] as Options['stdio'],
    // A session of its own has no /dev/tty to prompt on, and is one group to kill.
    detached: outlives || (!attached && process.platform !== 'win32'),
    windowsHide: !attached && !hasWindows,
    buffer: false,
    reject: false,
    cleanup: false,
  });
  const child = started as unknown as ChildProcess;
  // execa's own promise also waits for any background process that holds the pipes.
  const exited = new Promise<number>((resolve, reject) => {
    if (child.pid === undefined) void started.then(({ cause }) => reject(new StartError(launch, cause)));
    child.once('exit', (code, signal) => resolve(signal ? 128 + constants.signals[signal] : (code ?? 1)));
  });
  return { child, exited };
}

/** The output of one of the system's own small programs, for a caller that cannot wait. Empty when it fails. */
export function askSystem(program: string, ...args: string[]): string {
  const env = process.platform === 'win32' ? {} : { PATH: '/usr/bin:/bin' };
  return execaSync(program, args, { env, stdin: 'ignore', reject: false }).stdout ?? '';
}
