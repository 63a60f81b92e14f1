import { AGENT_IDS, AGENT_NAMES, type AgentId } from '../../core/agents/agent.ts';
import { readGiven, type Given } from '../../core/context/inventory/records.ts';
import type { Places } from '../../core/store/places.ts';
import { plainText } from '../../core/text/plain-text.ts';
import { colour, print, printJson } from '../terminal/output.ts';

/** The newest that any agent, or this one, was given. Before any hook has run, what `skillbar context` last printed. */
export function printLastGiven(places: Places, agent: AgentId | undefined, json: boolean): void {
  const [newest, ...earlier] = (agent ? [agent] : AGENT_IDS)
    .flatMap((id) => readGiven(places, id) ?? [])
    .sort((a, b) => b.givenAt.localeCompare(a.givenAt));
  const last = newest ?? (agent ? undefined : readGiven(places, undefined));
  if (json) {
    printJson({
      agent: agent ?? null,
      givenAt: null,
      text: null,
      ...last,
      ...(last && { agent: last.agent ?? null }),
    });
  } else if (last) {
    const others = earlier.map((given) =>
      colour.dim(`Earlier: ${headline(given)} (--last --agent ${given.agent})`),
    );
    print(
      colour.bold(`${headline(last)}:`),
      '',
      plainText(last.text).trimEnd(),
      ...(others.length > 0 ? ['', ...others] : []),
    );
  } else {
    print(
      `${agent ? `${AGENT_NAMES[agent]} has not` : 'No agent has'} been given an inventory yet.`,
      `Run \`skillbar connect ${agent ?? 'AGENT'}\`, then start a session.`,
    );
  }
}

function headline({ agent, givenAt, text, stale }: Given): string {
  const who = agent ? `${AGENT_NAMES[agent]} was given` : 'No hook has run yet. `skillbar context` printed';
  return `${who} ${text.length} characters${stale ? ', marked stale,' : ''} at ${givenAt} (${ageOf(givenAt)})`;
}

function ageOf(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (!(minutes >= 1)) return 'just now';
  const format = new Intl.RelativeTimeFormat('en');
  if (minutes < 120) return format.format(-minutes, 'minute');
  return minutes < 2880
    ? format.format(-Math.floor(minutes / 60), 'hour')
    : format.format(-Math.floor(minutes / 1440), 'day');
}
