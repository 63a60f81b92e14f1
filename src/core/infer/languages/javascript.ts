import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { parser } from '@lezer/javascript';
import { reachIn, type Reach } from '../code/reach.ts';
import { noteFault } from '../code/faults.ts';
import { readFloor, type Floor } from '../code/floors.ts';
import { firstString, handlersOf, isProbed, stopIn } from '../code/flow.ts';
import { usesIn } from '../code/library-uses.ts';
import { readSubprocesses } from '../code/subprocesses.ts';
import {
  argumentsOf,
  calleeOf,
  holderOf,
  outwards,
  parseTree,
  searchFor,
  stringOf,
  type Node,
  type Tree,
} from '../code/tree.ts';
import { readVariables, type VariableRead } from '../code/variable-reads.ts';
import { isSure, isWeak, locator, type Code, type Language, type Notes, type Role } from '../notes/notes.ts';
import { decide, type Rules } from '../notes/rules.ts';
import { pairs, words } from '../vocabulary/words.ts';

export const javascript: Language = {
  interpreters: ['node', 'bun', 'deno', 'tsx', 'ts-node', 'npx'],
  extensions: ['.js', '.mjs', '.cjs', '.ts', '.mts', '.cts'],
  read,
};

const typescript = parser.configure({ dialect: 'ts' });
const ALIASES = pairs(`
  Block=Body TemplateString=String ThrowStatement=RaiseStatement Equals=AssignOp TypeAnnotation=TypeDef
  VariableDefinition=VariableName NewExpression=CallExpression FunctionDeclaration=Function
  FunctionExpression=Function ArrowFunction=Function MethodDeclaration=Function`);
const STARTS_PROGRAM =
  /(?:^|(?:\b(?:child_process|childProcess|cp|Bun)|\))\.)(?:exec(?:File)?(?:Sync|Async|Promise)?|spawn(?:Sync)?|execa(?:Sync)?)$/;
const PACKAGE = /^(?:@[a-z0-9][\w.-]*\/)?[a-z0-9][\w.-]*(?=\/|$)/;
const ENDINGS = ['', ...words('.js .ts .mjs .cjs .tsx .jsx .d.ts .json .node /index.js /index.ts')];

/** From these releases on they are ES modules, of which `require` does not give the default export. */
const FIRST_MODULES = pairs(
  'boxen=6 chalk=5 got=12 inquirer=9 node-fetch=3 open=9 ora=6 p-limit=4 strip-ansi=7',
);

const importIn = searchFor(specifierOf);

/** What the code around a `require()` or an `import()` makes of it. */
export const JAVASCRIPT_IMPORT_RULES: Rules<{ node: Node; reach: Reach }, Role> = {
  'a require whose failure the script outlives': ({ node }) =>
    (node.next?.text === 'catch' ||
      outwards(node)
        .flatMap(handlersOf)
        .some((handler) => !stopIn(handler) || importIn(handler))) &&
    'guarded',
  'a require for one feature': ({ reach }) => reach !== 'always' && 'shown',
};

const uses = (pattern: RegExp) => (node: Node) => pattern.test(node.text.slice(0, 100)) && !isProbed(node);
const loads = (pattern: RegExp) => (node: Node) => pattern.test(stringOf(node) ?? '') && !isProbed(node);
const imports = (names: RegExp, from: RegExp) => (node: Node) =>
  from.test(specifierOf(node) ?? '') && names.test(node.text);
/** A call of a global, unless the script brings its own. */
const calls = (name: string) => (node: Node, tree: Tree) =>
  node.text === name &&
  node.next?.type === 'ArgList' &&
  node === tree.all('VariableName').find(({ text }) => text === name);
const FLOORS: Floor[] = [
  ['14', 'LogicOp', /^\?\?$/],
  ['14', 'MemberExpression', ({ children: [object], text }) => text.startsWith('?.', object?.text.length)],
  ['15', 'UpdateOp', /^(?:\?\?|\|\||&&)=$/],
  ['15', 'PropertyName', uses(/^replaceAll$/)],
  ['16.11', 'StaticBlock'],
  ['17', 'VariableName', calls('structuredClone')],
  ['17', 'String', loads(/^(?:node:)?readline\/promises$/)],
  ['18', 'VariableName', calls('fetch')],
  ['18', 'PropertyName', uses(/^findLast(?:Index)?$/)],
  // The grammar ends an import before its attributes.
  ['18.20', 'WithStatement', ({ previous }) => previous?.type === 'ImportDeclaration'],
  ['20', 'PropertyName', uses(/^to(?:Sorted|Reversed|Spliced)$/)],
  ['20', 'RegExp', /\/[dgimsy]*v[dgimsy]*$/],
  [
    '20.11',
    'MemberExpression',
    (node) => /^import\.meta\.(?:dir|file)name$/.test(node.text) && node.next?.type !== 'LogicOp',
  ],
  ['20.12', 'MemberExpression', uses(/^process\.loadEnvFile$/)],
  ['20.12', 'ImportDeclaration', imports(/\b(?:styleText|parseEnv)\b/, /^(?:node:)?util$/)],
  ['21', 'MemberExpression', uses(/^(?:Object|Map)\.groupBy$/)],
  ['22', 'MemberExpression', uses(/^(?:Promise\.withResolvers|Array\.fromAsync)$/)],
  ['22', 'VariableName', calls('WebSocket')],
  ['22', 'ImportDeclaration', imports(/\bglob(?:Sync)?\b/, /^(?:node:)?fs(?:\/promises)?$/)],
  ['22', 'MemberExpression', uses(/^fs\.(?:promises\.)?glob(?:Sync)?$/)],
  ['22.5', 'String', loads(/^node:sqlite$/)],
  ['22.18', 'TypeDef', (_, tree) => tree.all('⚠').length === 0],
  // An older Node has it undefined, and so does nothing.
  [
    '22.18',
    'MemberExpression',
    ({ text, parent }) => text === 'import.meta.main' && parent?.type === 'IfStatement',
  ],
  ['24', 'using'],
];

function read(code: Code, notes: Notes): void {
  const tree = parseTree(/\.[cm]?ts$/.test(code.file) ? typescript : parser, code.text, ALIASES);
  const locate = locator(code);
  noteFault(tree, code, notes);
  readFloor('node', FLOORS, tree, code, notes);
  const reachOf = reachIn(tree);
  const usedOf = usesIn(tree, reachOf);
  const listed = new Set(notes.files.listed);
  // Code that is typed on a command line loads from the working folder.
  const isOwnFile = javascript.extensions.includes(posix.extname(code.file));
  const isTypedAnywhere = !isOwnFile && code.role === 'shown' && !notes.instructions.includes('cd ');
  const unwraps = /\.default\b/.test(code.text);
  const takesWhole = (node: Node): boolean =>
    !unwraps && calleeOf(node) === 'require' && holderOf(node)?.type === 'VariableName';
  const roleOf = (node: Node): Role =>
    (!isWeak(code.role) && decide(JAVASCRIPT_IMPORT_RULES, { node, reach: reachOf(node) })) || code.role;
  for (const node of tree.nodes) {
    const specifier = specifierOf(node) ?? '';
    if (specifier.startsWith('.')) {
      const base = posix.join(posix.dirname(code.file), specifier);
      // TypeScript names a file by what it will be built into.
      const sources = ['.$1ts', '.tsx', '.d.ts'].map((ending) => base.replace(/\.([cm]?)js$/, ending));
      const paths = [...ENDINGS.map((ending) => base + ending), ...sources];
      const isLoaded = isOwnFile && isSure(roleOf(node));
      const file =
        paths.find((path) => listed.has(path)) ??
        (isLoaded ? paths.find((path) => posix.extname(path) !== '' && notes.files.exists(path)) : undefined);
      // A module that is loaded in a branch is one of several, such as a provider.
      if (
        file &&
        (code.isSample ||
          roleOf(node) === code.role ||
          (roleOf(node) === 'shown' && reachOf(node) === 'chosen'))
      )
        notes.imported.push(file);
      else if (!file && isLoaded && !notes.files.exists(base))
        notes.absentImports.push({ path: base, at: locate(node.from) });
    }
    const name = PACKAGE.exec(specifier)?.[0];
    if (!name || isBuiltin(name) || /^(?:bun|k6|vscode|src|lib)$/.test(name)) continue;
    notes.occurrences.push({
      kind: 'node',
      name,
      role: roleOf(node),
      at: locate(node.from),
      example: code.example,
      loose: code.isSample,
      wanted: FIRST_MODULES.has(name) && takesWhole(node) ? `<${FIRST_MODULES.get(name)}` : undefined,
      isGlobal: isTypedAnywhere || undefined,
      abilities: usedOf(name),
    });
  }
  if (code.isSample) return;
  if (code.file.endsWith('.js') && code.interpreter === 'node' && isSure(code.role)) {
    const [declaration] = [...tree.all('ImportDeclaration'), ...tree.all('ExportDeclaration')];
    const node =
      declaration ??
      tree.all('CallExpression').find((call) => calleeOf(call) === 'require' && isSure(roleOf(call)));
    const module = declaration ? 'module' : 'commonjs';
    if (node)
      notes.fileChecks.push({
        kind: 'file',
        name: code.file,
        module,
        required: true,
        origin: 'inferred',
        evidence: [locate(node.from)],
      });
  }
  const promisified = new Set(
    tree
      .all('CallExpression')
      .filter(
        (call) =>
          calleeOf(call).endsWith('promisify') &&
          STARTS_PROGRAM.test(argumentsOf(call)[0]?.text.slice(-100) ?? ''),
      )
      .map((call) => holderOf(call)?.text),
  );
  const starts = tree.nodes.filter(
    (node) =>
      STARTS_PROGRAM.test(calleeOf(node)) || promisified.has(calleeOf(node)) || node.previous?.text === '$',
  );
  readSubprocesses(tree, starts, code, notes);
  readVariables(tree, tree.all('MemberExpression').flatMap(variablesOf), code, notes);
}

/** What a node loads when the script runs. */
function specifierOf(node: Node): string | undefined {
  const { type, children } = node;
  if (/^(?:Im|Ex)portDeclaration$/.test(type) && children[1]?.text !== 'type')
    return stringOf(children.findLast((child) => /^(?:from|import)$/.test(child.type))?.next);
  if (type === 'DynamicImport') return stringOf(children[1]);
  return /^require(?:\.resolve)?$/.test(calleeOf(node)) ? firstString(node) : undefined;
}

/** `process.env.A`, `process.env['A']` and `const { A } = process.env`. */
function variablesOf(environment: Node): VariableRead[] {
  if (!/^(?:process|Bun)\.env$/.test(environment.text)) return [];
  const { parent, next } = environment;
  if (parent?.type === 'MemberExpression' && next)
    return [{ name: stringOf(next) ?? (next.type === 'PropertyName' ? next.text : ''), node: parent }];
  return (
    holderOf(environment)?.children.flatMap(({ children: [node] }) =>
      node ? { name: node.text, node } : [],
    ) ?? []
  );
}
