import { sep } from 'node:path';
import { createBreather } from '../process/breathe.ts';
import type { ScanContext } from '../host/session.ts';
import type { Skill } from '../skills/skill.ts';
import { skillSettings } from '../store/config.ts';
import { fileIdentity } from '../files/file-identity.ts';
import { withDecisions } from './decisions.ts';
import type { Findings } from './infer-skill.ts';

/**
 * The same skills, in the same order, with the needs and recipes that they do not declare.
 * `meanwhile` is started only if some skill has to be read, and is waited for.
 */
export async function addInferredNeeds(
  skills: Skill[],
  context: ScanContext,
  meanwhile?: () => Promise<unknown>,
): Promise<Skill[]> {
  const { session, config, catalog } = context;
  const cache = session.caches.open<Findings>('inference');
  // The user's own tools change what counts as a command. Decisions are applied afterwards, so they are never stale.
  const tools = config.catalog.length > 0 ? JSON.stringify(config.catalog) : '';
  let inference: typeof import('./infer-skill.ts') | undefined;

  let alongside: Promise<unknown> | undefined;
  const breathe = createBreather();

  const result: Skill[] = [];
  for (const skill of skills) {
    if (skill.readable === 'no') {
      result.push(skill);
      continue;
    }
    const stamp = skill.bare && !tools ? skill.stamp : `${tools} ${skill.bare} ${skill.stamp}`;
    let findings = cache.get(skill.path, stamp);
    if (!findings?.watched.every(([path, identity]) => fileIdentity(skill.dir + sep + path) === identity)) {
      alongside ??= meanwhile?.();
      await breathe();
      inference ??= await import('./infer-skill.ts');
      findings = inference.inferSkill(skill, catalog);
      cache.set(skill.path, stamp, findings);
    }
    const { needs, quiet = [], uses, recipes, problem } = findings;
    result.push(
      needs.length + quiet.length + recipes.length === 0 && !uses && !problem
        ? skill
        : {
            ...skill,
            needs: skill.needs.concat(withDecisions([...needs, ...quiet], skillSettings(config, skill))),
            uses,
            recipes: skill.recipes.concat(recipes),
            problems: problem ? [...skill.problems, problem] : skill.problems,
          },
    );
  }
  await alongside;
  return result;
}
