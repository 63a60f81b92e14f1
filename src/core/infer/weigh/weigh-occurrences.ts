import { UNEVEN_COMMANDS } from '../vocabulary/commands.ts';
import { commandName } from '../code/read-command.ts';
import { companionOf, usesOf } from './abilities.ts';
import type { AbilityUse } from '../../skills/skill.ts';
import type { Need } from '../../skills/need.ts';
import { byNumbers } from '../../text/number-order.ts';
import { withOneKeyOfSeveral, withOneToolOfSeveral } from './choices.ts';
import { keptEvidence } from './evidence.ts';
import { isSure, isWeak, MAX_CANDIDATES, ROLES, type Notes, type Occurrence } from '../notes/notes.ts';
import type { Scripts } from '../scripts/read-scripts.ts';
import { distributionStem, systemOf } from '../vocabulary/python.ts';
import type { PackageRecipe } from './recipes.ts';
import type { Purpose } from '../scripts/purpose.ts';
import { importanceOf, type Candidate } from './importance.ts';

const MAX_EVIDENCE = 2;

/** Gathers the occurrences of each thing, and makes a need of those that are real. `granted` are those that most systems meet. */
export function weighOccurrences(
  notes: Notes,
  purpose: Purpose,
  scripts: Scripts,
  recipes: PackageRecipe[],
  declared: Need[],
): { needs: Need[]; granted: Need[]; uses: AbilityUse[] } {
  const candidates = candidatesOf(notes);
  const busiest = Math.max(
    scripts.examples,
    purpose.runsSamples ? notes.samples.length : 0,
    ...candidates.filter(({ kind }) => kind === 'command').map(({ examples }) => examples),
  );
  const needs: Need[] = [];
  const granted: Need[] = [];
  const uses: AbilityUse[] = [];
  for (const item of candidates) {
    const { kind, name, occurrences, roles, examples } = item;
    const candidate = {
      kind,
      name,
      occurrences,
      roles,
      examples,
      notes,
      purpose,
      scripts,
      recipes,
      candidates,
      busiest,
    };
    const importance = importanceOf(candidate);
    if (importance === 'required' || declared.some((need) => need.required && need.name === name))
      uses.push(...usesOf(candidate));
    if (kind !== 'standard' && importance !== 'nothing') needs.push(needOf(item, importance === 'required'));
    else if (
      importance === 'required' &&
      (UNEVEN_COMMANDS.has(name) || name === 'bash' || name.startsWith('/'))
    )
      granted.push(needOf(item, true));
  }
  for (const use of uses) {
    const companion = companionOf(use, candidates);
    if (companion) requireOne(needs, [companion.name], { evidence: [use.evidence] }, companion.kind);
  }
  const required = needs.filter((need) => need.required);
  const comesFromNpm = ({ kind, name }: Need): boolean => {
    const ways =
      kind === 'command' && !purpose.declaresCommands
        ? recipes.filter(({ provides }) => provides.includes(name))
        : [];
    return (
      ways.length > 0 && ways.every(({ manager }) => manager === 'npm') && !notes.catalog.byCommand(name)
    );
  };
  // A package is of no use without its runtime.
  requireOne(
    needs,
    ['python3', 'uv'],
    required.find(({ kind }) => kind === 'python'),
  );
  requireOne(
    needs,
    ['node', 'npx', 'npm', 'bun', 'deno'],
    required.find((need) => need.kind === 'node' || need.name === 'yarn' || comesFromNpm(need)),
  );
  // A choice is settled once one of its commands is required.
  const isRequired = (name: string): boolean =>
    needs.some((need) => need.kind === 'command' && need.name === name && need.required);
  const open = needs.filter((need) => need.kind !== 'any-command' || !need.anyOf.some(isRequired));
  const typed = withOneToolOfSeveral(withOneKeyOfSeveral(open, candidates, notes), candidates).flatMap(
    (need) => underTypedNames(need, notes),
  );
  const python = typed.find((need) => need.required && commandName(need.name) === 'python3')?.name;
  return {
    needs: typed,
    granted,
    uses: uses.map((use) => (python && use.name === 'python3' ? { ...use, name: python } : use)),
  };
}

/** `python run.py` fails where only python3 exists, so Python is needed under each name that is often typed. */
function underTypedNames(need: Need, { occurrences, typedInPages, entersVenv, ownCommands }: Notes): Need[] {
  if (
    need.kind !== 'command' ||
    need.name !== 'python3' ||
    !need.required ||
    entersVenv ||
    ownCommands.has('python')
  )
    return [need];
  const inMain = occurrences.filter(
    ({ typed, role, loose }) =>
      typed && !loose && (!isWeak(role) || role === 'illustrated') && role !== 'setup',
  );
  const offered = occurrences.filter(
    ({ typed, loose, at }) => typed && !loose && /python3? \S+\.py\b/.test(at.text),
  );
  const starts = [inMain, typedInPages].find(({ length }) => length > 0) ?? offered;
  const byName = [...new Set(starts.map(({ typed }) => typed))].map((name) =>
    starts.filter(({ typed }) => typed === name),
  );
  const often = byName.filter(({ length }) => byName.every((others) => length * 2 > others.length));
  if (often.length === 0) return [need];
  return often.map(([first]) => {
    if (!first?.typed || first.typed === need.name) return need;
    const evidence = [
      ...(need.wanted ? (need.evidence?.slice(0, 1) ?? []) : []),
      keptEvidence(first.at, first.typed),
    ];
    return { ...need, name: first.typed, evidence };
  });
}

/** Requires the first of `names` for the sake of `user`, unless one of them is required. */
function requireOne(
  needs: Need[],
  names: [string, ...string[]],
  user: Pick<Need, 'evidence'> | undefined,
  kind: 'command' | 'python' = 'command',
): void {
  if (!user) return;
  const found = needs.filter((need) => need.kind === kind && names.includes(need.name));
  if (found.some(({ required }) => required)) return;
  const [name] = names;
  const mention = found.find((need) => need.name === name);
  if (mention) mention.required = true;
  else needs.push({ kind, name, required: true, origin: 'inferred', evidence: user.evidence?.slice(0, 1) });
}

function candidatesOf({ occurrences, catalog, unread }: Notes): Candidate[] {
  // The author's own name for a distribution is better than a guess from its module: psycopg2-binary for psycopg2.
  const written = new Map<string, string>();
  const chosen = occurrences.filter(
    ({ kind, role }) => kind === 'python' && (role === 'setup' || role === 'listed'),
  );
  for (const { name } of chosen) {
    for (const part of name.split('-'))
      if (!catalog.isPythonPackage(part)) written.set(distributionStem(part), name);
  }
  for (const { name } of chosen) written.set(distributionStem(name), name);

  const servers = occurrences
    .filter(({ kind, role }) => kind === 'mcp' && (role === 'setup' || role === 'shown'))
    .map(({ name }) => name);
  const seen = new Map<string, Occurrence[]>();
  for (const occurrence of occurrences) {
    const { kind, role } = occurrence;
    if (kind === 'python' && role !== 'setup' && role !== 'listed')
      occurrence.name = written.get(distributionStem(occurrence.name)) ?? occurrence.name;
    // Prose writes "fal.ai MCP" of the server that its settings call `fal-ai`.
    if (kind === 'mcp' && role !== 'setup' && role !== 'shown')
      occurrence.name =
        servers.find((name) => name.startsWith(occurrence.name.replace(/\..*/, ''))) ?? occurrence.name;
    const key = `${kind}:${occurrence.name}`;
    if (seen.get(key)?.push(occurrence)) continue;
    if (seen.size < MAX_CANDIDATES) seen.set(key, [occurrence]);
    else if (!isWeak(role)) unread.push({ ...occurrence.at, limit: 'count' });
  }
  return [...seen.values()].map((all) => {
    const shown = all.filter(({ role }) => role === 'shown');
    const count = (some: Occurrence[]): number => new Set(some.map(({ example }) => example)).size;
    const { kind, name } = all[0] as Occurrence;
    const examples = (count(shown) + count(shown.filter(({ loose }) => !loose))) / 2;
    return { kind, name, occurrences: all, roles: new Set(all.map(({ role }) => role)), examples };
  });
}

function needOf({ kind, name, occurrences }: Candidate, required: boolean): Need {
  const [floor] = occurrences
    .filter(({ wanted, role }) => required && wanted && !isWeak(role))
    .sort(
      (a, b) =>
        Number(isSure(b.role) && b.wanted?.[0] === '<') - Number(isSure(a.role) && a.wanted?.[0] === '<') ||
        byNumbers(b.wanted ?? '', a.wanted ?? ''),
    );
  const strongest = occurrences.toSorted((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role));
  // One line for each way in which it came up says more than two alike.
  const lines = [floor ?? [], strongest.filter(({ role }, index) => role !== strongest[index - 1]?.role)]
    .flat()
    .map(({ at }) => at);
  const evidence = lines
    .filter(
      (at, index) => index === lines.findIndex(({ file, line }) => file === at.file && line === at.line),
    )
    .slice(0, required ? MAX_EVIDENCE : 1)
    .map((at) => keptEvidence(at, name));
  const need = { name, required, origin: 'inferred' as const, evidence, wanted: floor?.wanted };
  if (kind === 'standard') return { kind: 'command', ...need };
  // No script of the skill loads it, so it serves code that the agent writes wherever it works.
  if (
    kind === 'node' &&
    occurrences.some(({ isGlobal, role }) => isGlobal ?? role === 'sample') &&
    occurrences.every(({ at }) => /\.md$/i.test(at.file))
  )
    return { kind, ...need, inProjects: true };
  if (kind === 'any-command') return { kind, ...need, anyOf: name.split('|') };
  if (kind === 'plugin') return { kind, ...need, agents: ['claude'] };
  if (kind === 'env')
    return { kind, ...need, alternatives: occurrences.find((seen) => seen.alternatives)?.alternatives };
  if (kind !== 'python') return { kind, ...need };
  // A script that cannot start without another system's package does fail here, so that need holds everywhere.
  const system = occurrences.some(({ role }) => isSure(role)) ? undefined : systemOf(name);
  return {
    kind,
    ...need,
    marker: system && `sys_platform == "${system}"`,
    onlyImported: occurrences.every(({ onlyImported }) => onlyImported) || undefined,
  };
}
