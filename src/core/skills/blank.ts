import type { SkillFiles } from './skill-files.ts';
import type { SkillDefinition, Subject } from './skill.ts';

/** A skill that says nothing. */
export function blankSkill({ format, path, dir, manifest }: SkillFiles, bodyLine?: number): SkillDefinition {
  return {
    name: '',
    description: '',
    format,
    path,
    dir,
    manifest,
    markdown: bodyLine === undefined ? undefined : { path, bodyLine },
    capabilities: [],
    examples: [],
    os: [],
    arch: [],
    needs: [],
    recipes: [],
    hints: [],
    parameters: [],
    permissions: { network: false, read: [], write: [], env: [] },
    problems: [],
    readable: 'yes',
  };
}

/** A subject that has no skill's files behind it. It is a single file, so that it owns no folder. */
export function newSubject(said: Partial<Subject>): Subject {
  const blank = blankSkill({ format: 'single-file', path: '', dir: '', fileName: '' });
  return { ...blank, agents: {}, loadState: { kind: 'active' }, bundled: false, stamp: '', ...said };
}
