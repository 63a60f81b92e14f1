import { english } from '../messages/speaker.ts';
import { AGENT_IDS, type AgentId } from '../agents/agent.ts';
import { mcpSources, pluginMcpSources, readMcpServers, type McpServer } from '../agents/mcp-servers.ts';
import { agentList, agentsOf, onlySome } from './agents-of-skill.ts';
import { checkCommand } from './check-command.ts';
import { unknown, withWarning, type Finding, type Inspection } from './inspection.ts';

type Listed = McpServer & { agent: AgentId; file: string; onlyIn?: string };

interface Configured {
  servers: Listed[];
  damaged: { agent: AgentId; file: string }[];
}

/** From the agents' configs. No server is started or contacted. */
export async function checkMcp(at: Inspection, name: string): Promise<Finding> {
  const agents = agentsOf(at.skill);
  const isUser = ({ agent }: { agent: AgentId }): boolean => agents.length === 0 || agents.includes(agent);
  const { servers, damaged } = await configured(at);
  const named = servers.filter((server) => looseName(server.name) === looseName(name));
  const enabled = named.filter((server) => server.enabled && isUser(server));

  let failure: Finding | undefined;
  for (const { command, file } of enabled) {
    const program = command ? await checkCommand({ ...at, thorough: false }, { name: command }) : undefined;
    if (program && program.state !== 'ok' && program.state !== 'unknown') {
      failure ??= {
        state: 'broken',
        path: file,
        reason: `the MCP server ${name} cannot start: ${english(program.reason)}`,
      };
      continue;
    }
    const having = [...new Set(enabled.map(({ agent }) => agent))];
    return withWarning({ state: 'ok', path: file }, onlySome(`the MCP server ${name}`, having, agents));
  }
  if (failure) return failure;

  const unread = damaged.find(isUser);
  if (unread) return unknown(`cannot verify the MCP server ${name}: ${unread.file} cannot be read`);
  const off = named.find(isUser);
  if (off)
    return {
      state: 'missing',
      path: off.file,
      reason: `the MCP server ${name} is switched off in ${off.file}`,
    };
  const others =
    named.length > 0 ? `, only for ${agentList([...new Set(named.map(({ agent }) => agent))])}` : '';
  const whom = agents.length > 0 ? agentList(agents) : 'any agent';
  return { state: 'missing', reason: `the MCP server ${name} is not set up for ${whom}${others}` };
}

function configured(at: Inspection): Promise<Configured> {
  const project = at.skill.project ?? at.session.cwd;
  const plugin = pluginMcpSources(at.skill.dir);
  return at.once(`mcp ${project} ${plugin[0]?.file}`, async () => {
    const found: Configured = { servers: [], damaged: [] };
    const switches: Listed[] = [];
    for (const agent of AGENT_IDS) {
      for (const source of [...mcpSources(agent, at.host, project), ...(agent === 'claude' ? plugin : [])]) {
        const { file, onlyIn } = source;
        at.filesRead.add(file);
        const servers = await readMcpServers(source, at.session.caches);
        const into = source.switchesOff ? switches : found.servers;
        if (servers !== 'damaged')
          into.push(...servers.map((server) => ({ ...server, agent, file, onlyIn })));
        else if (!source.switchesOff) found.damaged.push({ agent, file });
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
