import { basename } from 'node:path';
import { Option, type Command } from 'commander';
import { refreshAgentFiles } from '../../core/context/inventory/refresh.ts';
import { pickSubject } from '../../core/health/pick-skill.ts';
import type { PickedSkill, Scan } from '../../core/health/scanned.ts';
import type { Selection } from '../../core/install/planning/plan-install.ts';
import { SkillbarError } from '../../core/messages/errors.ts';
import { msg } from '../../core/messages/message.ts';
import { listFailures, type ListedFailure } from '../../core/observe/list-failures.ts';
import { scan } from '../../core/scan.ts';
import { installInTerminal, offerFor, planLines } from '../install/install-flow.ts';
import { showHistory, showLog, undoPath } from '../install/past-work.ts';
import { exitCodeOf } from '../install/run-steps.ts';
import { sessionOf, wantsJson } from '../terminal/global-options.ts';
import { colour, print, printJson, printProblems, said } from '../terminal/output.ts';

interface Options {
  dryRun?: boolean;
  yes?: boolean;
  step?: string[];
  skip?: string[];
  history?: boolean;
  log?: string;
  undoPath?: string | true;
}

export function register(program: Command): void {
  const alone = ['dryRun', 'step', 'skip'];
  const collect = (value: string, values: string[] = []): string[] => [...values, value];
  program
    .command('install-missing')
    .description(said('install.help'))
    .argument('[names...]', said('install.helpSkills'))
    .option('--dry-run', said('install.helpDryRun'))
    .option('-y, --yes', said('install.helpYes'))
    .option('--step <id>', said('install.helpStep'), collect)
    .option('--skip <name>', said('install.helpSkip'), collect)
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
    ...(names.length > 0 ? await selectionOf(before, names) : {}),
    steps: options.step,
    skip: options.skip,
  };

  if (options.dryRun) {
    const offer = await offerFor(before, request);
    if (wantsJson(command))
      printJson({ ...offer.plan, dryRun: true, selected: offer.steps.map(({ id }) => id) });
    else print(...planLines(before, offer, request, colour));
    return;
  }

  const result = await installInTerminal(before, {
    ...request,
    yes: options.yes === true,
    toStdout: !wantsJson(command),
  });
  refreshAgentFiles(result.scan);
  if (wantsJson(command)) {
    const { usable, unavailable, counts } = result.scan.report;
    const jobs = result.jobs.map(({ step, ...job }) => ({ ...job, step: step.id }));
    printJson({
      ...result.plan,
      dryRun: false,
      ok: result.ok,
      usable,
      unavailable,
      ready: counts.ready,
      jobs,
    });
  }
  process.exitCode = exitCodeOf(result);
}

/** A name is a skill's or an integration's, else that of something that an agent failed on, and only then a tool's. */
async function selectionOf(scanned: Scan, names: string[]): Promise<Selection> {
  const { subjects, report, catalog } = scanned;
  const others = names.filter((name) => !subjects.some((each) => each.name === name));
  const failures = (others.length > 0 ? await listFailures(scanned) : []).filter(
    (failure) => failure.found.install && others.some((name) => isNamed(failure, name)),
  );
  const hasFailed = (name: string): boolean => failures.some((failure) => isNamed(failure, name));
  const tools = others.filter(
    (name) => !hasFailed(name) && (catalog.byCommand(name) ?? catalog.byPackage(name)),
  );
  const named = names.filter((name) => !tools.includes(name) && !hasFailed(name));
  return {
    tools,
    standIns: failures.flatMap(({ standIn }) => standIn ?? []),
    skills: [
      ...named.map((name) => pathOf(pickSubject({ subjects, report }, name))),
      ...failures.flatMap(({ skills }) => skills.map(({ path }) => path)),
    ],
  };
}

function isNamed({ kind, name }: ListedFailure, typed: string): boolean {
  return typed === name || (kind === 'file' && typed === basename(name));
}

function pathOf({ row }: PickedSkill): string {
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
