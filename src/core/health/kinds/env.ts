import { join } from 'node:path';
import { msg } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import { agentVariableFile, agentVariables, variablesIn } from '../../agents/agent-variables.ts';
import { AGENT_IDS, type AgentId } from '../../agents/agent.ts';
import {
  entryOf,
  openClawHoldsSecret,
  openClawSkillEnv,
  readOpenClawConfig,
  type OpenClawConfig,
} from '../../agents/known/openclaw-config.ts';
import type { Env } from '../../host/host.ts';
import { kindOfValue, variableName } from '../../host/variables.ts';
import { agentList, agentsOf, keyHolders, onlySome } from '../agents-of-skill.ts';
import { absent, type Kind, withWarning, type Inspection } from '../inspection.ts';
import type { Finding } from '../report.ts';

export const variable: Kind<'env'> = { is: 'setting', noun: 'variable ', waivedByAlways: true, check };

/** Only whether it is set ever leaves this function. */
function check(at: Inspection, { name: written, origin }: Need): Finding {
  const { host, lookup, skill } = at;
  const name = variableName(written, host.os);
  const kindIn = (env: Env): ReturnType<typeof kindOfValue> =>
    kindOfValue(Object.hasOwn(env, name) ? env[name] : undefined);
  const found = (kind: 'set' | 'placeholder'): Finding =>
    withWarning(
      { state: 'ok' },
      kind === 'placeholder' ? msg('health.placeholder', { name: written }) : undefined,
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
    const warning = msg('health.onlyInConfig', { name: written });
    return withWarning({ ...found(configured), hiddenFromAgents: true }, warning);
  }
  // Scripts commonly load the .env beside them, and a sample of it is commonly shipped.
  if (
    !skill.bare &&
    kindIn(at.once(`dotenv ${skill.dir}`, () => variablesIn(join(skill.dir, '.env')))) === 'set' &&
    origin === 'inferred'
  )
    return { state: 'ok' };
  if (having.length > 0)
    return absent(at, msg('health.setOnlyFor', { name: written, agents: agentList(having) }));
  return absent(
    at,
    msg(Object.hasOwn(host.env, name) ? 'health.emptyVariable' : 'health.unsetVariable', { name: written }),
  );
}

/** The variables that the skill's agents give it. Holds secrets. */
export function suppliedVariables(at: Inspection): Env {
  return Object.fromEntries(keyHolders(at.skill).flatMap((agent) => Object.entries(variablesOf(at, agent))));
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
    if (file) at.reads.files.add(file);
    return agentVariables(at.host, agent);
  });
}

export function openClawConfig(at: Inspection): OpenClawConfig {
  return at.once('openclaw config', () => {
    const config = readOpenClawConfig(at.host);
    at.reads.files.add(config.file);
    return config;
  });
}
