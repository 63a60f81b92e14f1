import type { Command } from 'commander';
import { expandHome } from '../../core/files/expand-home.ts';
import { refreshAgentFiles } from '../../core/context/inventory/refresh.ts';
import { listChanges, neededBy, type Change } from '../../core/install/changes.ts';
import { planUndo } from '../../core/install/planning/plan-undo.ts';
import { SkillbarError } from '../../core/messages/errors.ts';
import { msg } from '../../core/messages/message.ts';
import { scan } from '../../core/scan.ts';
import { abbreviateHome } from '../../core/text/abbreviate-home.ts';
import { oneLine, plainText } from '../../core/text/plain-text.ts';
import { isCalled } from '../install/choose-steps.ts';
import { questionFor } from '../install/install-flow.ts';
import { namesOf, stepLines } from '../install/plan-text.ts';
import { exitCodeOf, outcomeLine, runSteps } from '../install/run-steps.ts';
import { confirm } from '../terminal/ask.ts';
import { sessionOf, wantsJson } from '../terminal/global-options.ts';
import { colour, errorColour, print, printAside, printJson, said } from '../terminal/output.ts';

interface Options {
  dryRun?: boolean;
  yes?: boolean;
}

export function register(program: Command): void {
  program
    .command('uninstall')
    .description(said('install.helpUninstall'))
    .argument('<names...>', said('install.helpNames'))
    .option('--dry-run', said('install.helpDryRun'))
    .option('-y, --yes', said('install.helpYes'))
    .action(uninstall);
}

async function uninstall(names: string[], { dryRun = false, yes }: Options, command: Command): Promise<void> {
  const before = await scan(sessionOf(command, { willRun: !dryRun }), { fixes: false });
  const all = await listChanges(before.session.places);
  const changes = new Set(names.flatMap((name) => changesNamed(all, name, before.host.home)));
  const steps = await planUndo(
    before,
    [...changes].map(({ id }) => id),
  );
  const json = wantsJson(command);
  const [show, colours] = json || (!yes && !dryRun) ? [printAside, errorColour] : [print, colour];
  const warnings = [...changes].flatMap((change) => {
    const skills = neededBy(before.report, change).map((name) => ({ name }));
    return skills.length > 0
      ? [
          colours.yellow(
            said('install.stillNeeded', { name: oneLine(change.name, 80), skills: namesOf(skills) }),
          ),
        ]
      : [];
  });
  if (dryRun && json) return printJson({ dryRun, steps });
  show(
    colours.bold(said('install.plan', { count: steps.length })),
    ...stepLines(steps, colours),
    ...warnings,
  );
  if (dryRun) return;

  const isApproved = yes || (await confirm(questionFor(steps), '--yes'));
  if (!isApproved) printAside(msg('install.nothingChanged'));
  const run = isApproved ? await runSteps(before, steps) : { jobs: [], scan: before, wasInterrupted: false };
  const ok = isApproved && run.jobs.every(({ state }) => state === 'succeeded');
  refreshAgentFiles(run.scan);
  if (json)
    printJson({ dryRun, steps, ok, jobs: run.jobs.map(({ step, ...job }) => ({ ...job, step: step.id })) });
  else if (isApproved)
    print(
      '',
      colour.bold(said('install.result')),
      ...run.jobs.map((job) => `  ${plainText(outcomeLine(job))}`),
    );
  process.exitCode = exitCodeOf({ ok, ...run });
}

function changesNamed(all: Change[], name: string, home: string): Change[] {
  const named = all.filter((change) =>
    [expandHome(name, home), abbreviateHome(name, home)].some((each) =>
      isCalled(each, [change.name, change.package], change.kind === 'path' ? [] : change.needs),
    ),
  );
  if (named.length > 0) return named;
  throw new SkillbarError(
    'ERR_NOT_INSTALLED',
    msg('install.notInstalled', { name: oneLine(name) }),
    msg('install.seeInstalled'),
  );
}
