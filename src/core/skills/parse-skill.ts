import { basename } from 'node:path';
import { codeOf, messageOf, type Problem } from '../messages/errors.ts';
import { oneLine } from '../text/plain-text.ts';
import { defineSkill } from './dialects/define-skill.ts';
import type { Field, Finding } from './dialects/field.ts';
import { LIMITS } from './limits.ts';
import type { Quirk } from './quirks.ts';
import { readText, type DecodedText } from '../files/read-text.ts';
import type { SkillFiles } from './skill-files.ts';
import type { SkillDefinition } from './skill.ts';
import { splitFrontMatter, type MarkdownFile } from './syntax/front-matter.ts';
import { readYaml, type YamlFile } from './syntax/read-yaml.ts';
import { SyntaxFault } from './syntax/syntax-fault.ts';

export interface ParsedSkill {
  definition: SkillDefinition;
  /** Of the Markdown file. */
  quirks: Quirk[];
  /** For authors only. */
  advice: Problem[];
}

type Read = (path: string) => DecodedText;

/** Never throws: a skill that cannot be read comes back with `readable: 'no'` and the cause. */
export function parseSkill(
  files: SkillFiles,
  read: Read = (path) => readText(path, LIMITS.fileBytes),
): ParsedSkill {
  const findings: Finding[] = [];
  const guarded = <Result>(file: string | undefined, step: (file: string) => Result): Result | undefined => {
    try {
      return file === undefined ? undefined : step(file);
    } catch (error) {
      findings.push({ ...faultOf(error), severity: 'error', file, effect: 'invalid' });
      return undefined;
    }
  };
  const markdown = guarded(files.markdown, (file) => readMarkdown(read(file), files));
  const manifest = guarded(files.manifest, (file) =>
    readYaml(cleanText(read(file)).replace(/^```\w*$/gm, ''), 0),
  );
  const rootOf = (file: string | undefined, yaml: YamlFile | undefined): Field[] =>
    file && yaml ? [{ value: yaml.data, path: [], source: { file, yaml, findings } }] : [];

  const readBody = (): MarkdownFile => splitFrontMatter(cleanText(read(files.path)));

  const singleFile = files.format === 'single-file';
  const defaultName = oneLine(singleFile ? files.fileName.replace(/\.skill\.md$/i, '') : basename(files.dir));
  const roots = [...rootOf(files.markdown, markdown?.yaml), ...rootOf(files.manifest, manifest)];
  const { definition: said, rivalLine } =
    guarded(files.path, () =>
      defineSkill({ roots, readBody: markdown && readBody, singleFile, defaultName }),
    ) ?? defineSkill({ roots: [], singleFile, defaultName });
  if (rivalLine) findings.push(rivalScript(files, rivalLine));

  if (files.secondManifest) {
    const message = `${files.secondManifest} beside it is not read. Keep one manifest.`;
    findings.push({
      code: 'ERR_SKILL_AMBIGUOUS',
      severity: 'error',
      effect: 'partly',
      message,
      file: files.manifest,
      line: 1,
    });
  }

  const has = (effect: Finding['effect']): boolean => findings.some((finding) => finding.effect === effect);
  const problems = (forAuthors: boolean): Problem[] =>
    findings.flatMap(({ effect, ...problem }) => ((effect === 'lint-only') === forAuthors ? [problem] : []));
  const definition: SkillDefinition = Object.assign(said, {
    format: files.format,
    path: files.path,
    dir: files.dir,
    manifest: files.manifest,
    markdown: markdown && { path: files.path, bodyLine: markdown.bodyLine },
    problems: problems(false),
    readable: has('invalid') ? 'no' : has('partly') ? 'partly' : 'yes',
  } as const);
  return { definition, quirks: markdown?.quirks ?? [], advice: problems(true) };
}

function readMarkdown(decoded: DecodedText, files: SkillFiles): MarkdownFile {
  const markdown = splitFrontMatter(cleanText(decoded));
  // A stranger's link to a key file must not turn that file's text into a description.
  if (!markdown.yaml && !/\.(md|markdown)$/i.test(files.path))
    throw new SyntaxFault('The file is a link to something that is no skill.', 1);
  const found = (kind: Quirk['kind']): number => markdown.quirks.push({ kind, line: 1 });
  if (!decoded.clean) found('not-utf-8');
  else if (decoded.bom?.startsWith('utf-16')) found('utf-16');
  else if (decoded.bom) found('bom');
  if (files.format === 'folder' && files.fileName !== 'SKILL.md') found('file-name');
  if (markdown.yaml && (markdown.yaml.data.name ?? '') === '') found('no-name');
  if (markdown.yaml && (markdown.yaml.data.description ?? '') === '') found('no-description');
  return markdown;
}

function cleanText({ text }: DecodedText): string {
  if (!/\S/.test(text)) throw new SyntaxFault('The file is empty.', 1);
  const nul = text.slice(0, 512).indexOf('\0');
  if (nul !== -1)
    throw new SyntaxFault(
      'The file is not text: it has a NUL byte. Save it as UTF-8.',
      text.slice(0, nul).split('\n').length,
    );
  const decoded = text.replace(/^\ufeff+/, '');
  if (!decoded.includes('\r')) return decoded;
  return decoded.replace(/\r+\n?/g, (ends) => (ends.endsWith('\n') ? '\n' : '\n'.repeat(ends.length)));
}

function faultOf(error: unknown): Pick<Problem, 'code' | 'message' | 'line'> {
  if (error instanceof SyntaxFault) return { code: error.code, message: error.message, line: error.line };
  const causes: Record<string, string> = {
    EACCES: 'permission is denied',
    ENOENT: 'it is a link to a file that is gone',
    ELOOP: 'it is a link that leads back to itself',
  };
  const code = codeOf(error) ?? '';
  const message = `The file cannot be read: ${causes[code] ?? messageOf(error)}.`;
  return { code: code === 'EFBIG' ? 'ERR_SKILL_LIMIT' : 'ERR_SKILL_UNREADABLE', message, line: 1 };
}

function rivalScript({ format, path }: SkillFiles, line: number): Finding {
  const message =
    'More than one shell block could be the program. Put exactly one under a heading named Run.';
  // A folder's SKILL.md still serves its agent as instructions.
  return format === 'single-file'
    ? { code: 'ERR_SKILL_AMBIGUOUS', severity: 'error', effect: 'invalid', message, file: path, line }
    : { code: 'WARN_SKILL_IGNORED', severity: 'warning', effect: 'none', message, file: path, line };
}
