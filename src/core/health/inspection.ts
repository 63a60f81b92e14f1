import { dirname, join, basename } from 'node:path';
import { msg, type Text } from '../messages/message.ts';
import type { Problem } from '../messages/errors.ts';
import { isInside, realPathOf } from '../files/disk.ts';
import { lookupFor, type Lookup } from '../host/lookup.ts';
import { shortHash } from '../text/short-hash.ts';
import type { ScanContext } from '../host/session.ts';
import type { Need, NeedKind } from '../skills/need.ts';
import type { Skill } from '../skills/skill.ts';
import { skillSettings } from '../store/config.ts';
import type { AgentId } from '../agents/agent.ts';
import type { AgentsHere } from '../agents/agents-here.ts';
import type { Environment } from '../agents/model/environment.ts';
import { judgeOf, type Judge } from './judge.ts';
import type { Finding } from './report.ts';

/** What the checks of one scan share. */
export interface Survey extends ScanContext {
  skills: readonly Skill[];
  /** Absent where no agent has a say, as for a command that a run needs. */
  agents?: AgentsHere;
  /** Work is done once a tool, not once a skill. Nothing is kept from one scan to the next. */
  once: <Value>(key: string, make: () => Value) => Value;

  problems: Problem[];
  reads: { folders: Set<string>; files: Set<string> };
}

/** The check of one skill. With a `judge`, `host` and `lookup` are that agent's. */
export interface Inspection extends Survey {
  skill: Skill;
  lookup: Lookup;
  /** Equal for skills with the same lookup. */
  scope: string;
  /** False for a mere mention, and for a skill that no agent can use here: then only the disk is looked at. */
  thorough: boolean;
  judge?: Judge;
  /** The survey, whose `host` is Skillbar's own. */
  survey?: Survey;
}

/** One kind of dependency. Each has a file in `kinds/`. */
export interface Kind<Name extends NeedKind = NeedKind> {
  check(at: Inspection, need: Need & { kind: Name }): Finding | Promise<Finding>;
  /** What it is to the planner and to a run: a `tool` or a `library` can be installed, and a `setting` can be set. */
  is: 'tool' | 'library' | 'setting' | 'other';
  /** What stands before its name for an agent, in English. */
  noun: string;
  /** OpenClaw offers a skill that is marked `always` without it. */
  waivedByAlways?: boolean;
  /** It depends on an agent's own variables or settings, so that no two agents share a check. */
  isPersonal?: boolean;
  /** Why an agent that looks for it before it offers a skill, as OpenClaw does, hides the skill. */
  gate?(at: Inspection, need: Need & { kind: Name }, gate: Gate, found: Finding): Finding | undefined;
}

export type Gate = NonNullable<Environment['gate']>;

/** Goes on with `context` if that is a survey of these skills already. */
export function startSurvey(
  context: (ScanContext & Pick<Survey, 'agents'>) | Survey,
  skills: readonly Skill[],
): Survey {
  if ('once' in context && context.skills === skills) return context;
  const done = new Map<string, unknown>();
  const once = <Value>(key: string, make: () => Value): Value => {
    let value = done.get(key) as Value;
    if (value === undefined && !done.has(key)) done.set(key, (value = make()));
    return value;
  };
  const { session, config, host, catalog, agents } = context;
  const reads = { folders: new Set<string>(), files: new Set<string>() };
  return { session, config, host, catalog, agents, skills, once, problems: [], reads };
}

export function inspect(survey: Survey, skill: Skill, thorough: boolean, judge?: Judge): Inspection {
  const { lookup, scope } = judge ?? ownLookup(survey, skill);
  // Spelled out: a spread is many times slower, and this is made for every skill and agent.
  const { session, config, catalog, agents, skills, once, problems, reads } = survey;
  const host = judge?.host ?? survey.host;
  return {
    session,
    config,
    catalog,
    agents,
    skills,
    once,
    problems,
    reads,
    host,
    lookup,
    scope,
    skill,
    thorough,
    judge,
    survey,
  };
}

function ownLookup(survey: Survey, skill: Skill): Pick<Inspection, 'lookup' | 'scope'> {
  const own = skillSettings(survey.config, skill).path;
  return survey.once(own ? `lookup ${own.join('\0')}` : 'lookup', () => {
    const lookup = lookupFor(survey, skill);
    return { lookup, scope: shortHash(lookup.folders.join('\0')).toString(36) };
  });
}

/** The same check in Skillbar's own environment. */
export function ownInspection(at: Inspection): Inspection {
  return at.judge && at.survey ? inspect(at.survey, at.skill, at.thorough) : at;
}

export function judgeFor(
  { agents, host, once, reads }: Survey,
  agent: AgentId,
  skill: Skill,
): Judge | undefined {
  const environment = agents?.environmentOf(agent, skill);
  if (!environment) return undefined;
  const judges = once(agent, () => new Map<Environment, Judge>());
  if (!judges.has(environment)) {
    judges.set(environment, judgeOf(agent, environment, host));
    for (const folder of environment.path) reads.folders.add(folder);
  }
  return judges.get(environment);
}

/** Whether a file or folder lies in any skill's folder, or leads there. A scan starts nothing that does. */
export function belongsToSkill({ once, skills, host }: Survey, path: string): boolean {
  const folders = once('skill folders', () => {
    // A single-file skill has no folder of its own, and a SKILL.md astray in the home folder does not own it.
    const owners = skills.filter(({ format, dir }) => format !== 'single-file' && !isInside(host.home, dir));
    return new Set(owners.map(({ dir }) => dir));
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
export function absent({ host }: Survey, reason: Text): Finding {
  return host.blind ? unknown(msg('health.blind', { reason })) : { state: 'missing', reason };
}

export function withWarning(finding: Finding, warning: Text | undefined): Finding {
  return warning ? { ...finding, warnings: [...(finding.warnings ?? []), warning] } : finding;
}
