import { basename, dirname, join, resolve } from 'node:path';
import type { Problem } from '../messages/errors.ts';
import { msg, type Text } from '../messages/message.ts';
import { isInside, realPathOf } from '../files/disk.ts';
import { lookupFor, type Lookup } from '../host/lookup.ts';
import { OWN_VENVS } from '../host/python-environment.ts';
import { shortHash } from '../text/short-hash.ts';
import type { ScanContext } from '../host/session.ts';
import type { Need, NeedKind } from '../skills/need.ts';
import type { Subject } from '../skills/skill.ts';
import { skillSettings } from '../store/config.ts';
import type { AgentId } from '../agents/agent.ts';
import type { AgentsHere } from '../agents/discovery/agents-here.ts';
import type { Environment } from '../agents/model/environment.ts';
import { agentContextOf, type AgentContext } from './agent-context.ts';
import type { Finding } from './report.ts';
import { expandHome } from '../files/home-path.ts';
import { isLocationVariable, variableName } from '../host/variables.ts';

/** What the checks of one scan share. */
export interface CheckContext extends ScanContext {
  subjects: readonly Subject[];
  /** Absent where no agent has a say, as for a command that a run needs. */
  agents?: AgentsHere;
  /** Work is done once a tool, not once a subject. Nothing is kept from one scan to the next. */
  once: <Value>(key: string, make: () => Value) => Value;
  problems: Problem[];
}

/** One subject in one environment. With an `agent`, `host` and `lookup` are that agent's. */
export interface Inspection extends CheckContext {
  subject: Subject;
  /** The root of the project whose folders hold the subject, or else of the one that the command was typed in. */
  project?: string;
  lookup: Lookup;
  /** Equal for subjects with the same lookup that lie in the same project, or in none. */
  scope: string;
  /** False for a mere mention, and for a subject that no agent can use here: then only the disk is looked at. */
  thorough: boolean;
  agent?: AgentContext;
  /** The context that it was made from, whose `host` is Skillbar's own. */
  shared?: CheckContext;
}

/** One kind of dependency. Each has a file in `kinds/`. */
export interface Kind<Name extends NeedKind = NeedKind> {
  check(at: Inspection, need: Need & { kind: Name }): Finding | Promise<Finding>;
  /** What it is to the planner and to a run: a `tool` or a `library` can be installed, and a `setting` can be set. */
  is: 'tool' | 'library' | 'setting' | 'other';
  /** OpenClaw offers a skill that is marked `always` without it. */
  waivedByAlways?: boolean;
  /** It depends on an agent's own variables or settings, so that no two agents share a check. */
  isPersonal?: boolean;
  /** Why an agent that looks for it before it offers a skill, as OpenClaw does, hides the skill. */
  gate?(at: Inspection, need: Need & { kind: Name }, gate: Gate, found: Finding): Finding | undefined;
}

export type Gate = NonNullable<Environment['gate']>;

/** Goes on with `context` if that is one for these subjects already. */
export function checkContext(
  context: (ScanContext & Pick<CheckContext, 'agents'>) | CheckContext,
  subjects: readonly Subject[],
): CheckContext {
  if ('once' in context && context.subjects === subjects) return context;
  const done = new Map<string, unknown>();
  const once = <Value>(key: string, make: () => Value): Value => {
    let value = done.get(key) as Value;
    if (value === undefined && !done.has(key)) done.set(key, (value = make()));
    return value;
  };
  const { session, config, host, catalog, agents } = context;
  return { session, config, host, catalog, agents, subjects, once, problems: [] };
}

export function inspect(
  shared: CheckContext,
  subject: Subject,
  thorough: boolean,
  agent?: AgentContext,
): Inspection {
  const { lookup, scope } = agent ?? ownLookup(shared, subject);
  const host = agent?.host ?? shared.host;
  const project = subject.project ?? shared.agents?.project;
  const ownScope = subject.project ? `${scope} ${subject.project}` : scope;
  return { ...shared, host, lookup, scope: ownScope, subject, project, thorough, agent, shared };
}

function ownLookup(shared: CheckContext, subject: Subject): Pick<Inspection, 'lookup' | 'scope'> {
  const own = skillSettings(shared.config, subject).path;
  return shared.once(own ? `lookup ${own.join('\0')}` : 'lookup', () => {
    const lookup = lookupFor(shared, subject);
    return { lookup, scope: shortHash(lookup.folders.join('\0')).toString(36) };
  });
}

/** The same check in Skillbar's own environment. */
export function ownInspection(at: Inspection): Inspection {
  return at.agent && at.shared ? inspect(at.shared, at.subject, at.thorough) : at;
}

export function agentContextFor(
  { agents, host, once }: CheckContext,
  agent: AgentId,
  subject: Subject,
): AgentContext | undefined {
  const environment = agents?.environmentOf(agent, subject);
  if (!environment) return undefined;
  const made = once(agent, () => new Map<Environment, AgentContext>());
  if (!made.has(environment)) made.set(environment, agentContextOf(agent, environment, host));
  return made.get(environment);
}

/** Whether a file or folder lies in any skill's folder or among its project's packages, or leads there. A scan starts nothing that does. */
export function belongsToSkill({ once, subjects, host }: CheckContext, path: string): boolean {
  const folders = once('skill folders', () => {
    // A single-file skill has no folder of its own, and a SKILL.md astray in the home folder does not own it.
    const owners = subjects.filter(
      ({ format, dir }) => format !== 'single-file' && !isInside(host.home, dir),
    );
    const ofProjects = subjects.flatMap(({ project }) =>
      project ? [...OWN_VENVS, 'node_modules'].map((name) => join(project, name)) : [],
    );
    return new Set([...owners.map(({ dir }) => dir), ...ofProjects]);
  });
  const isUnder = (file: string): boolean =>
    folders.has(file) || (dirname(file) !== file && isUnder(dirname(file)));
  return once(`in skill ${path}`, () =>
    [path, realPathOf(path), join(realPathOf(dirname(path)), basename(path))].some(isUnder),
  );
}

export function unknown(reason: Text): Finding {
  return { state: 'unknown', reason };
}

export function cannotVerify(name: Text, why: Text): Finding {
  return unknown(msg('health.cannotVerify', { name, why }));
}

/** Something was not found, which proves nothing while the user's real environment is out of sight. */
export function absent({ host }: CheckContext, reason: Text): Finding {
  return host.blind ? unknown(msg('health.blind', { reason })) : { state: 'missing', reason };
}

export function withWarning(finding: Finding, warning: Text | undefined): Finding {
  return warning ? { ...finding, warnings: [...(finding.warnings ?? []), warning] } : finding;
}

/** A path as a skill writes it: from its folder, `{baseDir}`, `~` or a variable that names a place. */
export function skillPath({ subject, host }: Inspection, written: string): string {
  const filled = written
    .replace(/^\{baseDir\}/, '.')
    .replace(/^\$\{?HOME\}?(?=\/)/, '~')
    .replace(/^\$\{?(\w+)\}?(?=\/)/, (text, name: string) =>
      isLocationVariable(name) ? (host.env[variableName(name, host.os)] ?? text) : text,
    );
  return resolve(subject.dir, expandHome(filled, host.home));
}
