import { join } from 'node:path';
import { realPathOf } from '../../files/disk.ts';
import { gitBash } from '../../host/git-bash.ts';
import type { Host } from '../../host/host.ts';
import { pythonFor } from '../../host/python-environment.ts';
import { readVenvConfig, venvSites } from '../../host/site-packages.ts';
import type { ScanContext } from '../../host/session.ts';
import { interpreterOf, readHead } from '../../process/shebang.ts';
import type { Skill } from '../../skills/skill.ts';
import { byNumbers } from '../../text/number-order.ts';

type Facts = Record<string, string | undefined>;

const TOKEN = /"[^"]*"|'[^']*'|[<>=!~]=*|[()]|not\s+in\b|[\w.]+/g;
// A marker on the version nearly always asks for a backport, which a current Python does without.
const CURRENT_PYTHON = '3.99';

/** The skills with this machine's needs: none whose PEP 508 marker rules it out. Nothing is started. */
export function withoutForeignNeeds(skills: Skill[], context: ScanContext): Skill[] {
  return skills.map((written) => {
    const skill = withWindowsShell(written, context.host);
    if (!skill.needs.some(({ marker }) => marker)) return skill;
    const facts = factsOf(context.host, pythonVersion(context, skill) ?? CURRENT_PYTHON);
    return { ...skill, needs: skill.needs.filter(({ marker }) => !marker || holds(marker, facts)) };
  });
}

/** Every other system has a shell. On Windows a template or a shell script needs Git Bash, which `invoke` finds off the PATH. */
function withWindowsShell(skill: Skill, host: Host): Skill {
  const { program, dir, needs } = skill;
  if (host.os !== 'win32' || !program || gitBash(host)) return skill;
  const file = program.kind === 'entrypoint' && join(dir, program.file);
  const [shell = ''] = file ? (interpreterOf(file, readHead(file).toString()) ?? []) : ['bash'];
  if (!/(?:^|\/)(?:ba)?sh$/.test(shell)) return skill;
  if (needs.some(({ name, origin }) => name === 'bash' && origin === 'declared')) return skill;
  const others = needs.filter(({ kind, name }) => kind !== 'command' || name !== 'bash');
  return {
    ...skill,
    needs: [...others, { kind: 'command', name: 'bash', required: true, origin: 'declared' }],
  };
}

function pythonVersion(context: ScanContext, skill: Skill): string | undefined {
  const python = pythonFor(context, skill);
  if (!python) return undefined;
  const venv = python.venv?.dir;
  const paths = [realPathOf(python.interpreter), ...(venv ? venvSites(venv) : [])].join('\n');
  return (venv && readVenvConfig(venv).version) ?? /python(\d\.\d+)/.exec(paths)?.[1];
}

function factsOf({ os, arch }: Host, python: string): Facts {
  const machines: Facts =
    os === 'win32'
      ? { x64: 'AMD64', arm64: 'ARM64' }
      : { x64: 'x86_64', arm64: os === 'darwin' ? 'arm64' : 'aarch64' };
  return {
    sys_platform: os,
    os_name: os === 'win32' ? 'nt' : 'posix',
    platform_system: { linux: 'Linux', darwin: 'Darwin', win32: 'Windows' }[os],
    platform_machine: machines[arch],
    platform_python_implementation: 'CPython',
    implementation_name: 'cpython',
    python_version: python.split('.').slice(0, 2).join('.'),
    python_full_version: python,
    extra: '',
  };
}

/** A comparison that cannot be made counts as true, so that no need is dropped on a guess. */
function holds(marker: string, facts: Facts): boolean {
  const tokens: string[] = marker.match(TOKEN) ?? [];
  const takes = (token: string): boolean => tokens[0] === token && Boolean(tokens.shift());
  const value = (token = ''): string | undefined => {
    if (/^\d/.test(token)) return token;
    if (/^["']/.test(token)) return token.slice(1, -1);
    return Object.hasOwn(facts, token) ? facts[token] : undefined;
  };
  const series = (word: string, part: () => boolean): boolean[] => {
    const results = [part()];
    while (takes(word)) results.push(part());
    return results;
  };
  const term = (): boolean => {
    if (takes('(')) {
      const inner = either();
      takes(')');
      return inner;
    }
    const [left, operator = '', right] = tokens.splice(0, 3);
    const [a, b] = [value(left), value(right)];
    return a === undefined || b === undefined || compares(a, operator, b);
  };
  const either = (): boolean => series('or', () => series('and', term).every(Boolean)).some(Boolean);
  return either();
}

function compares(left: string, operator: string, right: string): boolean {
  if (operator.endsWith('in')) return right.includes(left) === (operator === 'in');
  const isUnder = (prefix: string): boolean => `${left}.`.startsWith(prefix);
  const plain = (text: string): string => text.replace(/(\.0)+$/, '');
  const order =
    right.endsWith('.*') && isUnder(right.slice(0, -1)) ? 0 : byNumbers(plain(left), plain(right));
  const results: Record<string, boolean> = {
    '==': order === 0,
    '===': left === right,
    '!=': order !== 0,
    '<': order < 0,
    '<=': order <= 0,
    '>': order > 0,
    '>=': order >= 0,
    '~=': order >= 0 && isUnder(right.replace(/[^.]*$/, '')),
  };
  return results[operator] !== false;
}
