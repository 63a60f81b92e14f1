import { basename, dirname, isAbsolute, join } from 'node:path';
import { msg, type Text } from '../../messages/message.ts';
import { attempt, realPathOf, statOf } from '../../files/disk.ts';
import { isExecutable } from '../../host/find-executable.ts';
import { readText } from '../../files/read-text.ts';
import type { Host } from '../../host/host.ts';
import { selectedByProject } from './project-versions.ts';
import { ask } from './ask.ts';
import { firstExecutable } from './copies.ts';
import { headOf } from './executable-faults.ts';
import { unknown, type Inspection } from '../inspection.ts';
import type { Finding } from '../report.ts';

/** A file that a version manager puts on the PATH for a command, whether or not any selected version has it. */
export interface Shim {
  manager: string;
  /** The manager's executable, when it can be found. */
  program?: string;
  /** The shim's own text starts the manager, so it cannot work without it. */
  callsManager: boolean;
  /** The files that say which version is selected and installed. */
  selection: string[];
}

const MANAGERS = 'pyenv|rbenv|nodenv|goenv|asdf|mise';
const CALL = new RegExp(`^\\s*exec +"?((?:[^"\\n]*/)?(${MANAGERS}))"? +(?:exec|x)\\b`, 'm');
const FOLDER = new RegExp(`[\\\\/]\\.?(${MANAGERS})[\\\\/]shims$|[\\\\/]\\.?(volta)[\\\\/]bin$`, 'i');

const SELECT: Record<string, string> = {
  asdf: 'asdf set --home TOOL VERSION',
  mise: 'mise use --global TOOL@VERSION',
  volta: 'volta install TOOL',
};

export function shimAt(at: Inspection, file: string): Shim | undefined {
  return at.once(`shim ${at.scope} ${file}`, () => {
    const real = realPathOf(file);
    const [, called, callee] = CALL.exec(headOf(at, file).toString('utf8')) ?? [];
    const [, owner, volta] = FOLDER.exec(dirname(file)) ?? [];
    const linked = /^(?:mise$|volta(?=-shim$))/.exec(basename(real, '.exe'))?.[0];
    const manager = callee ?? linked ?? (owner ?? volta)?.toLowerCase();
    if (!manager || [manager, 'volta-shim', 'volta-migrate'].includes(basename(file, '.exe')))
      return undefined;

    const root = dirname(dirname(file));
    const beside = [join(dirname(real), manager), join(root, 'bin', manager)].find(statOf);
    const program =
      called && isAbsolute(called)
        ? statOf(called) && called
        : (firstExecutable(at, manager) ?? (called ? undefined : beside));
    return { manager, program, callsManager: called !== undefined, selection: selectionFiles(root, at.host) };
  });
}

/** Asks the manager and not the shim, which might download a version. `ok` has the selected file as its `path`. */
export async function resolveShim(at: Inspection, file: string, shim: Shim): Promise<Finding> {
  const { manager, program, selection } = shim;
  const ofProject = program || !shim.callsManager ? await selectedByProject(at, file, manager) : undefined;
  if (ofProject) return ofProject;
  if (!program) {
    return shim.callsManager
      ? { state: 'broken', reason: msg('health.shimOrphaned', { file, manager }) }
      : { state: 'ok', path: file };
  }
  const command = at.host.os === 'win32' ? basename(file).replace(/\.\w+$/, '') : basename(file);
  const selected = selectedOnDisk(at, file, manager);
  if (selected) return { state: 'ok', path: selected };
  const finding = await ask<Finding>(at, {
    topic: 'shim',
    argv: [program, 'which', command],
    dependsOn: [file, ...selection],
    isSteady: ({ state }) => state === 'ok',
    read({ code, stdout, timedOut }, complaint) {
      if (timedOut) return cannotCheck(msg('health.timedOut', { what: `\`${manager} which ${command}\`` }));
      const path = stdout.trim().split('\n').at(-1) ?? '';
      if (code === 0) return { state: 'ok', path: isAbsolute(path) ? path : file };
      return {
        state: 'broken',
        reason: msg('health.shimEmpty', { file, manager, complaint }),
        advice: msg('health.selectVersion', { command: SELECT[manager] ?? `${manager} global VERSION` }),
      };
    },
  });
  return finding ?? cannotCheck(msg('health.inSkillFolder', { file: program }));
}

function cannotCheck(why: Text): Finding {
  return unknown(msg('health.cannotCheck', { why }));
}

/** rbenv and its descendants look first in the version that a variable or one file names. Any other case is theirs. */
function selectedOnDisk({ host }: Inspection, shim: string, manager: string): string | undefined {
  const variable = `${manager.toUpperCase()}_VERSION`;
  if (!manager.endsWith('env') || variable in host.namedOnly) return undefined;
  const root = dirname(dirname(shim));
  const version = host.env[variable] || attempt(() => readText(join(root, 'version'), 1024).text) || '';
  const [first = ''] = version.trim().split(/[\s:]/);
  const file = join(root, 'versions', first, 'bin', basename(shim));
  return /^\w[\w.-]*$/.test(first) && isExecutable(file, host) ? file : undefined;
}

function selectionFiles(root: string, { home, env }: Host): string[] {
  return [
    ...['version', 'versions', 'installs', 'tools/user/platform.json'].map((name) => join(root, name)),
    join(home, '.tool-versions'),
    join(env.MISE_CONFIG_DIR || join(env.XDG_CONFIG_HOME || join(home, '.config'), 'mise'), 'config.toml'),
  ];
}
