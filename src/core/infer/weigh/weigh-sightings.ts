import { needKey, type Evidence, type Need } from '../../skills/need.ts';
import { keptEvidence } from './evidence.ts';
import { isWeak, ROLES, type Notes, type Role, type Sighting } from '../notes/notes.ts';
import type { Scripts } from '../scripts/read-scripts.ts';
import { distributionStem } from '../vocabulary/python.ts';
import type { PackageRecipe } from './recipes.ts';
import type { Subject } from '../scripts/subject.ts';
import { verdictOf, type Case } from './verdicts.ts';

const MAX_EVIDENCE = 2;
const MAX_CASES = 300;

/** Gathers the sightings of each thing, and makes a need of those that are real. */
export function weighSightings(
  notes: Notes,
  subject: Subject,
  scripts: Scripts,
  recipes: PackageRecipe[],
): Need[] {
  if (notes.sightings.length === 0) return [];
  const cases = casesOf(notes);
  const busiest = Math.max(
    scripts.examples,
    ...cases.filter(({ kind }) => kind === 'command').map(({ examples }) => examples),
  );
  const needs = cases.flatMap((item) => {
    const { kind, name, sightings, roles, examples } = item;
    const verdict = verdictOf({
      kind,
      name,
      sightings,
      roles,
      examples,
      notes,
      subject,
      scripts,
      recipes,
      cases,
      busiest,
    });
    return verdict === 'nothing' ? [] : needOf(item, verdict === 'required');
  });
  const required = needs.filter((need) => need.required);
  const comesFromNpm = ({ kind, name }: Need): boolean => {
    const ways =
      kind === 'command' && !subject.declaresCommands
        ? recipes.filter(({ provides }) => provides.includes(name))
        : [];
    return (
      ways.length > 0 && ways.every(({ manager }) => manager === 'npm') && !notes.catalog.byCommand(name)
    );
  };
  addRuntime(
    needs,
    ['python3', 'uv'],
    required.find(({ kind }) => kind === 'python'),
  );
  addRuntime(
    needs,
    ['node', 'npx', 'npm', 'bun', 'deno'],
    required.find((need) => need.kind === 'node' || comesFromNpm(need)),
  );
  // A choice is settled once one of its commands is required.
  const isRequired = (name: string): boolean =>
    needs.some((need) => need.kind === 'command' && need.name === name && need.required);
  return needs.filter((need) => need.kind !== 'any-command' || !need.anyOf.some(isRequired));
}

/** A package is of no use without its runtime. Requires the first of `runtimes`, unless one of them is required. */
function addRuntime(needs: Need[], runtimes: [string, ...string[]], library: Need | undefined): void {
  if (!library) return;
  const found = needs.filter(({ kind, name }) => kind === 'command' && runtimes.includes(name));
  if (found.some(({ required }) => required)) return;
  const [name] = runtimes;
  const mention = found.find((need) => need.name === name);
  if (mention) mention.required = true;
  else
    needs.push({
      kind: 'command',
      name,
      required: true,
      origin: 'inferred',
      evidence: library.evidence?.slice(0, 1),
    });
}

function casesOf({ sightings, catalog }: Notes): Case[] {
  // The author's own name for a distribution is better than a guess from its module: psycopg2-binary for psycopg2.
  const written = new Map<string, string>();
  const chosen = sightings.filter(
    ({ kind, role }) => kind === 'python' && (role === 'setup' || role === 'listed'),
  );
  for (const { name } of chosen) {
    const [head = ''] = name.split('-');
    if (!catalog.isPythonPackage(head)) written.set(distributionStem(head), name);
  }
  for (const { name } of chosen) written.set(distributionStem(name), name);

  const seen = new Map<string, Sighting[]>();
  for (const sighting of sightings) {
    const { kind, role } = sighting;
    if (kind === 'python' && role !== 'setup' && role !== 'listed')
      sighting.name = written.get(distributionStem(sighting.name)) ?? sighting.name;
    const key = needKey(sighting);
    if (!seen.get(key)?.push(sighting) && seen.size < MAX_CASES) seen.set(key, [sighting]);
  }
  return [...seen.values()].map((all) => {
    const shown = all.filter(({ role }) => role === 'shown');
    const count = (some: Sighting[]): number => new Set(some.map(({ example }) => example)).size;
    const { kind, name } = all[0] as Sighting;
    const examples = (count(shown) + count(shown.filter(({ loose }) => !loose))) / 2;
    return { kind, name, sightings: all, roles: new Set(all.map(({ role }) => role)), examples };
  });
}

function needOf({ kind, name, sightings }: Case, required: boolean): Need {
  const evidence: Evidence[] = [];
  let wanted: string | undefined;
  let previous: Role | undefined;
  for (const sighting of sightings.toSorted((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role))) {
    const { role, at } = sighting;
    // One line for each way in which it came up says more than two alike.
    const isNew =
      role !== previous && !evidence.some(({ file, line }) => file === at.file && line === at.line);
    if (isNew && evidence.length < MAX_EVIDENCE) evidence.push(keptEvidence(at, name));
    if (!required) break;
    if (!isWeak(role)) wanted ??= sighting.wanted;
    previous = role;
  }
  const need = { name, required, origin: 'inferred' as const, evidence, wanted };
  if (kind === 'any-command') return { kind, ...need, anyOf: name.split('|') };
  return kind === 'python' && sightings.every(({ onlyImported }) => onlyImported)
    ? { kind, ...need, onlyImported: true }
    : { kind, ...need };
}
