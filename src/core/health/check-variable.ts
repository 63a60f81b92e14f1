import { join } from 'node:path';
import { agentVariableFile, agentVariables, variablesIn } from '../agents/agent-variables.ts';
import { AGENT_IDS, type AgentId } from '../agents/agent.ts';
import {
  entryOf,
  isOpenClawConfigSet,
  openClawHoldsSecret,
  openClawSkillEnv,
  readOpenClawConfig,
  type OpenClawConfig,
} from '../agents/known/openclaw-config.ts';
import type { Env } from '../host/host.ts';
import { kindOfValue, variableName } from '../host/variables.ts';
import { agentList, agentsOf, keyHolders, onlySome } from './agents-of-skill.ts';
import { absent, unknown, withWarning, type Finding, type Inspection } from './inspection.ts';

/** Only whether it is set ever leaves this function. */
export function checkVariable(at: Inspection, written: string): Finding {
  const { host, lookup, skill } = at;
  const name = variableName(written, host.os);
  const kindIn = (env: Env): ReturnType<typeof kindOfValue> =>
    kindOfValue(Object.hasOwn(env, name) ? env[name] : undefined);
  const found = (kind: 'set' | 'placeholder'): Finding =>
    withWarning(
      { state: 'ok' },
      kind === 'placeholder' ? `${written} seems to hold a placeholder, not a real value` : undefined,
    );

  const configured = kindIn(lookup.configured);
  const inShell = Object.hasOwn(host.namedOnly, name) ? host.namedOnly[name] : kindIn(host.env);
  if (inShell) return found(configured ?? inShell);

  const agents = agentsOf(skill);
  const inVault = (agent: AgentId): 'set' | undefined =>
    agent === 'openclaw' && openClawHoldsSecret(openClawConfig(at), skill, name) ? 'set' : undefined;
  const kindFor = (agent: AgentId): ReturnType<typeof kindOfValue> =>
    kindIn(variablesOf(at, agent)) ?? inVault(agent);
  const having = AGENT_IDS.filter(kindFor);
  const users = having.filter((agent) => keyHolders(skill).includes(agent));
  const inAgent = users[0] && kindFor(users[0]);
  if (inAgent) return withWarning(found(inAgent), onlySome(written, users, agents));

  if (configured) {
    const warning = `an agent will not see ${written}: only Skillbar's config sets it. Fix: export it in your shell's start-up file`;
    return withWarning({ ...found(configured), hiddenFromAgents: true }, warning);
  }
  // Scripts commonly load the .env beside them, and a sample of it is commonly shipped.
  if (
    !skill.bare &&
    kindIn(at.once(`dotenv ${skill.dir}`, () => variablesIn(join(skill.dir, '.env')))) === 'set' &&
    !isDeclared(at, written)
  )
    return { state: 'ok' };
  if (having.length > 0) return absent(at, `${written} is set only for ${agentList(having)}`);
  return absent(at, `${written} is ${Object.hasOwn(host.env, name) ? 'empty' : 'not set'}`);
}

/** The variables that the skill's agents give it. Holds secrets. */
export function suppliedVariables(at: Inspection): Env {
  return Object.fromEntries(keyHolders(at.skill).flatMap((agent) => Object.entries(variablesOf(at, agent))));
}

export function checkSetting(at: Inspection, name: string): Finding {
  const config = openClawConfig(at);
  if (isOpenClawConfigSet(config, name)) return { state: 'ok', path: config.file };
  if (config.problems.length > 0) return unknown(`cannot verify ${name}: ${config.file} cannot be read`);
  return { state: 'missing', reason: `${name} is not set in OpenClaw's config` };
}

function isDeclared({ skill }: Inspection, name: string): boolean {
  return skill.needs.some((need) => need.kind === 'env' && need.name === name && need.origin === 'declared');
}

function variablesOf(at: Inspection, agent: AgentId): Env {
  if (agent === 'openclaw') {
    const config = openClawConfig(at);
    // Skills that have no entry of their own all get the same.
    const owner = entryOf(config, at.skill) === undefined ? '' : at.skill.path;
    return at.once(`openclaw env ${owner}`, () => openClawSkillEnv(config, at.skill));
  }
  return at.once(`variables ${agent}`, () => {
    const file = agentVariableFile(at.host, agent);
    if (file) at.filesRead.add(file);
    return agentVariables(at.host, agent);
  });
}

function openClawConfig(at: Inspection): OpenClawConfig {
  return at.once('openclaw config', () => {
    const config = readOpenClawConfig(at.host);
    at.filesRead.add(config.file);
    return config;
  });
}
