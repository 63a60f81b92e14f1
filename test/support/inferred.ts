import { loadCatalog } from '../../src/core/catalog/load-catalog.ts';
import { inferSkill } from '../../src/core/infer/infer-skill.ts';
import { lintSkills } from '../../src/core/lint/lint-skills.ts';
import { needKey } from '../../src/core/skills/need.ts';
import { makeHome } from './home.ts';

export const sh = (...lines: string[]) => ['```bash', ...lines, '```', ''].join('\n');

/** What is inferred for a skill with this body, these other files and this front matter. */
export async function inferred(body: string, files: Record<string, string> = {}, frontMatter: object = {}) {
  const home = makeHome();
  home.skill('sample', frontMatter, body);
  for (const [path, text] of Object.entries(files)) home.write(`skills/sample/${path}`, text);
  const { skills } = await lintSkills(home.skills);
  const findings = inferSkill(skills[0]!, loadCatalog({ catalog: [] }));
  const keys = (required: boolean) =>
    findings.needs
      .filter((need) => need.required === required)
      .map(needKey)
      .sort();
  return { ...findings, required: keys(true), mentions: keys(false) };
}
