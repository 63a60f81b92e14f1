import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit, type Document } from 'yaml';
import { valueAt } from '../agents/formats/settings-file.ts';
import { messageOf, SkillbarError, type Problem } from '../messages/errors.ts';
import { attempt } from '../files/disk.ts';
import { nearestNames } from '../health/pick-skill.ts';
import { decodeText } from '../files/read-text.ts';
import { configSchema, skillSettingsSchema } from './config-schema.ts';
import { CONFIG_VERSION, type LoadedConfig } from './config.ts';
import type { Places } from './places.ts';
import { setValue } from '../files/yaml-edit.ts';

export interface ConfigEdit {
  path: string[];
  /** The new value, or a function from the old one to it. Undefined deletes the key. */
  value: ((old: unknown) => unknown) | object | string | number | boolean | undefined;
}

/** Throws ERR_CONFIG_INVALID with the line of the first fault. An unknown key is only a warning. */
export function parseConfig(file: string, bytes: Uint8Array): LoadedConfig {
  return validate(file, withoutLoneReturns(decodeText(bytes).text));
}

/** Changes settings in one step, keeping comments. A damaged file, or a result that would be one, is not written. */
export async function editConfig(places: Places, edits: readonly ConfigEdit[]): Promise<void> {
  const file = places.configFile;
  const { editFile } = await import('../files/edit-file.ts');
  await editFile(file, (written = '') => {
    const text = withoutLoneReturns(written);
    validate(file, text);
    const document = parseDocument(text, { stringKeys: true });
    for (const { path, value } of edits) {
      const old = valueAt(document.toJS(), ...path) ?? undefined;
      setValue(document, path, typeof value === 'function' ? value(old) : value);
    }
    if (!document.get('version')) setValue(document, ['version'], CONFIG_VERSION);
    const edited = document.toString({ lineWidth: 0, flowCollectionPadding: /[[{] /.test(text) });
    try {
      validate(file, edited);
    } catch (error) {
      const cause = messageOf(error)
        .slice(file.length)
        .replace(/^:\d+: /, '');
      throw new SkillbarError(
        'ERR_CONFIG_INVALID',
        cause,
        `Give another value. ${file} has not been changed.`,
      );
    }
    return text.includes('\r\n') ? edited.replace(/\r?\n/g, '\r\n') : edited;
  });
}

// The parser takes a lone CR for text, so that such a file would be one long comment.
function withoutLoneReturns(text: string): string {
  return text.replace(/\r(?!\n)/g, '\n');
}

function validate(file: string, text: string): LoadedConfig {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, stringKeys: true });
  const placeAt = (offset: number): Place => ({ file, line: Math.max(1, lineCounter.linePos(offset).line) });
  const placeOf = (path: readonly PropertyKey[]): Place => placeAt(offsetOf(document, path));
  const [fault] = document.errors;
  if (fault) {
    const isTemplate = fault.code === 'NON_STRING_KEY' && text.slice(fault.pos[0] - 1).startsWith('{{');
    // What follows the colon is the file's own text, which may be a secret.
    throw invalid(
      placeAt(fault.pos[0]),
      isTemplate ? 'a value that starts with {{ needs quotes' : fault.message.replace(/: .*/s, ''),
    );
  }
  const version = document.get('version') ?? CONFIG_VERSION;
  if (version !== CONFIG_VERSION) {
    const next = 'Upgrade Skillbar, or correct that line.';
    throw invalid(placeOf(['version']), `this Skillbar reads only format version ${CONFIG_VERSION}`, next);
  }

  visit(document, {
    Alias(_, alias) {
      if (!alias.resolve(document))
        throw invalid(placeAt(alias.range?.[0] ?? 0), 'a value that starts with * needs quotes');
    },
    Pair(_, { value }, ancestors) {
      if (!isScalar(value)) return undefined;
      // A key with nothing after it is as good as absent.
      if (value.value === null && value.source !== '~') return visit.REMOVE;
      // `1.10` and `007` are a variable's text, not numbers.
      if (ancestors.at(-1) === document.get('env')) value.value = value.source;
      return undefined;
    },
  });
  const parsed = configSchema.safeParse(attempt((): unknown => document.toJS() ?? {}));
  if (!parsed.success) {
    const { path = [], message = '' } = parsed.error.issues[0] ?? {};
    throw invalid(placeOf(path), path.length > 0 ? `${path.join('.')}: ${message}` : message);
  }

  const unknownKeys = (path: string[], known: string[]): Problem[] => {
    const map = document.getIn(path);
    const keys = (isMap(map) ? map.items : []).map(({ key }) => String(key));
    return keys
      .filter((key) => !known.includes(key))
      .map((key) => unknownKey(placeOf([...path, key]), key, known));
  };
  const problems = [
    ...unknownKeys([], ['version', ...Object.keys(configSchema.shape)]),
    ...Object.keys(parsed.data.skills).flatMap((name) =>
      unknownKeys(['skills', name], Object.keys(skillSettingsSchema.shape)),
    ),
  ];
  return { config: parsed.data, problems };
}

interface Place {
  file: string;
  line: number;
}

/** Where the deepest part of `path` that is written stands. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => String(key) === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    const start = pair?.key ?? node;
    if (isNode(start)) offset = start.range?.[0] ?? offset;
  }
  return offset;
}

function unknownKey(place: Place, key: string, known: string[]): Problem {
  const [nearest] = nearestNames(key, known);
  const message = `${place.file}:${place.line}: "${key}" is no setting, and is ignored.${nearest ? ` Did you mean ${nearest}?` : ''}`;
  return { code: 'WARN_CONFIG_UNKNOWN_KEY', severity: 'warning', message, ...place };
}

function invalid({ file, line }: Place, cause: string, next = `Correct line ${line}.`): SkillbarError {
  return new SkillbarError(
    'ERR_CONFIG_INVALID',
    `${file}:${line}: ${cause}`,
    `${next} The file has not been changed.`,
  );
}
