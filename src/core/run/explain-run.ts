import { basename } from 'node:path';
import { msg } from '../messages/message.ts';
import { symptomsIn } from '../process/failure-forms.ts';
import type { Exit } from '../process/job.ts';
import { oneLine, plainText } from '../text/plain-text.ts';
import type { Confinement } from './confinement.ts';
import { installAdvice } from './missing-tools.ts';
import type { RunPlan } from './run-plan.ts';
import type { Explanation } from './run.ts';
import { explainDenials } from './explain-denials.ts';

const MAX_COMMANDS = 3;

export async function explainRun(
  plan: RunPlan,
  confinement: Confinement | undefined,
  exit: Exit,
  output: string,
): Promise<Explanation[]> {
  const skill = oneLine(plan.picked.skill.name);
  if (exit.stopped === 'cancelled') return [];
  if (exit.stopped === 'timeout') {
    const message = msg('run.ended.timeout', { skill, seconds: plan.request.timeoutSeconds ?? 0 });
    return [{ code: 'ERR_SKILL_INVOCATION_TIMEOUT', message, next: msg('run.ended.giveLonger') }];
  }

  // A script goes on after a missing command, and may well end with 0.
  const text = plainText(output.replaceAll('\r\n', '\n'));
  const commands = symptomsIn(text).flatMap(({ kind, name }) => (kind === 'command' ? name : []));
  const explanations: Explanation[] = [];
  for (const command of commands.filter((word) => word === basename(word)).slice(0, MAX_COMMANDS))
    explanations.push(...(await explainMissing(plan, command, confinement !== undefined)));

  if (confinement && exit.code !== 0) explanations.push(...explainDenials(plan, confinement, text));
  if (exit.code === 127 && explanations.length === 0 && plan.runsSkillCode) {
    const message = msg('run.ended.notFound', { skill });
    explanations.push({ code: 'ERR_DEP_MISSING', message, next: msg('run.ended.lint') });
  }
  return explanations;
}

async function explainMissing(
  { scan, picked, tools }: RunPlan,
  command: string,
  isConfined: boolean,
): Promise<Explanation[]> {
  const skill = oneLine(picked.skill.name);
  const found = tools.find(command);
  if (!found) {
    const message = msg('run.ended.notInstalled', { skill, command: oneLine(command, 100) });
    return [{ code: 'ERR_DEP_MISSING', message, next: await installAdvice(scan, command) }];
  }
  if (!isConfined) return [];
  const message = msg('run.ended.hidden', { skill, command: oneLine(command, 100), file: found });
  const next = msg('run.ended.declare', { list: `[{ command: ${oneLine(command, 100)} }]` });
  return [{ code: 'ERR_SANDBOX_DENIED', message, next }];
}
