import { join } from 'node:path';

import type { AgentId } from '../../agents/agent.ts';
import { SKILL_DIR_VARIABLE } from '../../agents/discovery/loader-result.ts';
import { dotenv } from '../../agents/formats/env-files.ts';
import { openSettings } from '../../agents/formats/settings-file.ts';
import type { Env, Host } from '../../host/host.ts';
import { kindOfValue, variableName } from '../../host/variables.ts';
import { msg, type Text } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import { agentList, agentsOf, keyHolders, onlySome } from '../agents-of-skill.ts';
import { absent, ownInspection, skillPath, withWarning, type Inspection, type Kind } from '../inspection.ts';
import type { Finding } from '../report.ts';
import { statOf } from '../../files/disk.ts';
import { oneLine } from '../../text/plain-text.ts';

type Variables = Pick<Host, 'env' | 'namedOnly'>;
type Value = ReturnType<typeof kindOfValue>;

/** Only whether a variable is set ever leaves this file. */
export const variable: Kind<'env'> = {
  is: 'setting',
  waivedByAlways: true,
  isPersonal: true,
  check: checkAny,
  gate(at, { name }, gate) {
    if (valueIn(gate, variableName(name, at.host.os))) return undefined;
    return absent(at, msg('health.hiddenForVariable', { name, agent: at.agent?.environment.label ?? '' }));
  },
};

function checkAny(at: Inspection, need: Need & { kind: 'env' }): Finding {
  const { alternatives = [] } = need;
  // No one value would serve two skills, so it is nothing to set.
  if (need.name === SKILL_DIR_VARIABLE && need.agents) {
    const advice = msg('agents.noSkillDirNext', { file: at.subject.path });
    return at.agent
      ? { state: 'broken', reason: msg('agents.noSkillDir', { name: need.name }), advice }
      : { state: 'ok' };
  }
  const finding = check(at, need);
  if (finding.state === 'ok' || alternatives.length === 0) return finding;
  const isThere = (name: string): boolean =>
    name.startsWith('~')
      ? statOf(skillPath(at, name)) !== undefined
      : check(at, { ...need, name }).state === 'ok';
  if (alternatives.some(isThere)) return { state: 'ok' };
  const others = oneLine(alternatives.join(', '));
  return { ...finding, reason: msg('infer.noOtherSource', { reason: finding.reason ?? '', others }) };
}

function check(at: Inspection, { name: written, origin }: Need): Finding {
  const { host, lookup, subject, agent } = at;
  const name = variableName(written, host.os);
  const found = (value: Value): Finding =>
    withWarning(
      { state: 'ok' },
      value === 'placeholder' ? msg('health.placeholder', { name: written }) : undefined,
    );

  const configured = valueOf(lookup.configured, name);
  const given = valueIn(host, name);
  if (given) return found(configured ?? given);

  // Skillbar's own runs get the keys of the skill's agents, and those of its config.
  const users = agent ? [] : keyHolders(subject).filter((id) => valueFor(at, id, name));
  if (users[0])
    return withWarning(found(valueFor(at, users[0], name)), onlySome(written, users, agentsOf(subject)));
  if (configured)
    return withWarning(
      { ...found(configured), hiddenFromAgents: true },
      msg('health.onlyInConfig', { name: written }),
    );

  // Scripts commonly load the .env beside them, and a sample of it is commonly shipped.
  const loadsUpwards = subject.needs.some((need) => /^(?:python-)?dotenv$/.test(need.name));
  const folders = [!subject.bare && subject.dir, loadsUpwards && subject.project];
  for (const folder of origin === 'inferred' ? folders : []) {
    const values = folder && at.once(`dotenv ${folder}`, () => openSettings()(join(folder, '.env'), dotenv));
    if (values && valueOf(values, name) === 'set') return { state: 'ok' };
  }
  const withheld = agent?.environment.withheld(name);
  return withheld ? { state: 'missing', reason: withheld } : absent(at, whyUnset(at, name, written));
}

function whyUnset(at: Inspection, name: string, written: string): Text {
  const { host } = at.shared ?? at;
  if (at.agent && valueIn(host, name))
    return msg('health.notExported', { name: written, agent: at.agent.environment.label });
  return at.once(`unset ${written} ${at.subject.path}`, () => {
    const having = at.agents?.present.filter((id) => valueFor(at, id, name)) ?? [];
    if (having.length > 0) return msg('health.setOnlyFor', { name: written, agents: agentList(having) });
    if (valueOf(ownInspection(at).lookup.configured, name))
      return msg('health.setOnlyInConfig', { name: written });
    return msg(Object.hasOwn(host.env, name) ? 'health.emptyVariable' : 'health.unsetVariable', {
      name: written,
    });
  });
}

function valueFor({ agents, subject }: Inspection, agent: AgentId, name: string): Value {
  const environment = agents?.environmentOf(agent, subject);
  return environment && valueIn(environment.gate ?? environment, name);
}

function valueIn({ env, namedOnly }: Variables, name: string): Value {
  return Object.hasOwn(namedOnly, name) ? namedOnly[name] : valueOf(env, name);
}

function valueOf(env: Env, name: string): Value {
  return kindOfValue(Object.hasOwn(env, name) ? env[name] : undefined);
}
