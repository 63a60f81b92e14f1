import { join } from 'node:path';
import { loadCatalog } from '../catalog/load-catalog.ts';
import type { Problem } from '../messages/errors.ts';
import { msg } from '../messages/message.ts';
import type { Session } from '../host/session.ts';
import { lintSkills } from './lint-skills.ts';
import type { Need } from '../skills/need.ts';
import type { SkillDefinition } from '../skills/skill.ts';
import { readConfig, skillSettings } from '../store/config.ts';
import { withDecisions } from '../infer/decisions.ts';
import { describeNeed } from './describe-need.ts';
import { inferSkill } from '../infer/infer-skill.ts';
import { declareNeeds } from './declare-needs.ts';

export interface LintReport {
  skills: number;
  errors: number;
  warnings: number;
  /** Faults, and required needs that are not declared. After a fix, those that remain. */
  problems: Problem[];
  /** Each skill that has findings, mentions included. */
  inferred: { skill: string; path: string; needs: Need[] }[];
  fixed: { skill: string; file: string; needs: Pick<Need, 'kind' | 'name'>[] }[];
}

/** Checks the skills at or under `path` as their author would, and with `fix` declares what they require. */
export async function lintPath(path: string, session: Session, { fix = false } = {}): Promise<LintReport> {
  const { config } = await readConfig(session.places);
  const catalog = loadCatalog(config);
  const findingsOf = (skill: SkillDefinition): { needs: Need[]; problem?: Problem } => {
    if (skill.readable === 'no') return { needs: [] };
    const { needs, problem } = inferSkill(skill, catalog);
    return { needs: withDecisions(needs, skillSettings(config, skill.name)), problem };
  };

  let found = await lintSkills(path);
  const fixed: LintReport['fixed'] = [];
  const refusals: Problem[] = [];
  for (const skill of fix ? found.skills : []) {
    const outcome = await declareNeeds(skill, findingsOf(skill).needs);
    const needs = Array.isArray(outcome) ? outcome.map(({ kind, name }) => ({ kind, name })) : [];
    if (needs.length > 0) fixed.push({ skill: skill.name, file: skill.path, needs });
    if (!Array.isArray(outcome)) refusals.push(outcome);
  }
  if (fixed.length > 0) found = await lintSkills(path);

  const findings = found.skills.map((skill) => ({ skill, ...findingsOf(skill) }));
  const undeclared = findings.flatMap(({ skill, needs }) =>
    needs.filter(({ required }) => required).map((need) => warningOf(need, skill)),
  );
  const problems = [
    ...found.problems,
    ...findings.flatMap(({ problem }) => problem ?? []),
    ...undeclared,
    ...refusals,
  ].sort((a, b) => (a.file ?? '').localeCompare(b.file ?? '', 'en') || (a.line ?? 0) - (b.line ?? 0));
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  return {
    skills: found.skills.length,
    errors,
    warnings: problems.length - errors,
    problems,
    inferred: findings
      .filter(({ needs }) => needs.length > 0)
      .map(({ skill, needs }) => ({ skill: skill.name, path: skill.path, needs })),
    fixed,
  };
}

function warningOf(need: Need, skill: SkillDefinition): Problem {
  const [evidence] = need.evidence ?? [];
  const isFile = need.kind === 'file';
  const fault = isFile
    ? msg('skills.fileAbsent', { name: need.name })
    : msg('skills.undeclared', { need: describeNeed(need) });
  return {
    code: isFile ? 'WARN_FILE_ABSENT' : 'WARN_UNDECLARED_NEED',
    severity: 'warning',
    message: evidence ? msg('common.labelled', { subject: fault, detail: evidence.text }) : fault,
    file: evidence ? join(skill.dir, evidence.file) : skill.path,
    line: evidence?.line ?? 1,
  };
}
