import { parser } from '@lezer/python';
import { byNumbers } from '../../text/number-order.ts';
import { reachIn, type Reach } from '../code/reach.ts';
import { abilitiesUsed } from '../../catalog/abilities.ts';
import { readFloor, type Floor } from '../code/floors.ts';
import { handlersOf, isDemand, isForOnePlatform, isProbed, stopIn, testOf, usesOf } from '../code/flow.ts';
import { addedFolders, noteAbsent, ownModulesOf } from '../code/python-modules.ts';
import { noteFault } from '../code/faults.ts';
import { usesIn } from '../code/library-uses.ts';
import { readSubprocesses } from '../code/subprocesses.ts';
import {
  argumentsOf,
  calleeOf,
  outwards,
  parseTree,
  searchFor,
  stringOf,
  type Node,
  type Tree,
} from '../code/tree.ts';
import { readVariables } from '../code/variable-reads.ts';
import {
  isProgram,
  isSure,
  isWeak,
  locator,
  type Code,
  type Language,
  type Notes,
  type Role,
} from '../notes/notes.ts';
import { decide, type Rules } from '../notes/rules.ts';
import {
  ADDED_METHODS,
  distributionOf,
  HOSTED_MODULES,
  leastRelease,
  STANDARD_MODULES,
} from '../vocabulary/python.ts';
import { pairs, words } from '../vocabulary/words.ts';

export const python: Language = { interpreters: ['python3', 'uv'], extensions: ['.py'], read };

const ALIASES = pairs('FormatString=String FunctionDefinition=Function');
// With the first character of its argument: a function that is named `run` starts a program only if it is given a list.
const STARTS_PROGRAM =
  /\b(?:subprocess\.\w+|check_output|check_call|Popen|os\.(?:system|popen|exec[lv]p?e?)|create_subprocess_\w+|(?:call|run(?:_cmd|_command)?)(?=\(\[))\(.$/;
/** The standard library's and well-known packages' own modules. */
const PRIVATE_MODULE =
  /^_(?:_\w+__|thread|io|abc|ast|csv|json|ssl|socket|struct|ctypes|curses|collections\w*|winapi|winreg|overlapped|posix\w+|tkinter|sqlite3|typeshed|pytest|yaml|cffi_backend|strptime|scproxy|osx_support|markupbase|string|random|hashlib|decimal|datetime|pickle)$/;
const OWN_NAMES = /^(?:scripts|src|lib|utils|config|common|core|app)$/i;

const otherWayIn = searchFor(
  (node) => node.type === 'ImportStatement' || /^(?:pip|install)$/.test(stringOf(node) ?? ''),
);
const flagIn = searchFor(
  ({ previous, text }) => previous?.type === 'AssignOp' && /^(?:None|False)$/.test(text),
);

/** What the blocks around an import make of it. `endsOn`: the handler only sets a flag, and the script's start ends on that. */
export const PYTHON_IMPORT_RULES: Rules<
  { node: Node; reach: Reach; endsOn: (handler: Node) => boolean },
  Role
> = {
  'an import with a way round it': ({ node }) =>
    outwards(node).flatMap(handlersOf).some(otherWayIn) && 'guarded',
  'an import whose failure the script outlives': ({ node, endsOn }) =>
    outwards(node)
      .map(handlersOf)
      .some((all) => all.length > 0 && !all.some((each) => stopIn(each) ?? endsOn(each))) && 'guarded',
  'an import whose failure is suppressed': ({ node }) =>
    outwards(node).some(
      ({ type, text }) => type === 'WithStatement' && /^with [\w.]*suppress\(/.test(text),
    ) && 'guarded',
  'an import in a branch': ({ node }) =>
    outwards(node).some(({ parent, previous }) =>
      parent?.type === 'TryStatement'
        ? previous?.type !== 'try'
        : parent?.type === 'IfStatement' && !parent.text.startsWith('if __name__'),
    ) && 'guarded',
  'an import that one function makes for itself': ({ reach }) => reach !== 'always' && 'shown',
};

const annotates = (search: (node: Node) => unknown) => (annotation: Node, tree: Tree) =>
  search(annotation) &&
  // That of a local variable is never evaluated.
  (annotation.parent?.type !== 'AssignStatement' ||
    !outwards(annotation).some(({ type }) => type === 'Function')) &&
  !isProbed(annotation) &&
  !tree
    .all('ImportStatement')
    .slice(0, 5)
    .some(({ text }) => /__future__.*annotations/s.test(text));
const uses = (pattern: RegExp) => (node: Node) => pattern.test(node.text.slice(0, 500)) && !isProbed(node);
/** What a release added to the standard library, as an import takes it or as `module.name`. */
const library = (version: string, list: string): Floor[] => {
  const names = words(list);
  const takes = ([module, members]: [string, string[]]): boolean =>
    names.has(module) || members.some((member) => names.has(`${module}.${member}`));
  return [
    [version, 'MemberExpression', (node) => names.has(node.text) && !isAnnotation(node) && !isProbed(node)],
    [version, 'ImportStatement', (node) => modulesOf(node).some(takes) && !isProbed(node)],
  ];
};
const isAnnotation = (node: Node): boolean => outwards(node).some(({ type }) => type === 'TypeDef');
const TYPE = /^(?:int|float|str|bytes|bool|list|tuple)$/;
/** `int | None` as a value, such as an alias or in `isinstance`. */
const isUnionOfTypes = (node: Node): boolean =>
  node.text === '|' &&
  (node.next?.type === 'None' || [node.previous, node.next].every((side) => TYPE.test(side?.text ?? ''))) &&
  !isAnnotation(node) &&
  !isProbed(node);
/** `if sys.version_info < (3, 10):`, which ends the script. */
const refuses = (minor: number): Floor => [
  `3.${minor}`,
  'IfStatement',
  ({ children: [, test, body] }) =>
    test?.text.replace(/\s|\[:2\]|, ?0\b/g, '') === `sys.version_info<(3,${minor})` && stopIn(body),
];
const FLOORS: Floor[] = [
  ['3.8', 'NamedExpression'],
  ['3.8', 'FormatSelfDoc'],
  [
    '3.9',
    'TypeDef',
    annotates(
      searchFor(
        ({ type, text }) =>
          type === 'MemberExpression' && /^(?:list|dict|set|frozenset|tuple|type)\[/.test(text),
      ),
    ),
  ],
  ['3.9', 'PropertyName', uses(/^remove(?:pre|suf)fix$/)],
  ...library('3.9', 'zoneinfo graphlib typing.Annotated functools.cache asyncio.to_thread'),
  ['3.10', 'TypeDef', annotates(searchFor(({ type, text }) => type === 'BitOp' && text === '|'))],
  ['3.10', 'BitOp', isUnionOfTypes],
  ['3.10', 'MatchClause'],
  ['3.10', 'Decorator', uses(/^@(?:dataclasses\.)?dataclass\(.*\b(?:slots|kw_only)=/)],
  ['3.10', 'CallExpression', uses(/^zip\(.*\bstrict=\w+,?\s*\)$/s)],
  ...library('3.10', 'typing.TypeAlias typing.TypeGuard typing.ParamSpec itertools.pairwise'),
  ['3.11', 'except', ({ next }) => next?.text === '*'],
  ...library(
    '3.11',
    `tomllib datetime.UTC enum.StrEnum asyncio.TaskGroup asyncio.timeout contextlib.chdir hashlib.file_digest
    typing.Self typing.Never typing.Required typing.NotRequired typing.LiteralString typing.assert_never`,
  ),
  ['3.12', 'TypeDefinition'],
  ['3.12', 'TypeParamList'],
  ...library('3.12', 'typing.override itertools.batched'),
  // Before this, the braces of an f-string could hold neither a backslash nor the string's own quote.
  [
    '3.12',
    'FormatReplacement',
    ({ text, parent }, tree) =>
      parent?.type === 'String' &&
      tree.all('⚠').length === 0 &&
      ['\\', /"""|'''|["']/.exec(parent.text)?.[0] ?? ''].some((mark) => text.includes(mark)),
  ],
  ...library('3.13', 'typing.TypeIs typing.ReadOnly warnings.deprecated'),
  ...library('3.14', 'annotationlib compression.zstd string.templatelib'),
  ...[8, 9, 10, 11, 12, 13, 14].map(refuses),
];
FLOORS.sort(([a], [b]) => byNumbers(a, b));

/** `print x`. The grammar takes it, and Python 3 does not. */
const isPython2 = ({ type, text }: Node): boolean =>
  type === 'PrintStatement' && /^print +(?!if\b|in\b|is\b|or\b|and\b)[\w"']/.test(text);

function read(code: Code, notes: Notes): void {
  const tree = parseTree(parser, code.text, ALIASES);
  const calls = tree.all('CallExpression');
  readImports(tree, code, notes);
  for (const call of calls.filter((each) => calleeOf(each).endsWith('add_parser')))
    notes.subcommands.add(stringOf(argumentsOf(call)[0]) ?? '');
  if (code.isSample) return;
  noteFault(tree, code, notes, tree.nodes.find(isPython2));
  readFloor('python3', FLOORS, tree, code, notes);

  const starts = calls.filter((call) =>
    STARTS_PROGRAM.test(`${calleeOf(call)}(${argumentsOf(call)[0]?.text[0]}`),
  );
  readSubprocesses(tree, starts, code, notes);
  const reads = tree
    .all('MemberExpression')
    .filter(({ children }) => /^(?:os\.)?environ$/.test(children[0]?.text ?? ''))
    .map((node) => ({ name: stringOf(node.children[1]) ?? '', node, throws: true }));
  readVariables(tree, reads, code, notes);
}

function readImports(tree: Tree, code: Code, notes: Notes): void {
  const locate = locator(code);
  const extendsPath = code.text.includes('sys.path');
  const added = extendsPath ? addedFolders(code.file, tree) : [];
  const known = added.filter((folder) => folder !== undefined);
  const knowsPath = !extendsPath || (known.length > 0 && known.length === added.length);
  // A skill that was copied out of its plugin has lost the folder that it imports from.
  const hasLostFolder = known.some((folder) => !notes.files.exists(folder));
  const ownModules = ownModulesOf(code.file, added, notes);
  const reachOf = reachIn(tree);
  const usedOf = usesIn(tree, reachOf);
  const methods = new Set(
    tree
      .all('PropertyName')
      .filter((node) => ADDED_METHODS.has(`.${node.text}`) && !isProbed(node))
      .map(({ text }) => `.${text}`),
  );
  const ends = new Map<Node, boolean>();
  const endsOn = (handler: Node): boolean => {
    const flag = !ends.has(handler) && ends.size < 60 && flagIn(handler);
    if (flag)
      ends.set(
        handler,
        usesOf(flag, tree).some((use) => isDemand(testOf(use)) && reachOf(use) === 'always'),
      );
    return ends.get(handler) ?? false;
  };

  const roleOf = (node: Node): Role =>
    (!isWeak(code.role) && decide(PYTHON_IMPORT_RULES, { node, reach: reachOf(node), endsOn })) || code.role;

  for (const node of ['ImportStatement', 'CallExpression', 'ArrayExpression'].flatMap((type) =>
    tree.all(type),
  )) {
    for (const [module, members] of modulesOf(node)) {
      const [top = ''] = module.split('.');
      // Not every system, build or release has all of the standard library.
      const abilities = abilitiesUsed('python3', ['import', top]);
      if (abilities.length > 0 && isSure(roleOf(node)) && !ownModules(module, members))
        notes.occurrences.push({
          kind: 'command',
          name: 'python3',
          role: code.role,
          at: locate(node.from),
          ofSyntax: true,
          abilities,
        });
      if (STANDARD_MODULES.has(top) || HOSTED_MODULES.has(top) || PRIVATE_MODULE.test(top)) continue;
      const own = ownModules(module, members);
      const name = distributionOf([module, ...members].join('.'));
      const isFamiliar =
        notes.catalog.isPythonPackage(name) || name !== top.toLowerCase().replaceAll('_', '-');
      // No distribution's name starts with an underscore.
      const isNear = top.startsWith('_') || (!isFamiliar && (OWN_NAMES.test(top) || hasLostFolder));
      if ((own ? own.length === 0 : isNear) && knowsPath && code.file.endsWith('.py') && isSure(roleOf(node)))
        noteAbsent(module, known, locate(node.from), notes);
      if (own && !isForOnePlatform(outwards(node))) notes.imported.push(...own);
      // Many distributions share these two, and the rest of the name did not tell which.
      if (own || top.startsWith('_') || name === 'google' || name === 'azure') continue;
      // A module that is found through sys.path lies somewhere near, and is not on PyPI.
      const isOwn = isNear || (!isFamiliar && extendsPath);
      notes.occurrences.push({
        kind: 'python',
        name,
        role: isOwn ? 'mention' : roleOf(node),
        at: locate(node.from),
        example: code.example,
        loose: !isFamiliar && !isProgram(code),
        onlyImported: true,
        wanted: leastRelease([...module.split('.'), ...members, ...methods]),
        abilities: usedOf(name),
      });
    }
  }
}

/** Each module of an import, with the names that are taken from it. None where prose only starts like one. */
function modulesOf(node: Node): [module: string, members: string[]][] {
  const { children } = node;
  if (node.type !== 'ImportStatement') {
    const name = stringOf(moduleNamedBy(node)) ?? '';
    return /^[a-z][\w.]*$/i.test(name) ? [[name, []]] : [];
  }
  if (children.some(({ type }) => type === '⚠')) return [];
  const tokens = children
    .filter(({ type, previous }) => type !== 'as' && previous?.type !== 'as')
    .map(({ text }) => text);
  const at = tokens.indexOf('import');
  const names = tokens
    .slice(at + 1)
    .join('')
    .split(',');
  return at > 0 ? [[tokens.slice(1, at).join(''), names]] : names.map((name) => [name, []]);
}

/** `import_module("a")`, or `[sys.executable, "-m", "a"]`. */
function moduleNamedBy(node: Node): Node | undefined {
  const [first, second, third] = node.children;
  if (node.type === 'ArrayExpression')
    return first?.text === 'sys.executable' && stringOf(second) === '-m' ? third : undefined;
  return /^(?:(?:importlib\.)?import_module|__import__)$/.test(calleeOf(node))
    ? argumentsOf(node)[0]
    : undefined;
}
