import { isLacking, type Dependency, type DependencyState } from '../../health/report.ts';
import type { NeedKind } from '../../skills/need.ts';
import { oneLine } from '../../text/plain-text.ts';
import { commandFor, needLabel, pathLabel } from './quote.ts';

/** A required dependency that is not `ok`, told in Skillbar's own words: `reason` and `advice` may quote the skill. */
export interface Gap {
  kind: NeedKind;
  name: string;
  state: DependencyState;
  origin: Dependency['origin'];
  summary: string;
  /** The catalog's command, or `skillbar install-missing` where the skill chose what to install. */
  fix?: string;
}

// Not beside each kind's check, so that a hook which has a snapshot loads no check.
const NOUNS: Record<NeedKind, string> = {
  command: '',
  'any-command': '',
  package: 'package ',
  python: 'Python package ',
  node: 'Node package ',
  perl: 'Perl module ',
  ruby: 'Ruby library ',
  library: 'shared library ',
  env: 'variable ',
  config: 'setting ',
  file: 'file ',
  mcp: 'MCP server ',
  plugin: 'plugin ',
  skill: 'skill ',
};
// Past this many commands, the one that does them all is shorter, and takes one password.
const MOST_FIXES = 2;
const VERSION = /^[\d<>=!~^][\d .<>=!~^*|,xX-]{0,39}$/;

export function gapsOf(skillName: string, dependencies: readonly Dependency[]): Gap[] {
  return dependencies
    .filter((dependency) => dependency.required && dependency.state !== 'ok')
    .map((dependency) => {
      const { kind, state, origin } = dependency;
      const name = labelOf(dependency);
      const fix = isLacking(dependency) ? fixFor(skillName, dependency) : undefined;
      return { kind, name, state, origin, summary: `${NOUNS[kind]}${name} ${faultOf(dependency)}`, fix };
    });
}

/** What is lacking, and the fix. */
export function gapSentences(skillName: string, gaps: readonly Gap[]): string[] {
  if (gaps.length === 0) return [];
  const weight = (gap: Gap): number => (gap.state === 'unknown' ? 2 : gap.origin === 'inferred' ? 1 : 0);
  const shown = gaps.toSorted((a, b) => weight(a) - weight(b));
  const each = [...new Set(shown.flatMap(({ fix }) => fix ?? []))];
  const whole = installCommand(skillName);
  const fixes = (each.length > MOST_FIXES || each.includes(whole) ? [whole] : each).map(
    (fix) => `\`${fix}\``,
  );
  const lacksCommand = shown.some(
    ({ kind, state }) => (kind === 'command' || kind === 'any-command') && state !== 'unknown',
  );
  const remedy = fixes.length > 0 ? [`Fix: ${fixes.join(', ')}.`] : lacksCommand ? ['No known fix.'] : [];
  return [`${shown.map((gap) => gap.summary).join('; ')}.`, ...remedy];
}

export function labelOf({ name, anyOf }: Dependency): string {
  return anyOf ? anyOf.slice(0, 8).map(needLabel).join(' or ') : needLabel(name);
}

/** The command by which the user, and not the agent, reviews and approves an install. */
export function installCommand(skillName: string): string {
  return commandFor('install-missing', skillName);
}

function fixFor(skillName: string, { install, installSource }: Dependency): string | undefined {
  if (install === undefined) return undefined;
  // For a download the catalog's line is this same command, but with the skill's name as it was written.
  const isPlain = install === oneLine(install) && !/^skillbar |`/.test(install);
  return installSource === 'catalog' && isPlain ? install : installCommand(skillName);
}

function faultOf({ kind, state, path, version = '', wanted = '', ability, remedy }: Dependency): string {
  const purpose = remedy?.kind === 'command' && remedy.purpose;
  if (purpose === 'sign-in') return 'is signed out';
  if (ability) return purpose === 'download' ? 'lacks its browser' : `lacks \`${ability}\``;
  switch (state) {
    case 'missing':
      return kind === 'env' || kind === 'config' ? 'is not set' : 'is missing';
    case 'wrong-version':
      return VERSION.test(version) && VERSION.test(wanted)
        ? `is ${version} but must be ${wanted}`
        : 'has the wrong version';
    case 'broken':
      return 'is there but does not work';
    case 'off-path':
      return `is installed${path ? ` at ${pathLabel(path)}` : ''} but is not on PATH`;
    case 'unknown':
    case 'ok':
      return 'could not be checked';
  }
}
