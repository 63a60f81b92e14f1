import * as z from 'zod';
import { attempt } from '../../core/files/disk.ts';
import { withSkills, type Scan } from '../../core/health/scanned.ts';
import { AGENT_IDS, type AgentId } from '../../core/agents/agent.ts';
import { installCommand } from '../../core/context/inventory/gaps.ts';
import { DEFAULT_BUDGET, inventoryText } from '../../core/context/inventory/inventory-text.ts';
import {
  entryOf,
  inventoryOf,
  totalsOf,
  type Inventory,
  type InventorySkill,
} from '../../core/context/inventory/inventory.ts';
import { defuse, needLabel } from '../../core/context/inventory/quote.ts';
import { rank } from '../../core/context/inventory/rank.ts';
import { planInstall } from '../../core/install/planning/plan-install.ts';
import type { Step } from '../../core/install/plan.ts';
import { pickSubject } from '../../core/health/pick-skill.ts';
import { dataResult, defineTool, textResult, type Scans, type Tool } from './tool.ts';

const agent = z.enum(AGENT_IDS).optional().describe("Another agent's skills, in place of your own");

const listSkills = defineTool({
  name: 'list_skills',
  description: 'Every skill with its state; for one that cannot be used, what it lacks and the fix.',
  input: z.strictObject({
    agent,
    budget: z.int().min(200).max(200_000).default(DEFAULT_BUDGET).describe('The most characters to return'),
  }),
  readOnly: true,
  call: async (input, scans) => textResult(inventoryText(await inventoryFor(scans, input.agent), input).text),
});

const searchSkills = defineTool({
  name: 'search_skills',
  description: 'The skills that best match a task, usable or not, each with what it lacks and the fix.',
  input: z.strictObject({
    query: z.string().trim().min(1).max(1000).describe('A few words for the task'),
    agent,
    limit: z.int().min(1).max(50).default(10),
  }),
  readOnly: true,
  async call(input, scans) {
    const matches = rank((await inventoryFor(scans, input.agent)).skills, input.query).filter(
      (skill) => skill.score > 0,
    );
    return dataResult({ matches: matches.length, skills: matches.slice(0, input.limit).map(summaryOf) });
  },
});

const skillHealth = defineTool({
  name: 'skill_health',
  description: "One skill's state, each of its dependencies, what it lacks and the fix.",
  input: z.strictObject({ name: z.string().min(1).describe("The skill's name") }),
  readOnly: true,
  async call({ name }, scans) {
    const picked = pickSubject(await scanWith(scans, [name]), name);
    const { row } = picked;
    return dataResult({
      ...summaryOf(entryOf(picked)),
      dependencies: row.dependencies.map(({ kind, name: need, required, origin, state, version }) => ({
        kind,
        name: needLabel(need),
        required,
        origin,
        state,
        version: version && defuse(version, 40),
      })),
      problems: row.problems.map(({ code, line }) => ({ code, line })),
    });
  },
});

const installPlan = defineTool({
  name: 'install_plan',
  description:
    'What would be installed to repair skills. It installs nothing: give the commands to the user.',
  input: z.strictObject({
    skills: z.array(z.string().min(1)).optional().describe('Names; with none, all that need repair'),
  }),
  readOnly: true,
  async call({ skills }, scans) {
    const scan = await scanWith(scans, skills ?? []);
    const paths = skills?.length ? skills.map((name) => pickSubject(scan, name).skill.path) : undefined;
    const plan = await planInstall(scan, { skills: paths });
    return dataResult({
      steps: plan.steps.map(stepOf),
      unfixable: plan.unfixable.map(({ tool, skills: users }) => ({
        tool: needLabel(tool),
        skills: namesOf(users),
      })),
      note: 'Nothing was installed. The user runs these, or `skillbar install-missing`, in their own terminal.',
    });
  },
});

export const REPORT_TOOLS: Tool[] = [listSkills, searchSkills, skillHealth, installPlan];

/** A client can also run the programs that lie in no agent's folder. */
async function inventoryFor(scans: Scans, asked: AgentId | undefined): Promise<Inventory> {
  const inventory = inventoryOf(await scans.of(asked));
  if (asked) return inventory;
  const listed = new Set(inventory.skills.map(({ path }) => path));
  const loose = withSkills(scans.own).filter(
    ({ row }) => row.runnable && row.agents.length === 0 && !listed.has(row.path),
  );
  const skills = [...inventory.skills, ...loose.map(entryOf)];
  return { ...inventory, ...totalsOf(skills), skills };
}

/** The client's, unless it does not see one of these skills. */
async function scanWith(scans: Scans, names: string[]): Promise<Scan> {
  const scan = await scans.of();
  return attempt(() => names.map((name) => pickSubject(scan, name))) ? scan : scans.own;
}

function summaryOf({ examples: _examples, ...skill }: InventorySkill): Record<string, unknown> {
  return {
    ...skill,
    name: defuse(skill.name, 100),
    description: defuse(skill.description, 600),
    capabilities: skill.capabilities.slice(0, 20).map((capability) => defuse(capability, 80)),
  };
}

function stepOf({
  tool,
  action,
  source,
  command,
  needsRoot,
  skills,
  unblocks,
}: Step): Record<string, unknown> {
  // The tool of a step that the skill chose may be named after the skill's package.
  const what =
    source === 'catalog'
      ? { tool: needLabel(tool), command }
      : { command: installCommand(skills[0]?.name ?? '') };
  return { ...what, action, source, needsRoot, skills: namesOf(skills), unblocks: namesOf(unblocks) };
}

function namesOf(skills: readonly { name: string }[]): string[] {
  return skills.map(({ name }) => defuse(name, 100));
}
