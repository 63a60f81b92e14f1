import { SkillbarError, type Problem } from '../../core/messages/errors.ts';
import { msg, type Text } from '../../core/messages/message.ts';
import { isInside, realPathOf } from '../../core/files/disk.ts';
import { parametersOf } from '../../core/run/parameters.ts';
import { prepareRun, previewRun } from '../../core/run/prepare-run.ts';
import type { PreparedRun, RunPreview, RunRequest } from '../../core/run/run.ts';
import { usageError, usageOf } from '../../core/run/usage.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { shellWords } from '../../core/text/shell-words.ts';
import { canAsk, confirm } from '../terminal/ask.ts';
import { errorColour, print, printAside, printJson, printProblems, said } from '../terminal/output.ts';
import { finishRun } from './finish-run.ts';
import type { Invoked } from './find-invoked.ts';
import { withDependencies } from './offer-install.ts';
import { previewLines } from './preview-text.ts';
import type { Words } from './read-words.ts';

const ASKED_BECAUSE = { new: 'cli.askNew', changed: 'cli.askChanged', wider: 'cli.askWider' } as const;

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
      `${errorColour.bold(said(ASKED_BECAUSE[preview.approvalReason], { skill: oneLine(preview.skill) }))} ${said('cli.itIs', { path: oneLine(picked.skill.path) })}`,
      ...previewLines(preview, scan.host.home),
    );
    await askApproval(run, scan.session.dirs);
  }
  return finishRun(preview, await run.open(), json);
}

function showDryRun(preview: RunPreview, home: string, json: boolean): number {
  printProblems(preview.warnings);
  if (json) printJson(preview);
  else print(...previewLines(preview, home), ...(preview.needsApproval ? [msg('cli.wouldAsk')] : []));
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
      ...(skill.program?.kind === 'entrypoint' ? [msg('cli.programHelp')] : []),
      msg('cli.ownFlags'),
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
      message: msg('cli.flagTaken', { name }),
    }));
}

function requestOf({ own, values, args, isForTool, fault }: Words): RunRequest {
  const timeout = own.get('timeout')?.at(-1);
  const misuse = (cause: Text): Error => new SkillbarError('ERR_USAGE', cause, msg('cli.seeInvokeHelp'), 2);
  if (timeout !== undefined && !(/^\d*\.?\d+$/.test(timeout) && Number(timeout) > 0))
    throw misuse(msg('cli.badTimeout', { timeout: oneLine(timeout, 40) }));
  if (fault?.code === 'ERR_USAGE') throw misuse(fault.message);
  return {
    values: Object.fromEntries(values),
    args,
    isForTool,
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
      msg('cli.noTerminalToApprove', { name }),
      msg('cli.howToApprove', { trust }),
    );
  }
  if (!(await confirm(msg('cli.approveIt'), '--yes')))
    throw new SkillbarError('ERR_DECLINED', msg('cli.notRun', { name }), msg('cli.dryRunShows'));
  await run.approve();
}
