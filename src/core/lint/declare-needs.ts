import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { editFile } from '../files/edit-file.ts';
import { readText } from '../files/read-text.ts';
import { SkillbarError, type Problem } from '../messages/errors.ts';
import { msg } from '../messages/message.ts';
import { addEntrypoint } from '../skills/entrypoint.ts';
import { needKey, type Need, type NeedKind } from '../skills/need.ts';
import { parseSkill } from '../skills/load/parse-skill.ts';

import type { SkillDefinition } from '../skills/skill.ts';
import { editFrontMatter, editYaml, type Additions } from './edit-front-matter.ts';
import { Uneditable } from './add-to-list.ts';

/** OpenClaw checks the first four, and passes over the others. An absent file is to be added, not declared. */
const LISTS: Partial<Record<NeedKind, string>> = {
  command: 'bins',
  'any-command': 'anyBins',
  env: 'env',
  config: 'config',
  python: 'pip',
  node: 'npm',
};

/** Writes the required ones into the skill's `metadata.openclaw.requires`, or leaves the file alone and says why. */
export async function declareNeeds(skill: SkillDefinition, inferred: Need[]): Promise<Need[] | Problem> {
  const required = inferred.filter((need) => need.required && !hasAlternatives(need));
  // `anyBins` is one list, and so holds one choice.
  const choice = [...skill.needs, ...required].find(({ kind }) => kind === 'any-command');
  const needs = required.filter(
    (need) => LISTS[need.kind] && (need.kind !== 'any-command' || need === choice),
  );
  if (needs.length === 0) return [];

  try {
    await editFile(skill.path, (text = '') => {
      // A new `openclaw` block takes the place of one under an older name, so it must repeat what that one requires.
      const hidden = lostNeeds(skill, readingOf(skill, edited(skill, text, needs)));
      const result = edited(skill, text, [...hidden, ...needs]);
      checkReading(skill, readingOf(skill, result), needs);
      return result;
    });
    return needs;
  } catch (error) {
    if (!(error instanceof Uneditable || error instanceof SkillbarError)) throw error;
    const cause =
      error instanceof Uneditable ? error.reason : msg('skills.notWritable', { cause: error.texts.message });
    const lists = [...additionsOf(needs)].map(([list, names]) => `${list}: [${names.join(', ')}]`).join(', ');
    const message = msg('skills.fixRefused', { cause, lists });
    return { code: 'ERR_FIX_REFUSED', severity: 'error', message, file: skill.path, line: 1 };
  }
}

/** No list can say that one key of several is enough, and OpenClaw hides a skill that lacks a listed one. */
export function hasAlternatives(need: Need): boolean {
  return need.kind === 'env' && need.alternatives !== undefined;
}

function edited(skill: SkillDefinition, text: string, needs: Need[]): string {
  return skill.markdown
    ? editFrontMatter(text, skill, additionsOf(needs))
    : editYaml(text, additionsOf(needs));
}

/** What a scan would make of the skill with this text in its main file. */
function readingOf(
  { format, path, dir, manifest, markdown }: SkillDefinition,
  text: string,
): SkillDefinition {
  const files = { format, path, dir, manifest, markdown: markdown?.path, fileName: basename(path) };
  const { definition } = parseSkill(files, (file) =>
    file === path ? { text, clean: true } : readText(file),
  );
  return addEntrypoint(definition, 'error');
}

function additionsOf(needs: Need[]): Additions {
  const lists = Object.entries(LISTS).map(
    ([kind, list]) => [list, needs.filter((need) => need.kind === kind).flatMap(entriesOf)] as const,
  );
  return new Map(lists.filter(([, names]) => names.length > 0));
}

function entriesOf(need: Need): string[] {
  return need.marker ? [`${need.name}; ${need.marker}`] : namesOf(need);
}

function namesOf(need: Need): string[] {
  return need.kind === 'any-command' ? need.anyOf : [need.name];
}

function lostNeeds(before: SkillDefinition, after: SkillDefinition): Need[] {
  const kept = new Map(after.needs.map((need) => [needKey(need), need]));
  return before.needs.filter(
    (need) => !isDeepStrictEqual({ ...need, gate: true }, { ...kept.get(needKey(need)), gate: true }),
  );
}

function checkReading(before: SkillDefinition, after: SkillDefinition, added: Need[]): void {
  const declared = new Set(after.needs.filter(({ required }) => required).flatMap(namesOf));
  const unread = added.flatMap(namesOf).find((name) => !declared.has(name));
  if (unread !== undefined) throw new Uneditable(msg('skills.notReadBack', { name: unread }));
  if (lostNeeds(before, after).length > 0 || !isDeepStrictEqual(meaningOf(before), meaningOf(after)))
    throw new Uneditable(msg('skills.meaningChanged'));
}

function meaningOf(skill: SkillDefinition): unknown[] {
  const { os, arch, always, key, primaryEnv, recipes, parameters, permissions, program, readable } = skill;
  // Lines move.
  const source = program?.kind === 'template' ? program.source : program?.file;
  return [os, arch, always, key, primaryEnv, recipes, parameters, permissions, source, readable];
}
