import type { Dirent } from 'node:fs';
import { basename } from 'node:path';
import { codeOf } from '../../messages/errors.ts';
import { readText } from '../../files/read-text.ts';
import { inFolder } from '../../skills/skill-files.ts';
import type { Skill, SkillDefinition } from '../../skills/skill.ts';
import { fileIdentity, readdirSync } from '../../files/witness.ts';

/** A skill's folder, within limits. Paths are relative to it, with `/`. */
export interface SkillFiles {
  /** Empty for a single-file skill, whose neighbours are not its own. */
  listed: string[];
  /** Past the limits, nothing is called absent. */
  exists: (path: string) => boolean;
  /** With `\n` for line ends. Undefined for what is absent, binary, too large or past the limits. */
  read: (path: string, maxBytes?: number) => string | undefined;
  /** Whether a limit has kept `exists` or `read` from looking. */
  isPastLimit(): boolean;
  /** The files that `read` found too large. */
  tooLarge: Set<string>;
  /** The identity of everything that was looked at, but for what the skill's stamp stands for. */
  watched: Map<string, string>;
}

const MAX_DEPTH = 8;
const MAX_FOLDERS = 100;
const MAX_LISTED = 2000;
export const MAX_READS = 300;
const MAX_WATCHED = 1500;
// A larger script is a bundle, which holds its own dependencies.
export const MAX_SCRIPT_BYTES = 256 * 1024;
const FOREIGN = /^(?:\..*|node_modules|venv|env|site-packages|__pycache__|vendor|target|.*\.egg-info)$/;

/** A skill from a scan comes with a stamp, which stands for its main file and, if it is `bare`, for its folder. */
export type InferredSkill = SkillDefinition & Partial<Pick<Skill, 'bare' | 'stamp'>>;

export function openSkillFiles({ dir, format, path: main, bare, stamp }: InferredSkill): SkillFiles {
  const watched = new Map<string, string>();
  const watch = (path: string): string => {
    const identity = watched.get(path) ?? fileIdentity(inFolder(dir, path));
    watched.set(path, identity);
    return identity;
  };
  const listed = format === 'single-file' ? [] : bare ? [basename(main)] : listFiles(dir, watch);
  const known = new Set(listed);
  const texts = new Map<string, string | undefined>();

  const tooLarge = new Set<string>();
  let isPastLimit = false;

  return {
    listed,
    tooLarge,
    watched,
    isPastLimit: () => isPastLimit,
    exists(path) {
      if (known.has(path)) return true;
      if (watched.has(path) || watched.size < MAX_WATCHED) return watch(path) !== 'absent';
      return (isPastLimit = true);
    },
    read(path, maxBytes = MAX_SCRIPT_BYTES) {
      isPastLimit ||= !texts.has(path) && texts.size >= MAX_READS;
      if (!texts.has(path) && texts.size < MAX_READS) {
        const file = inFolder(dir, path);
        if (stamp === undefined || file !== main) watch(path);
        try {
          const { text } = readText(file, maxBytes);
          texts.set(path, text.includes('\0') ? undefined : text.replace(/\r\n?/g, '\n'));
        } catch (error) {
          if (codeOf(error) === 'EFBIG') tooLarge.add(path);
          texts.set(path, undefined);
        }
      }
      return texts.get(path);
    },
  };
}

/** Breadth first, so that the limits cut the deepest files. Links to folders are not followed. */
function listFiles(dir: string, watch: (path: string) => string): string[] {
  const files: string[] = [];
  const folders = ['.'];
  for (const folder of folders) {
    watch(folder);
    const entries = entriesOf(inFolder(dir, folder));
    if (folder !== '.' && entries.some(({ name }) => name.toLowerCase() === 'skill.md')) continue;
    for (const entry of entries.slice(0, MAX_LISTED - files.length)) {
      const path = folder === '.' ? entry.name : `${folder}/${entry.name}`;
      if (!entry.isDirectory()) files.push(path);
      else if (
        !FOREIGN.test(entry.name) &&
        folders.length < MAX_FOLDERS &&
        path.split('/').length < MAX_DEPTH
      )
        folders.push(path);
    }
  }
  return files;
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
