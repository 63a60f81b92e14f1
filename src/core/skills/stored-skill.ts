import { isDeepStrictEqual } from 'node:util';

import type { SkillFiles } from './skill-files.ts';
import type { SkillDefinition, Subject } from './skill.ts';

/** A skill in the cache: only what differs from a blank one with its files, which is a small part of it. */
export type StoredSkill = Partial<SkillDefinition> & { bodyLine?: number };

export function toStored(skill: SkillDefinition, files: SkillFiles): StoredSkill {
  const bodyLine = skill.markdown?.bodyLine;
  const blank: Record<string, unknown> = { ...blankSkill(files, bodyLine) };
  const said = Object.entries(skill).filter(([key, value]) => !isDeepStrictEqual(value, blank[key]));
  return { ...Object.fromEntries(said), bodyLine };
}

export function fromStored({ bodyLine, ...said }: StoredSkill, files: SkillFiles): SkillDefinition {
  return Object.assign(blankSkill(files, bodyLine), said);
}

/** A skill that says nothing. It has every key, since code that reads thousands is far faster when all have one shape. */
export function blankSkill({ format, path, dir, manifest }: SkillFiles, bodyLine?: number): SkillDefinition {
  return {
    name: '',
    description: '',
    format,
    path,
    dir,
    manifest,
    markdown: bodyLine === undefined ? undefined : { path, bodyLine },
    version: undefined,
    author: undefined,
    homepage: undefined,
    capabilities: [],
    examples: [],
    os: [],
    arch: [],
    always: undefined,
    key: undefined,
    primaryEnv: undefined,
    explicitOnly: undefined,
    needs: [],
    recipes: [],
    hints: [],
    program: undefined,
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
