import { readFileSync, type Stats } from 'node:fs';
import { basename, join } from 'node:path';
import { readdirSync, realpathSync, statSync } from '../../files/witness.ts';
import { causeOf, SkillbarError } from '../../messages/errors.ts';
import { msg, type Text } from '../../messages/message.ts';
import type { SkillDefinition } from '../skill.ts';

// Room for a venv or a node_modules, which a skill can run as well as its own scripts.
const MAX_FILES = 50_000;
// Beyond these a file counts by its identity on disk, which no write leaves unchanged, and is not read.
const MAX_FILE_BYTES = 1024 * 1024;
const MAX_READ_BYTES = 32 * 1024 * 1024;

// These change when a folder is merely opened, run or fetched into. Git's hooks and config do count, and
// a skill's commands get a PYTHONPYCACHEPREFIX, so that Python reads no byte code from its folder.
const INCIDENTAL =
  /\/(?:\.DS_Store|Thumbs\.db|__pycache__|\.git\/(?:objects|refs|logs|index|packed-refs|[A-Z_]*HEAD|COMMIT_EDITMSG))$/;

/** A hash of all that a skill can run: its whole folder, through symlinks, or the one file of a single-file skill. */
export async function fingerprint(skill: SkillDefinition): Promise<string> {
  const hash = (await import('node:crypto')).createHash('sha256');
  const seen = new Set<string>();
  let files = 0;
  let bytesRead = 0;

  const failure = (cause: Text): SkillbarError =>
    new SkillbarError(
      'ERR_TRUST_FAILED',
      msg('skills.trustFailed', { dir: skill.dir, cause }),
      msg('skills.trustFailedNext'),
    );

  const addFile = (path: string, stats: Stats): void => {
    if (stats.size > MAX_FILE_BYTES || bytesRead > MAX_READ_BYTES) {
      hash.update(`${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`);
      return;
    }
    const content = readFileSync(path);
    bytesRead += content.length;
    hash.update(`${content.length}:`).update(content);
  };

  const add = (path: string, name: string): void => {
    if (++files > MAX_FILES) throw failure(msg('skills.tooManyFiles', { limit: MAX_FILES }));
    const stats = statSync(path, { throwIfNoEntry: false });
    hash.update(`\0${name}\0`);
    if (stats?.isFile()) addFile(path, stats);
    if (!stats?.isDirectory()) return;
    const real = realpathSync(path);
    if (seen.has(real)) return void hash.update(real);
    seen.add(real);
    for (const entry of readdirSync(path).sort()) {
      if (!INCIDENTAL.test(`${name}/${entry}`)) add(join(path, entry), `${name}/${entry}`);
    }
  };

  try {
    if (skill.format === 'single-file') add(skill.path, basename(skill.path));
    else add(skill.dir, '.');
    // The main file may be a link out of the folder.
    add(skill.path, '');
    return hash.digest('hex');
  } catch (error) {
    throw error instanceof SkillbarError ? error : failure(causeOf(error));
  }
}
