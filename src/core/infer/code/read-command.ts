import { posix } from 'node:path';
import { abilitiesUsed } from '../../catalog/abilities.ts';
import { isProgram, isScript, isWeak, type Notes, type Role, type Invocation } from '../notes/notes.ts';
import {
  isIgnoredCommand,
  isKnownCommand,
  SUBJECT_OF_COMMAND,
  SYSTEM_COMMANDS,
  UNEVEN_COMMANDS,
} from '../vocabulary/commands.ts';
import { distributionOf, STANDARD_MODULES } from '../vocabulary/python.ts';
import { words } from '../vocabulary/words.ts';
import { readInstallLine } from './install-lines.ts';
import { readServerCommand } from './server-setup.ts';

/** They run the command that follows their own options. */
const WRAPPERS = words('sudo env time timeout nohup nice exec xargs command watch stdbuf setsid caffeinate');
const MAX_WRAPPERS = 10;
const OPTION_WITH_VALUE = /^-(?:[uInPLdks]|-user)$/;
const SYSTEM_FOLDER = /^\/(?:usr\/(?:local\/)?|opt\/homebrew\/)?s?bin\/(?=[^/]+$)/;
/** Only a Mac with Apple's processor has it. */
const HOMEBREW_FOLDER = '/opt/homebrew/bin/';
/** Commands, and the first arguments that make a chore of one. */
const CHORES = new Map(
  Object.entries({
    git: /^clone/,
    openssl: /^rand/,
    'curl wget': /^.*(?:install|\/releases\/|\.(?:sh|gpg|asc|deb|tgz|gz|zip)\b)/,
    npx: /^(?:-y )?(?:skills|claw\w+|molthub|add-skill)\b/,
    'npm pnpm yarn': /^(?:run )?(?:build|dev|test|lint)\b/,
    'openclaw clawdbot moltbot': /^(?:gateway|config|skills?|plugins?|restart)\b/,
    'claude codex gemini':
      /^(?!.*(?:(?:^| )-[pmi]\b|--(?:print|prompt|bg|model|yolo)\b|^(?:exec|review|resume)\b))/,
  }).flatMap(([names, pattern]) => names.split(' ').map((name) => [name, pattern])),
);
const FETCHERS = words('npx bunx uvx');

/** Notes what one simple command needs. Returns the command that runs in the end. */
export function readCommand(words: string[], call: Invocation, notes: Notes): string | undefined {
  const argv = unwrapped(words, call, notes);
  const first = argv[0];
  if (first === undefined) return undefined;
  const args = argv.slice(1);
  const { role, at, example } = call;
  const name = commandName(first);

  if (name.includes('/') || isScript(name, notes)) {
    notes.subcommands.add(args[0] ?? '');
    // Whatever becomes of the file, `todo` beside `./todo.py` is a name for it.
    const stem = /^\.\/([\w-]+)\.\w+$/.exec(name)?.[1];
    if (stem && !isKnownCommand(stem, notes.catalog)) notes.ownCommands.add(stem);
    notes.references.push({
      path: name,
      use: 'run',
      role,
      example,
      at,
      isAside:
        call.isAside ||
        call.mayFail ||
        (call.unmarked !== undefined && /^[A-Z]/.test(args[0] ?? '')) ||
        call.unmarked === 'passing',
      isDirect: call.unmarked === 'passing' ? /^[.{$].*\//.test(name) : name.includes('/'),
    });
    return undefined;
  }
  noteSideEffects(name, args, call, notes);
  noteVenv(argv, call, notes);
  readServerCommand(name, args, call, notes);
  if (readInstallLine(name, args, call, notes)) return undefined;
  if (notes.languages.has(name) && !hasShellTwin(args, notes)) readInterpreted(name, args, call, notes);
  if (FETCHERS.has(name)) noteFetched(name, args, call, notes);
  if (role === 'shown' && SUBJECT_OF_COMMAND.has(name))
    notes.occurrences.push({ kind: 'command', name, role: 'mention', at, example });
  if (isIgnoredCommand(name)) noteStandard(name, args, call, notes);
  if (first.startsWith(HOMEBREW_FOLDER) && !call.mayFail && !call.isAside && !call.unmarked)
    notes.occurrences.push({ kind: 'standard', name: first, role, at, example });
  const isKnown = isKnownCommand(name, notes.catalog);
  if (isIgnoredCommand(name) || !(isKnown || /^[a-z][a-z0-9]*(?:[._+-][a-z0-9+]*)*$/.test(name))) return name;

  // A line of prose or of settings in a shell block.
  const prose = isKnown
    ? /^(?:=|→|->|this|the|sure|me|my)$/
    : /^(?:[=:{→]|->|v\d+\.\d|(?:is|are|the|to|this|me|my|a)$)/;
  if (!isProgram(call) && prose.test(args[0] ?? '')) return undefined;
  if (!isKnown && args[0] !== name) notes.subcommands.add(args[0] ?? '');
  const isBare = args.length === 0 && !isProgram(call);
  const loose = call.unmarked === 'passing' || (call.unmarked ? !isKnown || isBare : !isKnown && isBare);
  const typed = name === 'python3' && !first.includes('/') ? first : undefined;
  const abilities = args.includes('--help') ? [] : abilitiesUsed(name, args);
  notes.occurrences.push({
    kind: 'command',
    name,
    role: hasShellTwin(args, notes) ? 'mention' : roleOf(name, args, role),
    at,
    example,
    loose,
    typed,
    abilities,
  });
  return name;
}

/** `python` and `/usr/bin/python3.11` are python3, and so is a virtual environment's, which it makes. */
export function commandName(word: string): string {
  const name = word.replace(SYSTEM_FOLDER, '');
  return /(?:^|\/bin\/)python(?:3(?:\.\d+)?)?$/.test(name) ? 'python3' : name;
}

function unwrapped(words: string[], call: Invocation, notes: Notes): string[] {
  let argv = words;
  const exec = argv[0] === 'find' ? argv.findIndex((word) => /^-exec(?:dir)?$/.test(word)) : -1;
  if (exec !== -1) {
    noteStandard('find', argv.slice(1), call, notes);
    argv = argv.slice(exec + 1);
  }
  for (let count = 0; count < MAX_WRAPPERS && WRAPPERS.has(argv[0] ?? ''); count++) {
    if (argv[0] === 'command' && /^-[vV]$/.test(argv[1] ?? '')) return [];
    const outer = argv;
    const start = outer.findIndex(
      (word, index) =>
        index > 0 &&
        !/^(?:-|\d|\w+=|\{\}|\$\{?\w*TIME)/.test(word) &&
        !OPTION_WITH_VALUE.test(outer[index - 1] ?? ''),
    );
    if (start !== -1) noteStandard(outer[0] ?? '', outer.slice(1, start), call, notes);
    argv = start === -1 ? [] : outer.slice(start);
  }
  return argv;
}

function noteStandard(name: string, args: string[], call: Invocation, notes: Notes): void {
  const { at, example, unmarked } = call;
  const role = call.mayFail || (call.isAside && SYSTEM_COMMANDS.has(name)) ? 'mention' : call.role;
  const abilities = abilitiesUsed(name, args);
  if (UNEVEN_COMMANDS.has(name) || abilities.length > 0)
    notes.occurrences.push({
      kind: 'standard',
      name,
      role,
      at,
      example,
      loose: unmarked !== undefined,
      abilities,
    });
  for (const [other, twin] of UNEVEN_COMMANDS)
    if (twin === name) notes.occurrences.push({ kind: 'standard', name: other, role: 'guarded', at });
}

/** A PowerShell script beside a shell script of the same name is for Windows. */
function hasShellTwin(args: string[], { files }: Notes): boolean {
  const twin = args.find((arg) => arg.endsWith('.ps1'))?.replace(/^.*[\\/]|ps1$/g, '');
  return twin !== undefined && files.listed.some((file) => posix.basename(file) === `${twin}sh`);
}

/** To fetch a tool, to build the user's project or to configure the agent is not the skill's job. */
function roleOf(name: string, args: string[], role: Role): Role {
  if (role !== 'shown' && role !== 'setup') return role;
  return CHORES.get(name)?.test(args.slice(0, 4).join(' ')) ? 'mention' : role;
}

function noteSideEffects(name: string, args: string[], call: Invocation, notes: Notes): void {
  const last = args[args.length - 1] ?? '';
  if (name === 'chmod') for (const path of args.slice(1)) notes.madeExecutable.add(posix.basename(path));
  if (name === 'alias') notes.ownCommands.add(args[0]?.split('=')[0] ?? '');
  if (name === 'ln' && isScript(args.at(-2) ?? '', notes)) notes.ownCommands.add(posix.basename(last));
  if (name === 'tee' || name === 'touch' || (name === 'cp' && isProgram(call)))
    notes.created.add(posix.basename(last));
  if (name === 'cd' && /^\/(?:Users|home)\//.test(last) && !call.mayFail)
    notes.references.push({ path: last, use: 'run', runner: name, ...call });
  const leaves = (name === 'git' && args[0] === 'clone') || (name === 'cd' && !/skill|base_?dir/i.test(last));
  const buildsProject =
    /^(?:p?npm|yarn)$/.test(name) &&
    /^(?:test|build|dev|exec|vitest)\b/.test(args[args[0] === 'run' ? 1 : 0] ?? '');
  if ((leaves || buildsProject) && !isProgram(call)) notes.leavesFolder = true;
}

function noteVenv([first = '', ...args]: string[], call: Invocation, notes: Notes): void {
  const enters = /(?:^|\/)activate$/.test(args[0] ?? '');
  notes.entersVenv ||= enters;
  const path = /^(.+)\/bin\/(?:activate|python3?)$/.exec(enters ? (args[0] ?? '') : first)?.[1];
  if (call.example !== undefined && (path || first === 'virtualenv' || args.slice(0, 2).includes('venv')))
    notes.venvs.push({ ...call, path });
}

function readInterpreted(
  runner: string,
  args: string[],
  { role, at, example }: Invocation,
  notes: Notes,
): void {
  const module = runner === 'python3' && args[0] === '-m' ? args[1] : undefined;
  if (module !== undefined && /^[\w.]+$/.test(module)) {
    const [top = ''] = module.split('.');
    notes.subcommands.add(top);
    const stem = module.replaceAll('.', '/');
    const path = notes.files.listed.find((file) =>
      [`/${stem}.py`, `/${stem}/__main__.py`].some((end) => `/${file}`.endsWith(end)),
    );
    if (path) notes.references.push({ path, use: 'run', role, runner, example, at });
    else if (!STANDARD_MODULES.has(top) && notes.catalog.isPythonPackage(distributionOf(module)))
      notes.occurrences.push({ kind: 'python', name: distributionOf(module), role, at, example });
    return;
  }
  if (runner === 'npx' && !args.some((arg) => arg === 'tsx' || arg === 'ts-node' || arg === 'bun')) return;
  if (args.some((arg, index) => index < 2 && /^-[ce]$/.test(arg))) return;
  const path = args.find((arg) => isScript(arg, notes) && !arg.includes('\n'));
  if (!path) return;
  notes.references.push({
    path,
    use: 'run',
    role,
    runner: args.includes('bun') ? 'bunx' : runner,
    example,
    at,
  });
  notes.subcommands.add(args[args.indexOf(path) + 1] ?? '');
}

/** The package that `npx` or `uvx` is given is fetched by them, and is no command to look for. */
function noteFetched(runner: string, args: string[], { role, at }: Invocation, notes: Notes): void {
  const [written, subcommand = ''] = args.filter((arg) => !arg.startsWith('-'));
  notes.subcommands.add(subcommand);
  const name = written?.replace(/(?<=.)(?:@|==).*/, '');
  if (!name || isWeak(roleOf(runner, args, role)) || !/^(?:@[\w.-]+\/)?[a-z][\w-]*$/.test(name)) return;
  notes.occurrences.push({ kind: runner === 'uvx' ? 'python' : 'node', name, role: 'mention', at });
}
