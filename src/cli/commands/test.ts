import { InvalidArgumentError, type Command } from 'commander';
import { AGENT_NAMES } from '../../core/agents/agent.ts';
import { pickSubject } from '../../core/health/pick-skill.ts';
import { msg, type Text } from '../../core/messages/message.ts';
import { scan } from '../../core/scan.ts';
import {
  prepareTests,
  runTests,
  TEST_SECONDS,
  type ServerStart,
  type ServerTest,
} from '../../core/servers/test-server.ts';
import { fullName } from '../../core/text/full-name.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { confirm } from '../terminal/ask.ts';
import { answer, sessionOf } from '../terminal/global-options.ts';
import { colour, printAside, said, sayLine } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('test')
    .description(said('integrations.help.test'))
    .argument('<server>')
    .option('-y, --yes', said('integrations.help.yes'))
    .option('--timeout <seconds>', said('integrations.help.timeout'), secondsOf, TEST_SECONDS)
    .action(test);
}

function secondsOf(text: string): number {
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError(said('integrations.badTimeout'));
}

async function test(
  wanted: string,
  { yes, timeout }: { yes?: boolean; timeout: number },
  command: Command,
): Promise<void> {
  const scanned = await scan(sessionOf(command, { willRun: true }));
  const { skill: server } = pickSubject(scanned, wanted, 'mcp-server');
  const name = oneLine(fullName(server));
  const prepared = prepareTests(scanned, server);
  printAside(...prepared.flatMap(({ start }) => startLines(start)));
  if (!yes && !(await confirm(msg('integrations.askStart', { name, seconds: timeout }), '--yes'))) {
    process.exitCode = 1;
    return answer(command, { name, ok: false, tests: [] }, () => [said('integrations.notStarted')]);
  }
  if (yes) printAside(said('integrations.waiting', { seconds: timeout }));
  const tests = await runTests(prepared, { seconds: timeout });
  const ok = tests.every((each) => each.ok);
  if (!ok) process.exitCode = 1;
  answer(command, { name, ok, tests }, () => tests.flatMap((each) => resultLines(name, each)));
}

function startLines({ agentName, command, cwd }: ServerStart): Text[] {
  return [said('integrations.startsIn', { agent: agentName, folder: cwd }), `  ${command}`];
}

function resultLines(name: string, result: ServerTest): Text[] {
  const { ok, tools = 0, reason = '', stderr, cause, install, advice } = result;
  const agent = AGENT_NAMES[result.agent];
  if (ok) return [`${colour.green('✓')} ${said('integrations.answers', { name, agent, tools })}`];
  return [
    `${colour.red('✗')} ${said('integrations.fails', { name, agent, reason })}`,
    ...stderr.map((line) => colour.dim(`  │ ${line}`)),
    ...(cause ? [`  ${sayLine(msg('integrations.cause', { cause }))}`] : []),
    ...(install ? [`  ${sayLine(msg('integrations.fix', { fix: install }))}`] : []),
    ...(advice && !install ? [`  ${sayLine(advice)}`] : []),
  ];
}
