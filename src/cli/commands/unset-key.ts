import type { Command } from 'commander';
import { refreshAgentFiles } from '../../core/context/inventory/refresh.ts';
import { heldBy } from '../../core/install/keys/key-targets.ts';
import { checkKeyName, unsetKey } from '../../core/install/keys/write-key.ts';
import { msg } from '../../core/messages/message.ts';
import { distinct } from '../../core/messages/speaker.ts';
import { scan } from '../../core/scan.ts';
import { targetLine } from '../install/key-text.ts';
import { confirm } from '../terminal/ask.ts';
import { answer, sessionOf } from '../terminal/global-options.ts';
import { printAside, said } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('unset-key')
    .description(said('key.helpUnset'))
    .argument('<name>', said('key.helpName'))
    .option('-y, --yes', said('key.helpYes'))
    .action(run);
}

async function run(name: string, { yes }: { yes?: boolean }, command: Command): Promise<void> {
  checkKeyName(name);
  const before = await scan(sessionOf(command), { fixes: false });
  const targets = heldBy(
    before,
    name,
    before.session.agent
      ? before.agents.present.filter((id) => id === before.session.agent)
      : [...before.agents.present, undefined],
  );
  if (targets.length === 0) return answer(command, { name, targets }, () => [msg('key.notHeld', { name })]);
  printAside(
    msg('key.comesOutOf', { name }),
    ...targets.map((target) => targetLine(target, before.host.home)),
  );
  if (!yes && !(await confirm(msg('key.remove'), '--yes'))) return void (process.exitCode = 1);
  await unsetKey(before.session.places, name, targets);
  refreshAgentFiles(await scan(sessionOf(command)));
  answer(command, { name, targets }, () => [
    msg('key.removed', { name }),
    ...distinct(targets.map(({ restart }) => restart)),
  ]);
}
