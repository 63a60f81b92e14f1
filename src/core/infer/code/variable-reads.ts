import { isProgram, isWeak, locator, type Code, type Notes, type Role } from '../notes/notes.ts';
import { decide, type Rules } from '../notes/rules.ts';
import { complainsOf, isServiceSecret, isSettable, MAX_VARIABLES } from '../vocabulary/variables.ts';
import { pairs } from '../vocabulary/words.ts';
import { AND, EMPTY, errorIn, firstString, OR, stopIn, testOf, usesOf, type Test } from './flow.ts';
import { otherSourcesOf } from './key-sources.ts';
import { reachIn } from './reach.ts';
import {
  argumentsOf,
  calleeOf,
  holderOf,
  outwards,
  searchFor,
  stringOf,
  type Node,
  type Tree,
} from './tree.ts';

/** A place where a script takes a variable from the environment. */
export interface VariableRead {
  name: string;
  node: Node;
  /** The read itself fails when the variable is unset. */
  throws?: boolean;
}

interface Read extends VariableRead {
  /** What the code around it amounts to. */
  role: Role;
  /** The read, with what only tidies it: `.strip()`, `or ""`. */
  value: Node;
  uses: Node[];
  test?: Test;
  strings: string;
  tree: Tree;
}

const GETTER = /\b(?:(?:environ|env)\.get|(?:get|(must|required?))_?(?:[gG]et_?)?[eE]nv(?:_?[vV]ar)?)$/;
/** A default that only marks the place of the real value. */
const STAND_IN = /^["'](?:<|(?:your|no|not|missing|replace|insert|paste)[_ -])/i;
/** Given no key, these clients read one from the environment. */
const KEY_OF_CLIENT = pairs('OpenAI=OPENAI_API_KEY Anthropic=ANTHROPIC_API_KEY Groq=GROQ_API_KEY');

const loadIn = searchFor((node) =>
  /\b(?:open|read\w*|load\w*|exists\w*|input|getpass)$/.test(calleeOf(node)),
);
const stopOf = (test?: Test): Node | undefined => stopIn(test?.whenAbsent) ?? errorIn(test?.whenAbsent);
const operatorOf = ({ parent }: Node): string =>
  (parent?.type === 'BinaryExpression' && parent.children[1]?.text) || '';

export const READ_RULES: Rules<Read, Role> = {
  'a variable with a default': ({ node, value }) => {
    const given = node.next?.type === 'AssignOp' ? [node.next.next] : argumentsOf(node).slice(1);
    const hasDefault = given.some(
      (each) =>
        each && !EMPTY.test(each.text) && !STAND_IN.test(each.text) && !/^(?:default|=)$/.test(each.text),
    );
    return (hasDefault || OR.test(operatorOf(value))) && 'guarded';
  },
  'a variable that is a switch': ({ value }) =>
    (AND.test(operatorOf(value)) ||
      /^[=!]=/.test(operatorOf(value)) ||
      testOf(value)?.isNegative === false) &&
    'guarded',
  'a read that throws': ({ throws, name, role, tree }) =>
    throws &&
    (tree.nodes.some(
      (node) => node.text === 'KeyError' || (node.next?.type === 'in' && stringOf(node) === name),
    )
      ? 'mention'
      : role),
  'a variable that is one of several sources': ({ test }) =>
    test &&
    (test.isJoint || (!test.isNegative && /^\W*return\b/.test(test.whenPresent?.text ?? ''))) &&
    'guarded',
  'a variable that is then sought elsewhere': ({ test, uses }) => {
    const branch = test?.whenAbsent;
    const refill = uses.find(
      (use) => use.next?.type === 'AssignOp' && outwards(use).some((node) => node === branch),
    );
    const found = loadIn(branch) ?? refill;
    return found && found.from < (stopOf(test)?.from ?? Infinity) && 'guarded';
  },
  'a variable without which the script stops': ({ test, role }) => stopOf(test) && role,
  'a variable that the script complains of': ({ name, strings, role }) => complainsOf(name, strings) && role,
  // The instructions decide for what is left as a sample.
  'a variable that the script may do without': ({ value, uses }) =>
    (holderOf(value)?.text === 'default' ||
      value.parent?.type === 'ReturnStatement' ||
      uses.some((use) => testOf(use) ?? (use.next?.type === 'LogicOp' || use.next?.type === 'or'))) &&
    'sample',
  "a service's key that is used untested": ({ name }) => isServiceSecret(name) && 'shown',
};

/** Notes the variables that a script reads, and whether it can go on without them. `direct` are the reads that are no calls. */
export function readVariables(tree: Tree, direct: VariableRead[], code: Code, notes: Notes): void {
  const locate = locator(code);
  const calls = tree.all('CallExpression');
  const reads = calls
    .flatMap((node): VariableRead[] => {
      const getter = GETTER.exec(calleeOf(node));
      return getter ? [{ name: firstString(node) ?? '', node, throws: getter[1] !== undefined }] : [];
    })
    .concat(direct)
    .filter(({ name }) => isSettable(name))
    .sort((a, b) => a.node.from - b.node.from);
  const strings = reads.length > 0 ? tree.all('String').map(stringOf).join('\n') : '';
  // A second name for a key is no other route if the instructions never give it.
  const aliases = new Set(
    reads
      .filter(
        ({ name, node }) =>
          OR.test(node.previous?.text ?? '') && isServiceSecret(name) && !notes.instructions.includes(name),
      )
      .map(({ node }) => node),
  );
  const seen = new Set<string>();
  const reachOf = reachIn(tree);
  const note = (name: string, node: Node, role: Role): void => {
    const alternatives =
      role === 'guarded'
        ? otherSourcesOf(
            name,
            reads.map((read) => read.name),
            tree,
          )
        : undefined;
    const own = alternatives ? code.role : role;
    notes.occurrences.push({
      kind: 'env',
      name,
      role: isWeak(code.role) || (own !== 'guarded' && reachOf(node) === 'rarely') ? 'mention' : own,
      at: locate(node.from),
      alternatives,
    });
  };

  for (const read of reads) {
    const { name, node } = read;
    if (seen.has(name) || seen.add(name).size > MAX_VARIABLES) continue;
    if (
      node.next?.type === 'AssignOp' &&
      node.type === 'MemberExpression' &&
      node.parent?.type !== 'ArgList'
    ) {
      if (isProgram(code) && !isServiceSecret(name)) notes.ownVariables.add(name);
      continue;
    }
    const value = outwards(node).find((each) => !isTidied(each, aliases)) ?? node;
    const uses = usesOf(value, tree, node.type === 'VariableName' ? node : holderOf(value));
    const tests = uses.flatMap((use) => testOf(use) ?? []);
    const test = tests.find((each) => each.whenAbsent ?? /^\W*return\b/.test(each.whenPresent?.text ?? ''));
    note(
      name,
      node,
      decide(READ_RULES, { ...read, role: code.role, value, uses, test, strings, tree }) ?? 'sample',
    );
  }
  for (const call of calls.filter((each) => argumentsOf(each).length === 0)) {
    const name = KEY_OF_CLIENT.get(calleeOf(call).replace(/^(?:\w+\.)?(?:Async)?/, ''));
    if (name && !seen.has(name)) note(name, call, 'shown');
  }
}

/** Whether the expression around it is still the variable's value. */
function isTidied(node: Node, aliases: Set<Node>): boolean {
  const list = node.type === 'ArgList' ? node : node.parent;
  if (list?.type === 'ArgList')
    return /^(?:parseInt|parseFloat|Number|int|float)$/.test(calleeOf(list.parent));
  if (/^(?:Member|Call|Postfix)Expression$/.test(node.parent?.type ?? '')) return !node.previous;
  const other = node.previous?.previous ?? node.next?.next;
  if (!other || !OR.test(operatorOf(node))) return false;
  // `key or getenv(...)` lets a caller pass the value, but the variable is still the user's only way.
  return node.previous ? other.type === 'VariableName' : EMPTY.test(other.text) || aliases.has(other);
}
