import { isMap, isNode, isScalar, isSeq, LineCounter, visit, type Document, type YAMLError } from 'yaml';
import { attempt } from '../files/disk.ts';
import { decodeText } from '../files/read-text.ts';
import { parseYaml } from '../files/yaml-document.ts';
import { setInYaml, valueIn } from '../files/yaml-edit.ts';
import { SkillbarError, type Problem } from '../messages/errors.ts';
import { msg, sentences, type Text } from '../messages/message.ts';
import { nearestNames } from '../text/nearest-names.ts';
import { configSchema, skillSettingsSchema, textOfIssue } from './config-schema.ts';
import { CONFIG_VERSION, type LoadedConfig } from './config.ts';
import type { Places } from './places.ts';

export interface ConfigEdit {
  path: string[];
  /** The new value, or a function from the old one to it. Undefined deletes the key. */
  value: ((old: unknown) => unknown) | string[] | string | number | boolean | undefined;
}

interface Fault {
  line: number;
  cause: Text;
  next?: Text;
}

// What a web page or a word processor puts where a space is meant.
const ODD_SPACE = /[\u00a0\u2000-\u200d\u2060\u3000]/;
const ODD_INDENT = new RegExp(`^ *${ODD_SPACE.source}`);

/** Throws ERR_CONFIG_INVALID with the line of the first fault. An unknown key is only a warning. */
export function parseConfig(file: string, bytes: Uint8Array): LoadedConfig {
  const { text, clean } = decodeText(bytes);
  // A stray byte in a comment harms no setting.
  const damaged = clean ? -1 : text.split('\n').findIndex((line) => /^[^#]*[\0\ufffd]/.test(line));
  return loadedOrThrown(
    file,
    damaged < 0 ? read(file, text) : { line: damaged + 1, cause: msg('config.notUtf8') },
  );
}

/** Changes settings in one step, and no other byte. A damaged file, or a result that would be one, is not written. */
export async function editConfig(places: Places, edits: readonly ConfigEdit[]): Promise<void> {
  const file = places.configFile;
  const { editFile } = await import('../files/edit-file.ts');
  await editFile(file, (before = `version: ${CONFIG_VERSION}\n`) => {
    loadedOrThrown(file, read(file, before));
    const after = edits.reduce(
      (text, { path, value }) =>
        setInYaml(text, path, typeof value === 'function' ? value(valueIn(parseYaml(text), path)) : value),
      before,
    );
    const result = read(file, after);
    if ('config' in result) return after;
    throw new SkillbarError('ERR_CONFIG_INVALID', result.cause, msg('config.badValue.next', { file }));
  });
}

function loadedOrThrown(file: string, result: LoadedConfig | Fault): LoadedConfig {
  if ('config' in result) return result;
  const { line, cause, next = msg('config.correct.next', { line }) } = result;
  throw new SkillbarError(
    'ERR_CONFIG_INVALID',
    msg('common.labelled', { subject: `${file}:${line}`, detail: cause }),
    next,
  );
}

function read(file: string, text: string): LoadedConfig | Fault {
  const lineCounter = new LineCounter();
  const document = parseYaml(text, lineCounter);
  const lineAt = (offset = 0): number => Math.max(1, lineCounter.linePos(offset).line);
  const lineOf = (path: readonly PropertyKey[]): number => lineAt(offsetOf(document, path));

  const [error] = document.errors;
  if (error) return { line: lineAt(error.pos[0]), cause: causeOf(error, text) };
  if (Number(document.get('version') ?? CONFIG_VERSION) !== CONFIG_VERSION) {
    const cause = msg('config.tooNew', { version: CONFIG_VERSION });
    return { line: lineOf(['version']), cause, next: msg('config.tooNew.next') };
  }

  let fault: Fault | undefined;
  visit(document, {
    Alias(_, alias) {
      if (!alias.resolve(document))
        fault ??= { line: lineAt(alias.range?.[0]), cause: msg('config.needsQuotes', { start: '*' }) };
    },
    Pair(_, { key, value }, ancestors) {
      const odd = ODD_INDENT.exec(String(key))?.[0].at(-1);
      if (odd && isNode(key))
        fault ??= {
          line: lineAt(key.range?.[0]),
          cause: msg('config.oddSpace', { character: codePoint(odd) }),
        };
      if (!isScalar(value)) return undefined;
      // A key with nothing after it is as good as absent.
      if (value.value === null && value.source !== '~') return visit.REMOVE;
      // `1.10` and `007` are a variable's text, not numbers.
      if (ancestors.at(-1) === document.get('env')) value.value = value.source;
      return undefined;
    },
  });
  if (fault) return fault;

  const parsed = configSchema.safeParse(attempt((): unknown => document.toJS() ?? {}));
  if (!parsed.success) {
    const { path = [], message = '' } = parsed.error.issues[0] ?? {};
    const detail = textOfIssue({ message });
    const cause = path.length > 0 ? msg('common.labelled', { subject: path.join('.'), detail }) : detail;
    return { line: lineOf(path), cause };
  }

  const unknownKeys = (path: string[], known: string[]): Problem[] => {
    const map = document.getIn(path);
    const keys = (isMap(map) ? map.items : []).map(({ key }) => String(key));
    return keys
      .filter((key) => !known.includes(key))
      .map((key) => unknownKey(file, lineOf([...path, key]), key, known));
  };
  const problems = [
    ...unknownKeys([], ['version', ...Object.keys(configSchema.shape)]),
    ...Object.keys(parsed.data.skills).flatMap((name) =>
      unknownKeys(['skills', name], Object.keys(skillSettingsSchema.shape)),
    ),
  ];
  return { config: parsed.data, problems };
}

function causeOf({ code, pos, message }: YAMLError, text: string): Text {
  const odd = ODD_SPACE.exec(text.slice(pos[0]).split('\n', 1)[0] ?? '')?.[0];
  if (odd) return msg('config.oddSpace', { character: codePoint(odd) });
  if (code === 'MULTIPLE_DOCS') return msg('config.secondDocument');
  if (code === 'NON_STRING_KEY' && text.startsWith('{{', pos[0] - 1))
    return msg('config.needsQuotes', { start: '{{' });
  // What follows the colon is the file's own text, which may be a secret.
  return message.replace(/: .*/s, '');
}

function codePoint(character: string): string {
  return `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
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

function unknownKey(file: string, line: number, key: string, known: string[]): Problem {
  const [name] = nearestNames(key, known);
  const message = sentences(
    msg('config.unknownKey', { place: `${file}:${line}`, key }),
    name && msg('config.didYouMean', { name }),
  );
  return { code: 'WARN_CONFIG_UNKNOWN_KEY', severity: 'warning', message, file, line };
}
