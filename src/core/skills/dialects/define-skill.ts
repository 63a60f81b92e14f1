import { posix } from 'node:path';
import { detached } from '../../text/detached.ts';
import { oneLine } from '../../text/plain-text.ts';
import { identitySchema } from '../manifest-schema.ts';
import type { Hint, Program, SkillDefinition } from '../skill.ts';
import type { MarkdownFile } from '../syntax/front-matter.ts';
import { child, entriesOf, itemsOf, looseKey, report, textOf, textsOf, type Field } from './field.ts';
import { readGates } from './gates.ts';
import { readExamples, readParameters, readPermissions } from './parameters.ts';
import { findTemplate } from './template.ts';

type Definition = Omit<
  SkillDefinition,
  'format' | 'path' | 'dir' | 'manifest' | 'markdown' | 'problems' | 'readable'
>;

interface Sources {
  /** The top level of each file. The first wins, since it is the one that agents read. */
  roots: Field[];
  /** Absent when there is no Markdown file. */
  readBody?: () => Pick<MarkdownFile, 'body' | 'bodyLine'>;
  singleFile: boolean;
  defaultName: string;
}

const MAX_NAME = 200;

/** What a skill's parsed files say. Faults go to each root's findings. `rivalLine` marks a second possible script. */
export function defineSkill({ roots, readBody, singleFile, defaultName }: Sources): {
  definition: Definition;
  rivalLine?: number;
} {
  const first = (...keys: string[]): Field | undefined =>
    roots.map((root) => child(root, ...keys)).find(Boolean);
  const entrypoint = first('entrypoint');
  const isProgram =
    singleFile || roots.some((root) => entriesOf(root, (key) => looseKey(key) === 'parameters').length > 0);
  const markdown = isProgram && !entrypoint ? readBody?.() : undefined;
  const { program, rivalLine } = entrypoint
    ? { program: readEntrypoint(entrypoint), rivalLine: undefined }
    : markdown
      ? findTemplate(markdown.body, markdown.bodyLine)
      : {};

  const definition = {
    name: readName(first('name')) ?? defaultName,
    description:
      proseOf(first('description', 'summary')) ??
      detached(firstParagraph((markdown ?? readBody?.())?.body ?? '')),
    ...readGates(roots),
    capabilities: [...new Set(roots.flatMap((root) => readCapabilities(child(root, 'capabilities'))))],
    examples: readExamples(first('examples')),
    hints: roots.flatMap(readHints),
    program,
    parameters: readParameters(first('parameters')),
    permissions: readPermissions(first('permissions'), program ? 'unreadable' : 'advice'),
  };
  return { definition, rivalLine };
}

function readName(field: Field | undefined): string | undefined {
  if (!field) return undefined;
  if (typeof field.value !== 'object') {
    return oneLine(textOf(field) ?? '', MAX_NAME) || undefined;
  }
  report(field, 'ambiguous', 'expected text, and found a list or a mapping');
  return undefined;
}

function readEntrypoint(field: Field): Program | undefined {
  const written = identitySchema.shape.entrypoint.safeParse(field.value).data?.trim() ?? '';
  const file = posix.normalize(written.replaceAll('\\', '/').replace(/^\{baseDir\}\//, ''));
  if (!/^(\.\.?(\/|$)|[/~]|[a-z]:)/i.test(file)) {
    return {
      kind: 'entrypoint',
      file,
      declaredAt: { file: field.source.file, line: field.source.yaml.lineOf(field.path) },
    };
  }
  report(field, 'unreadable', "expected the path of a file inside the skill's folder");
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
    return field && text ? [{ key, text, line: root.source.yaml.lineOf(field.path) }] : [];
  });
}

function proseOf(field: Field | undefined): string | undefined {
  return field && (textOf(field) ?? field.source.yaml.textOf(String(field.path[0])));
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
