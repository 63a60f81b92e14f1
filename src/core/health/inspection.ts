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
import type { Finding } from './report.ts';

/** What the checks of one scan share. */
export interface Survey extends ScanContext {
  skills: readonly Skill[];
  /** Work is done once a tool, not once a skill. Nothing is kept from one scan to the next. */
  once: <Value>(key: string, make: () => Value) => Value;

  problems: Problem[];
  reads: { folders: Set<string>; files: Set<string> };
}

/** The check of one skill. */
export interface Inspection extends Survey {
  skill: Skill;
  lookup: Lookup;
  /** Equal for skills with the same lookup. */
  scope: string;
  /** False for a mere mention, and for a skill that no agent can use here: then only the disk is looked at. */
  thorough: boolean;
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
}

/** Goes on with `context` if that is a survey of these skills already. */
export function startSurvey(context: ScanContext | Survey, skills: readonly Skill[]): Survey {
  if ('once' in context && context.skills === skills) return context;
  const done = new Map<string, unknown>();
  const once = <Value>(key: string, make: () => Value): Value => {
    let value = done.get(key) as Value;
    if (value === undefined && !done.has(key)) done.set(key, (value = make()));
    return value;
  };
  const { session, config, host, catalog } = context;
  const reads = { folders: new Set<string>(), files: new Set<string>() };
  return { session, config, host, catalog, skills, once, problems: [], reads };
}

export function inspect(survey: Survey, skill: Skill, thorough: boolean): Inspection {
  const own = skillSettings(survey.config, skill.name).path;
  const { lookup, scope } = survey.once(own ? `lookup ${own.join('\0')}` : 'lookup', () => {
    const made = lookupFor(survey, skill);
    return { lookup: made, scope: shortHash(made.folders.join('\0')).toString(36) };
  });
  return { ...survey, lookup, scope, skill, thorough };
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
