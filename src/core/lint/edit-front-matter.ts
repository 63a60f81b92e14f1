import { stringify } from 'yaml';
import { msg } from '../messages/message.ts';
import type { SkillDefinition } from '../skills/skill.ts';
import { addToList, Uneditable } from './add-to-list.ts';
import { openClawBlock, openClawMetadata } from './openclaw-block.ts';

/** The lists of `requires`, by key. */
export type Additions = Map<string, string[]>;

const FRONT_MATTER = /^(---[ \t]*\r?\n)((?:[^]*?\n)??)---[ \t]*(?:\r?\n|$)/;
// From the key to the next line that starts a key of its own.
const METADATA = /^metadata[ \t]*:[^\n]*(?:\n(?![\w"'-][^\n]*:|\.\.\.)[^\n]*)*\n?/m;
const OPENCLAW_LISTS = new Set(['bins', 'anyBins', 'env']);

/** The text of a Markdown skill with the additions in its front matter, which is made if there is none. */
export function editFrontMatter(text: string, skill: SkillDefinition, additions: Additions): string {
  const newline = newlineOf(text);
  const [, opening, yaml = ''] = FRONT_MATTER.exec(text) ?? [];
  if (opening !== undefined)
    return opening + editYaml(yaml, additions, newline) + text.slice(opening.length + yaml.length);
  if (text.startsWith('---') || (skill.markdown?.bodyLine ?? 1) > 1)
    throw new Uneditable(msg('skills.oddFences'));

  // OpenClaw loads no skill that lacks these two.
  const head = stringify(
    { name: skill.name, description: skill.description || skill.name },
    { lineWidth: 0 },
  );
  return `---${newline}${editYaml(head.replaceAll('\n', newline), additions, newline)}---${newline}${text}`;
}

/** Edits the `metadata` entry alone, so that a fault elsewhere in the YAML does not stand in the way. */
export function editYaml(yaml: string, additions: Additions, newline = newlineOf(yaml)): string {
  const found = METADATA.exec(yaml);
  const start = found?.index ?? yaml.length;
  const original = found?.[0] ?? '';
  // A flow mapping that OpenClaw cannot read on the key's line is read on the line below.
  const isUnread = /^metadata: *\{.*:/.test(original) && openClawMetadata(original) === undefined;
  let entry = isUnread ? original.replace(':', `:${newline} `) : original || `metadata:${newline}`;

  const key = openClawBlock(entry)?.key ?? 'openclaw';
  for (const [list, names] of additions) entry = addToList(entry, ['metadata', key, 'requires', list], names);

  const requires = openClawBlock(entry)?.requires;
  for (const [list, names] of additions) {
    const written = String(requires?.[list]).split(/ *, */);
    if (OPENCLAW_LISTS.has(list) && !names.every((name) => written.includes(name)))
      throw new Uneditable(msg('skills.unreadByOpenClaw'));
  }
  const gap = found || yaml === '' || yaml.endsWith('\n') ? '' : newline;
  return yaml.slice(0, start) + gap + entry + yaml.slice(start + original.length);
}

function newlineOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}
