import { attempt } from '../files/disk.ts';
import { editFile } from '../files/edit-file.ts';
import { readText } from '../files/read-text.ts';
import { SkillbarError, type Problem } from '../messages/errors.ts';
import type { SkillDefinition } from '../skills/skill.ts';
import { mendText, type MendKind } from './mends.ts';

/** The skill's files that have slips which can be mended, and with `write` are. */
export async function mendSkill(
  skill: SkillDefinition,
  write: boolean,
): Promise<({ file: string; kinds: MendKind[] } | Problem)[]> {
  const outcomes = [];
  for (const file of [skill.markdown?.path, skill.manifest].filter((path) => path !== undefined)) {
    const mend = (text: string): ReturnType<typeof mendText> =>
      mendText(text, file !== skill.manifest, skill.format === 'folder' ? skill.name : undefined);
    const decoded = attempt(() => readText(file));
    const kinds = decoded?.clean ? mend(decoded.text).kinds : [];
    if (kinds.length === 0) continue;
    try {
      if (write) await editFile(file, (text) => text && mend(text).text);
      outcomes.push({ file, kinds });
    } catch (error) {
      if (!(error instanceof SkillbarError)) throw error;
      outcomes.push({
        code: 'ERR_FIX_REFUSED',
        severity: 'error' as const,
        message: error.texts.message,
        file,
        line: 1,
      });
    }
  }
  return outcomes;
}
