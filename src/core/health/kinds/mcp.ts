import { msg, type Text } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import { AGENT_IDS, type AgentId } from '../../agents/agent.ts';
import { loosePlugin } from '../../agents/discovery/plugin-needs.ts';
import { textsAt } from '../../files/data.ts';
import { agentList, agentsOf, onlySome } from '../agents-of-skill.ts';
import { checkCommand } from '../programs/find-command.ts';
import { cannotVerify, type Kind, withWarning, type Inspection } from '../inspection.ts';
import type { Finding } from '../report.ts';

interface Listed {
  name: string;
  agent: AgentId;
  file: string;
  enabled: boolean;
  /** The program that a local server starts, when that is a plain name or path. */
  command?: string;
}

interface Configured {
  servers: Listed[];
  damaged: { agent: AgentId; why: Text }[];
}

export const mcp: Kind<'mcp'> = { is: 'other', isPersonal: true, check };

/** From the agents' configs. No server is started or contacted. */
async function check(at: Inspection, { name, origin }: Need): Promise<Finding> {
  const server = msg('health.mcpServer', { name });
  const agents = at.agent ? [at.agent.id] : agentsOf(at.subject);
  const isUser = ({ agent }: { agent: AgentId }): boolean => agents.length === 0 || agents.includes(agent);
  const { servers, damaged } = await configured(at);
  const wanted = looseName(name);
  // A skill's text only suggests a name, so its `exa-web-search` may be the user's `exa`, or the reverse.
  const isAlike = (other: string): boolean =>
    origin === 'inferred' && (firstWord(other) === wanted || firstWord(name) === looseName(other));
  const named = servers.filter((each) => looseName(each.name) === wanted || isAlike(each.name));
  const enabled = named.filter((each) => each.enabled && isUser(each));

  let failure: Finding | undefined;
  for (const { command, file } of enabled) {
    const program = command ? await checkCommand({ ...at, thorough: false }, { name: command }) : undefined;
    if (program && program.state !== 'ok' && program.state !== 'unknown') {
      const reason = msg('health.mcpCannotStart', { name, reason: program.reason ?? '' });
      failure ??= { state: 'broken', path: file, reason };
      continue;
    }
    const having = [...new Set(enabled.map(({ agent }) => agent))];
    return withWarning({ state: 'ok', path: file }, onlySome(server, having, agents));
  }
  if (failure) return failure;

  const unread = damaged.find(isUser);
  if (unread) return cannotVerify(server, unread.why);
  const off = named.find(isUser);
  if (off)
    return { state: 'missing', path: off.file, reason: msg('health.mcpOff', { name, file: off.file }) };
  const asked = { name, agents: agents.length > 0 ? agentList(agents) : msg('health.anyAgent') };
  const others = agentList([...new Set(named.map(({ agent }) => agent))]);
  const reason =
    named.length > 0 ? msg('health.mcpElsewhere', { ...asked, others }) : msg('health.mcpAbsent', asked);
  return { state: 'missing', reason };
}

function configured({ agents, project, subject, once }: Inspection): Promise<Configured> {
  const loose = subject.plugin ? undefined : loosePlugin(subject);
  return once(`mcp ${project} ${loose}`, async () => {
    const found: Configured = { servers: [], damaged: [] };
    if (!agents) return found;
    const all = await Promise.all(AGENT_IDS.map((agent) => agents.startedBy(agent, project)));
    for (const { entry, starter, winner } of [
      ...all.flat(),
      ...(loose ? await agents.startedByPlugin(loose) : []),
    ]) {
      const { file, off, pending, ignored } = entry;
      const { agent } = starter;
      if (entry.type === 'unread' && entry.kind === 'mcp-server')
        found.damaged.push({ agent, why: ignored ?? file });
      if (entry.type !== 'server' || ignored || winner) continue;
      const command = textsAt(entry.settings, 'command')
        .slice(0, 1)
        .find((word) => /^(\/[\w./@+-]+|[\w.+-]+)$/.test(word));
      // The agent asks for approval when it starts, so a skill may count on such a server.
      found.servers.push({ name: entry.name, agent, file, enabled: !off || pending === true, command });
    }
    return found;
  });
}

// The user names a server, so `GitHub`, `github-mcp` and `mcp-server-github` are one.
function looseName(name: string): string {
  const words = name.toLowerCase().split(/[\s_./@-]+/);
  return words.filter((word) => !/^(mcp|server|modelcontextprotocol)$/.test(word)).join('') || name;
}

function firstWord(name: string): string {
  return looseName(name.replace(/[\s_.-].*/, ''));
}
