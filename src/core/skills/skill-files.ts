import type { Dirent } from 'node:fs';
import { join, sep } from 'node:path';
import { attempt, realPathOf } from '../files/disk.ts';
import { realpathSync } from '../files/witness.ts';
import type { SkillDefinition } from './skill.ts';

/** The files that make one skill, by their real paths. */
export interface SkillFiles extends Pick<SkillDefinition, 'format' | 'path' | 'dir' | 'manifest'> {
  markdown?: string;
  /** The main file's name in `dir`, which for a link differs from that of `path`. */
  fileName: string;
  /** The name of another manifest in the same folder. */
  secondManifest?: string;
  /** A plugin's commands/NAME.md: one file of instructions, and no program. */
  command?: boolean;
  /** Its agents/openai.yaml. */
  codexFile?: string;
  /** `dir` holds nothing but a SKILL.md, so nothing else need be looked for there. */
  bare?: boolean;
}

const SKILL_FILE = /(^|\.)skill\.md$|^\.?skill\.ya?ml$/i;

export function isSkillFile(name: string): boolean {
  return SKILL_FILE.test(name);
}

/** The skills that these entries of one folder make: the folder's own, then the single files. */
export function skillsAmong(dir: string, entries: Dirent[]): SkillFiles[] {
  // macOS leaves a `._NAME` beside each file that it copies to another file system.
  const files = entries.filter(({ name }) => isSkillFile(name) && !name.startsWith('._'));
  const pathOf = (entry: Dirent): string => {
    const path = inFolder(dir, entry.name);
    return entry.isSymbolicLink() ? realPathOf(path) : path;
  };
  // Entries come sorted, so SKILL.md is ahead of skill.md, and .skill.yaml of skill.yaml.
  const markdown = files.find(({ name }) => /^skill\.md$/i.test(name));
  const [manifest, second] = files.filter(({ name }) => /ml$/i.test(name));
  const skills = files
    .filter((entry) => /.\.skill\.md$/i.test(entry.name) && !entry.isDirectory())
    .map((entry): SkillFiles => {
      const path = pathOf(entry);
      return { format: 'single-file', path, dir, markdown: path, fileName: entry.name };
    });

  const main = markdown ?? manifest;
  if (!main) return skills;
  const path = pathOf(main);
  const format = markdown ? 'folder' : 'manifest';
  return [
    {
      format,
      path,
      dir,
      markdown: markdown && path,
      manifest: manifest && pathOf(manifest),
      fileName: main.name,
      codexFile: entries.some(({ name }) => name === 'agents')
        ? realPath(join(dir, 'agents', 'openai.yaml'))
        : undefined,
      bare: entries.length === 1 && main.name === 'SKILL.md' && main.isFile(),
      secondManifest: manifest && second && pathOf(second) !== pathOf(manifest) ? second.name : undefined,
    },
    ...skills,
  ];
}

/** `path.join` without its normalising, which shows in a scan of thousands of folders. */
export function inFolder(dir: string, name: string): string {
  return dir.endsWith(sep) ? dir + name : dir + sep + name;
}

export function realPath(path: string): string | undefined {
  return attempt(() => realpathSync(path));
}
