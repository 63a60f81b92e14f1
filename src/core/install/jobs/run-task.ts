import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { findExecutable } from '../../host/find-executable.ts';
import type { ScanContext } from '../../host/session.ts';
import { toolboxFor, type Toolbox } from '../../host/toolbox.ts';
import { commandFolders } from '../../host/usual-folders.ts';
import { msg, oneOf } from '../../messages/message.ts';
import type { Exit, Job, Launch } from '../../process/job.ts';
import { startJob } from '../../process/piped-job.ts';
import { probe, type ProbeResult } from '../../process/probe.ts';
import type { Env } from '../../process/system.ts';
import { abbreviateHome } from '../../files/home-path.ts';
import { rulesOf } from '../calls.ts';
import { failure } from '../failure.ts';
import { addToPath, linkCommand, repairFile } from '../journal/file-changes.ts';
import type { Recording } from '../journal/journal.ts';
import { someOf } from '../journal/undo-effects.ts';
import { watchTrees } from '../journal/watch-manager.ts';
import type { Argv, Outcome, Step, Task } from '../plan.ts';
import { siteCommand, siteFileCommand } from '../python-site.ts';
import { editServicePath } from '../service-path.ts';
import { undoChange } from './undo-change.ts';
import { DECOMPRESSORS } from '../fixes/download.ts';

export interface TaskOptions {
  /** The size of the terminal to give it. Absent when nobody could type into one. */
  terminal?: { columns: number; rows: number };
  signal: AbortSignal;
  onOutput(text: string): void;
  /** Called when there is a terminal to control. */
  onTerminal(job: Job): void;
}

const SITE_TIMEOUT_SECONDS = 60;

type ProgramTask = Extract<Task, { kind: 'command' | 'shell' }>;

/** Does what the step's task says, and nothing else. Throws when it cannot be done or started. */
export async function runTask(
  recording: Recording,
  step: Pick<Step, 'task' | 'via' | 'needsRoot'>,
  options: TaskOptions,
): Promise<Outcome> {
  const { task } = step;
  const { context } = recording;
  const { os, home } = context.host;
  const { places } = context.session;
  const toolbox = toolboxFor(context);
  const log = (text: string): void => options.onOutput(`${text}\r\n`);
  switch (task.kind) {
    case 'command':
    case 'shell': {
      // A failure's cause is read from what sudo and the system's manager print.
      const env = { ...rulesOf(step)?.variables?.(places.cache), ...(step.needsRoot && { LANGUAGE: 'en' }) };
      return runProgram(context, task, { env, isRoot: step.needsRoot }, options);
    }
    case 'download': {
      const { download } = await import('../download/download.ts');
      const program = DECOMPRESSORS[task.format];
      const decompressor = program && locate(toolbox, program);
      const kept = await download(recording, task, {
        os,
        env: toolbox.env,
        decompressor,
        signal: options.signal,
        log,
      });
      const files = someOf(kept.map((path) => abbreviateHome(path, home)));
      return { code: 0, remark: kept.length > 0 ? msg('undo.keptOverDownload', { files }) : undefined };
    }
    case 'link':
      await linkCommand(recording, locate(toolbox, task.from), task.to, log, task.launcher);
      return { code: 0 };
    case 'links': {
      const folders = commandFolders(task.prefix, os);
      const files = task.names.flatMap((name) => findExecutable(name, folders, context.host) ?? []);
      if (files.length === 0) throw failure(msg('install.notFound', { program: oneOf(task.names) }));
      for (const file of files) await linkCommand(recording, file, join(task.to, basename(file)), log);
      return { code: 0 };
    }
    case 'site': {
      const ask = ({ argv }: { argv: Argv }): Promise<ProbeResult> =>
        probe({ argv, env: toolbox.env, timeoutSeconds: SITE_TIMEOUT_SECONDS });
      let answer = await ask(siteFileCommand(task.interpreter));
      if (answer.code === 0) {
        const path = JSON.parse(answer.stdout.trim().split('\n').at(-1) ?? '') as string;
        const venv = dirname(dirname(task.interpreter));
        await recording.add([
          { kind: 'tree', path: venv, isWhole: true },
          { kind: 'file', path },
        ]);
        await watchTrees(recording, [venv], () => false);
        answer = await ask(siteCommand(task.interpreter));
        if (answer.code === 0) log(`Wrote ${path}`);
      }
      if (answer.code !== 0) log(answer.stderr);
      return { code: answer.code };
    }
    case 'path':
      log(await addToPath(recording, task));
      return { code: 0 };
    case 'service-path':
      await recording.add([{ kind: 'service-path', path: task.file, folder: task.folder }]);
      await editServicePath(task);
      return { code: 0 };
    case 'undo':
      return undoChange(recording, task, (each) => runTask(recording, { ...step, task: each }, options));
    default:
      await repairFile(recording, task);
      return { code: 0 };
  }
}

async function runProgram(
  context: ScanContext,
  task: ProgramTask,
  { env, isRoot }: { env: Env; isRoot: boolean },
  options: TaskOptions,
): Promise<Exit> {
  const { terminal, signal } = options;
  const onOutput = (text: string): void => options.onOutput(text);
  const pty = terminal && (await import('../../process/pty-job.ts'));
  signal.throwIfAborted();
  // In an empty folder no project's .npmrc, go.mod or `packageManager` can change what a manager does.
  const empty = mkdtempSync(join(tmpdir(), 'skillbar-install-'));
  try {
    const own = launchOf(context, task, task.cwd ?? empty);
    const launch = { ...own, env: { ...own.env, ...env } };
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

function launchOf(context: ScanContext, task: ProgramTask, cwd: string): Launch {
  const toolbox = toolboxFor(context);
  const isWindows = context.host.os === 'win32';
  if (task.kind === 'shell') {
    const argv: Launch['argv'] = isWindows
      ? [locate(toolbox, 'powershell'), '-NoProfile', '-Command', task.text]
      : [toolbox.find('bash') ?? '/bin/sh', '-c', task.text];
    return { argv, env: toolbox.env, cwd };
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
  return { argv: [file, ...args], env: { ...toolbox.env, ...task.env, ...path }, cwd };
}

function locate(toolbox: Toolbox, program: string): string {
  const file = isAbsolute(program) ? existsSync(program) && program : toolbox.find(program);
  if (!file) throw failure(msg('install.notFound', { program }));
  return file;
}
