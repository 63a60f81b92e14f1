import { SkillbarError } from '../../core/messages/errors.ts';
import { msg } from '../../core/messages/message.ts';
import { pickSkill } from '../../core/health/pick-skill.ts';
import { checkRunnable } from '../../core/run/check-runnable.ts';
import { lackingError, LackingError } from '../../core/run/missing-tools.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { canAsk, confirm } from '../terminal/ask.ts';
import { errorColour, printAside, say } from '../terminal/output.ts';
import { findAfresh, type Invoked } from './find-invoked.ts';

/** Throws what stops the skill from running, unless it is a tool that the user then has installed. */
export async function withDependencies(cached: Invoked): Promise<Invoked> {
  const { own } = cached.words;
  if (!lackOf(cached)) return cached;
  // The user may just have set the key or logged in, which the caches would hide for minutes.
  const found = own.has('fresh') ? cached : await findAfresh(cached);
  const lack = lackOf(found);
  if (!lack) return found;
  if (own.has('dry-run') || !(own.has('install') || canAsk())) throw lack;
  const installed = await install(found, lack);
  checkRunnable(installed.picked);
  return installed;
}

function lackOf({ picked }: Invoked): LackingError | undefined {
  try {
    checkRunnable(picked);
    return undefined;
  } catch (error) {
    if (error instanceof LackingError) return error;
    throw error;
  }
}

async function install({ scan, picked, words }: Invoked, lack: LackingError): Promise<Invoked> {
  const [{ planInstall }, { chooseSteps }, { installInTerminal }, { stepLines }] = await Promise.all([
    import('../../core/install/planning/plan-install.ts'),
    import('../install/choose-steps.ts'),
    import('../install/install-flow.ts'),
    import('../install/plan-text.ts'),
  ]);
  const skills = [picked.skill.path];
  const steps = chooseSteps(await planInstall(scan, { skills }), { skills });
  if (steps.length === 0) throw lack;

  if (!words.own.has('install')) {
    // A yes covers only commands that were shown, with their warnings.
    const unshown = steps.filter(
      ({ command, needsConfirmation, warnings }) =>
        needsConfirmation ||
        warnings.length > 0 ||
        !lack.dependencies.some(({ install }) => install === command),
    );
    // The steps hold the commands, which are then not given twice.
    const reasons = lack.dependencies.map((each) =>
      each.install ? { ...each, install: undefined, advice: undefined, homepage: undefined } : each,
    );
    const { texts } = unshown.length > 0 ? lackingError(oneLine(picked.skill.name), reasons) : lack;
    printAside(
      `${errorColour.red(lack.code)}: ${say(texts.message)}`,
      ...(unshown.length > 0 ? [msg('cli.steps'), ...stepLines(steps, errorColour, scan)] : []),
    );
    if (!(await confirm(msg('cli.installNow'), '--install')))
      throw new SkillbarError(lack.code, msg('cli.nothingInstalled'), lack.texts.next);
  }
  const result = await installInTerminal(scan, { skills, steps: steps.map(({ id }) => id), yes: true });
  if (result.wasInterrupted)
    throw new SkillbarError('ERR_DECLINED', msg('cli.installInterrupted'), lack.texts.next, 130);
  return { words, scan: result.scan, picked: pickSkill(result.scan, picked.skill.path) };
}
