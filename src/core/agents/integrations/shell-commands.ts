import { attempt } from '../../files/disk.ts';
import { argvOf, parseShell, type ShellNode } from '../../infer/code/shell-tree.ts';
import { outwards } from '../../infer/code/tree.ts';

export interface ShellCommand {
  argv: string[];
  /** Every run reaches it, and fails without it. */
  isSure: boolean;
}

const TEST = /^(?:\[|test\b|command -v|which\b|type\b|hash\b)/;

/** The simple commands of a shell line, in order. */
export function commandsIn(line: string): ShellCommand[] {
  const nodes = attempt(() => parseShell(line).all('Command')) ?? [];
  // `[ -x file ] || exit 0` guards all that follows it.
  const guard = nodes.find((node) => /^exit(?: 0)?$/.test(node.text))?.from ?? Infinity;
  return nodes.flatMap((node) => {
    const argv = argvOf(node);
    const isSure = node.from < guard && !outwards(node).some(isOptional);
    return argv.length > 0 && !TEST.test(node.text) ? [{ argv, isSure }] : [];
  });
}

function isOptional(node: ShellNode): boolean {
  const { parent } = node;
  if (/^(?:If|Case|While|For|Function)$/.test(node.type)) return true;
  if (parent?.syntax.type !== 'AndOr') return false;
  const earlier = parent.children.slice(0, parent.children.indexOf(node));
  return parent.syntax.operators.includes('||') || earlier.some(({ text }) => TEST.test(text));
}
