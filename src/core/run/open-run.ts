import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { RunPlan } from './run-plan.ts';
import type { Env } from '../host/host.ts';
import type { Launch } from '../process/job.ts';
import { explainRun } from './explain-run.ts';
import { originOf } from './origin.ts';
import type { OpenRun } from './run.ts';
import { listFolder } from './sandbox/paths.ts';
import { discardScratch, makeScratch } from './sandbox/scratch.ts';
import { confinementOf } from './confinement.ts';
import { verify } from './verify.ts';

export async function openRun(plan: RunPlan): Promise<OpenRun> {
  if (plan.runsSkillCode)
    await verify(plan, (argv) =>
      stage({ ...plan, invocation: { ...plan.invocation, argv, source: argv.join(' ') } }),
    );
  return stage(plan);
}

function stage(plan: RunPlan): OpenRun {
  const { scan, picked, request, tools, invocation, sandbox } = plan;
  const { timeoutSeconds } = request;
  const { base } = originOf(scan, picked.skill, request.cwd);
  const ownEnv = { ...invocation.env, ...skillVariables(plan) };

  if (!sandbox) {
    mkdirSync(base, { recursive: true });
    const launch: Launch = {
      argv: invocation.argv,
      env: { ...tools.env, ...ownEnv },
      cwd: base,
      timeoutSeconds,
    };
    return {
      launch,
      explain: (exit, output) => explainRun(plan, undefined, exit, output),
      cleanUp: () => [],
    };
  }

  const scratch = makeScratch();
  try {
    const confinement = confinementOf(plan, sandbox, scratch, base);
    const { policy, env } = confinement;
    mkdirSync(policy.cwd, { recursive: true });
    const { argv, settle } = sandbox.confine(policy, invocation.argv);
    let isClean = false;
    return {
      launch: { argv, env: { ...env, ...ownEnv }, cwd: policy.cwd, timeoutSeconds },
      explain: (exit, output) => explainRun(plan, confinement, exit, output),
      cleanUp() {
        if (isClean) return [];
        isClean = true;
        return discardScratch(scratch, [scratch.work, scratch.tmp, ...settle()]);
      },
    };
  } catch (error) {
    discardScratch(scratch);
    throw error;
  }
}

function skillVariables({ scan, picked: { skill }, runsSkillCode }: RunPlan): Env {
  // An approval does not cover byte code, so what the skill brings is never read.
  const hasByteCode = runsSkillCode && skill.format !== 'single-file' && holdsByteCode(skill.dir);
  return {
    SKILLBAR_SKILL_DIR: skill.dir,
    ...(runsSkillCode && { PYTHONDONTWRITEBYTECODE: '1' }),
    ...(hasByteCode && { PYTHONPYCACHEPREFIX: join(scan.session.places.cache, 'no-byte-code') }),
  };
}

function holdsByteCode(folder: string): boolean {
  return listFolder(folder).some(
    (entry) =>
      entry.name === '__pycache__' || (entry.isDirectory() && holdsByteCode(join(folder, entry.name))),
  );
}
