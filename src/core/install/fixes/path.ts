import { basename, dirname, join } from 'node:path';
import { existsSync } from '../../files/witness.ts';
import type { Host } from '../../host/host.ts';
import { isInApp } from '../../host/usual-folders.ts';
import { msg } from '../../messages/message.ts';
import { abbreviateHome } from '../../files/home-path.ts';
import { oneLine } from '../../text/plain-text.ts';
import { powerShellString, shellWord } from '../../text/shell-words.ts';
import type { Fix, PathTask } from '../plan.ts';
import { makeFix, type Candidate, type ToolNeed } from './fix.ts';
import type { Machine } from './machine.ts';

interface ShellRules {
  profile(host: Host): string;
  /** `folder` is quoted. */
  line(folder: string): string;
}

const POSIX: ShellRules = {
  profile: ({ home }) => join(home, '.profile'),
  line: (folder) =>
    folder.endsWith('"') ? `export PATH=${folder.slice(0, -1)}:$PATH"` : `export PATH=${folder}:"$PATH"`,
};
const CSH: ShellRules = {
  profile: ({ home }) => firstPresent(home, ['.tcshrc'], '.cshrc'),
  line: (folder) => `set path = ( ${folder} $path:q )`,
};

const SHELLS = new Map<string, ShellRules>([
  ...['sh', 'dash', 'ash', 'ksh', 'mksh'].map((name) => [name, POSIX] as const),
  // Bash reads only the first of the three that exists.
  [
    'bash',
    { ...POSIX, profile: ({ home }) => firstPresent(home, ['.bash_profile', '.bash_login'], '.profile') },
  ],
  // A terminal starts a login shell on macOS, and not on Linux.
  [
    'zsh',
    {
      ...POSIX,
      profile: ({ os, env, home }) => join(env.ZDOTDIR || home, os === 'darwin' ? '.zprofile' : '.zshrc'),
    },
  ],
  [
    'fish',
    {
      profile: ({ env, home }) => join(env.XDG_CONFIG_HOME || join(home, '.config'), 'fish/config.fish'),
      line: (folder) => `set -gx PATH ${folder} $PATH`,
    },
  ],
  ['tcsh', CSH],
  ['csh', CSH],
]);

/** Puts a folder first on the PATH of new shells. */
export function pathFix(host: Host, folder: string): Candidate {
  const short = abbreviateHome(folder, host.home);
  const task = pathTask(host, folder);
  if (!task) return { refused: msg('install.noPathLine', { folder: short, shell: `${host.shell}` }) };
  return makeFix({
    tool: short,
    action: 'path',
    via: 'profile',
    task,
    notes: [
      msg(waitsForLogin(host) ? 'install.pathAfterLogin' : 'install.pathInNewTerminal', {
        folder: shellWord(folder),
      }),
    ],
  });
}

/** What it takes for an agent to find a command that lands in `folder`, ahead of the copy that is there. */
export function reach(
  { host, once }: Machine,
  folder: string | undefined,
  need: ToolNeed,
): Pick<Fix, 'after' | 'doubt'> {
  if (folder === undefined || isFirstOnPath(host, folder, need.path)) return { after: [] };
  const fix = once(`path fix ${folder}`, () => pathFix(host, folder));
  return 'refused' in fix
    ? { after: [], doubt: msg('install.sentence', { text: fix.refused }) }
    : { after: [fix] };
}

/** Whether the folder is on the agents' PATH, and not behind that of the file `rival`. */
export function isFirstOnPath(host: Host, folder: string, rival?: string): boolean {
  const plain = (path: string): string => {
    const trimmed = path.replace(/(?<=.)[\\/]+$/, '');
    return host.os === 'win32' ? trimmed.toLowerCase() : trimmed;
  };
  const path = host.path.map(plain);
  const [ours, theirs] = [path.indexOf(plain(folder)), rival ? path.indexOf(plain(dirname(rival))) : -1];
  return ours !== -1 && (theirs === -1 || ours <= theirs);
}

export function profileOf(host: Host): string | undefined {
  return host.os === 'win32' ? undefined : rulesOf(host)?.profile(host);
}

/** A terminal on Linux starts no login shell, so a login's profile is not read again until the next login. */
export function waitsForLogin(host: Host): boolean {
  return host.os === 'linux' && /^\.(bash_)?(profile|login)$/.test(basename(profileOf(host) ?? ''));
}

function rulesOf(host: Host): ShellRules | undefined {
  return SHELLS.get(basename(host.shell ?? 'sh').replace(/[-\d.]+$/, ''));
}

function pathTask(host: Host, folder: string): PathTask | undefined {
  if (host.os === 'win32') {
    // As it is stored: the expanded value would freeze each %NAME% in it.
    const stored = "(Get-Item HKCU:\\Environment).GetValue('Path', '', 'DoNotExpandEnvironmentNames')";
    const line = `Set-ItemProperty HKCU:\\Environment Path (${powerShellString(`${folder};`)} + ${stored}) -Type ExpandString`;
    return folder.includes(';') ? undefined : { kind: 'path', folder, line };
  }
  const rules = rulesOf(host);
  // The shells do not agree on how to quote a backslash or a `!`, and no PATH can hold a colon.
  if (!rules || /[:\\!]/.test(folder) || oneLine(folder) !== folder) return undefined;
  const short = abbreviateHome(folder, host.home).replace(/^~/, '$HOME');
  const word = /^(\$HOME)?[\w ./@+\u00c0-\u1fff\u3040-\ud7ff-]*$/.test(short)
    ? `"${short}"`
    : shellWord(folder);
  return {
    kind: 'path',
    folder,
    profile: rules.profile(host),
    line: `${rules.line(word)} # added by Skillbar`,
  };
}

function firstPresent(home: string, names: string[], otherwise: string): string {
  return join(home, names.find((name) => existsSync(join(home, name))) ?? otherwise);
}

/** The follow-up that makes `command` lead to a program that lands elsewhere, or under another name. */
export function linkFix(
  machine: Machine,
  need: ToolNeed,
  from: string,
  command: string,
): Pick<Fix, 'after' | 'doubt'> {
  const folder = machine.userBin;
  const link = makeFix({
    tool: command,
    action: 'prepare',
    via: 'file',
    task: { kind: 'link', from, to: join(folder, command), launcher: isInApp(from) || undefined },
    notes: basename(from) === command ? [] : [msg('install.renamed', { command, from })],
    leaves: { command, folder },
    ...reach(machine, folder, need),
  });
  return { after: [link] };
}

/** The follow-up that puts a prefix's commands on the PATH, and none of those that its dependencies bring. */
export function linksFix(
  machine: Machine,
  need: ToolNeed,
  prefix: string,
  commands: string[],
): Pick<Fix, 'after' | 'doubt'> {
  // An upgrade replaces a tool's commands together. Otherwise none that works is hidden.
  const names = commands.filter((name) => need.path || name === need.command || !machine.find(name));
  if (names.length === 0) return { after: [] };
  const folder = machine.userBin;
  const link = makeFix({
    tool: names.join(', '),
    action: 'prepare',
    via: 'file',
    task: { kind: 'links', prefix, names, to: folder },
    leaves: { command: need.command ?? names[0] ?? '', folder },
    ...reach(machine, folder, need),
  });
  return { after: [link] };
}
