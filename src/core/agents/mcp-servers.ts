import { dirname, join } from 'node:path';
import { statOf } from '../files/disk.ts';
import type { Host } from '../host/host.ts';
import { AGENTS, type AgentId } from './agent.ts';
import type { McpSource } from './formats/mcp-servers.ts';

export { readMcpServers, type McpServer } from './formats/mcp-servers.ts';

/** The files in which an agent finds its MCP servers, for a session in `project`. */
export function mcpSources(agent: AgentId, host: Host, project: string | undefined): McpSource[] {
  const inProject = (...files: string[]): string[] =>
    project ? files.map((file) => join(project, file)) : [];
  return AGENTS[agent].mcp?.({ host, home: AGENTS[agent].home(host), project, inProject }) ?? [];
}

/** A Claude plugin brings its servers along: PLUGIN/.mcp.json, for PLUGIN/skills/NAME. */
export function pluginMcpSources(skillDir: string): McpSource[] {
  const plugin = dirname(dirname(skillDir));
  if (!statOf(join(plugin, '.claude-plugin'))) return [];
  return [
    { file: join(plugin, '.mcp.json'), keys: ['mcpServers'] },
    { file: join(plugin, '.mcp.json'), keys: [] },
    { file: join(plugin, '.claude-plugin/plugin.json'), keys: ['mcpServers'] },
  ];
}
