import type { SkillDefinition } from '../../src/core/skills/skill.ts';
import { loadCatalog } from '../../src/core/catalog/load-catalog.ts';
import { inferSkill } from '../../src/core/infer/infer-skill.ts';
import { lintSkills } from '../../src/core/lint/lint-skills.ts';
import { needKey } from '../../src/core/skills/need.ts';
import { makeHome } from './home.ts';

const catalog = loadCatalog({ catalog: [] });

export const sh = (...lines: string[]) => ['```bash', ...lines, '```', ''].join('\n');

/** A skill with this body, these other files and this front matter. */
export async function sample(body: string, files: Record<string, string> = {}, frontMatter: object = {}) {
  const home = makeHome();
  home.skill('sample', frontMatter, body);
  for (const [path, text] of Object.entries(files)) home.write(`skills/sample/${path}`, text);
  const { skills } = await lintSkills(home.skills);
  return skills[0]!;
}

export async function inferred(...skill: Parameters<typeof sample>) {
  return findingsOf(await sample(...skill));
}

export function findingsOf(skill: SkillDefinition) {
  const findings = inferSkill(skill, catalog);
  const keys = (required: boolean) =>
    findings.needs
      .filter((need) => need.required === required)
      .map(needKey)
      .sort();
  return { ...findings, required: keys(true), mentions: keys(false) };
}
