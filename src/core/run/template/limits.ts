import { msg } from '../../messages/message.ts';
import { TemplateFault } from './template-fault.ts';

/** Parsing takes longer with each level, and the shell gets the whole script as one argument. */
export const TEMPLATE_LIMITS = { tags: 4000, depth: 64 };

// A tag's start, with what makes it open, go on with or close a block; a tag's end; a parenthesis.
const MARKS = /\{\{~?\s*(#|\^\s*\w|else\s+\w|\/)?|\}\}|[()]/g;

/** One pass over the text, before any parser sees it. */
export function checkLimits(source: string): void {
  const { tags, depth } = TEMPLATE_LIMITS;

  // Each `else if` nests within its block, and ends with it.
  const opened: number[] = [];
  let [level, count] = [0, 0];
  let parentheses: number | undefined;
  for (const { 0: mark, 1: kind, index } of source.matchAll(MARKS)) {
    if (mark.startsWith('{')) [count, parentheses] = [count + 1, parentheses ?? 0];
    else if (parentheses !== undefined)
      parentheses = mark === '}}' ? undefined : parentheses + (mark === '(' ? 1 : -1);

    if (kind === '/') level = opened.pop() ?? 0;
    else if (kind?.startsWith('else')) level++;
    else if (kind) opened.push(level++);

    const isDeep = Math.max(level, parentheses ?? 0) > depth;
    if (isDeep || count > tags) {
      const fault = isDeep ? msg('run.template.tooDeep', { depth }) : msg('run.template.tooMany', { tags });
      throw new TemplateFault(fault, source.slice(0, index).split('\n').length);
    }
  }
}
