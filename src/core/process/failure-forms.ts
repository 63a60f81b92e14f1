import { stripVTControlCharacters } from 'node:util';

// The hook after every command loads this file, so it imports nothing else.

/**
 * What a program's output says was lacking. That is a stranger's word: check it before you repeat it.
 *
 * `command`, `python`, `node`, `perl`, `ruby` and `library` (a shared one) name what was not found. `script` is the
 * path of a file that could not be started, for want of its execute bit or its interpreter. `browser` is named as its
 * driver does, and `sign-in` by the tool. `managed-python` is pip's refusal to install into the system's Python.
 */
export interface Symptom {
  kind:
    | 'command'
    | 'script'
    | 'python'
    | 'node'
    | 'perl'
    | 'ruby'
    | 'library'
    | 'browser'
    | 'sign-in'
    | 'managed-python';
  name: string;
  /** The shell, script, program or browser driver that lacked it, where the output says. */
  from?: string;
}

export interface FailureForm extends Partial<Symptom> {
  kind: Symptom['kind'];
  /** Text that the line holds. Most output has none of these, and then no pattern is even compiled. */
  cue: string;
  /** Matches that line. Its groups `name` and `from` give those that the row does not. */
  pattern?: RegExp;
  /** Matches somewhere in the output. Its groups count too. */
  context?: RegExp;
  /** As it was printed, about a made-up `loom`. */
  sample: string;
}

export const FAILURE_FORMS: readonly FailureForm[] = [
  // zsh
  {
    kind: 'command',
    cue: 'command not found: ',
    pattern: /(?<from>[^\s:]+)(?::\d+)?: command not found: (?<name>\S+)$/,
    sample: 'zsh:1: command not found: loom',
  },
  {
    kind: 'script',
    cue: 'permission denied: ',
    pattern: /:\d*:? permission denied: (?<name>.+)$/,
    sample: 'zsh:1: permission denied: ./loom.sh',
  },
  // bash
  {
    kind: 'command',
    cue: ': command not found',
    pattern: /(?:^|(?<from>[^\s:]+): (?:line \d+: )?)(?<name>[^\s:]+): command not found$/,
    sample: 'bash: line 1: loom: command not found',
  },
  {
    kind: 'script',
    cue: ': cannot execute: required file not found',
    pattern: /: (?<name>[^:]+): cannot execute/,
    sample: 'bash: line 1: ./loom.sh: cannot execute: required file not found',
  },
  // bash before 5.2, and zsh
  {
    kind: 'script',
    cue: ': bad interpreter',
    pattern: /: (?<name>[^:]*\/[^:]*)(?:: \/[^:]+)?: bad interpreter/,
    sample: 'zsh:1: ./loom.sh: bad interpreter: /usr/bin/python2: no such file or directory',
  },
  // dash, which npm's scripts get; BusyBox; and `exec` in bash
  {
    kind: 'command',
    cue: ': not found',
    pattern: /(?<from>[^\s:]+)(?:(?<=sh)|: (?:line )?\d+): (?:exec: |eval: )?(?<name>[^\s:/]+): not found$/,
    sample: 'sh: 1: loom: not found',
  },
  {
    kind: 'script',
    cue: ': not found',
    pattern: /: \d+: (?:exec: |eval: )?(?<name>[^:]*\/[^:]*): not found$/,
    sample: 'sh: 1: ./loom.sh: not found',
  },
  {
    kind: 'script',
    cue: ': Permission denied',
    pattern: /(?:sh|\d): (?:exec: |eval: )?(?<name>[^:]+): Permission denied$/,
    sample: 'bash: line 1: ./loom.sh: Permission denied',
  },
  // fish
  {
    kind: 'command',
    cue: 'fish: Unknown command: ',
    pattern: /(?<from>fish): Unknown command: (?<name>\S+)$/,
    sample: 'fish: Unknown command: loom',
  },
  // PowerShell, which wraps its lines
  {
    kind: 'command',
    cue: "The term '",
    pattern: /The term '(?<name>[^']+)' is not/,
    sample:
      "loom: The term 'loom' is not recognized as a name of a cmdlet, function, script file, or executable program.",
  },
  // cmd
  {
    kind: 'command',
    cue: ' is not recognized as an internal',
    pattern: /'"?(?<name>[^'"]+)"?' is not recognized/,
    sample: "'loom' is not recognized as an internal or external command,\noperable program or batch file.",
  },
  // Programs that start another. `env` is also how a #! line looks for its interpreter.
  {
    kind: 'command',
    cue: ': No such file or directory',
    pattern:
      /\b(?:env|xargs|timeout|nohup|nice|g?make(?:\[\d+\])?): (?:failed to run command )?['‘]?(?<name>[^\s:'’]+)['’]?: No such/,
    sample: '/usr/bin/env: ‘loom’: No such file or directory',
  },
  {
    kind: 'command',
    cue: ' ENOENT',
    pattern: /\bspawn(?:Sync)? (?<name>\S+) ENOENT/,
    sample: 'Error: spawnSync loom ENOENT',
  },
  {
    kind: 'command',
    cue: 'FileNotFoundError: [Errno 2]',
    pattern: /directory: '(?<name>[^']+)'/,
    context: /in _execute_child$/m,
    sample:
      '  File "/usr/lib/python3.11/subprocess.py", line 1950, in _execute_child\n' +
      '    raise child_exception_type(errno_num, err_msg, err_filename)\n' +
      "FileNotFoundError: [Errno 2] No such file or directory: 'loom'",
  },
  {
    kind: 'python',
    cue: 'No module named ',
    pattern: /(?:Error|python[\d.]*(?:\.exe)?): No module named '?(?<name>[\w.]+)/,
    sample: "ModuleNotFoundError: No module named 'loom'",
  },
  {
    kind: 'managed-python',
    name: 'pip',
    cue: 'error: externally-managed-environment',
    sample: 'error: externally-managed-environment\n\n× This environment is externally managed',
  },
  {
    kind: 'node',
    cue: 'Cannot find package ',
    pattern: /package ['"](?<name>(?:@[\w.-]+\/)?\w[\w.-]*)['"] (?:imported )?from '?(?<from>[^']+)/,
    sample: "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'loom' imported from /srv/shop/a.mjs",
  },
  {
    kind: 'node',
    cue: 'Error: Cannot find module ',
    pattern: /module '(?<name>(?:@[\w.-]+\/)?\w[\w.-]*)[/']/,
    context: /^Require stack:\r?\n- (?<from>.+)|$(?![^])/m,
    sample: "Error: Cannot find module 'loom/weave'\nRequire stack:\n- /srv/shop/a.js",
  },
  {
    kind: 'perl',
    cue: '.pm in @INC',
    pattern: /Can't locate (?<name>[\w/]+)\.pm in/,
    sample:
      "Can't locate loom.pm in @INC (you may need to install the loom module) (@INC contains: /etc/perl",
  },
  {
    kind: 'ruby',
    cue: 'cannot load such file -- ',
    pattern: /such file -- (?<name>\w[\w/-]*) \(LoadError\)/,
    sample: "-e:1:in 'Kernel#require': cannot load such file -- loom (LoadError)",
  },
  {
    kind: 'library',
    cue: ': cannot open shared object file',
    pattern:
      /(?:(?<from>[^\s:]+): error while loading shared libraries)?: (?<name>lib[\w+.-]+): cannot open shared/,
    sample:
      './weave: error while loading shared libraries: libloom.so.1: cannot open shared object file: No such file or directory',
  },
  {
    kind: 'library',
    cue: 'Library not loaded: /',
    pattern: /not loaded: (?<name>\/\S+)/,
    sample: 'dyld[90963]: Library not loaded: /opt/homebrew/opt/loom/lib/libloom.2.dylib',
  },
  {
    kind: 'browser',
    from: 'playwright',
    cue: "Executable doesn't exist at ",
    pattern: /[\\/](?<name>chromium|firefox|webkit)\w*-\d+[\\/]/,
    sample:
      "browserType.launch: Executable doesn't exist at /root/.cache/ms-playwright/chromium_headless_shell-1260/chrome-headless-shell-linux64/chrome-headless-shell",
  },
  {
    kind: 'browser',
    name: 'chrome',
    from: 'puppeteer',
    cue: 'Could not find Chrome (ver. ',
    sample: 'Error: Could not find Chrome (ver. 134.0.6998.35). This can occur if either',
  },
  {
    kind: 'sign-in',
    name: 'gh',
    cue: 'gh auth login',
    sample: 'To get started with GitHub CLI, please run:  gh auth login',
  },
  {
    kind: 'sign-in',
    name: 'glab',
    cue: 'been authenticated with glab',
    sample: 'x gitlab.com has not been authenticated with glab; run `glab auth login --hostname gitlab.com`',
  },
  {
    kind: 'sign-in',
    name: 'wrangler',
    cue: 'necessary to set a CLOUDFLARE_API_TOKEN',
    sample:
      "In a non-interactive environment, it's necessary to set a CLOUDFLARE_API_TOKEN environment variable for wrangler to work.",
  },
  {
    kind: 'sign-in',
    name: 'flyctl',
    cue: "Please login with 'flyctl auth login'",
    sample: "Error: no access token available. Please login with 'flyctl auth login'",
  },
];

// A failure is told at the start of a long output or at its end, and near the start of a line.
const END_CHARS = 128 * 1024;
const LINE_CHARS = 400;
const LINES_A_FORM = 40;
const MAX_SYMPTOMS = 8;

/** What the output says was lacking, in its order and each once, whatever the exit code was. */
export function symptomsIn(output: string): Symptom[] {
  const ends =
    output.length > 2 * END_CHARS ? `${output.slice(0, END_CHARS)}\n${output.slice(-END_CHARS)}` : output;
  const text = ends.includes('\x1b') ? stripVTControlCharacters(ends) : ends;
  const found = FAILURE_FORMS.flatMap((form) => matchesOf(form, text)).sort(([a], [b]) => a - b);
  const distinct = new Map<string, Symptom>();
  for (const [, symptom] of found) {
    const key = `${symptom.kind} ${symptom.name}`;
    if (!distinct.has(key)) distinct.set(key, symptom);
  }
  return [...distinct.values()].slice(0, MAX_SYMPTOMS);
}

function matchesOf(form: FailureForm, text: string): [place: number, Symptom][] {
  const { kind, cue, pattern, context } = form;
  let place = text.indexOf(cue);
  const around = place === -1 ? null : context?.exec(text);
  const matches: [number, Symptom][] = [];
  for (let tried = 0; around !== null && place !== -1 && tried < LINES_A_FORM; tried++) {
    const start = text.lastIndexOf('\n', place) + 1;
    const end = text.indexOf('\n', place) + 1 || text.length;
    const line = text.slice(start, Math.min(end, start + LINE_CHARS)).trimEnd();
    const match = pattern?.exec(line);
    const { name, from } = { ...form, ...around?.groups, ...match?.groups };
    if (match !== null && name) matches.push([start, from ? { kind, name, from } : { kind, name }]);
    place = text.indexOf(cue, end);
  }
  return matches;
}
