import { existsSync } from 'node:fs';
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
import { inferSkill } from '../infer/infer-skill.ts';
import { mendSkill } from './mend-skill.ts';
import type { MendKind } from './mends.ts';
import { declareNeeds, hasAlternatives } from './declare-needs.ts';

export interface LintReport {
  skills: number;
  errors: number;
  warnings: number;
  /** Faults, and required needs that are not declared. After a fix, those that remain. */
  problems: Problem[];
  /** Each skill that has findings, mentions included. */
  inferred: { skill: string; path: string; needs: Need[] }[];
  fixed: Fix[];
  /** The slips that `--fix` would mend. */
  mendable: MendKind[];
}

interface Fix {
  skill: string;
  file: string;
  needs: Pick<Need, 'kind' | 'name'>[];
  mended: MendKind[];
}

/** A skill that two of the paths lead to counts once. */
async function lintAll(paths: string[]): Promise<{ skills: SkillDefinition[]; problems: Problem[] }> {
  const found = await Promise.all(paths.map((path) => lintSkills(path)));
  const once = <Item>(items: Item[], keyOf: (item: Item) => string): Item[] => [
    ...new Map(items.map((item) => [keyOf(item), item])).values(),
  ];
  return {
    skills: once(
      found.flatMap(({ skills }) => skills),
      ({ path }) => path,
    ),
    problems: once(
      found.flatMap(({ problems }) => problems),
      (problem) => JSON.stringify(problem),
    ),
  };
}

/** Checks the skills at or under `paths` as their author would, and with `fix` mends them and declares their needs. */
export async function lintPaths(
  paths: string[],
  session: Session,
  { fix = false } = {},
): Promise<LintReport> {
  const { config } = await readConfig(session.places);
  const catalog = loadCatalog(config);
  const findingsOf = (skill: SkillDefinition): { needs: Need[]; problem?: Problem } => {
    if (skill.readable === 'no') return { needs: [] };
    const { needs, problem } = inferSkill(skill, catalog);
    return { needs: withDecisions(needs, skillSettings(config, skill)), problem };
  };

  let found = await lintAll(paths);
  const fixed = new Map<string, Fix>();
  const fixOf = ({ name }: SkillDefinition, file: string): Fix => {
    const entry = fixed.get(file) ?? { skill: name, file, needs: [], mended: [] };
    fixed.set(file, entry);
    return entry;
  };
  const refusals: Problem[] = [];
  const mendable = new Set<MendKind>();
  for (const skill of found.skills) {
    for (const outcome of await mendSkill(skill, fix)) {
      if ('code' in outcome) refusals.push(outcome);
      else if (fix) fixOf(skill, outcome.file).mended = outcome.kinds;
      else for (const kind of outcome.kinds) mendable.add(kind);
    }
  }
  if (fixed.size > 0) found = await lintAll(paths);
  for (const skill of fix ? found.skills : []) {
    const outcome = await declareNeeds(skill, findingsOf(skill).needs);
    if (!Array.isArray(outcome)) refusals.push(outcome);
    else if (outcome.length > 0)
      fixOf(skill, skill.path).needs = outcome.map(({ kind, name }) => ({ kind, name }));
  }
  if ([...fixed.values()].some(({ needs }) => needs.length > 0)) found = await lintAll(paths);

  const findings = found.skills.map((skill) => ({ skill, ...findingsOf(skill) }));
  const undeclared = findings.flatMap(({ skill, needs }) =>
    // A script that is there is no need to declare.
    needs
      .filter((need) => need.required && !(need.kind === 'file' && existsSync(join(skill.dir, need.name))))
      .filter((need) => !hasAlternatives(need))
      .map((need) => warningOf(need, skill)),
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
    fixed: [...fixed.values()],
    mendable: [...mendable],
  };
}

function warningOf(need: Need, skill: SkillDefinition): Problem {
  const [evidence] = need.evidence ?? [];
  const isFile = need.kind === 'file';
  const fault = isFile
    ? msg('skills.fileAbsent', { name: need.name })
    : msg('skills.undeclared', {
        need: msg('infer.need', {
          kind: need.kind.replace('any-command', 'choice'),
          name: need.name.replaceAll('|', ', '),
        }),
      });
  return {
    code: isFile ? 'WARN_FILE_ABSENT' : 'WARN_UNDECLARED_NEED',
    severity: 'warning',
    message: evidence ? msg('common.labelled', { subject: fault, detail: evidence.text }) : fault,
    file: evidence ? join(skill.dir, evidence.file) : skill.path,
    line: evidence?.line ?? 1,
  };
}
