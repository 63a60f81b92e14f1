import { Option, type Command } from 'commander';
import { refreshAgentFiles } from '../../core/context/inventory/refresh.ts';
import { pickSkill } from '../../core/health/pick-skill.ts';
import { planInstall } from '../../core/install/planning/plan-install.ts';
import { SkillbarError } from '../../core/messages/errors.ts';
import { msg } from '../../core/messages/message.ts';
import { scan, type Scan } from '../../core/scan.ts';
import { chooseSteps, installInTerminal, planLines } from '../install/install-flow.ts';
import { showHistory, showLog, undoPath } from '../install/past-work.ts';
import { sessionOf, wantsJson } from '../terminal/global-options.ts';
import { colour, print, printJson, printProblems, said } from '../terminal/output.ts';

interface Options {
  dryRun?: boolean;
  yes?: boolean;
  step?: string[];
  history?: boolean;
  log?: string;
  undoPath?: string | true;
}

// As a shell reports a program that Ctrl-C ended.
const INTERRUPTED = 130;

export function register(program: Command): void {
  const alone = ['dryRun', 'step'];
  program
    .command('install-missing')
    .description(said('install.help'))
    .argument('[skills...]', said('install.helpSkills'))
    .option('--dry-run', said('install.helpDryRun'))
    .option('-y, --yes', said('install.helpYes'))
    .option('--step <id>', said('install.helpStep'), (id, ids: string[] | undefined) => [...(ids ?? []), id])
    .addOption(new Option('--history', said('install.helpHistory')).conflicts([...alone, 'log', 'undoPath']))
    .addOption(new Option('--log <job>', said('install.helpLog')).conflicts([...alone, 'undoPath']))
    .addOption(new Option('--undo-path [folder]', said('install.helpUndoPath')).conflicts(alone))
    .action(async (names: string[], options: Options, command: Command) => {
      const json = wantsJson(command);
      if (options.history) return showHistory(sessionOf(command), json);
      if (options.log !== undefined) return showLog(sessionOf(command), options.log, json);
      if (options.undoPath === undefined) return installMissing(names, options, command);
      return undoPath(sessionOf(command), options.undoPath === true ? undefined : options.undoPath, json);
    });
}

async function installMissing(names: string[], options: Options, command: Command): Promise<void> {
  const before = await scan(sessionOf(command, { willRun: !options.dryRun }));
  printProblems(before.report.problems);
  const request = {
    skills: names.length > 0 ? names.map((name) => pathOf(before, name)) : undefined,
    steps: options.step,
  };

  if (options.dryRun) {
    const plan = await planInstall(before, request);
    const steps = chooseSteps(plan, request);
    if (wantsJson(command)) printJson({ ...plan, dryRun: true, selected: steps.map(({ id }) => id) });
    else print(...planLines(plan, steps, request, colour));
    return;
  }

  const result = await installInTerminal(before, {
    ...request,
    yes: options.yes === true,
    toStdout: !wantsJson(command),
  });
  await refreshAgentFiles(result.scan);
  if (wantsJson(command)) {
    const { usable, unavailable } = result.scan.report;
    const jobs = result.jobs.map(({ step, ...job }) => ({ ...job, step: step.id }));
    printJson({ ...result.plan, dryRun: false, ok: result.ok, usable, unavailable, jobs });
  }
  process.exitCode = result.wasInterrupted ? INTERRUPTED : result.ok ? 0 : 1;
}

function pathOf(scanned: Scan, name: string): string {
  const { row } = pickSkill(scanned, name);
  if (row.status !== 'unsupported' && row.status !== 'invalid') return row.path;
  throw new SkillbarError(
    row.status === 'invalid' ? 'ERR_SKILL_INVALID' : 'ERR_SKILL_UNSUPPORTED',
    msg(row.reason ? 'install.cannotHelpBecause' : 'install.cannotHelp', {
      name: row.name,
      status: row.status,
      reason: row.reason ?? '',
    }),
    msg('install.seeStatus'),
  );
}
