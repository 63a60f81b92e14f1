import type { Command } from 'commander';
import { allRows } from '../../core/health/report.ts';
import { refreshAgentFiles } from '../../core/context/inventory/refresh.ts';
import { planKey } from '../../core/install/keys/key-targets.ts';
import { checkKeyName, checkKeyPlan, MAX_KEY_LENGTH, setKey } from '../../core/install/keys/write-key.ts';
import { commaList, msg } from '../../core/messages/message.ts';
import { distinct } from '../../core/messages/speaker.ts';
import { scan } from '../../core/scan.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { targetLine } from '../install/key-text.ts';
import { askSecret } from '../terminal/ask-secret.ts';
import { confirm } from '../terminal/ask.ts';
import { answer, sessionOf } from '../terminal/global-options.ts';
import { errorColour, printAside, said, sayLine } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('set-key')
    .description(said('key.helpSet'))
    .argument('<name>', said('key.helpName'))
    .option('-y, --yes', said('key.helpYes'))
    .option('--agent-login', said('key.helpAgentLogin'))
    .allowExcessArguments()
    .action(run);
}

async function run(
  name: string,
  { yes, agentLogin }: { yes?: boolean; agentLogin?: boolean },
  command: Command,
): Promise<void> {
  checkKeyName(command.args.join(' '));
  const before = await scan(sessionOf(command));
  const plan = await planKey(before, name, { agentLogin });
  const { targets, warnings, url } = plan;
  checkKeyPlan(plan);
  printAside(
    msg('key.goesTo', { name }),
    ...targets.map((target) => targetLine(target, before.host.home, target.replaces)),
    ...[...(agentLogin && plan.agentLogin ? [plan.agentLogin] : []), ...warnings].map((warning) =>
      errorColour.yellow(sayLine(warning)),
    ),
    ...(url ? [msg('key.issuedAt', { url })] : []),
  );
  if (!yes && !(await confirm(msg('key.write'), '--yes'))) return void (process.exitCode = 1);
  await setKey(before, plan, await askSecret(msg('key.value', { name }), MAX_KEY_LENGTH));

  const after = await scan(sessionOf(command));
  refreshAgentFiles(after);
  const wasReady = new Set(
    allRows(before.report).flatMap(({ status, path }) => (status === 'ready' ? [path] : [])),
  );
  const nowReady = allRows(after.report).flatMap((row) =>
    row.status === 'ready' && !wasReady.has(row.path) ? [row.name] : [],
  );
  const restarts = distinct(targets.map(({ restart }) => restart));
  answer(command, { ...plan, nowReady }, () => [
    msg('key.written', { name }),
    ...(nowReady.length > 0
      ? [
          msg('install.nowReady', {
            skills: commaList([...new Set(nowReady)].map((each) => oneLine(each, 80))),
          }),
        ]
      : []),
    ...restarts,
  ]);
}
