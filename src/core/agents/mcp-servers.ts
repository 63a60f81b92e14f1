import { dirname, join } from 'node:path';
import { statOf } from '../files/disk.ts';
import type { Host } from '../host/host.ts';
import type { Skill } from '../skills/skill.ts';
import { AGENTS, type AgentId } from './agent.ts';
import { serversAt, type McpSource } from './formats/mcp-servers.ts';

/** The files in which an agent finds its MCP servers, for a session in `project` with the plugins in these folders. */
export function mcpSources(
  agent: AgentId,
  host: Host,
  project: string | undefined,
  plugins: string[],
): McpSource[] {
  const inProject = (...files: string[]): string[] =>
    project ? files.map((file) => join(project, file)) : [];
  return [
    ...(AGENTS[agent].mcp?.({ host, home: AGENTS[agent].home(host), project, inProject }) ?? []),
    ...plugins.flatMap((root) => [
      ...serversAt(
        ['mcpServers'],
        ...['.mcp.json', '.claude-plugin/plugin.json', 'gemini-extension.json'].map((file) =>
          join(root, file),
        ),
      ),
      ...serversAt([], join(root, '.mcp.json')),
    ]),
  ];
}

/** The Claude plugin that holds a skill at PLUGIN/skills/NAME, when no agent has installed it. */
export function loosePlugin({ dir, plugin }: Skill): string | undefined {
  const root = dirname(dirname(dir));
  return !plugin && statOf(join(root, '.claude-plugin')) ? root : undefined;
}
