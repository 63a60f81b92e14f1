import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { attempt, textOf } from '../files/disk.ts';
import type { Env, Host } from '../host/host.ts';
import { agentHome, AGENTS, type AgentId } from './agent.ts';

/** The file from which an agent sets variables for all its skills. For OpenClaw, see `openClawSkillEnv`. */
export function agentVariableFile(host: Host, agent: AgentId): string | undefined {
  const name = AGENTS[agent].variableFile;
  return name && join(agentHome(agent, host), name);
}

/** Holds secrets: never store, log or show it. */
export function agentVariables(host: Host, agent: AgentId): Env {
  const file = agentVariableFile(host, agent);
  return file ? variablesIn(file) : {};
}

/** The variables of a `.env` file, or of the `env` of a JSON file. */
export function variablesIn(file: string): Env {
  const text = textOf(file);
  if (text === undefined) return {};
  const found = attempt(() =>
    file.endsWith('.json') ? (JSON.parse(text) as { env?: object }).env : parseEnv(text),
  );
  return Object.fromEntries(Object.entries(found ?? {}).map(([name, value]) => [name, String(value ?? '')]));
}
