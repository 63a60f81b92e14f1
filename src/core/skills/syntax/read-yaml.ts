import { msg } from '../../messages/message.ts';
import { lineAt } from '../code-blocks.ts';
import { LIMITS } from '../limits.ts';
import type { Quirk } from '../quirks.ts';
import { fullYaml, type FullYaml, type KeyPath } from './full-yaml.ts';
import { repairLine, withJsonMetadata, withoutTabs, writtenText } from './repair-yaml.ts';
import { isMapping } from '../../files/data.ts';

import { SyntaxFault } from './syntax-fault.ts';

/** Lines are the file's. */
export interface YamlFile {
  data: Record<string, unknown>;
  quirks: Quirk[];
  lineOf(path: KeyPath): number;
  /** A top-level value as it is written, for prose that happens to parse as a list or a mapping. */
  textOf(key: string): string;
}

type Parsed = Pick<FullYaml, 'data' | 'lineOf'> & { source: string; quirks: Quirk[] };

// Each repair parses the text again, so a long text gets fewer.
const MAX_REPAIRS = 40;
const MAX_REPARSED_CHARACTERS = 200_000;

/** A YAML mapping that has `above` lines of its file above it, with the everyday slips forgiven. Throws a SyntaxFault. */
export function readYaml(source: string, above: number): YamlFile {
  checkYamlSize(source, above);
  let parsed: Parsed;
  try {
    parsed = parseForgiving(source);
  } catch (error) {
    throw error instanceof SyntaxFault ? new SyntaxFault(error.text, error.line + above, error.code) : error;
  }
  const data = parsed.data ?? {};
  if (!isMapping(data)) throw new SyntaxFault(msg('skills.noMapping'), above + 1);
  return {
    data,
    quirks: parsed.quirks.map(({ kind, line }) => ({ kind, line: line + above })),
    lineOf: (path) => parsed.lineOf(path) + above,
    textOf: (key) => writtenText(parsed.source, parsed.lineOf([key])),
  };
}

export function checkYamlSize(source: string, above: number): void {
  const { yamlCharacters: characters, yamlLines: lines } = LIMITS;
  if (source.length > characters || (source.length > lines && lineAt(source, source.length) > lines))
    throw new SyntaxFault(msg('skills.tooLong', { characters, lines }), above + 1, 'ERR_SKILL_LIMIT');
}

function parseForgiving(written: string): Parsed {
  const conflict = written.search(/^<{7} /m);
  if (conflict !== -1) throw new SyntaxFault(msg('skills.mergeConflict'), lineAt(written, conflict));

  const source = withJsonMetadata(written, false);
  const tabless = withoutTabs(source);
  const asWritten = tabless.length > 0 ? attempt(source, []) : parseRepairing(source, []);
  if (!(asWritten instanceof SyntaxFault)) return asWritten;
  // A wrong tab width can look like a value that needs quotes, so every width is tried before any other repair.
  let fault: SyntaxFault | undefined;
  for (const parse of [attempt, parseRepairing]) {
    fault = undefined;
    for (const { source: spaced, quirk } of tabless) {
      const result = parse(spaced, [quirk]);
      if (!(result instanceof SyntaxFault)) return result;
      fault ??= result;
    }
  }
  throw fault ?? asWritten;
}

function parseRepairing(source: string, quirks: Quirk[], repairs = 0): Parsed | SyntaxFault {
  const result = attempt(source, quirks);
  if (!(result instanceof SyntaxFault)) return result;
  if (repairs >= Math.min(MAX_REPAIRS, MAX_REPARSED_CHARACTERS / source.length)) return result;

  const json = withJsonMetadata(source, true);
  const repair = repairLine(source, result.line) ?? {
    source: json,
    quirk: { kind: 'loose-yaml' as const, line: result.line },
  };
  if (repair.source === source) return result;
  const repaired = parseRepairing(repair.source, [...quirks, repair.quirk], repairs + 1);
  // A repair that did not get past its line must not replace the fault as it was written.
  return repaired instanceof SyntaxFault && repaired.line <= result.line ? result : repaired;
}

function attempt(source: string, quirks: Quirk[]): Parsed | SyntaxFault {
  try {
    const { repeatedKey, ...parsed } = fullYaml(source);
    const repeated: Quirk[] = repeatedKey ? [{ kind: 'repeated-key', line: repeatedKey }] : [];
    return { ...parsed, source, quirks: [...quirks, ...repeated] };
  } catch (error) {
    if (error instanceof SyntaxFault && error.code === 'ERR_SKILL_SYNTAX') return error;
    throw error;
  }
}
