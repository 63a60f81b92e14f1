import { msg } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import { AGENT_IDS, type AgentId } from '../../agents/agent.ts';
import { readMcpServers, type McpServer } from '../../agents/formats/mcp-servers.ts';
import { loosePlugin, mcpSources } from '../../agents/mcp-servers.ts';
import { agentList, agentsOf, onlySome } from '../agents-of-skill.ts';
import { checkCommand } from '../programs/find-command.ts';
import { cannotVerify, type Kind, withWarning, type Inspection } from '../inspection.ts';
import type { Finding } from '../report.ts';

type Listed = McpServer & { agent: AgentId; file: string; onlyIn?: string };

interface Configured {
  servers: Listed[];
  damaged: { agent: AgentId; file: string }[];
}

export const mcp: Kind<'mcp'> = { is: 'other', noun: 'MCP server ', isPersonal: true, check };

/** From the agents' configs. No server is started or contacted. */
async function check(at: Inspection, { name }: Need): Promise<Finding> {
  const server = msg('health.mcpServer', { name });
  const agents = at.agent ? [at.agent.id] : agentsOf(at.subject);
  const isUser = ({ agent }: { agent: AgentId }): boolean => agents.length === 0 || agents.includes(agent);
  const { servers, damaged } = await configured(at);
  const named = servers.filter((each) => looseName(each.name) === looseName(name));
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
  if (unread) return cannotVerify(server, msg('health.cannotRead', { file: unread.file }));
  const off = named.find(isUser);
  if (off)
    return { state: 'missing', path: off.file, reason: msg('health.mcpOff', { name, file: off.file }) };
  const asked = { name, agents: agents.length > 0 ? agentList(agents) : msg('health.anyAgent') };
  const others = agentList([...new Set(named.map(({ agent }) => agent))]);
  const reason =
    named.length > 0 ? msg('health.mcpElsewhere', { ...asked, others }) : msg('health.mcpAbsent', asked);
  return { state: 'missing', reason };
}

function configured(at: Inspection): Promise<Configured> {
  const project = at.subject.project ?? at.session.cwd;
  const loose = loosePlugin(at.subject);
  return at.once(`mcp ${project} ${loose}`, async () => {
    const found: Configured = { servers: [], damaged: [] };
    const switches: Listed[] = [];
    for (const agent of AGENT_IDS) {
      const plugins = [
        ...(at.agents?.pluginsOf(agent) ?? []),
        ...(agent === 'claude' && loose ? [loose] : []),
      ];
      for (const source of mcpSources(agent, (at.shared ?? at).host, project, plugins)) {
        const { file, onlyIn } = source;
        at.reads.files.add(file);
        const servers = await readMcpServers(source, at.session.caches);
        const into = source.switchesOff ? switches : found.servers;
        if (Array.isArray(servers))
          into.push(...servers.map((server) => ({ ...server, agent, file, onlyIn })));
        else {
          // A file that holds other settings too has been warned of already.
          if (!at.agents?.files.includes(file)) at.once(`damaged ${file}`, () => at.problems.push(servers));
          if (!source.switchesOff) found.damaged.push({ agent, file });
        }
      }
    }
    const switchOf = ({ agent, name, file }: Listed): Listed | undefined =>
      switches.find(
        (each) =>
          !each.enabled &&
          each.agent === agent &&
          (each.onlyIn ?? file) === file &&
          each.name.toLowerCase() === name.toLowerCase(),
      );
    return { ...found, servers: found.servers.map((server) => switchOf(server) ?? server) };
  });
}

// The user names a server, so `GitHub`, `github-mcp` and `mcp-server-github` are one.
function looseName(name: string): string {
  const words = name.toLowerCase().split(/[\s_./@-]+/);
  return words.filter((word) => !/^(mcp|server|modelcontextprotocol)$/.test(word)).join('') || name;
}
