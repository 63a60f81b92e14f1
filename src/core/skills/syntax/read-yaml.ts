import { isMapping } from '../../files/data.ts';
import { msg } from '../../messages/message.ts';
import { lineAt } from '../code-blocks.ts';
import { LIMITS } from '../limits.ts';

import { fullYaml, type FullYaml } from './full-yaml.ts';
import { withoutOddCharacters, type OddCharacter } from './odd-characters.ts';
import { repairLine, withJsonMetadata, withoutTabs, type Quirk } from './repair-yaml.ts';

import { SyntaxFault } from './syntax-fault.ts';

export interface YamlFile extends Pick<FullYaml, 'lineOf'> {
  data: Record<string, unknown>;
  quirks: Quirk[];
  /** The text that was read, repairs included. */
  source: string;
  odd: OddCharacter[];
  /** It needed no repair. */
  asWritten?: boolean;
}

// Each repair parses the text again, so a long text gets fewer.
const MAX_REPAIRS = 40;
const MAX_REPARSED_CHARACTERS = 200_000;

export function checkYamlSize(source: string): void {
  const { yamlCharacters: characters, yamlLines: lines } = LIMITS;
  if (source.length > characters || (source.length > lines && lineAt(source, source.length) > lines))
    throw new SyntaxFault(msg('skills.tooLong', { characters, lines }), firstLine(source), 'ERR_SKILL_LIMIT');
}

/** A YAML mapping, with the everyday slips forgiven. Throws a SyntaxFault. */
export function readYaml(written: string): YamlFile {
  checkYamlSize(written);
  const { source, odd } = withoutOddCharacters(written, parseForgiving);
  const yaml = parseForgiving(source);
  return { ...yaml, odd, asWritten: yaml.source === written && yaml.quirks.length === 0 };
}

function parseForgiving(written: string): YamlFile {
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

function parseRepairing(source: string, quirks: Quirk[], repairs = 0): YamlFile | SyntaxFault {
  const result = attempt(source, quirks);
  if (!(result instanceof SyntaxFault)) return result;
  if (repairs >= Math.min(MAX_REPAIRS, MAX_REPARSED_CHARACTERS / source.length)) return result;

  const json = withJsonMetadata(source, true);
  const repair = repairLine(source, result.line) ?? {
    source: json,
    quirk: { kind: 'loose' as const, line: result.line },
  };
  if (repair.source === source) return result;
  const repaired = parseRepairing(repair.source, [...quirks, repair.quirk], repairs + 1);
  // A repair that did not get past its line must not replace the fault as it was written.
  return repaired instanceof SyntaxFault && repaired.line <= result.line ? result : repaired;
}

function attempt(source: string, quirks: Quirk[]): YamlFile | SyntaxFault {
  try {
    const { data, repeatedKey, lineOf } = fullYaml(source);
    if (data !== null && !isMapping(data)) throw new SyntaxFault(msg('skills.noMapping'), firstLine(source));
    const repeated: Quirk[] = repeatedKey ? [{ kind: 'repeated-key', line: repeatedKey }] : [];
    return { data: data ?? {}, lineOf, source, odd: [], quirks: [...quirks, ...repeated] };
  } catch (error) {
    if (error instanceof SyntaxFault && error.code === 'ERR_SKILL_SYNTAX') return error;
    throw error;
  }
}

function firstLine(source: string): number {
  return lineAt(source, source.search(/\S/));
}
