import type { SyntaxNode } from 'unbash';
import { mayBeAbsent } from '../vocabulary/commands.ts';
import { commandName } from './read-command.ts';
import { argvOf, stopIn, valuesOf, variableIn, type ShellNode, type ShellTree } from './shell-tree.ts';
import { outwards, searchFor } from './tree.ts';

/** A statement that looks whether commands are there. Each list of `names` is a choice. */
export interface Check {
  names: string[][];
  /** The script ends if it finds none of a list, or goes on only with an administrator's rights. */
  stops: boolean;
}

const LOOKS_UP =
  /^(?:command -v|which|type(?: -[pP])?|hash|has|have|command_exists|has_cmd|has_command) (\S+)/;
const MAY_LOOK_UP = /command|which|type|has|have/;
const MAX_LOOKUPS = 200;

const installsForAllIn = searchFor<SyntaxNode>((node) =>
  /^(?:sudo .*\binstall |apt(?:-get)? .*\binstall |npm (?:install|i) .*(?:-g|--global)\b)/.test(
    argvOf(node).join(' '),
  ),
);
const failsIn = (node: ShellNode | undefined): boolean => Boolean(stopIn(node) || installsForAllIn(node));
const leavesIn = searchFor<SyntaxNode>((node) => /^(?:break|return|return 0)$/.test(argvOf(node).join(' ')));

/** The `if`, the `&&` or `||` list and the loop that each look-up belongs to. */
export function checksOf(tree: ShellTree): Map<ShellNode, Check> {
  const checks = new Map<ShellNode, Check>();
  if (!MAY_LOOK_UP.test(tree.text)) return checks;
  const lookups = tree.all('Command').flatMap((node) => {
    const word = LOOKS_UP.exec(argvOf(node).join(' '))?.[1];
    return word ? { word, around: outwards(node) } : [];
  });
  lookups.splice(MAX_LOOKUPS);
  const values = lookups.length > 0 ? valuesOf(tree) : undefined;
  const namesOf = (words: string[]): string[] => [
    ...new Set(words.map(commandName).filter((name) => /^\w[\w.+-]*$/.test(name) && mayBeAbsent(name))),
  ];
  const namesIn = (...parts: (ShellNode | undefined)[]): string[] =>
    namesOf(
      lookups.filter(({ around }) => around.some((node) => parts.includes(node))).map(({ word }) => word),
    );

  for (const { word, around } of lookups) {
    const loop = around.find(({ syntax }) => syntax.type === 'For' && syntax.name.value === variableIn(word));
    if (loop?.syntax.type === 'For') {
      const words = loop.syntax.wordlist?.flatMap(
        ({ value }) => values?.get(variableIn(value) ?? '')?.[0] ?? value,
      );
      // A loop that leaves at the first that it finds offers a choice.
      checks.set(loop, {
        names: namesOf(words ?? []).map((name) => [name]),
        stops: Boolean(stopIn(loop) && !leavesIn(loop)),
      });
      continue;
    }
    const asked = around.find(
      ({ parent, previous }) => !previous && /^(?:If|Elif)$/.test(parent?.type ?? ''),
    )?.parent;
    const owner =
      (asked?.type === 'Elif' ? asked.parent : asked) ?? around.find(({ type }) => type === 'AndOr');
    if (!owner || checks.has(owner)) continue;
    if (owner.syntax.type !== 'If') {
      checks.set(owner, { names: [namesIn(owner)], stops: failsIn(owner.children.at(-1)) });
      continue;
    }
    const [clause, then] = owner.children;
    const isNegated = /^\s*!|-z /.test(clause?.text ?? '');
    const clauses = [
      clause,
      ...owner.children.filter(({ type }) => type === 'Elif').map(({ children }) => children[0]),
    ];
    const names =
      isNegated && clause?.text.includes('||')
        ? namesIn(...clauses).map((name) => [name])
        : [namesIn(...clauses, isNegated ? then : undefined)];
    checks.set(owner, {
      names,
      stops: failsIn(isNegated ? then : owner.syntax.else && owner.children.at(-1)),
    });
  }
  return checks;
}
