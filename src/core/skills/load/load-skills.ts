import { createBreather } from '../../process/breathe.ts';
import type { Session } from '../../host/session.ts';
import { attempt, isInside, realPathOf } from '../../files/disk.ts';
import { packageFile } from '../../files/package-files.ts';
import { bytesOf, fileIdentity, lstatSync } from '../../files/witness.ts';
import { addEntrypoint } from '../entrypoint.ts';
import type { ParsedSkill } from './parse-skill.ts';
import { inFolder, type SkillFiles } from '../skill-files.ts';
import type { Skill, SkillDefinition } from '../skill.ts';

export interface LoadedSkill<Extra>
  extends Pick<ParsedSkill, 'definition'>, Pick<Skill, 'bare' | 'stamp' | 'digest'> {
  /** Of its main file. */
  bytes: number;
  extra?: Extra;
}

/** Works out more from a skill's text, which is then cached with it. */
export type Derive<Extra> = (parsed: ParsedSkill, files: SkillFiles) => Extra | undefined;

/** Each skill by its path, parsed only if its files changed. One that vanished since it was seen is left out. */
export async function loadSkills<Extra>(
  all: readonly SkillFiles[],
  { caches, onProgress }: Pick<Session, 'caches' | 'onProgress'>,
  loadDerive?: () => Promise<Derive<Extra>>,
): Promise<Map<string, LoadedSkill<Extra>>> {
  const cache = caches.open<Pick<LoadedSkill<Extra>, 'definition' | 'digest' | 'extra'>>(
    'skills',
    __PARSER_ID__,
  );
  const loaded = new Map<string, LoadedSkill<Extra>>();
  let parser: typeof import('./parse-skill.ts') | undefined;
  let derive: Derive<Extra> | undefined;
  const breathe = createBreather();
  for (const [done, files] of all.entries()) {
    if (loaded.has(files.path)) continue;
    const found = inFolder(files.dir, files.fileName);
    const others = [files.manifest, files.codexFile].map((file) => file && fileIdentity(file)).join();
    const main = fileIdentity(files.path);
    const stamp = `${main} ${others}${files.secondManifest ?? ''} ${found === files.path ? '' : found}`;
    let stored = cache.get(files.path, stamp);
    if (!stored) {
      onProgress?.({ stage: 'reading', done, total: all.length });
      await breathe();
      parser ??= await import('./parse-skill.ts');
      derive ??= await loadDerive?.();
      const parsed = parser.parseSkill(files);
      const { definition, digest } = parsed;
      stored = { definition, digest, extra: derive?.(parsed, files) };
      // A failure to read says nothing about the file, and may be over by the next scan.
      const isUnread = definition.problems.some(({ code }) => code === 'ERR_SKILL_UNREADABLE');
      if (isUnread && attempt(() => !lstatSync(found, { throwIfNoEntry: false }))) continue;
      if (!isUnread && !mayHoldPassword(definition)) cache.set(files.path, stamp, stored);
    }
    const definition = addEntrypoint(stored.definition, 'warning');
    loaded.set(files.path, { ...stored, definition, stamp, bare: files.bare, bytes: bytesOf(main) });
  }
  return loaded;
}

/** It has shell text of its own, and is not one of Skillbar's examples. */
function mayHoldPassword({ program, hints, path }: SkillDefinition): boolean {
  const hasShellText = program?.kind === 'template' || hints.some(({ key }) => key === 'hooks');
  return hasShellText && !isInside(path, realPathOf(packageFile('skills')));
}
