import { posix } from 'node:path';
import { detached } from '../../text/detached.ts';
import { oneLine } from '../../text/plain-text.ts';

import type { Hint, Program, SkillDefinition } from '../skill.ts';
import type { MarkdownFile } from '../syntax/front-matter.ts';
import { writtenText } from '../syntax/repair-yaml.ts';
import { child, entriesOf, itemsOf, lineOf, looseKey, report, textOf, textsOf, type Field } from './field.ts';
import { readGates } from './gates.ts';
import { readExamples, readParameters, readPermissions } from './parameters.ts';
import { findTemplate } from './template.ts';

interface Sources {
  /** The top level of each file. The first wins, since it is the one that agents read. */
  roots: Field[];
  markdown?: MarkdownFile;
  singleFile: boolean;
}

const MAX_NAME = 200;

/** What a skill's parsed files say. Faults go to each root's findings. `rivalLine` marks a second possible script. */
export function defineSkill({
  roots,
  markdown,
  singleFile,
}: Sources): Partial<SkillDefinition> & { rivalLine?: number } {
  const first = (...keys: string[]): Field | undefined =>
    roots.map((root) => child(root, ...keys)).find(Boolean);
  const entrypoint = first('entrypoint');
  const isProgram = singleFile || roots.flatMap(entriesOf).some(([key]) => looseKey(key) === 'parameters');
  const template = markdown && isProgram && !entrypoint ? findTemplate(markdown.body, markdown.bodyLine) : {};
  const program = entrypoint ? readEntrypoint(entrypoint) : template.program;

  return {
    name: readName(first('name')),
    description: proseOf(first('description', 'summary')) ?? detached(firstParagraph(markdown?.body ?? '')),
    ...readGates(roots),
    capabilities: [...new Set(roots.flatMap((root) => readCapabilities(child(root, 'capabilities'))))],
    examples: readExamples(first('examples')),
    hints: roots.flatMap(readHints),
    program,
    parameters: readParameters(first('parameters')),
    permissions: readPermissions(first('permissions'), program ? 'unreadable' : 'advice'),
    rivalLine: template.rivalLine,
  };
}

function readName(field: Field | undefined): string | undefined {
  if (!field) return undefined;
  if (typeof field.value !== 'object') return oneLine(textOf(field) ?? '', MAX_NAME) || undefined;
  report(field, 'ambiguous', 'skills.notText');
  return undefined;
}

function readEntrypoint(field: Field): Program | undefined {
  const written = typeof field.value === 'string' ? field.value.trim() : '';
  const file = posix.normalize(written.replaceAll('\\', '/').replace(/^\{baseDir\}\//, ''));
  const declaredAt = { file: field.source.file, line: lineOf(field) };
  if (!/^(\.\.?(\/|$)|[/~]|[a-z]:)/i.test(file)) return { kind: 'entrypoint', file, declaredAt };
  report(field, 'unreadable', 'skills.expectedOwnFile');
  return undefined;
}

function readCapabilities(field: Field | undefined): string[] {
  const named = itemsOf(field).flatMap((item) => textOf(child(item, 'name', 'id')) ?? []);
  return [...textsOf(field), ...named];
}

function readHints(root: Field): Hint[] {
  return (['compatibility', 'allowed-tools'] as const).flatMap((key) => {
    const field = child(root, looseKey(key));
    const text = Array.isArray(field?.value) ? textsOf(field).join(', ') : proseOf(field);
    return field && text ? [{ key, text, line: lineOf(field) }] : [];
  });
}

function proseOf(field: Field | undefined): string | undefined {
  // Prose may happen to parse as a list or a mapping.
  return field && (textOf(field) ?? writtenText(field.source.yaml.source, lineOf(field)));
}

function firstParagraph(body: string): string {
  const paragraphs = body
    .slice(0, 4000)
    .replace(/^#.*/gm, '')
    .split(/\n\s*\n/);
  return oneLine(
    paragraphs.find((paragraph) => /^\s*[>*_ ]*\p{L}/u.test(paragraph))?.replace(/^\s*> */, '') ?? '',
    300,
  );
}
