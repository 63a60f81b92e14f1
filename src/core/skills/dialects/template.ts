import { msg } from '../../messages/message.ts';
import { codeBlocks, lineAt, type CodeBlock } from '../code-blocks.ts';
import { LIMITS } from '../limits.ts';
import type { Program } from '../skill.ts';

import { PARSE_PROBLEMS, type ParseProblem } from './field.ts';

export interface Template {
  program?: Program;
  fault?: ParseProblem;
}

const SHELL = /^(bash|sh|shell|zsh|dash|shell-script|shellscript)$/;
const RUN_WORDS = '执行逻辑|執行邏輯|执行|執行|运行|実行ロジック|実行|execution logic|execution|execute|run';
// In order: a heading that is such a word, perhaps numbered or translated; then one that starts or ends with it.
const RUN_HEADINGS = [
  new RegExp(String.raw`^\P{L}*(${RUN_WORDS})\s*(\P{L}*$|[(（/])`, 'iu'),
  new RegExp(
    String.raw`^\P{L}*(${RUN_WORDS})(?![a-z])(?!.*(example|示例|例))|(?<![a-z])(${RUN_WORDS})$`,
    'iu',
  ),
];
const MARKDOWN_LINE = /^(#{2,6} |[-*+] |\d+\. |> |\*\*|\|.*\|$|={3,}$)/m;

// After a blank line: a heading, a rule or a quotation. `# Words` right above a command is its comment.
const PROSE_RESUMES =
  /\n[ \t]*\n {0,3}(?:#{2,6} |# (?!.*\n[ \t]*(?:[a-z_./~$"[({#]|[A-Z_\d]+=))|([-*_])(?: ?\1){2,}[ \t]*$|>)|^ {0,3}```/m;

/** The script in a skill's body. */
export function findTemplate(body: string, bodyLine: number, singleFile: boolean): Template {
  // A folder's SKILL.md still serves its agent as instructions.
  const unusable = singleFile ? PARSE_PROBLEMS.ambiguous : PARSE_PROBLEMS.ignored;
  const limit = LIMITS.templateCharacters;
  if (body.length > limit) {
    const message = msg('skills.longProgram', { limit });
    return {
      fault: {
        ...(singleFile ? unusable : PARSE_PROBLEMS.unreadable),
        code: 'ERR_SKILL_LIMIT',
        message,
        line: bodyLine,
      },
    };
  }
  const blocks = codeBlocks(body);
  if (blocks.length === 0) return { program: bareScript(body, bodyLine) };

  const shells = blocks.filter(({ language }) => SHELL.test(language));
  const unlabelled = blocks.filter(({ language }) => language === '');
  const under = (heading: RegExp, among: CodeBlock[]): CodeBlock[] =>
    among.filter((block) => heading.test(block.heading.slice(0, 200)));
  const choices = [
    ...RUN_HEADINGS.flatMap((heading) => [under(heading, shells), under(heading, unlabelled)]),
    shells,
  ];
  const [block, rival] = choices.find((choice) => choice.length > 0) ?? [];
  if (rival)
    return { fault: { ...unusable, message: msg('skills.rivalScript'), line: bodyLine + rival.line - 2 } };
  if (!block?.text.trim()) return {};

  const line = bodyLine + block.line - 1;
  const program = { kind: 'template', source: block.text, language: block.language || 'bash', line } as const;
  // The fence that seems to close it may be a later block's, which leaves a fence over: inside it, or at the end.
  const last = blocks.at(-1);
  if (!block.open && !block.holdsFence && !(last?.open && !last.language)) return { program };
  const source = block.text.slice(0, PROSE_RESUMES.exec(block.text)?.index).trimEnd();
  if (!block.open && source === block.text.trimEnd()) return { program };
  const message = msg('skills.openBlock', { line: line + lineAt(source, source.length) - 1 });
  return { program: { ...program, source }, fault: { ...PARSE_PROBLEMS.advice, message, line: line - 1 } };
}

function bareScript(body: string, bodyLine: number): Program | undefined {
  const lines = body.trimEnd().split('\n');
  const start = lines.findIndex((line) => line.trim() !== '');
  const statement = lines.find((line) => !/^\s*(#|$)/.test(line));
  if (statement === undefined) return undefined;
  if (!lines[start]?.startsWith('#!')) {
    // `# Words` is a comment where a command follows, and a title where prose does.
    const isCommand = /^\s*([a-z_./~$"[({]|[A-Z_]+=)/.test(statement);
    const outsideHeredocs = body.split(/<<-?\s*["']?\w/, 1)[0] ?? '';
    if (MARKDOWN_LINE.test(outsideHeredocs) || (/^# /m.test(body) && !isCommand)) return undefined;
  }
  return {
    kind: 'template',
    source: lines.slice(start).join('\n'),
    language: 'bash',
    line: bodyLine + start,
  };
}
