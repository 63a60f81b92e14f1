import { posix } from 'node:path';
import { detached, oneLine } from '../../text/plain-text.ts';

import { hookCommands } from '../hooks.ts';
import type { Hint, Program, SkillDefinition } from '../skill.ts';
import type { MarkdownFile } from '../syntax/front-matter.ts';
import { writtenText } from '../syntax/repair-yaml.ts';
import { isExplicitOnly } from './codex.ts';
import { child, entriesOf, itemsOf, lineOf, looseKey, report, textOf, textsOf, type Field } from './field.ts';
import { readGates } from './gates.ts';
import { readExamples, readParameters, readPermissions } from './parameters.ts';
import { findTemplate, type Template } from './template.ts';

interface Sources {
  /** The top level of each file. The first wins, since it is the one that agents read. */
  roots: Field[];
  markdown?: MarkdownFile;
  /** The top level of agents/openai.yaml. */
  codex?: Field;
  singleFile: boolean;
}

const MAX_NAME = 200;

/** What a skill's parsed files say. Faults go to each root's source, or with the template's. */
export function defineSkill({
  roots,
  markdown,
  codex,
  singleFile,
}: Sources): Partial<SkillDefinition> & Pick<Template, 'fault'> {
  const first = (...keys: string[]): Field | undefined =>
    roots.map((root) => child(root, ...keys)).find(Boolean);
  const entrypoint = first('entrypoint');
  const isProgram = singleFile || roots.flatMap(entriesOf).some(([key]) => looseKey(key) === 'parameters');
  const template =
    markdown && isProgram && !entrypoint ? findTemplate(markdown.body, markdown.bodyLine, singleFile) : {};
  const program = entrypoint ? readEntrypoint(entrypoint) : template.program;

  return {
    name: readName(first('name')),
    description: proseOf(first('description', 'summary')) ?? detached(firstParagraph(markdown?.body ?? '')),
    ...readGates(roots, codex),
    explicitOnly: isExplicitOnly(codex) || undefined,
    capabilities: [...new Set(roots.flatMap((root) => readCapabilities(child(root, 'capabilities'))))],
    examples: readExamples(first('examples')),
    hints: [...roots.flatMap(readHints), ...readHooks(child(roots[0], 'hooks'))],
    program,
    parameters: readParameters(first('parameters')),
    permissions: readPermissions(first('permissions'), program ? 'unreadable' : 'advice'),
    fault: template.fault,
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

/** Of `Bash(redis-cli -a PASSWORD)` only the command counts, and hints are cached. */
function withoutArguments(text: string): string {
  return text.replace(/(?<=\b(?:Bash|shell)\()[^)]*/gi, (all) => all.replace(/(?<=[^\s,][\s=])[^,]+/g, '…'));
}

function readHints(root: Field): Hint[] {
  return (['compatibility', 'allowed-tools'] as const).flatMap((key) => {
    const field = child(root, looseKey(key));
    const text = Array.isArray(field?.value) ? textsOf(field).join(', ') : proseOf(field);
    return field && text ? [{ key, text: withoutArguments(text), line: lineOf(field) }] : [];
  });
}

function readHooks(field: Field | undefined): Hint[] {
  if (!field) return [];
  return hookCommands(field.value).map(({ text, path }) => ({
    key: 'hooks',
    text,
    line: lineOf({ ...field, path: [...field.path, ...path] }),
  }));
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
