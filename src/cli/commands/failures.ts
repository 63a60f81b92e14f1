import type { Command } from 'commander';
import { AGENT_NAMES } from '../../core/agents/agent.ts';
import { allOf, msg, type Text } from '../../core/messages/message.ts';
import { dismissFailure, readFailures } from '../../core/observe/failure-log.ts';
import { listFailures, type ListedFailure } from '../../core/observe/list-failures.ts';
import { scan } from '../../core/scan.ts';
import { fullName } from '../../core/text/full-name.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { ageOf } from '../agents/last-given.ts';
import { answer, sessionOf } from '../terminal/global-options.ts';
import { colour, said, sayLine } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('failures')
    .description(said('failures.help'))
    .argument('[names...]', said('failures.help.names'))
    .option('--clear', said('failures.help.clear'))
    .action(async (names: string[], { clear }: { clear?: boolean }, command: Command) => {
      // Hooks see an agent's own skills, whatever --dir says.
      const session = { ...sessionOf(command), dirs: [] };
      const isMeant = ({ name, agent }: { name: string; agent: string }): boolean =>
        (names.length === 0 || names.includes(name)) && agent === (session.agent ?? agent);
      if (clear) {
        const recorded = readFailures(session.places).filter(isMeant);
        for (const { id } of recorded) dismissFailure(session.places, id);
        const cleared = recorded.length;
        return answer(command, { failures: [], cleared }, () => [
          msg('failures.cleared', { count: cleared }),
        ]);
      }
      const failures = (await listFailures(await scan(session))).filter(isMeant);
      answer(command, { failures: failures.map(jsonOf) }, () =>
        failures.length > 0
          ? [...failures.flatMap(linesOf), msg('failures.howToClear')]
          : [msg('failures.none')],
      );
    });
}

function jsonOf({ kind, name, ability, folder, agent, count, lastAt, skills, found }: ListedFailure): object {
  const { state, install = null, reason, advice } = found;
  return {
    kind,
    name,
    ability,
    folder,
    agent,
    count,
    lastAt,
    skills: skills.map(fullName),
    state,
    install,
    reason,
    advice,
  };
}

function linesOf({ name, agent, count, lastAt, skills, found, folder }: ListedFailure): Text[] {
  const { install, reason, advice } = found;
  const details = [
    reason,
    folder && msg('failures.inFolder', { folder }),
    skills.length > 0 && msg('failures.neededBy', { skills: allOf(skills.map(fullName)) }),
    install ? msg('failures.fix', { command: install }) : advice,
  ];
  const seen = said('failures.seen', { agent: AGENT_NAMES[agent], count, when: ageOf(lastAt) });
  return [
    `${colour.bold(oneLine(name))}  ${colour.dim(seen)}`,
    ...details.flatMap((detail) => (detail ? `  ${sayLine(detail)}` : [])),
    '',
  ];
}
