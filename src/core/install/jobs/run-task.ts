import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, isAbsolute, join, resolve } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { findExecutable } from '../../host/find-executable.ts';
import type { ScanContext } from '../../host/session.ts';
import { toolboxFor, type Toolbox } from '../../host/toolbox.ts';
import { msg, oneOf, sentences, type Text } from '../../messages/message.ts';
import type { Exit, Job, Launch } from '../../process/job.ts';
import { startJob } from '../../process/piped-job.ts';
import { probe } from '../../process/probe.ts';
import type { Env } from '../../process/system.ts';
import { rulesOf } from '../calls.ts';
import { forgetChange } from '../changes.ts';
import { failure } from '../failure.ts';
import { runFileTask, type Outcome } from '../file-tasks.ts';
import { writeSetting } from '../keys/agent-setting.ts';
import { takeKeyOut } from '../keys/write-key.ts';
import { commandFolders, linkCommand } from '../link-command.ts';
import { applyPathFix, undoPathFix } from '../path-fixes.ts';
import type { Step, Task } from '../plan.ts';
import { siteCommand } from '../python-site.ts';
import { withRollback } from '../rollback.ts';
import { editServicePath } from '../service-path.ts';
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
  context: ScanContext,
  step: Pick<Step, 'task' | 'via' | 'needsRoot'>,
  options: TaskOptions,
): Promise<Outcome> {
  const { task } = step;
  const { os } = context.host;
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
      return {
        code: 0,
        undo: await download(task, { os, env: toolbox.env, decompressor, signal: options.signal, log }),
      };
    }
    case 'link':
      return {
        code: 0,
        undo: await withRollback((rollback) =>
          linkCommand(locate(toolbox, task.from), task.to, os, rollback, log, task.launcher),
        ),
      };
    case 'links': {
      const folders = commandFolders(task.prefix, os);
      const files = task.names.flatMap((name) => findExecutable(name, folders, context.host) ?? []);
      if (files.length === 0) throw failure(msg('install.notFound', { program: oneOf(task.names) }));
      const undo = await withRollback((rollback) => {
        for (const file of files) linkCommand(file, join(task.to, basename(file)), os, rollback, log);
      });
      return { code: 0, undo };
    }
    case 'site': {
      const { argv } = siteCommand(task.interpreter);
      const { code, stdout, stderr } = await probe({
        argv,
        env: toolbox.env,
        timeoutSeconds: SITE_TIMEOUT_SECONDS,
      });
      const [path, ...made] =
        code === 0 ? (JSON.parse(stdout.trim().split('\n').at(-1) ?? '') as string[]) : [];
      log(path ? `Wrote ${path}` : stderr);
      return path ? { code: 0, undo: [{ kind: 'restore', path }], made } : { code: code || 1 };
    }
    case 'path':
      log(await applyPathFix(context, task));
      return { code: 0, undo: [{ kind: 'unpath', folder: task.folder }] };
    case 'unpath':
      await undoPathFix(context, task.folder);
      return { code: 0 };
    case 'service-path':
      await editServicePath(task);
      return { code: 0, undo: [{ ...task, base: undefined }] };
    case 'unset-key':
      await takeKeyOut(task);
      return { code: 0 };
    case 'setting':
      await writeSetting(task);
      return { code: 0 };
    case 'undo': {
      const remarks: (Text | undefined)[] = [];
      for (const each of task.tasks) {
        const gone = goneFor(toolbox, each);
        const { code, remark }: Outcome = gone
          ? { code: 0, remark: msg('install.goneAlready', { name: gone }) }
          : await runTask(context, { ...step, task: each }, options);
        if (code !== 0) return { code };
        remarks.push(remark);
      }
      await forgetChange(places, task.change);
      return { code: 0, remark: remarks.some(Boolean) ? sentences(...remarks) : undefined };
    }
    default:
      return runFileTask(places, task);
  }
}

/** The file, or the whole manager, that an undo would work on and that is no longer there. */
function goneFor(toolbox: Toolbox, task: Task): string | undefined {
  if (task.kind !== 'command') return task.kind === 'mode' && !existsSync(task.file) ? task.file : undefined;
  const [program] = task.argv;
  return existsSync(resolve(task.pathFirst ?? '/', program)) || toolbox.find(program) ? undefined : program;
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
