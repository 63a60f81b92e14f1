import { addOnOf } from '../../catalog/abilities.ts';
import type { Gap } from '../gap.ts';
import type { Machine } from './machine.ts';
import { packageWay } from './package-way.ts';
import { amend, CATALOG, isWay, type Attempt } from './way.ts';

/** A part of a tool that Debian ships apart, such as Python's tkinter. */
export function addOnWay(machine: Machine, name: string): Promise<Attempt> {
  return packageWay(
    machine,
    { tool: name, state: 'missing', waiting: [] },
    { manager: 'apt', name },
    CATALOG,
  );
}

/** A tool from apt comes with the parts that its skills use. */
export async function withAddOns(machine: Machine, gaps: Gap[], attempts: Attempt[]): Promise<Attempt[]> {
  const names = gaps
    .flatMap(({ skill: { uses = [] }, dependency }) => uses.filter(({ name }) => name === dependency.name))
    .flatMap(({ ability }) => addOnOf(ability) ?? []);
  const addOns = await Promise.all([...new Set(names)].map((name) => addOnWay(machine, name)));
  return amend(attempts, ({ via, before }) =>
    via === 'apt' ? { before: [...before, ...addOns.filter(isWay)] } : {},
  );
}
