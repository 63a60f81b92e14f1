import { accessSync, constants, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { codeOf, messageOf, type Problem } from '../messages/errors.ts';
import { needKey, type Need, type NeedKind } from '../skills/need.ts';
import { parseSkill } from '../skills/load/parse-skill.ts';
import { decodeText, encodeText, readText, type DecodedText } from '../files/read-text.ts';
import type { SkillDefinition } from '../skills/skill.ts';
import { editFrontMatter, editYaml, type Additions } from './edit-front-matter.ts';
import { Uneditable } from './insert-into-yaml.ts';

export type Outcome =
  | { kind: 'unchanged' }
  | { kind: 'written'; file: string; needs: Need[] }
  | { kind: 'refused'; problem: Problem };

/** OpenClaw checks the first four, and passes over the others. An absent file is to be added, not declared. */
const LISTS: Partial<Record<NeedKind, string>> = {
  command: 'bins',
  'any-command': 'anyBins',
  env: 'env',
  config: 'config',
  python: 'pip',
  node: 'npm',
};

/** Writes `required` into the skill's `metadata.openclaw.requires`, or leaves the file alone and says why. */
export async function declareNeeds(skill: SkillDefinition, required: Need[]): Promise<Outcome> {
  // `anyBins` is one list, and so holds one choice.
  const choice = [...skill.needs, ...required].find(({ kind }) => kind === 'any-command');
  const needs = required.filter(
    (need) => LISTS[need.kind] && (need.kind !== 'any-command' || need === choice),
  );
  if (needs.length === 0) return { kind: 'unchanged' };

  const file = skill.path;
  try {
    // A rename would replace a file that its owner made read-only.
    accessSync(file, constants.W_OK);
    const bytes = readFileSync(file);
    const decoded = decodeText(bytes);
    if (!decoded.clean) throw new Uneditable('it is not valid text in its own encoding');

    let edit = edited(skill, decoded, needs);
    // A new `openclaw` block takes the place of one under an older name, so it must repeat what that one requires.
    const hidden = lostNeeds(skill, edit.reading);
    if (hidden.length > 0) edit = edited(skill, decoded, [...hidden, ...needs]);
    checkReading(skill, edit.reading, needs);

    if (!readFileSync(file).equals(bytes)) throw new Uneditable('it changed while it was being read');
    await writeFileAtomic(file, encodeText(edit.decoded));
    return { kind: 'written', file, needs };
  } catch (error) {
    if (!(error instanceof Uneditable) && codeOf(error) === undefined) throw error;
    const cause = error instanceof Uneditable ? error.message : `it cannot be written (${messageOf(error)})`;
    const lists = [...additionsOf(needs)].map(([list, names]) => `${list}: [${names.join(', ')}]`).join(', ');
    const message = `Left as it was, because ${cause}. Mend that, or add this to metadata.openclaw.requires yourself: ${lists}`;
    return {
      kind: 'refused',
      problem: { code: 'ERR_FIX_REFUSED', severity: 'error', message, file, line: 1 },
    };
  }
}

/** The main file with `needs` in it, and what a scan would make of that. */
function edited(
  skill: SkillDefinition,
  before: DecodedText,
  needs: Need[],
): { decoded: DecodedText; reading: SkillDefinition } {
  const { format, path, dir, manifest, markdown } = skill;
  const additions = additionsOf(needs);
  const text = markdown ? editFrontMatter(before.text, skill, additions) : editYaml(before.text, additions);
  const decoded = { ...before, text };
  const files = { format, path, dir, manifest, markdown: markdown?.path, fileName: basename(path) };
  const { definition } = parseSkill(files, (file) =>
    file === path ? decodeText(encodeText(decoded)) : readText(file),
  );
  return { decoded, reading: definition };
}

function additionsOf(needs: Need[]): Additions {
  const lists = Object.entries(LISTS).map(
    ([kind, list]) => [list, needs.filter((need) => need.kind === kind).flatMap(namesOf)] as const,
  );
  return new Map(lists.filter(([, names]) => names.length > 0));
}

function namesOf(need: Need): string[] {
  return need.kind === 'any-command' ? need.anyOf : [need.name];
}

function lostNeeds(before: SkillDefinition, after: SkillDefinition): Need[] {
  const kept = new Map(after.needs.map((need) => [needKey(need), need]));
  return before.needs.filter((need) => !isDeepStrictEqual(need, kept.get(needKey(need))));
}

function checkReading(before: SkillDefinition, after: SkillDefinition, added: Need[]): void {
  if (after.readable !== 'yes' && after.readable !== before.readable)
    throw new Uneditable('the result would not be readable');
  const declared = new Set(after.needs.filter(({ required }) => required).flatMap(namesOf));
  const unread = added.flatMap(namesOf).find((name) => !declared.has(name));
  if (unread !== undefined) throw new Uneditable(`${unread} would not be read back`);
  if (lostNeeds(before, after).length > 0 || !isDeepStrictEqual(meaningOf(before), meaningOf(after)))
    throw new Uneditable('the edit would change what the skill declares already');
}

function meaningOf({
  os,
  arch,
  always,
  key,
  primaryEnv,
  recipes,
  parameters,
  permissions,
  program,
}: SkillDefinition): unknown[] {
  const source = program?.kind === 'template' ? program.source : program;
  return [os, arch, always, key, primaryEnv, recipes, parameters, permissions, source];
}
