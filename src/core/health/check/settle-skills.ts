import { basename } from 'node:path';
import { AGENT_NAMES } from '../../agents/agent.ts';
import { msg, type Text } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import type { Skill } from '../../skills/skill.ts';
import { agentsOf } from '../agents-of-skill.ts';
import { unknown, withWarning } from '../inspection.ts';
import type { Finding } from '../report.ts';
import { statusOf, type Check, type Result } from '../results.ts';
import { withinBound } from '../versions.ts';
import { components, cycleThrough } from './components.ts';

/** A skill in one environment. */
interface Node {
  skill: Skill;
  check: Check;
}

interface Link {
  index: number;
  need: Need;
  target?: Node;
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
export async function settleSkills(results: readonly Result[]): Promise<void> {
  const links = linkUp(results);
  const causes = new Map<Node, Cause>();
  const boundTo = (node: Node): Node[] =>
    links.get(node)?.flatMap(({ binds, target }) => (binds && target) || []) ?? [];

  const causeOf = (node: Node): Cause => {
    const { skill, check } = node;
    const { fixed, cycle, findings } = check;
    const { cause } = statusOf(skill, check);
    const link = links.get(node)?.find(({ binds, index }) => binds && index === cause);
    const below =
      !cycle && link?.target && !works(link.target) && (causes.get(link.target) ?? causeOf(link.target));
    if (!below)
      return {
        chain: [skill.name],
        reason: fixed?.reason ?? findings[cause]?.reason ?? msg('health.partUnreadable'),
      };
    const { chain, reason } = below;
    return { chain: [skill.name, ...(chain.length < MAX_CHAIN ? chain : ['…', ...chain.slice(2)])], reason };
  };
  const settle = async (node: Node, binding: boolean, sameCycle?: ReadonlySet<Node>): Promise<void> => {
    for (const link of links.get(node)?.filter(({ binds }) => binds === binding) ?? []) {
      const { index, target } = link;
      node.check.findings[index] =
        target && sameCycle?.has(target)
          ? {
              state: 'broken',
              path: target.skill.path,
              reason: msg('health.cycle', { cycle: node.check.cycle ?? '' }),
            }
          : await findingFor(node, link, (each) => causes.get(each) ?? causeOf(each));
    }
    causes.set(node, causeOf(node));
  };

  for (const group of components([...links.keys()], boundTo)) {
    const members = new Set(group);
    for (const node of group)
      if (!node.check.cycle)
        markCycle(cycleThrough(node, (each) => boundTo(each).filter((to) => members.has(to))));
    for (const node of group) await settle(node, true, members);
  }
  for (const node of links.keys()) await settle(node, false);
}

function linkUp(results: readonly Result[]): Map<Node, Link[]> {
  const links = new Map<Node, Link[]>();
  const nodes = new Map<Check, Node>();
  const nodeOf = (skill: Skill, check: Check): Node => {
    const node = nodes.get(check) ?? { skill, check };
    nodes.set(check, node);
    return node;
  };
  let byName: Map<string, Result[]> | undefined;
  for (const { subject, checks } of results) {
    if (!subject.needs.some(({ kind }) => kind === 'skill' || kind === 'package')) continue;
    for (const check of checks) {
      const node = nodeOf(subject, check);
      const found = check.findings.flatMap((finding, index) => {
        const need = subject.needs[index];
        // A name from a bare list that is nothing else may be a skill's.
        const isUnsorted =
          need?.kind === 'package' && !need.manager && finding?.state === 'unknown' && !finding.path;
        if (!finding || (need?.kind !== 'skill' && !isUnsorted)) return [];
        const named = (byName ??= indexByName(results)).get(need.name.toLowerCase()) ?? [];
        const seen = named.flatMap((other) => {
          const its = check.agent ? other.checks.find(({ agent }) => agent === check.agent) : other.checks[0];
          return its ? nodeOf(other.subject, its) : [];
        });
        const target = likeliest(seen, node, need.name);
        if (isUnsorted && (!target || target === node)) return [];
        const binds = !check.fixed && need.required && need.origin === 'declared';
        return { index, need, target, isElsewhere: named.length > 0, binds };
      });
      if (found.length > 0) links.set(node, found);
    }
  }
  return links;
}

/** The names by which another skill may ask for this one. */
export function namesOf({ name, dir, format, integration }: Skill): string[] {
  const names = integration ? [] : format === 'single-file' ? [name] : [name, basename(dir)];
  return [...new Set(names.map((each) => each.toLowerCase()))];
}

function indexByName(results: readonly Result[]): Map<string, Result[]> {
  const byName = new Map<string, Result[]>();
  for (const result of results)
    for (const key of namesOf(result.subject)) if (!byName.get(key)?.push(result)) byName.set(key, [result]);
  return byName;
}

/** Of several with the name: the one in use, with exactly that name, for the same agent. */
function likeliest(candidates: readonly Node[], { skill: asker }: Node, name: string): Node | undefined {
  const score = ({ skill, check }: Node): number =>
    Number(skill.name === name) * 4 +
    Number(!check.fixed) * 2 +
    Number(agentsOf(skill).some((agent) => agent in asker.agents));
  return candidates.reduce<Node | undefined>(
    (best, each) => (best && score(best) >= score(each) ? best : each),
    undefined,
  );
}

function markCycle(members: readonly Node[]): void {
  const nameAt = (index: number): string => members[index % members.length]?.skill.name ?? '';
  for (const [start, member] of members.entries()) {
    const shown = Array.from({ length: Math.min(members.length, MAX_CHAIN) }, (_, step) =>
      nameAt(start + step),
    );
    member.check.cycle ??= [...shown, ...(members.length > MAX_CHAIN ? ['…'] : []), nameAt(start)].join(
      ' -> ',
    );
  }
}

function works({ skill, check }: Node): boolean {
  return ['ready', 'at-risk'].includes(statusOf(skill, check).status);
}

async function findingFor(
  { check: { agent } }: Node,
  link: Link,
  causeOf: (node: Node) => Cause,
): Promise<Finding> {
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
  const { status } = statusOf(target.skill, target.check);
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
