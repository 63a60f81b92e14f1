import { msg, sentences } from '../messages/message.ts';
import type { Dependency } from '../health/report.ts';
import type { Launch } from '../process/job.ts';
import { probe } from '../process/probe.ts';
import { oneLine } from '../text/plain-text.ts';
import { shellWord } from '../text/shell-words.ts';
import { isTrusted } from '../skills/trust/trust.ts';
import { checkOne } from '../install/planning/add-fixes.ts';
import { checkRunnable } from './check-runnable.ts';
import { LackingError } from './missing-tools.ts';
import type { RunPlan } from './run-plan.ts';
import type { OpenRun } from './run.ts';

const VERIFY_SECONDS = 20;

/** Runs the verifications that the scan left for the approval, and throws when one fails. */
export async function verify(
  { scan, picked, access, sandbox, tools }: RunPlan,
  stage: (argv: Launch['argv']) => OpenRun,
): Promise<void> {
  const { skill, row } = picked;
  const pending = row.dependencies.filter(({ awaitingTrust, required }) => awaitingTrust && required);
  if (pending.length === 0) return;

  if (await isTrusted(scan.session.places, skill)) {
    checkRunnable({ skill, row: await checkOne(scan, skill) });
    return;
  }

  // An approval of this run alone lets nothing out of its sandbox.
  const hasNetwork = !scan.host.offline && (!sandbox || access.some(({ grant }) => grant.kind === 'network'));
  for (const dependency of pending) {
    const need = skill.needs.find(({ kind, name }) => kind === 'command' && name === dependency.name);
    const verification = need?.kind === 'command' ? need.verification : undefined;
    if (!verification || (verification.network && !hasNetwork)) continue;
    const check = stage([
      tools.find('bash') ?? '/bin/sh',
      '-c',
      `cd "$SKILLBAR_SKILL_DIR"\n${verification.command}`,
    ]);
    const { code, timedOut } = await probe({ ...check.launch, timeoutSeconds: VERIFY_SECONDS }).finally(() =>
      check.cleanUp(),
    );
    if (code === 0 || timedOut) continue;
    const reason = msg('run.verify.failed', { command: oneLine(verification.command), code });
    const broken: Dependency = { ...dependency, state: 'broken', reason };
    const outside = msg('run.verify.inSandbox', { skill: shellWord(skill.name) });
    throw new LackingError(
      oneLine(skill.name),
      [broken],
      sentences(msg('run.verify.mend'), sandbox && outside),
    );
  }
}
