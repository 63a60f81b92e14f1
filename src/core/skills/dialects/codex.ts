import { declare, type Declared, type ListKind } from './declare.ts';
import { child, itemsOf, report, textOf, type Field } from './field.ts';
import { flagOf } from './read-object.ts';

const KINDS = new Map<string | undefined, ListKind['kind']>([
  ['mcp', 'mcp'],
  ['cli', 'command'],
  ['env_var', 'env'],
]);

/** `dependencies.tools` of Codex's agents/openai.yaml. */
export function readCodexTools(root: Field | undefined, into: Declared): void {
  for (const tool of itemsOf(child(child(root, 'dependencies'), 'tools'))) {
    const kind = KINDS.get(textOf(child(tool, 'type'))?.toLowerCase());
    if (kind) declare(tool, textOf(child(tool, 'value')) ?? '', { kind }, into);
    else report(tool, 'uncheckable', 'skills.unknownKind');
  }
}

export function isExplicitOnly(root: Field | undefined): boolean {
  return flagOf(child(child(root, 'policy'), 'allowimplicitinvocation')?.value) === false;
}
