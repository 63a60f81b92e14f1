import { basename } from 'node:path';
import { AGENT_NAMES } from '../../agents/agent.ts';
import { msg, type Text } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import { agentsOf } from '../agents-of-skill.ts';
import { unknown, withWarning } from '../inspection.ts';
import type { Finding } from '../report.ts';
import { withinBound } from '../version-bound.ts';
import type { Case } from './case.ts';
import { dependencyOf } from './check-need.ts';
import { components, cycleThrough } from './components.ts';
import { causeIn, statusOf } from './status.ts';

type Cases = readonly [Case, ...Case[]];

interface Link {
  index: number;
  need: Need;
  target?: Case;
  /** It is on disk, though not where this agent looks. */
  isElsewhere: boolean;
  /** Only a declared, required link decides whether a skill is usable, so only those form cycles. */
  binds: boolean;
}

/** The chain of names down to what is lacking, and the reason there. */
interface Cause {
  chain: string[];
  reason: Text;
}

// A longer chain is shown by its ends, which also keeps the report linear in size.
const MAX_CHAIN = 12;

/** Settles the needs of skills on skills, for each agent: a cause passes up the chain, and a cycle gets its path. */
export async function settleSkills(all: readonly Cases[]): Promise<void> {
  const links = linkUp(all);
  const causes = new Map<Case, Cause>();
  const boundTo = (node: Case): Case[] =>
    links.get(node)?.flatMap(({ binds, target }) => (binds && target) || []) ?? [];

  const causeOf = (node: Case): Cause => {
    const { skill, fixed, cycle, dependencies } = node;
    const lacking = causeIn(node, statusOf(node));
    const link = links.get(node)?.find(({ binds, index }) => binds && dependencies[index] === lacking);
    const below =
      !cycle && link?.target && !works(link.target) && (causes.get(link.target) ?? causeOf(link.target));
    if (!below)
      return {
        chain: [skill.name],
        reason: fixed?.reason ?? lacking?.reason ?? msg('health.partUnreadable'),
      };
    const { chain, reason } = below;
    return { chain: [skill.name, ...(chain.length < MAX_CHAIN ? chain : ['…', ...chain.slice(2)])], reason };
  };
  const settle = async (node: Case, binding: boolean, sameCycle?: ReadonlySet<Case>): Promise<void> => {
    for (const link of links.get(node)?.filter(({ binds }) => binds === binding) ?? []) {
      const { index, need, target } = link;
      const finding: Finding =
        target && sameCycle?.has(target)
          ? {
              state: 'broken',
              path: target.skill.path,
              reason: msg('health.cycle', { cycle: node.cycle ?? '' }),
            }
          : await findingFor(node, link, (each) => causes.get(each) ?? causeOf(each));
      node.dependencies[index] = dependencyOf(need, finding);
    }
    causes.set(node, causeOf(node));
  };

  for (const group of components([...links.keys()], boundTo)) {
    const members = new Set(group);
    for (const node of group)
      if (!node.cycle) markCycle(cycleThrough(node, (each) => boundTo(each).filter((to) => members.has(to))));
    for (const node of group) await settle(node, true, members);
  }
  for (const node of links.keys()) await settle(node, false);
}

function linkUp(all: readonly Cases[]): Map<Case, Link[]> {
  const links = new Map<Case, Link[]>();
  let byName: Map<string, Cases[]> | undefined;
  for (const cases of all) {
    const { needs } = cases[0].skill;
    if (!needs.some(({ kind }) => kind === 'skill' || kind === 'package')) continue;
    for (const node of cases) {
      const found = node.dependencies.flatMap(({ state, path }, index) => {
        const need = needs[index];
        // A name from a bare list that is nothing else may be a skill's.
        const isUnsorted = need?.kind === 'package' && !need.manager && state === 'unknown' && !path;
        if (need?.kind !== 'skill' && !isUnsorted) return [];
        const named = (byName ??= indexByName(all)).get(need.name.toLowerCase()) ?? [];
        const seen = named.flatMap(
          (others) => (node.agent ? others.find(({ agent }) => agent === node.agent) : others[0]) ?? [],
        );
        const target = likeliest(seen, node, need.name);
        if (isUnsorted && (!target || target === node)) return [];
        const binds = !node.fixed && need.required && need.origin === 'declared';
        return { index, need, target, isElsewhere: named.length > 0, binds };
      });
      if (found.length > 0) links.set(node, found);
    }
  }
  return links;
}

/** In lower case, and by their folders' names too. */
function indexByName(all: readonly Cases[]): Map<string, Cases[]> {
  const byName = new Map<string, Cases[]>();
  for (const cases of all) {
    const { name, dir, format } = cases[0].skill;
    const names = format === 'single-file' ? [name] : [name, basename(dir)];
    for (const key of new Set(names.map((each) => each.toLowerCase())))
      if (!byName.get(key)?.push(cases)) byName.set(key, [cases]);
  }
  return byName;
}

/** Of several with the name: the one in use, with exactly that name, for the same agent. */
function likeliest(candidates: readonly Case[], { skill: asker }: Case, name: string): Case | undefined {
  const score = ({ skill, fixed }: Case): number =>
    Number(skill.name === name) * 4 +
    Number(!fixed) * 2 +
    Number(agentsOf(skill).some((agent) => agent in asker.agents));
  return candidates.reduce<Case | undefined>(
    (best, each) => (best && score(best) >= score(each) ? best : each),
    undefined,
  );
}

function markCycle(members: readonly Case[]): void {
  const nameAt = (index: number): string => members[index % members.length]?.skill.name ?? '';
  for (const [start, member] of members.entries()) {
    const shown = Array.from({ length: Math.min(members.length, MAX_CHAIN) }, (_, step) =>
      nameAt(start + step),
    );
    member.cycle ??= [...shown, ...(members.length > MAX_CHAIN ? ['…'] : []), nameAt(start)].join(' -> ');
  }
}

function works(node: Case): boolean {
  return ['ready', 'at-risk'].includes(statusOf(node));
}

async function findingFor({ agent }: Case, link: Link, causeOf: (node: Case) => Cause): Promise<Finding> {
  const {
    need: { name, wanted },
    target,
    isElsewhere,
  } = link;
  if (!target) {
    const reason =
      agent && isElsewhere
        ? msg('health.skillUnseen', { name, agent: AGENT_NAMES[agent] })
        : msg('health.skillAbsent', { name });
    return { state: 'missing', reason };
  }
  const status = statusOf(target);
  const found = { path: target.skill.path, version: target.skill.version };
  if (works(target)) {
    const warning = status === 'at-risk' ? msg('health.skillAtRisk', { name }) : undefined;
    return withinBound(withWarning({ state: 'ok', ...found }, warning), name, wanted);
  }
  const { chain, reason } = causeOf(target);
  const cause =
    chain.length > 1 ? msg('common.labelled', { subject: chain.join(' -> '), detail: reason }) : reason;
  if (status === 'unknown') return { ...unknown(msg('health.skillUnknown', { name, cause })), ...found };
  return { state: 'broken', ...found, reason: msg('health.skillUnusable', { name, status, cause }) };
}
