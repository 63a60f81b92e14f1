import { basename } from 'node:path';
import matter from 'gray-matter';
import { parseDocument } from 'yaml';
import { isMapping, valueAt } from '../../files/data.ts';
import type { DecodedText } from '../../files/read-text.ts';
import { msg, type Text } from '../../messages/message.ts';
import { lineAt } from '../../skills/code-blocks.ts';
import { LIMITS } from '../../skills/limits.ts';
import type { ParsedSkill } from '../../skills/load/parse-skill.ts';
import type { SkillFiles } from '../../skills/skill-files.ts';
import { AGENT_IDS, AGENTS } from '../agent.ts';
import type { Fault, Field, Loader, Parser, Read, ValueKind } from '../model/loader.ts';
import { SKILL_DIR_VARIABLE, type LoaderResult, type Refusal } from './loader-result.ts';

type Parsed = { data: unknown } | { line: number; isRepeat?: boolean };

// The parsers agree on valid YAML, but for tabs and for characters that cannot be printed.
const DISPUTED = /[^\n -~\xa0-\ufffd]/;
const SKILL_DIR_PATH = /\$(?:CLAUDE_SKILL_DIR|\{CLAUDE_SKILL_DIR(?::?-(?:\.|\$PWD)?)?\})"?\/[\w./-]*/g;

/** What each agent's own loader makes of a skill's file. Undefined when all take it, as most do. */
export function loaderResultOf(
  { definition, main }: ParsedSkill,
  files: SkillFiles,
): LoaderResult | undefined {
  if (!main || files.format !== 'folder' || definition.readable === 'no') return undefined;
  const { decoded, plain } = main;
  const text = decoded.text.replaceAll('\r\n', '\n');
  const known = plain && !DISPUTED.test(plain.source) ? plain.source.trim() : undefined;
  const read: Read = (source, parser, fields = {}) => {
    const parsed = source.trim() === known ? { data: plain?.data } : parse(source, parser);
    return 'data' in parsed
      ? fieldFault(source, parsed.data, fields, basename(files.dir))
      : syntaxFault(source, parsed);
  };

  const refusals = new Map<string, Refusal>();
  for (const agent of AGENT_IDS) {
    const { loader } = AGENTS[agent];
    const refusal = loader && whyRefused(loader, { ...decoded, text }, read);
    if (!refusal) continue;
    const key = JSON.stringify(refusal);
    refusals.set(key, { ...refusal, agents: [...(refusals.get(key)?.agents ?? []), agent] });
  }
  const head = text.split('\n', definition.markdown?.bodyLine);
  const isManual = head.some((line) => /^disable-model-invocation:\s*["']?true\b/i.test(line));
  const skillDirLine = skillDirLineIn(text);
  return refusals.size > 0 || isManual || skillDirLine
    ? { refusals: [...refusals.values()], isManual, skillDirLine }
    : undefined;
}

function skillDirLineIn(text: string): number | undefined {
  if (!text.includes(SKILL_DIR_VARIABLE)) return undefined;
  // A text that also speaks of the variable, or sets it, tells other agents what to put in its place.
  if (text.replace(SKILL_DIR_PATH, '').includes(SKILL_DIR_VARIABLE)) return undefined;
  const script = [...text.matchAll(SKILL_DIR_PATH)].find(([path]) => /\.(?:sh|py|[cm]?[jt]s)$/.test(path));
  return script && lineAt(text, script.index);
}

function whyRefused(
  loader: Loader,
  { text, bom, clean }: DecodedText,
  read: Read,
): Omit<Refusal, 'agents'> | undefined {
  if (bom && !loader.marks.includes(bom))
    return { reason: msg(bom === 'utf-8' ? 'agents.refuses.bom' : 'agents.refuses.utf16'), line: 1 };
  if (!clean && loader.needsCleanBytes) return { reason: msg('agents.refuses.notUtf8'), line: 1 };
  const fenced = loader.fence.exec(loader.anyLineEnd ? text.replaceAll('\r', '\n') : text);
  if (!fenced) return fenceFault(text);
  const fault = loader.faultIn(fenced[1] ?? '', read);
  return fault && { reason: fault.reason, line: fault.line + 1 };
}

function fenceFault(text: string): Omit<Refusal, 'agents'> {
  if (/^[ \t]*---/.test(text)) return { reason: msg('agents.refuses.oddFence'), line: 1 };
  const opening = text.search(/^[^\w\n]?---.*\n[ \t]*(name|description):/im);
  return opening === -1
    ? { reason: msg('agents.refuses.noFrontMatter'), line: 1 }
    : { reason: msg('agents.refuses.preamble'), line: lineAt(text, opening) };
}

function parse(source: string, parser: Parser): Parsed {
  // A fence that this loader does not see leaves it the whole body, which has passed none of our limits.
  if (source.length > LIMITS.yamlCharacters) return { line: 1 };
  try {
    if (parser === 'yaml' || (parser !== 'js-yaml' && /^ *\t/m.test(source))) {
      const document = parseDocument(source, { prettyErrors: false, logLevel: 'error' });
      const error = document.errors.find(({ code }) => parser === 'yaml' || code === 'TAB_AS_INDENT');
      if (error) return { line: lineAt(source, error.pos[0]), isRepeat: error.code === 'DUPLICATE_KEY' };
      if (parser === 'yaml') return { data: document.toJS() };
    }
    // gray-matter's own parser is js-yaml, a port of the same reader as libyaml, which differs only in taking tabs.
    const options = { language: 'yaml', json: parser === 'libyaml-lax' };
    return { data: matter(`---\n${source}\n---`, options).data };
  } catch (error) {
    const isRepeat = valueAt(error, 'reason') === 'duplicated mapping key';
    return {
      line: Math.min(Number(valueAt(error, 'mark', 'line')) || 1, lineAt(source, source.length)),
      isRepeat,
    };
  }
}

function syntaxFault(source: string, { line, isRepeat }: Extract<Parsed, { line: number }>): Fault {
  const isTab = /^ *\t/.test(source.split('\n')[line - 1] ?? '');
  const reason = msg(
    isRepeat ? 'agents.refuses.repeatedKey' : isTab ? 'agents.refuses.tabs' : 'agents.refuses.looseYaml',
  );
  return { reason, line, isSyntax: true };
}

function fieldFault(
  source: string,
  data: unknown,
  fields: Record<string, Field>,
  folder: string,
): Fault | undefined {
  for (const [key, field] of Object.entries(fields)) {
    const path = key.split('.');
    const written = valueAt(data, ...path);
    const reason = whyNot(
      key,
      written === undefined && key === 'name' && !field.required ? folder : written,
      field,
    );
    if (reason)
      return { reason, line: source.split('\n').findIndex((line) => line.startsWith(`${path[0]}:`)) + 1 };
  }
  return undefined;
}

function whyNot(key: string, value: unknown, field: Field): Text | undefined {
  const { required, kinds, most = Infinity } = field;
  const isBlank = value === null || (typeof value === 'string' && value.trim() === '');
  if (value === undefined ? required : isBlank && required === 'filled')
    return msg('agents.refuses.noKey', { key });
  if (value === undefined) return undefined;
  if (kinds && !kinds.includes(kindOf(value)))
    return msg('agents.refuses.type', { key, wanted: kinds[0] ?? 'text' });
  if (typeof value !== 'string') return undefined;
  return value.length > most
    ? msg('agents.refuses.tooLong', { key, length: value.length, most })
    : field.whyNot?.(value);
}

function kindOf(value: unknown): ValueKind {
  if (value === null) return 'null';
  if (Array.isArray(value)) return value.every((item) => typeof item === 'string') ? 'texts' : 'list';
  if (typeof value === 'number' || typeof value === 'boolean') return typeof value as ValueKind;
  return isMapping(value) && !(value instanceof Date) ? 'mapping' : 'text';
}
