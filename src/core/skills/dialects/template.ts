import { codeBlocks, type CodeBlock } from '../code-blocks.ts';
import type { Program } from '../skill.ts';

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

/** The script in a skill's body; or, where several blocks could be it, the line of the second. */
export function findTemplate(body: string, bodyLine: number): { program?: Program; rivalLine?: number } {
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
  if (rival) return { rivalLine: bodyLine + rival.line - 2 };
  if (!block?.text.trim()) return {};
  const line = bodyLine + block.line - 1;
  return { program: { kind: 'template', source: block.text, language: block.language || 'bash', line } };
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
