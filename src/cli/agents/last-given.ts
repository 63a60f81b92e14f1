import { readGiven, type Given } from '../../core/context/inventory/records.ts';
import { AGENT_IDS, AGENT_NAMES, type AgentId } from '../../core/agents/agent.ts';
import type { Places } from '../../core/store/places.ts';
import { plainText } from '../../core/text/plain-text.ts';
import { colour, print, printJson, said } from '../terminal/output.ts';

/** The newest that any agent, or this one, was given. Before any hook has run, what `skillbar context` last printed. */
export function printLastGiven(places: Places, agent: AgentId | undefined, json: boolean): void {
  const [newest, ...earlier] = (agent ? [agent] : AGENT_IDS)
    .flatMap((id) => readGiven(places, id) ?? [])
    .sort((a, b) => b.givenAt.localeCompare(a.givenAt));
  const last = newest ?? (agent ? undefined : readGiven(places, undefined));
  if (json) {
    printJson({ givenAt: null, text: null, ...last, agent: last?.agent ?? agent ?? null });
  } else if (last) {
    const others = earlier.map((given) =>
      colour.dim(said('cli.earlier', { given: headline(given), agent: given.agent ?? '' })),
    );
    print(
      colour.bold(`${headline(last)}:`),
      '',
      plainText(last.text).trimEnd(),
      ...(others.length > 0 ? ['', ...others] : []),
    );
  } else {
    print(
      agent ? said('cli.notGivenYet', { name: AGENT_NAMES[agent] }) : said('cli.noneGivenYet'),
      said('cli.connectFirst', { agent: agent ?? 'AGENT' }),
    );
  }
}

function headline({ agent, givenAt, text, stale }: Given): string {
  const facts = { length: text.length, stale: String(stale), time: givenAt, age: ageOf(givenAt) };
  return agent ? said('cli.given', { ...facts, name: AGENT_NAMES[agent] }) : said('cli.printed', facts);
}

export function ageOf(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000) || 0;
  if (minutes < 120) return said('cli.minutesAgo', { count: Math.max(0, minutes) });
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? said('cli.hoursAgo', { hours }) : said('cli.daysAgo', { days: Math.floor(hours / 24) });
}
