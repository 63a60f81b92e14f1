import type { Command } from 'commander';
import { AGENT_NAMES } from '../../core/agents/agent.ts';
import { applyConnection, planConnection } from '../../core/context/connect/connect.ts';
import { HOOKED_AGENTS } from '../../core/context/inventory/hook-output.ts';
import { abbreviateHome, expandHome } from '../../core/files/home-path.ts';
import { refreshAgentFiles } from '../../core/context/inventory/refresh.ts';
import { listChanges, neededBy, type Change } from '../../core/install/journal/journal.ts';
import { planUndo } from '../../core/install/planning/plan-undo.ts';
import { SkillbarError } from '../../core/messages/errors.ts';
import { msg } from '../../core/messages/message.ts';
import { scan } from '../../core/scan.ts';
import { oneLine, plainText } from '../../core/text/plain-text.ts';
import { isCalled } from '../install/choose-steps.ts';
import { namesOf, stepLines } from '../install/plan-text.ts';
import { exitCodeOf, outcomeLine, runSteps } from '../install/run-steps.ts';
import { confirm } from '../terminal/ask.ts';
import { sessionOf, wantsJson } from '../terminal/global-options.ts';
import { colour, errorColour, print, printAside, printJson, said } from '../terminal/output.ts';

interface Options {
  all?: boolean;
  dryRun?: boolean;
  yes?: boolean;
}

export function register(program: Command): void {
  program
    .command('uninstall')
    .description(said('install.helpUninstall'))
    .argument('[names...]', said('install.helpNames'))
    .option('--all', said('undo.helpAll'))
    .option('--dry-run', said('install.helpDryRun'))
    .option('-y, --yes', said('install.helpYes'))
    .action(uninstall);
}

async function uninstall(
  names: string[],
  { all: isAll = false, dryRun = false, yes }: Options,
  command: Command,
): Promise<void> {
  if (isAll === names.length > 0)
    throw new SkillbarError('ERR_USAGE', msg('undo.namesOrAll'), msg('install.seeInstalled'), 2);
  const before = await scan(sessionOf(command, { willRun: !dryRun }));
  const all = await listChanges(before.session.places);
  const named = names.map((name) => meaningOf(all, name, before.host.home));
  const changes = new Set(named.flatMap((each) => each.changes));
  const skills = named.flatMap(({ skill }) => skill ?? []);
  const ids = [...changes].map(({ id }) => id);
  const steps = await planUndo(before, ids, { skills, all: isAll });
  const disconnected = HOOKED_AGENTS.filter((agent) =>
    (isAll ? all : [...changes]).some(({ kind, name }) => kind === 'connection' && name === agent),
  );
  const json = wantsJson(command);
  const [show, colours] = json || (!yes && !dryRun) ? [printAside, errorColour] : [print, colour];
  const warnings = [...changes].flatMap((change) => {
    const users = neededBy(before.report, change)
      .filter((name) => !skills.includes(name))
      .map((name) => ({ name }));
    return users.length > 0
      ? [
          colours.yellow(
            said('install.stillNeeded', { name: oneLine(change.name, 80), skills: namesOf(users) }),
          ),
        ]
      : [];
  });
  if (dryRun && json) return printJson({ dryRun, steps, disconnected });
  if (isAll && all.length === 0 && !json) return print(msg('install.noChanges'));
  show(
    colours.bold(said('install.plan', { count: steps.length + disconnected.length })),
    ...stepLines(steps, colours),
    ...disconnected.map((agent) => msg('undo.disconnect', { name: AGENT_NAMES[agent] })),
    ...warnings,
  );
  if (dryRun) return;

  const isApproved =
    yes || (await confirm(msg('install.runSteps', { count: steps.length + disconnected.length }), '--yes'));
  if (!isApproved) printAside(msg('install.nothingChanged'));
  const run = isApproved ? await runSteps(before, steps) : { jobs: [], scan: before, wasInterrupted: false };
  const ok = isApproved && run.jobs.every(({ state }) => state === 'succeeded');
  if (!isApproved || run.wasInterrupted) disconnected.length = 0;
  for (const agent of disconnected)
    await applyConnection(run.scan, await planConnection(run.scan, agent, 'disconnect'));
  refreshAgentFiles(run.scan);
  if (json)
    printJson({
      dryRun,
      steps,
      disconnected,
      ok,
      jobs: run.jobs.map(({ step, ...job }) => ({ ...job, step: step.id })),
    });
  else if (isApproved)
    print(
      '',
      colour.bold(said('install.result')),
      ...run.jobs.map((job) => `  ${plainText(outcomeLine(job))}`),
      ...disconnected.map((agent) => `  ${said('cli.isDisconnected', { name: AGENT_NAMES[agent] })}`),
    );
  process.exitCode = exitCodeOf({ ok, ...run });
}

/** A name may be both, as the skill docx needs the library docx. */
function meaningOf(all: Change[], name: string, home: string): { changes: Change[]; skill?: string } {
  const changes = all.filter((change) =>
    [expandHome(name, home), abbreviateHome(name, home)].some((each) =>
      isCalled(each, [change.name, change.package], change.kind === 'path' ? [] : change.needs),
    ),
  );
  // A plugin's skill is recorded under its own name.
  const skill = [name, name.replace(/^[^:]*:/, '')].find((each) =>
    all.some(({ skills }) => skills.includes(each)),
  );
  if (skill || changes.length > 0) return { changes, skill };
  throw new SkillbarError(
    'ERR_NOT_INSTALLED',
    msg('install.notInstalled', { name: oneLine(name) }),
    msg('install.seeInstalled'),
  );
}
