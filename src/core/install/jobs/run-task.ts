import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import type { ScanContext } from '../../host/session.ts';
import { toolboxFor, type Toolbox } from '../../host/toolbox.ts';
import { msg } from '../../messages/message.ts';
import type { Exit, Job, Launch } from '../../process/job.ts';
import { startJob } from '../../process/piped-job.ts';
import { failure } from '../failure.ts';
import { linkCommand } from '../link-command.ts';
import { applyPathFix } from '../path-fixes.ts';
import type { Step, Task } from '../plan.ts';
import { withRollback } from '../rollback.ts';
import { DECOMPRESSORS } from '../ways/download-way.ts';

interface TaskOptions {
  /** The size of the terminal to give it. Absent when nobody could type into one. */
  terminal?: { columns: number; rows: number };
  signal: AbortSignal;
  onOutput(text: string): void;
  /** Called when there is a terminal to control. */
  onTerminal(job: Job): void;
}

type ProgramTask = Extract<Task, { kind: 'command' | 'shell' }>;

/** Does what the step's task says, and nothing else. Throws when it cannot be done or started. */
export async function runTask(context: ScanContext, step: Step, options: TaskOptions): Promise<Exit> {
  const { task } = step;
  const { os } = context.host;
  const toolbox = toolboxFor(context);
  const log = (text: string): void => options.onOutput(`${text}\r\n`);
  switch (task.kind) {
    case 'command':
    case 'shell':
      return runProgram(context, task, step.needsRoot, options);
    case 'download': {
      const { download } = await import('../download/download.ts');
      const program = DECOMPRESSORS[task.format];
      await download(task, {
        os,
        env: toolbox.env,
        decompressor: program && locate(toolbox, program),
        signal: options.signal,
        log,
      });
      return { code: 0 };
    }
    case 'link':
      await withRollback((rollback) => linkCommand(locate(toolbox, task.from), task.to, os, rollback, log));
      return { code: 0 };
    case 'path':
      log(await applyPathFix(context, task));
      return { code: 0 };
  }
}

async function runProgram(
  context: ScanContext,
  task: ProgramTask,
  isRoot: boolean,
  options: TaskOptions,
): Promise<Exit> {
  const { terminal, signal } = options;
  const onOutput = (text: string): void => options.onOutput(text);
  const pty = terminal && (await import('../../process/pty-job.ts'));
  signal.throwIfAborted();
  // In an empty folder no project's .npmrc, go.mod or `packageManager` can change what a manager does.
  const empty = mkdtempSync(join(tmpdir(), 'skillbar-install-'));
  try {
    const launch = launchOf(context, task, empty);
    const attended = pty?.startPtyJob(launch, onOutput, terminal);
    if (attended) options.onTerminal(attended);
    const decoder = new StringDecoder();
    const listener = (bytes: Buffer): void => onOutput(decoder.write(bytes));
    const job =
      attended ??
      startJob(
        { ...launch, env: { DEBIAN_FRONTEND: 'noninteractive', ...launch.env } },
        { mode: 'unattended', onStdout: listener, onStderr: listener },
      );
    signal.addEventListener('abort', () => {
      // The user may not signal root's processes, but the terminal does so for a Ctrl-C.
      if (isRoot) attended?.write('\x03');
      job.cancel();
    });
    return await job.exit;
  } finally {
    rmSync(empty, { recursive: true, force: true, maxRetries: 3 });
  }
}

function launchOf(context: ScanContext, task: ProgramTask, empty: string): Launch {
  const toolbox = toolboxFor(context);
  const isWindows = context.host.os === 'win32';
  if (task.kind === 'shell') {
    const argv: Launch['argv'] = isWindows
      ? [locate(toolbox, 'powershell'), '-NoProfile', '-Command', task.text]
      : [toolbox.find('bash') ?? '/bin/sh', '-c', task.text];
    return { argv, env: toolbox.env, cwd: task.cwd };
  }

  const [program, ...args] = task.argv;
  const { pathFirst } = task;
  const endings = isWindows ? ['.exe', '.cmd'] : [''];
  const first =
    pathFirst && endings.map((ending) => join(pathFirst, program + ending)).find((file) => existsSync(file));
  const file = first || locate(toolbox, program);
  const path: Record<string, string> = pathFirst
    ? { PATH: [pathFirst, ...toolbox.path].join(delimiter) }
    : {};
  return { argv: [file, ...args], env: { ...toolbox.env, ...task.env, ...path }, cwd: empty };
}

function locate(toolbox: Toolbox, program: string): string {
  const file = isAbsolute(program) ? existsSync(program) && program : toolbox.find(program);
  if (!file) throw failure(msg('install.notFound', { program }));
  return file;
}
