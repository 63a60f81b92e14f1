import { KEY_FILE, UNSEEN_SOURCE } from './key-sources.ts';
import { isProgram, isSure, isWeak, locator, type Code, type Notes, type Role } from '../notes/notes.ts';
import { decide, type Rules } from '../notes/rules.ts';
import {
  complainsOf,
  isAccountSetting,
  isServiceSecret,
  isSettable,
  MAX_VARIABLES,
} from '../vocabulary/variables.ts';
import { argvOf, stopIn, valuesOf, variableIn, type ShellNode, type ShellTree } from './shell-tree.ts';
import { outwards } from './tree.ts';

const STAND_IN = /^(?:%|<|…|$)|your|xxx|\.\.\.|here|example|company|@/i;

interface Setting {
  name: string;
  value: string;
  isExported: boolean;
  /** It stands before a command, for that command alone. */
  isPrefix: boolean;
  code: Code;
}

/** `own`: the skill sets it for itself. `filled`: its value serves the examples below it, though not a script. */
export const SETTING_RULES: Rules<Setting, Role | 'own' | 'argument' | 'filled' | 'nothing'> = {
  'a script that hands a variable on': ({ code, name, value }) =>
    isProgram(code) && value.match(/(?<=\$\{?)\w+/g)?.includes(name) && 'nothing',
  'an argument of one run': ({ name, isPrefix }) => isPrefix && !isServiceSecret(name) && 'argument',
  "a script's own variable": ({ code }) => isProgram(code) && 'own',
  'a value that an example works out': ({ value }) => /^[$`]/.test(value) && 'own',
  "a service's key that the user is to set": ({ name, value, isExported, code }) =>
    isServiceSecret(name) &&
    (isExported || code.role === 'setup' || STAND_IN.test(value)) &&
    (code.role === 'shown' ? 'shown' : 'setup'),
  'an exported setting that the user is to fill in': ({ name, value, isExported }) =>
    isExported &&
    name.includes('_') &&
    (STAND_IN.test(value) || (isAccountSetting(name) && !value.includes('://'))) &&
    'listed',
  'a setting that is filled in': ({ name, isExported, code }) =>
    (isExported || code.role === 'setup') && name.includes('_') && 'filled',
};

interface Expansion {
  name: string;
  /** `:-x` of `${A:-x}`. */
  operation: string;
  /** What the script does when it is empty. */
  test?: 'stops' | 'goes on';
  code: Code;
}

export const EXPANSION_RULES: Rules<Expansion, Role> = {
  "a variable that the script's usage gives with each run": ({ name, code }) =>
    code.role === 'runs' &&
    !isServiceSecret(name) &&
    !isAccountSetting(name) &&
    new RegExp(`^#(?!.*export).* ${name}=`, 'm').test(code.text) &&
    'mention',
  'an expansion that fails when it is unset': ({ operation, code }) => /^:?\?/.test(operation) && code.role,
  'an expansion with a default': ({ operation }) => /^:?(?:[-=].|\+)/.test(operation) && 'guarded',
  'a key that an example reads': ({ name, code }) => !isProgram(code) && isServiceSecret(name) && 'shown',
  'a variable without which a shell script stops': ({ name, operation, test, code }) =>
    isProgram(code) &&
    (test === 'stops' ||
      (!test && (operation === '' || isServiceSecret(name)) && complainsOf(name, code.text))) &&
    code.role,
  'a variable that a shell script may do without': ({ operation, test }) =>
    (operation !== '' || test) && 'mention',
  'a key that a shell script uses untested': ({ name, code }) =>
    isServiceSecret(name) && (code.role === 'certain' ? code.role : 'shown'),
};

/** Notes the variables that shell text reads from the environment, and those that it tells the user to set. */
export function readShellVariables(tree: ShellTree, code: Code, notes: Notes): void {
  const locate = locator(code);
  const note = (name: string, role: Role, { from }: ShellNode, loose = false): void => {
    const at = locate(from);
    const own = /#.*(?:optional|default)/i.test(at.text)
      ? 'optional'
      : role === 'optional' || !isWeak(code.role)
        ? role
        : 'mention';
    notes.occurrences.push({ kind: 'env', name, role: own, at, example: code.example, loose });
  };

  const seen = new Set<string>();
  for (const node of tree.nodes) {
    const { syntax, parent } = node;
    if (syntax.type === 'For') seen.add(syntax.name.value);
    else if (syntax.type === 'Command' && syntax.name?.value === 'read')
      for (const word of argvOf(node)) seen.add(word);
    else if (syntax.type === 'Assignment' && isSettable(syntax.name)) {
      const { name } = syntax;
      const isExported = parent?.syntax.type === 'Command' && parent.syntax.name?.value === 'export';
      const value = syntax.value.type === 'Word' ? syntax.value.value : '()';
      const isPrefix =
        !isProgram(code) && parent?.syntax.type === 'Command' && (parent.syntax.name?.pos ?? 0) > node.from;
      const role = decide(SETTING_RULES, { name, value, isExported, isPrefix, code }) ?? 'own';
      if (role === 'argument') note(name, 'optional', node);
      if (role === 'own' || role === 'argument') seen.add(name);
      else if (role !== 'nothing') note(name, role === 'filled' ? 'listed' : role, node, role === 'filled');
    }
  }
  for (const name of seen) notes.ownVariables.add(name);

  const limit = seen.size + MAX_VARIABLES;
  let tests: Map<string, Expansion['test']> | undefined;
  for (const node of tree.nodes) {
    const { syntax } = node;
    const expansion = syntax.type === 'ParameterExpansion' ? syntax : undefined;
    const name = syntax.type === 'SimpleExpansion' ? syntax.text.slice(1) : expansion?.parameter;
    if (!name || !isSettable(name) || seen.has(name) || seen.add(name).size > limit) continue;
    const operation =
      expansion?.operation?.type === 'Default'
        ? expansion.operation.operator + expansion.operation.operand.text
        : '';
    const role =
      decide(EXPANSION_RULES, { name, operation, test: (tests ??= testsOf(tree)).get(name), code }) ??
      'sample';
    const alternatives = role === 'guarded' || role === 'mention' ? keyFilesOf(name, tree, code) : [];
    if (alternatives.length === 0) note(name, role, node);
    else notes.occurrences.push({ kind: 'env', name, role: code.role, at: locate(node.from), alternatives });
  }
}

/** The files below `~` from which a script takes a key that it complains of and stops without. */
function keyFilesOf(name: string, tree: ShellTree, code: Code): string[] {
  const complains = (node: ShellNode): boolean =>
    /^(?:echo|printf|die)\b/.test(node.text) && node.text.includes(name);
  const isFatal = (node: ShellNode): boolean =>
    outwards(node)
      .slice(0, 3)
      .some(({ type, text }) => type !== 'Script' && text.length < 600 && /\bexit [1-9]|^die /.test(text));
  if (!isSure(code.role) || !isServiceSecret(name) || UNSEEN_SOURCE.test(tree.text)) return [];
  if (!tree.all('Command').some((node) => complains(node) && isFatal(node))) return [];
  const paths = tree.text.match(/(?<=~|\$HOME|\$\{HOME\})\/[\w./-]*\w/g) ?? [];
  return [...new Set(paths.filter((path) => KEY_FILE.test(path)).map((path) => `~${path}`))];
}

/** The variables that `-z` or `-n` tests, also under the name of one that only holds them. */
function testsOf(tree: ShellTree): Map<string, Expansion['test']> {
  const tests = new Map<string, Expansion['test']>();
  const values = valuesOf(tree);
  for (const node of tree.nodes) {
    const { syntax } = node;
    const [operator, operand] =
      syntax.type === 'TestUnary' ? [syntax.operator, syntax.operand.value] : argvOf(node).slice(1);
    const tested = /^-[zn]$/.test(operator ?? '') && variableIn(operand);
    if (!tested) continue;
    const given = values.get(tested);
    const name = (given?.length === 1 && variableIn(given[0]?.[0])) || tested;
    const owner = outwards(node).find(
      ({ type, children }) => type === 'If' || (type === 'AndOr' && stopIn(children.at(-1))),
    );
    const isJoint = owner?.type === 'If' && owner.children[0]?.text.includes('&&');
    const branch = owner?.type === 'If' ? owner.children[1] : owner?.children.at(-1);
    const isAbsent =
      operator === (owner?.syntax.type === 'AndOr' && owner.syntax.operators.at(-1) === '||' ? '-n' : '-z');
    if (isAbsent && !isJoint && stopIn(branch)) tests.set(name, 'stops');
    else if ((operator === '-n' || /\bexit 0\b/.test(branch?.text ?? '')) && !tests.has(name))
      tests.set(name, 'goes on');
  }
  return tests;
}
