import Handlebars from 'handlebars';
import { TemplateFault } from './template-fault.ts';
import { checkLimits } from './limits.ts';
import { oneLine } from '../../text/plain-text.ts';
import { msg } from '../../messages/message.ts';
import { messageOf } from '../../messages/errors.ts';
import type { ParameterValue } from '../../skills/skill.ts';
import { asHandlebars } from './dialect.ts';

/** Each helper, with the least and the most arguments that it takes. */
const HELPERS = {
  default: [2, 2],
  eq: [2, 2],
  ne: [2, 2],
  not: [1, 1],
  and: [2, Infinity],
  or: [2, Infinity],
} as const;

const ESCAPE = '\\{{';

export type Helper = keyof typeof HELPERS;

export type Expression =
  | { kind: 'variable'; name: string; line: number }
  | { kind: 'literal'; value: ParameterValue }
  | { kind: 'call'; helper: Helper; args: Expression[] };

export type TemplateNode =
  | { kind: 'text'; text: string }
  | { kind: 'value'; expression: Expression; line: number }
  | { kind: 'if'; test: Expression; yes: TemplateNode[]; no: TemplateNode[] };

/**
 * Handlebars parses, and nothing is compiled: so a parameter may be called `log`, and no template reaches a
 * prototype. Throws a TemplateFault.
 */
export function parseTemplate(source: string): TemplateNode[] {
  checkLimits(source);
  let program: hbs.AST.Program;
  try {
    program = Handlebars.parse(asHandlebars(source));
  } catch (error) {
    throw syntaxFault(messageOf(error));
  }
  return nodesOf(program);
}

function nodesOf(program: hbs.AST.Program | undefined): TemplateNode[] {
  return (program?.body ?? []).flatMap((statement): TemplateNode[] => {
    const { line } = statement.loc.start;
    switch (statement.type) {
      case 'ContentStatement':
        return [{ kind: 'text', text: (statement as hbs.AST.ContentStatement).value }];
      case 'CommentStatement':
        return [];
      case 'MustacheStatement':
        return [{ kind: 'value', expression: callOf(statement as hbs.AST.MustacheStatement), line }];
      case 'BlockStatement':
        return [conditionOf(statement as hbs.AST.BlockStatement)];
      default:
        throw new TemplateFault(msg('run.template.partials'), line);
    }
  });
}

function conditionOf({ path, params, program, inverse, loc }: hbs.AST.BlockStatement): TemplateNode {
  const block = path.original;
  const shown = { block: `{{#${oneLine(block)}}}` };
  if (block !== 'if' && block !== 'unless')
    throw new TemplateFault(msg('run.template.unknownBlock', shown), loc.start.line);
  if (!params[0] || params.length > 1)
    throw new TemplateFault(msg('run.template.oneCondition', shown), loc.start.line);
  const [yes, no] = block === 'if' ? [program, inverse] : [inverse, program];
  return { kind: 'if', test: expressionOf(params[0]), yes: nodesOf(yes), no: nodesOf(no) };
}

function callOf({ path, params, hash, loc }: hbs.AST.MustacheStatement | hbs.AST.SubExpression): Expression {
  if (hash) throw new TemplateFault(msg('run.template.hash'), loc.start.line);
  if (params.length === 0) return expressionOf(path);
  const name = 'original' in path ? path.original : '';
  if (!isHelper(name))
    throw new TemplateFault(
      msg('run.template.unknownHelper', { name: oneLine(name), helpers: Object.keys(HELPERS).join(', ') }),
      loc.start.line,
    );
  const [least, most] = HELPERS[name];
  if (params.length < least || params.length > most)
    throw new TemplateFault(msg('run.template.arity', { name, least, given: params.length }), loc.start.line);
  return { kind: 'call', helper: name, args: params.map(expressionOf) };
}

function isHelper(name: string): name is Helper {
  return Object.hasOwn(HELPERS, name);
}

function expressionOf(node: hbs.AST.Expression): Expression {
  const { line } = node.loc.start;
  if (node.type === 'SubExpression') return callOf(node as hbs.AST.SubExpression);
  if (node.type !== 'PathExpression')
    return { kind: 'literal', value: (node as { value?: ParameterValue }).value ?? '' };
  const { parts, data, depth, original } = node as hbs.AST.PathExpression;
  if (!parts[0] || parts.length > 1 || data || depth > 0)
    throw new TemplateFault(
      msg('run.template.notName', { slot: `{{${oneLine(original)}}}`, escape: ESCAPE }),
      line,
    );
  return { kind: 'variable', name: parts[0], line };
}

// Handlebars gives the line only in its message, and follows it with an excerpt and the grammar's token names.
function syntaxFault(message: string): TemplateFault {
  const mismatch = /^(.*) - (\d+):\d+$/.exec(message);
  if (mismatch) return new TemplateFault(oneLine(mismatch[1] ?? message), Number(mismatch[2]));
  const cause = message.endsWith("got 'EOF'")
    ? msg('run.template.unclosed', { open: '{{' })
    : msg('run.template.syntax', { braces: '{{ }}', escape: ESCAPE });
  return new TemplateFault(cause, Number(/on line (\d+)/.exec(message)?.[1] ?? 1));
}
