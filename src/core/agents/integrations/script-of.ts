import { basename } from 'node:path';

export interface ScriptCall {
  /** As inference knows it: `python3` for any Python. */
  runner: string;
  script?: string;
  /** What follows Python's `-m`. */
  module?: string;
  /** What follows a shell's `-c`. */
  line?: string;
  /** The folder that the runner is told to start in. */
  folder?: string;
}

export const OWN_SCRIPT = /^skillbar(?:-hook)?\.cjs$/;

const RUNNER =
  /^(?:(python)[\d.]*|(node|bun|deno|tsx|ts-node|bash|sh|zsh|dash|ruby|perl|php|uv|npx|source|\.))(?:\.exe|\.cmd)?$/i;
const SCRIPT = /\.(?:py|sh|bash|zsh|[cm]?[jt]s|rb|pl|php)$/;
const FOLDER_OPTION = /^--(?:directory|cwd)$/;
const OPTION_WITH_VALUE =
  /^(?:-[rWXoO]|--(?:require|import|loader|with|python|project|env-file|directory|cwd|config))$/;
// What stands between a runner and its script.
const SUBCOMMAND = /^(?:run|tsx|ts-node|python[\d.]*)$/;

/** What an interpreter is told to run. Undefined for any other program. */
export function scriptOf([program = '', ...args]: readonly string[]): ScriptCall | undefined {
  // The app starts its own scripts with Electron.
  if (OWN_SCRIPT.test(basename(args[0] ?? ''))) return { runner: 'skillbar', script: args[0] };
  const [, python, other] = RUNNER.exec(basename(program)) ?? [];
  let runner = python ? 'python3' : other?.toLowerCase();
  if (!runner) return undefined;
  let folder: string | undefined;
  for (let at = 0; at < args.length; at++) {
    const [arg = '', next] = args.slice(at, at + 2);
    if (FOLDER_OPTION.test(arg)) folder = next;
    if (arg === '-m' && python) return { runner, module: next };
    if (runner.endsWith('sh') && /^-[a-z]*c$/.test(arg)) return { runner, line: next };
    if (/^(?:-[cepm]|--eval|--print)$/.test(arg)) break;
    if (OPTION_WITH_VALUE.test(arg)) at++;
    else if (runner === 'npx' && /^(?:tsx|ts-node)$/.test(arg)) runner = 'tsx';
    else if (!arg.startsWith('-') && !SUBCOMMAND.test(arg)) {
      // For npx it is a package, and for uv and bun it may be a task.
      const isFile = runner !== 'npx' && !arg.includes('://') && (SCRIPT.test(arg) || /^[.~]*\/./.test(arg));
      return { runner, folder, script: isFile ? arg : undefined };
    }
  }
  return { runner, folder };
}

/** The command behind `env`, `exec`, `timeout` or `cmd /c`. */
export function unwrapped(argv: readonly string[]): string[] {
  const [first = '', ...rest] = argv;
  if (!/^(?:env|exec|nohup|timeout|cmd(?:\.exe)?)$/.test(basename(first))) return [...argv];
  const start = rest.findIndex((word) => !/^(?:-|\d|\/[a-z]$|\w+=)/i.test(word));
  // With a PATH of its own, or an option that takes a value, what it finds is not known.
  const isPlain = !rest.slice(0, start).some((word) => /^(?:PATH=|-[uCSsk]$)/.test(word));
  return start !== -1 && isPlain ? unwrapped(rest.slice(start)) : [first];
}
