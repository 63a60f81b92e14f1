import { dirname, join } from 'node:path';
import { abilityNamed, addOnOf, type Ability } from '../../catalog/abilities.ts';
import type { Gap } from '../gap.ts';
import type { Argv, Fix } from '../plan.ts';
import { amend, isFix, makeFix, type Candidate } from './fix.ts';
import type { Machine } from './machine.ts';
import { addOnFix } from './package.ts';
import { prerequisite } from './toolchain.ts';

/**
 * A tool comes with the parts that its skills use, such as git-lfs or Playwright's browser. The check could ask for
 * them only once the tool is there, which would take a second run.
 */
export async function withAddOns(
  machine: Machine,
  gaps: Gap[],
  candidates: Candidate[],
): Promise<Candidate[]> {
  const ids = gaps.flatMap(({ skill: { uses = [] }, dependency: { name, ability } }) =>
    ability ? [] : uses.filter((use) => use.name === name.toLowerCase()).map((use) => use.ability),
  );
  const abilities = [...new Set(ids)].flatMap((id) => abilityNamed(id) ?? []);
  if (abilities.length === 0) return candidates;
  const fromApt = await Promise.all(
    abilities.flatMap(({ id }) => addOnOf(id) ?? []).map((name) => addOnFix(machine, name)),
  );
  const tools = await Promise.all(
    abilities
      .flatMap((ability) => (ability.lacks === 'feature' ? (ability.entry ?? []) : []))
      .filter((command) => !machine.find(command))
      .map((command) => prerequisite(machine, command, [])),
  );
  return amend(candidates, (fix) =>
    fix.action !== 'install' || fix.via === 'file'
      ? {}
      : {
          before: [...fix.before, ...[...(fix.via === 'apt' ? fromApt : []), ...tools].filter(isFix)],
          ...withBrowsers(fix, gaps[0]?.dependency.kind, abilities),
        },
  );
}

function withBrowsers(fix: Fix, kind: string | undefined, abilities: Ability[]): Partial<Fix> {
  const browsers = abilities
    .filter((each) => each.lacks === 'browser')
    .filter(({ driver }) => driver === 'playwright');
  const driver = browsers.length > 0 ? driverOf(fix, kind) : undefined;
  if (!driver) return {};
  const downloads = browsers.map((ability) =>
    makeFix({
      tool: ability.id,
      action: 'install',
      via: 'shell',
      source: fix.source,
      sourceText: fix.sourceText,
      task: { kind: 'command', argv: [...driver.argv, ...ability.fix], pathFirst: driver.pathFirst },
    }),
  );
  return { leaves: driver.leaves, after: [...fix.after, ...downloads] };
}

/** How Playwright's own command is started once `fix` has run, and what shows that it has. */
function driverOf(
  { task, leaves, fills, package: own }: Fix,
  kind: string | undefined,
): (Pick<Fix, 'leaves'> & { argv: Argv; pathFirst?: string }) | undefined {
  if (task.kind !== 'command') return undefined;
  if (kind === 'python') {
    // pip is started through its Python, and uv is told of it.
    const python = task.argv[task.argv.indexOf('--python') + 1] ?? '';
    return { argv: [python, '-m', 'playwright'], leaves: { command: 'playwright', folder: dirname(python) } };
  }
  if (kind !== 'node') return { argv: ['playwright'], pathFirst: leaves?.folder, leaves };
  const folder = leaves?.folder ?? fills?.[0];
  if (!folder || !own) return undefined;
  const argv: Argv = ['node', join(folder, own.name, 'cli.js')];
  return { argv, pathFirst: task.pathFirst, leaves: { command: own.name, folder } };
}
