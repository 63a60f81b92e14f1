import { sep } from 'node:path';
import { msg, type Text } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import type { Skill } from '../../skills/skill.ts';
import { agentsOf } from '../agents-of-skill.ts';
import { dependencyOf } from './check-need.ts';
import { components, cycleThrough } from './components.ts';
import { unknown, withWarning } from '../inspection.ts';
import type { Finding } from '../report.ts';
import { isLacking, isUsable, type Dependency, type SkillReport } from '../report.ts';
import { statusFrom } from './status.ts';
import { withinBound } from '../version-bound.ts';

export interface Checked {
  skill: Skill;
  /** Settling completes it, before any report holds it. */
  row: { -readonly [Key in keyof SkillReport]: SkillReport[Key] } & { dependencies: Dependency[] };
  /** False when its status is one that no dependency can change. */
  inUse: boolean;
}

interface Link {
  index: number;
  need: Need;
  target?: Node;
  /** Only a declared, required link decides whether a skill is usable, so only those form cycles. */
  binds: boolean;
}

interface Node extends Checked {
  links: Link[];
  /** The chain of names down to what is lacking, and the reason there. */
  cause?: { chain: string[]; reason: Text };
  /** "a -> b -> a" */
  cycle?: string;
}

// A longer chain is shown by its ends, which also keeps the report linear in size.
const MAX_CHAIN = 12;

/** Settles the needs of skills on skills: a cause passes up the chain, and a cycle is reported with its path. */
export async function settleSkills(all: readonly Checked[]): Promise<void> {
  const nodes = linkUp(all).filter(({ links }) => links.length > 0);
  for (const group of components(nodes, boundTo)) {
    const members = new Set(group);
    for (const node of group) {
      if (!node.cycle) markCycle(cycleThrough(node, (each) => boundTo(each).filter((to) => members.has(to))));
    }
    for (const node of group) await settle(node, true, members);
  }
  for (const node of nodes) await settle(node, false);
}

function boundTo({ links }: Node): Node[] {
  return links.flatMap(({ binds, target }) => (binds && target ? [target] : []));
}

function linkUp(all: readonly Checked[]): Node[] {
  const nodes = all.map(({ skill, row, inUse }): Node => ({ skill, row, inUse, links: [] }));
  let byName: Map<string, Node[]> | undefined;
  for (const node of nodes) {
    if (!node.skill.needs.some(({ kind }) => kind === 'skill' || kind === 'package')) continue;
    node.links = node.skill.needs.flatMap((need, index) => {
      // A name from a bare list that is nothing else may be a skill's.
      const { state, path } = node.row.dependencies[index] ?? {};
      const isUnsorted = need.kind === 'package' && !need.manager && state === 'unknown' && !path;
      if (need.kind !== 'skill' && !isUnsorted) return [];
      byName ??= indexByName(nodes);
      const target = likeliest(byName.get(need.name.toLowerCase()) ?? [], node, need.name);
      if (isUnsorted && (!target || target === node)) return [];
      return { index, need, target, binds: node.inUse && need.required && need.origin === 'declared' };
    });
  }
  return nodes;
}

/** In lower case, and by their folders' names too. */
function indexByName(nodes: readonly Node[]): Map<string, Node[]> {
  const byName = new Map<string, Node[]>();
  const file = (name: string, node: Node): unknown =>
    byName.get(name)?.push(node) ?? byName.set(name, [node]);
  for (const node of nodes) {
    const { name, dir, format } = node.skill;
    const folder = dir.slice(dir.lastIndexOf(sep) + 1).toLowerCase();
    file(name.toLowerCase(), node);
    if (format !== 'single-file' && folder !== name.toLowerCase()) file(folder, node);
  }
  return byName;
}

/** Of several with the name: the one in use, with exactly that name, for the same agent. */
function likeliest(candidates: readonly Node[], { skill: asker }: Node, name: string): Node | undefined {
  const score = ({ skill }: Node): number =>
    Number(skill.name === name) * 4 +
    Number(skill.standing.kind === 'active') * 2 +
    Number(agentsOf(skill).some((agent) => agent in asker.agents));
  return candidates.reduce<Node | undefined>(
    (best, each) => (best && score(best) >= score(each) ? best : each),
    undefined,
  );
}

function markCycle(members: readonly Node[]): void {
  const nameAt = (index: number): string => members[index % members.length]?.skill.name ?? '';
  for (const [start, member] of members.entries()) {
    if (member.cycle) continue;
    const shown = Array.from({ length: Math.min(members.length, MAX_CHAIN) }, (_, step) =>
      nameAt(start + step),
    );
    member.cycle = [...shown, ...(members.length > MAX_CHAIN ? ['…'] : []), nameAt(start)].join(' -> ');
    const message = msg('health.cycleProblem', { cycle: member.cycle });
    const { row } = member;
    row.problems = [...row.problems, { code: 'ERR_DEP_CYCLE', severity: 'error', message, file: row.path }];
  }
}

async function settle(node: Node, binding: boolean, sameCycle?: ReadonlySet<Node>): Promise<void> {
  const { row, skill, cycle = '' } = node;
  for (const { index, need, target } of node.links.filter(({ binds }) => binds === binding)) {
    const finding: Finding =
      target && sameCycle?.has(target)
        ? { state: 'broken', path: target.skill.path, reason: msg('health.cycle', { cycle }) }
        : await findingFor(need, target);
    row.dependencies[index] = dependencyOf(need, finding);
  }
  if (node.inUse) {
    row.status = statusFrom(skill, row.dependencies);
    row.usable = isUsable(row.status);
  }
  node.cause = causeOf(node);
}

async function findingFor({ name, wanted }: Need, target: Node | undefined): Promise<Finding> {
  if (!target) return { state: 'missing', reason: msg('health.skillAbsent', { name }) };
  const { row, skill } = target;
  const found = { path: skill.path, version: skill.version };
  if (row.status === 'ready' || row.status === 'at-risk') {
    const warning = row.status === 'at-risk' ? msg('health.skillAtRisk', { name }) : undefined;
    return withinBound(withWarning({ state: 'ok', ...found }, warning), name, wanted);
  }
  const { chain, reason } = target.cause ?? causeOf(target);
  const cause =
    chain.length > 1 ? msg('common.labelled', { subject: chain.join(' -> '), detail: reason }) : reason;
  if (row.status === 'unknown') return { ...unknown(msg('health.skillUnknown', { name, cause })), ...found };
  return {
    state: 'broken',
    ...found,
    reason: msg('health.skillUnusable', { name, status: row.status, cause }),
  };
}

function causeOf({ row, links, cycle }: Node): NonNullable<Node['cause']> {
  const index = row.dependencies.findIndex((each) =>
    row.status === 'unknown'
      ? each.required && each.state === 'unknown'
      : isLacking(each) && each.origin === 'declared',
  );
  const target = links.find((link) => link.binds && link.index === index)?.target;
  if (row.reason || cycle || !target || target.row.status === 'ready' || target.row.status === 'at-risk') {
    return {
      chain: [row.name],
      reason: row.reason ?? row.dependencies[index]?.reason ?? msg('health.partUnreadable'),
    };
  }
  const { chain, reason } = target.cause ?? causeOf(target);
  return {
    chain: chain.length < MAX_CHAIN ? [row.name, ...chain] : [row.name, '…', ...chain.slice(2)],
    reason,
  };
}
