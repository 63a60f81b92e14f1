import { createHash } from 'node:crypto';
import * as z from 'zod';
import { groupBy } from '../../core/text/group-by.ts';
import { isInUse } from '../../core/health/report.ts';
import { withSkills, type PickedSkill, type Scan } from '../../core/health/scanned.ts';
import { defuse } from '../../core/context/inventory/quote.ts';
import { parametersOf } from '../../core/run/parameters.ts';
import type { Parameter, ParameterValue, Skill } from '../../core/skills/skill.ts';
import { readApprovals, trustUnder } from '../../core/skills/trust/trust.ts';
import { notApproved, runSkill } from './run-skill.ts';
import { defineTool, type Tool } from './tool.ts';

// Clients put the server's name in front, and models take 64 characters in all.
const PLAIN_NAME = /^[\w-]{1,40}$/;

/** A tool for each skill that has a program. One that is not trusted only says so, and is not to be listed. */
export async function skillTools(scan: Scan): Promise<(Tool & { isTrusted: boolean })[]> {
  const runnable = withSkills(scan).filter(({ skill, row }) => skill.program && row.runnable && isInUse(row));
  const approvals = await readApprovals(scan.session.places);
  const namesakes = groupBy(runnable, ({ skill }) => skill.name);

  return Promise.all(
    runnable.map(async (picked) => {
      const isTrusted = (await trustUnder(approvals[picked.skill.path], picked.skill)) === 'trusted';
      const tool = toolOf(picked, nameOf(picked.skill, namesakes.get(picked.skill.name)?.length === 1));
      return isTrusted
        ? { ...tool, isTrusted }
        : { ...tool, isTrusted, call: () => Promise.reject(notApproved(picked.skill)) };
    }),
  );
}

function nameOf({ name, path }: Skill, isOnlyOne: boolean): string {
  if (isOnlyOne && PLAIN_NAME.test(name)) return `run_${name}`;
  const hash = createHash('sha256').update(path).digest('hex').slice(0, 8);
  return `run_${name.replace(/[^\w-]+/g, '_').slice(0, 32)}_${hash}`.replace(/__+/g, '_');
}

function toolOf(picked: PickedSkill, name: string): Tool {
  const { skill } = picked;
  const parameters = parametersOf(skill);
  const shape = Object.fromEntries(parameters.map((parameter) => [parameter.name, schemaOf(parameter)]));
  const takesArgs = skill.program?.kind === 'entrypoint' && !Object.hasOwn(shape, 'args');
  const args = z.array(z.string()).optional().describe('Arguments for its program');
  return defineTool<Record<string, ParameterValue | string[] | undefined>>({
    name,
    description: `Runs the skill "${defuse(skill.name, 64)}" in a sandbox. It says of itself: "${defuse(skill.description, 600)}"`,
    input: z.strictObject(takesArgs ? { ...shape, args } : shape),
    readOnly: false,
    call(input, { own }, signal) {
      const values = Object.entries(input).filter(
        (entry): entry is [string, ParameterValue] => entry[1] !== undefined && !Array.isArray(entry[1]),
      );
      const request = {
        values: Object.fromEntries(values),
        args: Array.isArray(input.args) ? input.args : [],
      };
      return runSkill(own, picked, request, signal);
    },
  });
}

function schemaOf(parameter: Parameter): z.ZodType<ParameterValue | undefined> {
  const { type, required, description, values = [] } = parameter;
  const types = {
    string: z.string(),
    path: z.string(),
    number: z.number(),
    boolean: z.boolean(),
    enum: z.enum(values),
  };
  // The default is only shown: the run applies it, and knows then that the skill chose it and not the caller.
  const schema = types[type].meta({
    ...(description && { description: defuse(description, 300) }),
    ...(parameter.default !== undefined && { default: parameter.default }),
  });
  return required && parameter.default === undefined ? schema : schema.optional();
}
