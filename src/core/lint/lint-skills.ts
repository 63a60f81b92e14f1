import { basename } from 'node:path';
import { SkillbarError, type Problem } from '../messages/errors.ts';
import { msg, type Text } from '../messages/message.ts';
import { templateProblems } from '../run/template-problems.ts';
import { refusalsOn, refusalWarnings } from '../agents/discovery/loader-result.ts';
import { loaderResultOf } from '../agents/discovery/refusals.ts';
import { addEntrypoint } from '../skills/entrypoint.ts';
import { parseSkill } from '../skills/load/parse-skill.ts';
import { readText } from '../files/read-text.ts';
import type { SkillDefinition } from '../skills/skill.ts';
import { walkNamedPath } from '../skills/walk-folder.ts';

// From the Agent Skills specification.
const PORTABLE_NAME = /^(?=.{1,64}$)[\p{Ll}\p{Lo}\d]+(-[\p{Ll}\p{Lo}\d]+)*$/u;

/** Every fault of the skills at or under `path`, with file and line. */
export async function lintSkills(path: string): Promise<{ skills: SkillDefinition[]; problems: Problem[] }> {
  const walk = walkNamedPath(path);
  if (walk.locations.length === 0) {
    const next = walk.problems[0]?.message ?? msg('skills.whatASkillIs');
    throw new SkillbarError('ERR_SKILL_NOT_FOUND', msg('skills.noSkillAt', { path }), next);
  }
  const skills: SkillDefinition[] = [];
  const { problems } = walk;
  const owners = new Map<string, string>();
  for (const files of new Map(walk.locations.map((seen) => [seen.files.path, seen.files])).values()) {
    const parsed = parseSkill(files);
    const { definition, advice } = parsed;
    const skill = addEntrypoint(definition, 'error');
    skills.push(skill);
    problems.push(...skill.problems);
    if (skill.readable === 'no') continue;
    problems.push(...templateProblems(skill));
    problems.push(...refusalWarnings(refusalsOn('linux', files, loaderResultOf(parsed, files)), skill.path));
    problems.push(...advice, ...conventionProblems(skill, owners.get(skill.name)));
    if (!owners.has(skill.name)) owners.set(skill.name, skill.path);
  }
  return { skills, problems };
}

function conventionProblems(skill: SkillDefinition, namesake: string | undefined): Problem[] {
  const { name, description, format, path } = skill;
  const forAgents = format === 'folder';
  const isPortable = PORTABLE_NAME.test(name);

  const style = (message: Text): Problem => ({
    code: 'WARN_SKILL_STYLE',
    severity: 'warning',
    message,
    file: path,
    line: lineOfName(path),
  });
  return [
    namesake !== undefined && style(msg('skills.namesake', { path: namesake })),
    forAgents && !isPortable && style(msg('skills.unportableName')),
    forAgents && isPortable && name !== basename(skill.dir) && style(msg('skills.notFolderName')),

    !forAgents && description === '' && style(msg('skills.noDescription')),
    format === 'single-file' && !skill.program && style(msg('skills.nothingToRun')),
  ].filter((problem) => problem !== false);
}

function lineOfName(path: string): number {
  const lines = readText(path).text.split(/\r\n?|\n/);
  return Math.max(1, lines.findIndex((line) => /^name:/i.test(line)) + 1);
}
