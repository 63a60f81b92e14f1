import type { CallToolResult } from '@modelcontextprotocol/server';
import type { PickedSkill, Scan } from '../../core/health/scanned.ts';
import { english } from '../../core/messages/speaker.ts';
import { gapSentences, gapsOf } from '../../core/context/inventory/gaps.ts';
import { nameLabel } from '../../core/context/inventory/quote.ts';
import { SkillbarError } from '../../core/messages/errors.ts';
import { prepareRun } from '../../core/run/prepare-run.ts';
import type { RunRequest } from '../../core/run/run.ts';
import type { Skill } from '../../core/skills/skill.ts';
import { fullName } from '../../core/text/full-name.ts';
import { plainText } from '../../core/text/plain-text.ts';
import { capture } from './capture.ts';
import { checkPaths } from './check-paths.ts';
import { textResult } from './tool.ts';

// Most clients give up on a call after 60 seconds, and would never see why it ended.
const TIMEOUT_SECONDS = 55;

/** Runs a skill that the user has already approved. Always in the sandbox, and nothing is approved or installed. */
export async function runSkill(
  scan: Scan,
  picked: PickedSkill,
  request: Pick<RunRequest, 'values' | 'args'>,
  signal: AbortSignal,
): Promise<CallToolResult> {
  const options = { sandbox: true, terminal: false, cwd: scan.session.cwd, timeoutSeconds: TIMEOUT_SECONDS };
  const forAgent = (error: unknown): never => {
    throw error instanceof SkillbarError ? reworded(error, picked) : error;
  };
  const run = await prepareRun(scan, picked, { ...request, ...options, hidesDotfiles: true }).catch(forAgent);
  if (run.preview.needsApproval) throw notApproved(picked.skill);
  checkPaths(
    scan.session,
    run.preview.grants.filter(({ from, by }) => from === 'parameter' && Object.hasOwn(request.values, by)),
    request.values,
  );

  const open = await run.open().catch(forAgent);
  const lines: string[] = [];
  let failed: boolean;
  try {
    const { exit, stdout, stderr } = await capture(open.launch, signal);
    failed = exit.code !== 0;
    lines.push(stdout, stderr && `stderr:\n${stderr}`, failed ? `Exit code ${exit.code}.` : '');
    for (const { code, message } of await open.explain(exit, stdout + stderr))
      lines.push(`${code}: ${english(message)}`);
  } finally {
    lines.push(...open.cleanUp().map((note) => english(note.message)));
  }
  const text = lines
    .map((line) => plainText(line).trimEnd())
    .filter(Boolean)
    .join('\n');
  return textResult(text || 'It succeeded, and printed nothing.', failed);
}

export function notApproved({ name }: Skill): SkillbarError {
  return new SkillbarError(
    'ERR_NOT_TRUSTED',
    `The user has not approved ${nameLabel(name)} as it is now, so it was not run.`,
    'Ask the user to review it, in the Skillbar app or in their own terminal. You cannot approve it for them.',
  );
}

// The terminal's wording may offer the skill's own install command, or a flag that approves or lifts the sandbox.
function reworded({ code, message }: SkillbarError, { row }: PickedSkill): SkillbarError {
  // With a healthy row, the fault was found by the run itself: an interpreter, or a verification.
  if (!code.startsWith('ERR_DEP_') || row.usable || code === 'ERR_DEP_CYCLE')
    return new SkillbarError(code, message, 'Nothing was run.');
  const gaps = gapSentences(fullName(row), gapsOf(fullName(row), row.dependencies)).join(' ');
  return new SkillbarError(
    code,
    `${nameLabel(fullName(row))} cannot run. ${gaps}`.trimEnd(),
    'Nothing was run. Tell the user what it lacks.',
  );
}
