import { InvalidArgumentError, Option, type Command } from 'commander';
import { budgetFor } from '../../core/context/inventory/hook-output.ts';
import type { AgentId } from '../../core/agents/agent.ts';
import { DEFAULT_BUDGET, inventoryText } from '../../core/context/inventory/inventory-text.ts';
import { inProject, inventoryOf } from '../../core/context/inventory/inventory.ts';
import { rank } from '../../core/context/inventory/rank.ts';
import { saveGiven } from '../../core/context/inventory/records.ts';
import { refreshAgentFiles } from '../../core/context/inventory/refresh.ts';
import type { Session } from '../../core/host/session.ts';
import { currentSnapshot } from '../../core/snapshot.ts';
import { parseAgent } from '../terminal/agent-argument.ts';
import { sessionOf, wantsJson } from '../terminal/global-options.ts';
import { printJson, printProblems, said, write } from '../terminal/output.ts';

interface Options {
  query?: string;
  budget: number;
  hook?: AgentId;
  last?: boolean;
  scanFor?: AgentId;
  fresh?: boolean;
}

export function register(program: Command): void {
  program
    .command('context')
    .description(said('cli.help.context'))
    .option('--query <text>', said('cli.help.query'))
    .option('--budget <chars>', said('cli.help.budget'), parseBudget, DEFAULT_BUDGET)
    .option('--hook <agent>', said('cli.help.hook'), parseAgent)
    .option('--last', said('cli.help.last'))
    .addOption(new Option('--session-id <id>').choices(['recent']).implies({ last: true }).hideHelp())
    .addOption(new Option('--scan-for <agent>').argParser(parseAgent).hideHelp())
    .action(async (_options: unknown, command: Command) => {
      const options = command.optsWithGlobals<Options>();
      const { query, budget, hook, fresh = false } = options;
      const session = sessionOf(command);
      const json = wantsJson(command);
      if (options.last) {
        (await import('../agents/last-given.ts')).printLastGiven(
          session.places,
          session.agent ? parseAgent(session.agent) : hook,
          json,
        );
      } else if (options.scanFor) {
        printJson(await (await import('../agents/hook-scan.ts')).scanForHook(session, options.scanFor));
      } else if (hook) {
        const { serveHook } = await import('../agents/hook.ts');
        const room = budgetFor(hook, budget);
        warnOfOverflow(await serveHook(session, { agent: hook, query, budget: room, json, fresh }), room);
      } else {
        await printInventory(session, options, json);
      }
    });
}

async function printInventory(session: Session, { query, budget }: Options, json: boolean): Promise<void> {
  const scanned = await currentSnapshot(session);
  const inventory = session.agent ? inProject(inventoryOf(scanned), session.cwd) : inventoryOf(scanned);
  printProblems(scanned.report.problems);
  if (json) {
    printJson(query ? { ...inventory, skills: rank(inventory.skills, query) } : inventory);
  } else {
    const printed = inventoryText(inventory, { query, budget });
    write(printed.text);
    warnOfOverflow(printed.leftOut, budget);
    saveGiven(session.places, { ...printed, stale: false });
  }
  refreshAgentFiles(scanned);
}

function warnOfOverflow(leftOut: number, budget: number): void {
  if (leftOut === 0) return;
  const message = said('cli.overflow', { leftOut, budget });
  printProblems([{ code: 'ERR_CONTEXT_OVERFLOW', severity: 'warning', message }]);
}

function parseBudget(typed: string): number {
  if (!/^\d+$/.test(typed) || Number(typed) === 0) {
    throw new InvalidArgumentError(said('cli.badBudget'));
  }
  return Number(typed);
}
