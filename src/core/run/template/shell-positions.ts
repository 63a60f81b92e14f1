import { forEachChild, parse, type HereDoc, type SyntaxNode } from 'unbash';
import { TemplateFault } from './template-fault.ts';
import { TEMPLATE_LIMITS } from './limits.ts';
import { msg } from '../../messages/message.ts';
import { isCodeInput, runsItsInput, wordUse, type WordUse } from './word-use.ts';

export type Quoting = 'plain' | 'double' | 'single' | 'ansi-c' | 'bare' | 'quoted-heredoc' | 'delimiter';

/** Where a marker stands in a script. `bare` is a heredoc or arithmetic, where quotes would be taken as text. */
export interface Position {
  quoting: Quoting;
  uses: Set<WordUse>;
}

export interface ShellReading {
  /** By the marker's number. One that stands in a comment has none. */
  positions: Map<number, Position>;
  /** Quoted heredocs that hold a marker. */
  heredocs: HereDoc[];
  /** It reads `$1` or `$@`. */
  takesArguments: boolean;
  errors: { message: string; pos: number }[];
}

export const MARKERS = /SKILLBAR_SLOT_(\d+)_/g;

/** A word that stands for a value while the script is parsed. It is plain text in every quoting. */
export function marker(index: number): string {
  return `SKILLBAR_SLOT_${index}_`;
}

export function replaceMarkers(text: string, replace: (index: number) => string): string {
  return text.replace(MARKERS, (_marker, index: string) => replace(Number(index)));
}

interface Surroundings {
  quoting: Quoting;
  use?: WordUse;
}

// A level that its author sees, such as `"$( )"`, is up to this many in the syntax tree.
const NODES_A_LEVEL = 8;

export function readShell(script: string): ShellReading {
  try {
    return readTree(script);
  } catch (error) {
    // The parser's own stack may give out before a level is visited.
    if (!(error instanceof RangeError)) throw error;
    throw new TemplateFault(msg('run.template.tooDeep', { depth: TEMPLATE_LIMITS.depth }), 1);
  }
}

function readTree(script: string): ShellReading {
  const root = parse(script);
  const reading: ShellReading = {
    positions: new Map(),
    heredocs: [],
    takesArguments: false,
    errors: [...(root.errors ?? [])],
  };
  const assigned = new Map<string, number[]>();
  const variableUses: [name: string, use: WordUse][] = [];

  // Nodes are visited from the outside in, so the innermost quoting is the one that stays.
  const visit = (
    node: SyntaxNode,
    parent: SyntaxNode | undefined,
    outer: Surroundings,
    depth: number,
  ): void => {
    if (depth > TEMPLATE_LIMITS.depth * NODES_A_LEVEL) throw new RangeError();
    const here = surroundingsOf(node, parent, outer);
    const text = 'text' in node ? node.text : node.type === 'ArithmeticWord' ? node.value : '';
    const markers = [...text.matchAll(MARKERS)].map((match) => Number(match[1]));
    for (const index of markers)
      reading.positions.set(index, { quoting: here.quoting, uses: new Set(here.use && [here.use]) });

    if (node.type === 'Assignment') assigned.set(node.name, [...(assigned.get(node.name) ?? []), ...markers]);
    if (node.type === 'HereDoc' && node.delimiter?.quoted && node.body.text.search(MARKERS) !== -1)
      reading.heredocs.push(node);
    const variable = variableOf(node);
    if (variable && /^[1-9@*]/.test(variable)) reading.takesArguments = true;
    if (variable && here.use) variableUses.push([variable, here.use]);
    forEachChild(node, (child) => visit(child, node, here, depth + 1));
  };
  visit(root, undefined, { quoting: 'plain' }, 0);

  // `n={{n}}; echo $((n + 1))` is arithmetic on the value all the same.
  for (const [name, use] of variableUses)
    for (const index of assigned.get(name) ?? []) reading.positions.get(index)?.uses.add(use);
  return reading;
}

function variableOf(node: SyntaxNode): string | undefined {
  if (node.type === 'SimpleExpansion') return node.text.slice(1);
  if (node.type === 'ParameterExpansion') return node.parameter;
  return node.type === 'ArithmeticWord' ? node.value : undefined;
}

function surroundingsOf(node: SyntaxNode, parent: SyntaxNode | undefined, outer: Surroundings): Surroundings {
  switch (node.type) {
    case 'Script':
      // What a command substitution prints goes where the substitution stands, but its words are its own.
      return { quoting: 'plain', use: outer.use === 'code' ? 'code' : undefined };
    case 'DoubleQuoted':
      return { ...outer, quoting: 'double' };
    case 'SingleQuoted':
      return { ...outer, quoting: 'single' };
    case 'AnsiCQuoted':
      return { ...outer, quoting: 'ansi-c' };
    case 'ArithmeticExpansion':
    case 'ArithmeticWord':
      return { quoting: 'bare', use: 'arithmetic' };
    case 'HereDocDelimiter':
      return { quoting: 'delimiter' };
    case 'HereDocBody':
      return {
        ...outer,
        quoting: parent?.type === 'HereDoc' && parent.delimiter?.quoted ? 'quoted-heredoc' : 'bare',
      };
    case 'HereDoc':
    case 'HereString':
      return parent?.type === 'Command' && runsItsInput(parent) ? { ...outer, use: 'code' } : outer;
    case 'Command':
      return parent?.type === 'Pipeline' && isCodeInput(node, parent) ? { ...outer, use: 'code' } : outer;
    case 'Word':
      return {
        quoting: 'plain',
        use: outer.use === 'code' ? 'code' : ((parent && wordUse(node, parent)) ?? outer.use),
      };
    default:
      return outer;
  }
}
