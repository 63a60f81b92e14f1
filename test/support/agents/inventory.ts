import { gapsOf } from '../../../src/core/context/inventory/gaps.ts';
import type { Inventory, InventorySkill } from '../../../src/core/context/inventory/inventory.ts';
import type { Dependency } from '../../../src/core/health/report.ts';

export function entry(name: string, rest: Partial<InventorySkill> = {}): InventorySkill {
  return {
    name,
    description: '',
    status: 'ready',
    usable: true,
    missing_deps: [],
    gaps: [],
    toolPaths: [],
    path: `/skills/${name}/SKILL.md`,
    agents: [],
    runnable: false,
    capabilities: [],
    examples: [],
    ...rest,
  };
}

/** An unavailable skill; unless told otherwise, the catalog knows the tool that it lacks. */
export function lacking(name: string, tool: string, rest: Partial<Dependency> = {}): InventorySkill {
  const gaps = gapsOf(name, [
    {
      kind: 'command',
      name: tool,
      required: true,
      origin: 'declared',
      state: 'missing',
      install: `brew install ${tool}`,
      installSource: 'catalog',
      ...rest,
    },
  ]);
  return entry(name, {
    status: 'unavailable',
    usable: false,
    gaps,
    description: 'Does a thing. '.repeat(10),
  });
}

export function inventory(skills: InventorySkill[]): Inventory {
  const usable = skills.filter((skill) => skill.usable).length;
  return {
    schema: 1,
    total: skills.length,
    usable,
    unavailable: skills.length - usable,
    checkedAt: '2026-01-01T00:00:00.000Z',
    skills,
  };
}
