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

/** An `if` that asks whether a value is there. */
export interface Test {
  /** The branch that it opens is for the absent value. */
  isNegative: boolean;
  /** Something else must be absent too, as in `if not a and not b`. */
  isJoint: boolean;
  whenAbsent?: Node;
  whenPresent?: Node;
}

const MAX_TRY_PARTS = 30;

export const OR = /^(?:or|\|\||\?\?)$/;
export const AND = /^(?:and|&&)$/;
export const EMPTY = /^(?:None|null|undefined|""|'')$/;
const ASKS_PLATFORM =
  /sys\.platform|platform\.system|(?:process|os)\.platform|os\.name|["'](?:darwin|win32)["']/i;

/** Where a branch ends the script, or gives up with an error. */
export const stopIn = searchFor(
  (node) =>
    node.type === 'RaiseStatement' ||
    /\b(?:_?exit|die|fail|fatal)$/.test(calleeOf(node)) ||
    (node.type === 'ReturnStatement' && /^return [1-9]|["']error["']/.test(node.text)),
);

/** Where a branch reports an error, which mostly ends what the user asked for. */
export const errorIn = searchFor(
  (node) =>
    /\berror$|\bmissing\w*\.(?:append|push)$/i.test(calleeOf(node)) ||
    /\berror\b/i.test(stringOf(node) ?? ''),
);

/** Whether one of these nodes is a branch on the platform. */
export function isForOnePlatform(around: Node[]): boolean {
  return around.some(
    ({ parent }) => parent?.type === 'IfStatement' && ASKS_PLATFORM.test(parent.children[1]?.text ?? ''),
  );
}

/** The handlers of the `try` whose guarded part `node` is. */
export function handlersOf({ parent, previous }: Node): Node[] {
  if (!parent || previous?.type !== 'try') return [];
  return parent.children
    .slice(2, MAX_TRY_PARTS)
    .filter(
      (part) =>
        /^(?:Body|CatchClause)$/.test(part.type) && !/^(?:else|finally)$/.test(part.previous?.type ?? ''),
    );
}

/** The value, and each later use of the variable that holds it. */
export function usesOf(value: Node, tree: Tree, holder: Node | undefined = holderOf(value)): Node[] {
  if (!holder) return [value];
  const { type, text } = holder;
  return [value, ...tree.all(type).filter((node) => node.from > value.from && node.text === text)];
}

export function testOf(use: Node): Test | undefined {
  let isNegative = false;
  // For each `and` or `or` on the way out, whether it works as an `and`.
  let joints: boolean[] = [];
  for (const node of outwards(use)) {
    const { parent, previous, next } = node;
    if (parent?.type === 'IfStatement' && /^(?:el)?if$/.test(previous?.type ?? '')) {
      const other = next?.next?.type === 'else' ? next.next.next : undefined;
      const [whenAbsent, whenPresent] = isNegative ? [next, other] : [other, next];
      return { isNegative, isJoint: joints.includes(isNegative), whenAbsent, whenPresent };
    }
    const [first = '', operator = '', ...rest] = parent?.children.slice(0, 4).map(({ text }) => text) ?? [];
    if (parent?.type === 'UnaryExpression' && /^(?:not|!)$/.test(first)) {
      // The grammar reads `not a or b` as `not (a or b)`.
      const isWhole = joints.length === 0 || /^(?:not|!)\s*\(/.test(parent.text);
      if (isWhole) joints = joints.map((joint) => !joint);
      if (isWhole || node.from === use.from) isNegative = !isNegative;
    } else if (parent?.type !== 'BinaryExpression') {
      if (!/^(?:ArrayExpression|ArgList)$/.test(parent?.type ?? '') && calleeOf(parent) !== 'all')
        return undefined;
    } else if (AND.test(operator) || OR.test(operator)) joints.push(AND.test(operator));
    else if (!EMPTY.test(rest.at(-1) ?? '')) return undefined;
    else if (/^(?:is|===?)$/.test(operator) && rest[0] !== 'not') isNegative = !isNegative;
  }
  return undefined;
}

/** Whether the script ends when the value is absent. */
export function isDemand(test: Test | undefined): boolean {
  const branch = test?.isJoint || test?.whenAbsent?.type === 'IfStatement' ? undefined : test?.whenAbsent;
  return stopIn(branch) !== undefined;
}

export function firstString(call: Node): string | undefined {
  return stringOf(argumentsOf(call)[0]);
}

/** Whether it stands where the script has made sure of it, or can fail: in a `try`, or behind a test of what there is. */
export function isProbed(node: Node): boolean {
  return outwards(node).some(
    ({ type, children }) =>
      type === 'TryStatement' ||
      (/^(?:IfStatement|ConditionalExpression|BinaryExpression)$/.test(type) &&
        children
          .slice(0, 3)
          .some(
            (part) =>
              part.type !== 'Body' && /version|TYPE_CHECKING|hasattr|typeof/.test(part.text.slice(0, 200)),
          )),
  );
}
