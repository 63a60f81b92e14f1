import { SkillbarError, type Problem } from '../../core/messages/errors.ts';
import { isInside, realPathOf } from '../../core/files/disk.ts';
import { parametersOf } from '../../core/run/parameters.ts';
import { prepareRun, previewRun } from '../../core/run/prepare-run.ts';
import type { PreparedRun, RunPreview, RunRequest } from '../../core/run/run.ts';
import { usageError, usageOf } from '../../core/run/usage.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { shellWords } from '../../core/text/shell-words.ts';
import { canAsk, confirm } from '../terminal/ask.ts';
import { errorColour, print, printAside, printJson, printProblems } from '../terminal/output.ts';
import { finishRun } from './finish-run.ts';
import type { Invoked } from './find-invoked.ts';
import { withDependencies } from './offer-install.ts';
import { previewLines } from './preview-text.ts';
import type { Words } from './read-words.ts';

const ASKED_BECAUSE: Record<NonNullable<RunPreview['approvalReason']>, string> = {
  new: 'has not been approved yet',
  changed: 'has changed since you approved it',
  wider: 'now reaches further than you approved',
};

/** Checks, installs, asks and runs. Returns the exit code. */
export async function invoke(found: Invoked): Promise<number> {
  const { words } = found;
  const json = words.own.has('json');
  if (words.help) return showUsage(found, json);
  const request = requestOf(words);

  const { scan, picked } = await withDependencies(found);
  if (words.fault) throw usageError(words.fault.code, words.fault.message, picked.skill);
  printProblems(flagClashes(found));

  if (words.own.has('dry-run'))
    return showDryRun(await previewRun(scan, picked, request), scan.host.home, json);

  const run = await prepareRun(scan, picked, request);
  const { preview } = run;
  printProblems(preview.warnings);
  if (preview.approvalReason && !words.own.has('yes')) {
    printAside(
      errorColour.bold(`${oneLine(preview.skill)} ${ASKED_BECAUSE[preview.approvalReason]}.`) +
        ` It is ${oneLine(picked.skill.path)}.`,
      ...previewLines(preview, scan.host.home),
    );
    await askApproval(run, scan.session.dirs);
  }
  return finishRun(preview, await run.open(), json);
}

function showDryRun(preview: RunPreview, home: string, json: boolean): number {
  printProblems(preview.warnings);
  if (json) printJson(preview);
  else
    print(
      ...previewLines(preview, home),
      ...(preview.needsApproval ? ['A run would ask for your approval first.'] : []),
    );
  return 0;
}

function showUsage({ picked: { skill } }: Invoked, json: boolean): number {
  const { name, description, examples } = skill;
  if (json)
    printJson({ skill: name, description, usage: usageOf(skill), parameters: parametersOf(skill), examples });
  else
    print(
      oneLine(description),
      '',
      usageOf(skill),
      '',
      ...(skill.program?.kind === 'entrypoint'
        ? ['For the help of the program itself, put --help after --.']
        : []),
      "`skillbar invoke --help` lists Skillbar's own flags.",
    );
  return 0;
}

function flagClashes({ scan, picked: { skill }, words }: Invoked): Problem[] {
  // A --dir that holds the skill was plainly meant for Skillbar.
  const isMeant = (name: string): boolean =>
    name === 'dir' && scan.session.dirs.every((dir) => isInside(skill.path, realPathOf(dir)));
  return parametersOf(skill)
    .filter(({ name }) => words.own.has(name) && !words.values.has(name) && !isMeant(name))
    .map(({ name }) => ({
      code: 'WARN_PARAMETER_NAME',
      severity: 'warning',
      message: `--${name} was taken as Skillbar's own flag. The skill's parameter of that name goes after --.`,
    }));
}

function requestOf({ own, values, args, fault }: Words): RunRequest {
  const timeout = own.get('timeout')?.at(-1);
  const isBad = timeout !== undefined && !(/^\d*\.?\d+$/.test(timeout) && Number(timeout) > 0);
  if (isBad || fault?.code === 'ERR_USAGE') {
    const cause = isBad
      ? `--timeout takes a number of seconds above 0, not "${oneLine(timeout, 40)}".`
      : (fault?.message ?? '');
    throw new SkillbarError(
      'ERR_USAGE',
      cause,
      "Run `skillbar invoke --help`. A skill's own flag of that name goes after --.",
      2,
    );
  }
  return {
    values: Object.fromEntries(values),
    args,
    sandbox: !own.has('no-sandbox'),
    cwd: process.cwd(),
    timeoutSeconds: timeout === undefined ? undefined : Number(timeout),
    terminal: process.stdout.isTTY === true && !own.has('json'),
  };
}

async function askApproval(run: PreparedRun, dirs: string[]): Promise<void> {
  const name = oneLine(run.preview.skill);
  const trust = shellWords(['skillbar', 'trust', name, ...dirs.flatMap((dir) => ['--dir', dir])]);
  if (!canAsk()) {
    throw new SkillbarError(
      'ERR_CONFIRMATION_REQUIRED',
      `There is no terminal to ask for the approval, so ${name} was not run.`,
      `Pass --yes to approve this run, or run \`${trust}\` to approve the skill until it changes.`,
    );
  }
  if (!(await confirm('Run it, now and until it changes?', '--yes')))
    throw new SkillbarError('ERR_DECLINED', `${name} was not run.`, '--dry-run shows what it would do.');
  await run.approve();
}
