import type { Command } from 'commander';
import { refreshAgentFiles } from '../../core/context/inventory/refresh.ts';
import { heldBy } from '../../core/install/keys/key-targets.ts';
import { checkKeyName, unsetKey } from '../../core/install/keys/write-key.ts';
import { msg } from '../../core/messages/message.ts';
import { distinct } from '../../core/messages/speaker.ts';
import { scan } from '../../core/scan.ts';
import { abbreviateHome } from '../../core/files/home-path.ts';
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
  const before = await scan(sessionOf(command));
  const holding = await heldBy(before, name);
  const kept = holding.filter(({ isUsers }) => isUsers && !before.session.agent);
  const targets = holding.filter((target) => !kept.includes(target));
  const keptLines = kept.map(({ file }) =>
    msg('undo.keptKey', { name, file: abbreviateHome(file, before.host.home) }),
  );
  if (targets.length === 0)
    return answer(command, { name, targets, kept }, () =>
      kept.length > 0 ? keptLines : [msg('key.notHeld', { name })],
    );
  printAside(
    msg('key.comesOutOf', { name }),
    ...targets.map((target) => targetLine(target, before.host.home)),
  );
  if (!yes && !(await confirm(msg('key.remove'), '--yes'))) return void (process.exitCode = 1);
  await unsetKey(before, name, targets);
  refreshAgentFiles(await scan(sessionOf(command)));
  answer(command, { name, targets, kept }, () => [
    msg('key.removed', { name }),
    ...keptLines,
    ...distinct(targets.map(({ restart }) => restart)),
  ]);
}
