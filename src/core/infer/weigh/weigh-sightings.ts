import type { Evidence, Need } from '../../skills/need.ts';
import { detached } from '../../text/detached.ts';
import { keptEvidence } from '../evidence.ts';
import { isWeak, ROLES, type Notes, type Role } from '../notes.ts';
import type { Scripts } from '../scripts/read-scripts.ts';
import { distributionStem } from '../vocabulary/python.ts';
import type { PackageRecipe } from './recipes.ts';
import type { Subject } from './subject.ts';
import { examplesOf, verdictOf, type Case, type Circumstances } from './verdicts.ts';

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
    ...cases.filter(({ kind }) => kind === 'command').map(examplesOf),
  );
  const circumstances: Circumstances = { notes, subject, scripts, recipes, cases, busiest };
  const needs: Need[] = [];
  for (const item of cases) {
    const verdict = verdictOf(item, circumstances);
    if (verdict === 'required' || (verdict === 'mention' && item.kind !== 'any-command'))
      needs.push(needOf(item, verdict === 'required'));
  }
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

  const cases = new Map<string, Case>();
  for (const sighting of sightings) {
    const { kind, role } = sighting;
    const isGuess = kind === 'python' && written.size > 0 && role !== 'setup' && role !== 'listed';
    const name = (isGuess && written.get(distributionStem(sighting.name))) || sighting.name;
    const key = `${kind}:${name}`;
    let item = cases.get(key);
    if (!item) {
      if (cases.size >= MAX_CASES) continue;
      cases.set(key, (item = { kind, name, sightings: [], roles: new Set() }));
    }
    item.sightings.push(sighting);
    item.roles.add(role);
  }
  return [...cases.values()];
}

function needOf({ kind, name: seen, sightings }: Case, required: boolean): Need {
  const evidence: Evidence[] = [];
  let wanted: string | undefined;
  let previous: Role | undefined;
  for (const sighting of sightings.toSorted((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role))) {
    const { role, at } = sighting;
    // One line for each way in which it came up says more than two alike.
    const isNew =
      role !== previous && !evidence.some(({ file, line }) => file === at.file && line === at.line);
    if (isNew && evidence.length < MAX_EVIDENCE) evidence.push(keptEvidence(at, seen));
    if (!required) break;
    if (!isWeak(role)) wanted ??= sighting.wanted;
    previous = role;
  }
  const name = detached(seen);
  const need: Need =
    kind === 'any-command'
      ? { kind, name, required, origin: 'inferred', evidence, anyOf: name.split('|') }
      : { kind, name, required, origin: 'inferred', evidence };
  if (wanted) need.wanted = detached(wanted);
  return need;
}
