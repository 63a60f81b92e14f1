import type { ParsedSkill } from './parse-skill.ts';
import type { Quirk } from './quirks.ts';
import type { SkillFiles } from './skill-files.ts';
import type { Permissions, SkillDefinition } from './skill.ts';

/** A skill in the cache: without what its files' names tell, and without empty lists, which are most of one. */
export type StoredSkill = Pick<SkillDefinition, 'name' | 'description' | 'readable'> &
  Partial<Omit<SkillDefinition, 'format' | 'path' | 'dir' | 'manifest' | 'markdown'>> & {
    bodyLine?: number;
    quirks?: Quirk[];
  };

// So that a field which is added to a skill cannot be forgotten here.
type Every<Shape> = Record<keyof Shape, unknown>;

const NO_PERMISSIONS: Permissions = { network: false, read: [], write: [], env: [] };

export function toStored({ definition: skill, quirks }: ParsedSkill): StoredSkill {
  const some = <Item>(list: Item[]): Item[] | undefined => (list.length > 0 ? list : undefined);
  const { network, read, write, env } = skill.permissions;
  return {
    name: skill.name,
    description: skill.description,
    bodyLine: skill.markdown?.bodyLine,
    version: skill.version,
    author: skill.author,
    homepage: skill.homepage,
    capabilities: some(skill.capabilities),
    examples: some(skill.examples),
    os: some(skill.os),
    arch: some(skill.arch),
    always: skill.always,
    key: skill.key,
    primaryEnv: skill.primaryEnv,
    needs: some(skill.needs),
    recipes: some(skill.recipes),
    hints: some(skill.hints),
    program: skill.program,
    parameters: some(skill.parameters),
    permissions: network || read.length + write.length + env.length > 0 ? skill.permissions : undefined,
    problems: some(skill.problems),
    readable: skill.readable,
    quirks: some(quirks),
  } satisfies Every<StoredSkill>;
}

/** Spelled out, so that all skills have one shape: the code that reads thousands of them is then far faster. */
export function fromStored(
  stored: StoredSkill,
  { format, path, dir, manifest }: SkillFiles,
): SkillDefinition {
  return {
    name: stored.name,
    description: stored.description,
    format,
    path,
    dir,
    manifest,
    markdown: stored.bodyLine === undefined ? undefined : { path, bodyLine: stored.bodyLine },
    version: stored.version,
    author: stored.author,
    homepage: stored.homepage,
    capabilities: stored.capabilities ?? [],
    examples: stored.examples ?? [],
    os: stored.os ?? [],
    arch: stored.arch ?? [],
    always: stored.always,
    key: stored.key,
    primaryEnv: stored.primaryEnv,
    needs: stored.needs ?? [],
    recipes: stored.recipes ?? [],
    hints: stored.hints ?? [],
    program: stored.program,
    parameters: stored.parameters ?? [],
    permissions: stored.permissions ?? NO_PERMISSIONS,
    problems: stored.problems ?? [],
    readable: stored.readable,
  } satisfies Every<SkillDefinition>;
}
