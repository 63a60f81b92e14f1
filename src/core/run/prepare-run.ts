import { idOf, msg, sentences } from '../messages/message.ts';
import { SkillbarError, type Problem } from '../messages/errors.ts';
import { isInside } from '../files/disk.ts';
import type { PickedSkill, Scan } from '../health/scanned.ts';
import type { Program, Skill } from '../skills/skill.ts';
import { approvalOf, verificationsOf } from './approval.ts';
import { bindValues } from './bind-values.ts';
import { checkOne } from '../install/planning/add-fixes.ts';
import { checkRunnable } from './check-runnable.ts';
import { entrypointInvocation } from './entrypoint-invocation.ts';
import { findStart } from './find-start.ts';
import { permissionsOf, standingAccess } from './grants.ts';
import { openRun } from './open-run.ts';
import type { RunPlan } from './run-plan.ts';
import { originOf } from './origin.ts';
import { pathAccess } from './path-access.ts';
import type { PreparedRun, RunPreview, RunRequest } from './run.ts';
import { runTools, type RunTools } from './run-tools.ts';
import { findSandbox } from './find-sandbox.ts';
import { templateInvocation } from './template-invocation.ts';
import { userCommand } from './user-command.ts';
import { visibleText } from '../text/visible-text.ts';

type Parts = Pick<RunPlan, 'invocation' | 'access' | 'sandbox'>;

/**
 * Checks a run, in the order in which a user can act on the faults: the system, the dependencies, the parameters,
 * the sandbox, the approval. It starts nothing of the skill's.
 */
export async function prepareRun(scan: Scan, chosen: PickedSkill, request: RunRequest): Promise<PreparedRun> {
  // A row with verdicts is its worst agent's, and a run takes place in Skillbar's own environment.
  const isOwnRow = Object.keys(chosen.row.verdicts).length === 0;
  const picked = isOwnRow ? chosen : { ...chosen, row: await checkOne(scan, chosen.skill) };
  const { skill } = picked;
  const { program } = skill;
  const doubts = checkRunnable(picked);
  const tools = runTools(scan, skill);
  const parts: Parts = program
    ? await ownProgram(scan, skill, program, tools, request)
    : { invocation: await userCommand(scan, skill, tools, request), access: [] };
  const { invocation, access, sandbox } = parts;

  // The user's own command is the skill's code all the same when the skill brings executables for its PATH.
  const runsSkillCode =
    program !== undefined ||
    invocation.isSkillsChoice === true ||
    tools.path.some((folder) => isInside(folder, skill.dir));
  const approval = runsSkillCode ? await approvalOf(scan.session.places, skill, access) : undefined;
  const grants = access.map(({ grant }) => grant);
  return {
    preview: {
      skill: skill.name,
      kind: program?.kind ?? 'command',
      command: visibleText(invocation.shown),
      sandbox: sandbox?.name ?? 'none',
      permissions: permissionsOf(grants),
      grants,
      verifications: runsSkillCode ? verificationsOf(skill).map(visibleText) : [],
      needsApproval: approval?.reason !== undefined,
      approvalReason: approval?.reason,
      warnings: [
        ...doubts,
        ...invocation.warnings,
        ...(runsSkillCode && !sandbox ? [unconfined(skill)] : []),
      ],
    },
    approve: async () => approval?.remember(),
    open: () => openRun({ ...parts, scan, picked, request, tools, runsSkillCode }),
  };
}

/** What a run would do. A machine with no sandbox can still show that, and says that it has none. */
export async function previewRun(scan: Scan, picked: PickedSkill, request: RunRequest): Promise<RunPreview> {
  try {
    return (await prepareRun(scan, picked, request)).preview;
  } catch (error) {
    if (!(error instanceof SkillbarError) || error.code !== 'ERR_SANDBOX_UNAVAILABLE') throw error;
    const { preview } = await prepareRun(scan, picked, { ...request, sandbox: false });
    const { message: cause, next } = error.texts;
    const message = sentences(
      idOf(cause) === 'run.sandbox.fails' ? msg('run.sentence', { text: cause }) : cause,
      next,
    );
    return {
      ...preview,
      sandbox: 'unavailable',
      warnings: [
        ...preview.warnings.filter(({ code }) => code !== 'WARN_NO_SANDBOX'),
        { code: error.code, severity: 'warning', message },
      ],
    };
  }
}

function unconfined({ program }: Skill): Problem {
  const message = msg(program ? 'run.unconfined.skill' : 'run.unconfined.executables');
  return { code: 'WARN_NO_SANDBOX', severity: 'warning', message };
}

async function ownProgram(
  scan: Scan,
  skill: Skill,
  program: Program,
  tools: RunTools,
  request: RunRequest,
): Promise<Parts> {
  const start = await findStart(scan, skill, program, tools);
  const origin = originOf(scan, skill, request.cwd);
  const bound = bindValues(skill, request.values, origin);
  if (request.args.some((argument) => argument.includes('\0')))
    throw new SkillbarError(
      'ERR_PARAMETER_INVALID',
      msg('run.parameter.nul'),
      msg('run.parameter.leaveOut'),
      2,
    );
  const invocation =
    program.kind === 'template'
      ? templateInvocation(skill, program, start.argv, bound, request.args)
      : entrypointInvocation(start.argv, start.source, bound, request.args);
  const access = [
    ...standingAccess(scan, skill, tools.env, origin),
    ...pathAccess(skill, bound, invocation.slots, origin),
  ];
  return { invocation, access, sandbox: request.sandbox ? await findSandbox(scan) : undefined };
}
