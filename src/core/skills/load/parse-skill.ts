import { createHash } from 'node:crypto';
import { basename, relative } from 'node:path';
import { attempt } from '../../files/disk.ts';
import { readText, type DecodedText } from '../../files/read-text.ts';
import { causeOf, codeOf, type Problem } from '../../messages/errors.ts';
import { msg, type Text } from '../../messages/message.ts';
import { oneLine } from '../../text/plain-text.ts';
import { lineAt } from '../code-blocks.ts';
import { defineSkill } from '../dialects/define-skill.ts';
import { PARSE_PROBLEMS, type Field, type ParseProblem } from '../dialects/field.ts';
import { LIMITS } from '../limits.ts';

import type { SkillFiles } from '../skill-files.ts';
import type { SkillDefinition } from '../skill.ts';
import { blankSkill } from '../blank.ts';
import { splitFrontMatter, type MarkdownFile } from '../syntax/front-matter.ts';
import { describeOdd } from '../syntax/odd-characters.ts';
import { readYaml, type YamlFile } from '../syntax/read-yaml.ts';
import { SyntaxFault } from '../syntax/syntax-fault.ts';

export interface ParsedSkill {
  definition: SkillDefinition;
  /** A hash of the files' texts and names. */
  digest: string;
  /** For authors only. */
  advice: Problem[];
  /** The Markdown file, for the rules of agents' own loaders. `plain` is its YAML if that needed no repair, with a blank line for each above it. */
  main?: { decoded: DecodedText; plain?: Pick<YamlFile, 'source' | 'data'> };
}

type Head = Pick<MarkdownFile, 'yaml'>;
type Split<Parts> = (decoded: DecodedText) => Parts;

const CAUSES: Record<string, Text> = {
  EACCES: msg('skills.denied'),
  ENOENT: msg('skills.danglingLink'),
  ELOOP: msg('skills.loopingLink'),
};
const NOT_UTF8 = msg('skills.notUtf8');

/** Never throws: a skill that cannot be read comes back with `readable: 'no'` and the cause. */
export function parseSkill(
  files: SkillFiles,
  read: (path: string) => DecodedText = (path) =>
    readText(path, isProgramFile(files) ? LIMITS.singleFileBytes : LIMITS.fileBytes),
): ParsedSkill {
  const noted: ParseProblem[] = [];
  const hash = createHash('sha256').update(`${files.format} ${basename(files.dir)}/${files.fileName}`);
  let decoded: DecodedText | undefined;
  const guarded = <Result>(file: string | undefined, step: (file: string) => Result): Result | undefined => {
    try {
      return file === undefined ? undefined : step(file);
    } catch (error) {
      noted.push(faultOf(error, file));
      return undefined;
    }
  };
  const open = <Parts extends Head>(
    path: string | undefined,
    split: Split<Parts>,
  ): (Parts & { root?: Field }) | undefined =>
    guarded(path, (file) => {
      const note = (code: string, message: Text, line: number): number =>
        noted.push({ ...PARSE_PROBLEMS.unreadable, code, message, file, line });
      const content = read(file);
      const name = file.startsWith(files.dir) ? file.slice(files.dir.length) : relative(files.dir, file);
      hash.update(`\0${name} ${content.text.length}\0`).update(content.text);
      if (file === files.markdown) decoded = content;
      const parts = readParts(content, split, (line) => note('ERR_SKILL_ENCODING', NOT_UTF8, line));
      const { yaml } = parts;
      const [odd] = yaml?.odd ?? [];
      if (odd) note('ERR_SKILL_CHARACTER', describeOdd(odd), odd.line);
      return { ...parts, root: yaml && { value: yaml.data, path: [], source: { file, yaml, noted } } };
    });
  const markdown = open(files.markdown, (content) => readMarkdown(content, files));
  const manifest = open(files.manifest, readManifest);
  const before = noted.length;
  const codex = open(files.codexFile, readManifest)?.root;
  // Codex loads the skill without that file.
  for (const each of noted.slice(before)) each.effect = 'partly';

  const singleFile = isProgramFile(files);
  const roots = [markdown?.root, manifest?.root].filter((root) => root !== undefined);
  const { fault, ...said } =
    guarded(files.path, () => defineSkill({ roots, markdown, codex, singleFile })) ?? {};
  if (fault) noted.push({ ...fault, file: files.path });
  if (files.secondManifest) {
    const message = msg('skills.secondManifest', { file: files.secondManifest });
    noted.push({ ...PARSE_PROBLEMS.ambiguous, effect: 'partly', message, file: files.manifest, line: 1 });
  }

  const has = (effect: ParseProblem['effect']): boolean => noted.some((each) => each.effect === effect);
  const problems = (forAuthors: boolean): Problem[] =>
    noted.flatMap(({ effect, ...problem }) => ((effect === 'lint-only') === forAuthors ? [problem] : []));
  const definition = Object.assign(blankSkill(files, markdown?.bodyLine), said, {
    name:
      said.name ??
      oneLine(
        files.format === 'single-file' ? files.fileName.replace(/(\.skill)?\.md$/i, '') : basename(files.dir),
      ),
    problems: problems(false),
    readable: has('invalid') ? 'no' : has('partly') ? 'partly' : 'yes',
  } as const);
  const main = decoded && { decoded, plain: markdown?.yaml?.asWritten ? markdown.yaml : undefined };
  return { definition, digest: hash.digest('base64url').slice(0, 22), advice: problems(true), main };
}

/** A file with bytes that are not text is still read, as long as its YAML is there and has lost no words. */
function readParts<Parts extends Head>(
  decoded: DecodedText,
  split: Split<Parts>,
  onLoss: (line: number) => void,
): Parts {
  const text = decoded.text
    .replace(/^\ufeff+/, '')
    .replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
  if (!/\S/.test(text)) throw new SyntaxFault(msg('skills.emptyFile'), 1);
  if (decoded.clean) return split({ ...decoded, text });

  const line = lineAt(text, text.replaceAll('\0', '\ufffd').indexOf('\ufffd'));
  const parts = attempt(() => split({ ...decoded, text }));
  if (!parts?.yaml || /\ufffd.?\ufffd/.test(parts.yaml.source))
    throw new SyntaxFault(NOT_UTF8, line, 'ERR_SKILL_ENCODING');
  onLoss(line);
  return parts;
}

function isProgramFile({ format, command }: SkillFiles): boolean {
  return format === 'single-file' && !command;
}

function readManifest({ text }: DecodedText): Head {
  return { yaml: readYaml(text.replace(/^```\w*$/gm, '')) };
}

function readMarkdown({ text }: DecodedText, files: SkillFiles): MarkdownFile {
  const markdown = splitFrontMatter(text);
  // A stranger's link to a key file must not turn that file's text into a description.
  if (!markdown.yaml && !/\.(md|markdown)$/i.test(files.path))
    throw new SyntaxFault(msg('skills.linkToOther'), 1);
  return markdown;
}

function faultOf(error: unknown, file?: string): ParseProblem {
  const fault = { severity: 'error', effect: 'invalid', file } as const;
  if (error instanceof SyntaxFault)
    return { code: error.code, message: error.text, line: error.line, ...fault };
  const code = codeOf(error) ?? '';
  const message = msg('skills.unreadableFile', { cause: CAUSES[code] ?? causeOf(error) });
  return { code: code === 'EFBIG' ? 'ERR_SKILL_LIMIT' : 'ERR_SKILL_UNREADABLE', message, line: 1, ...fault };
}
