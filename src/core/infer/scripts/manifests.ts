import { posix } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { locator, MAX_CANDIDATES, type Notes, type Role, type Occurrence } from '../notes/notes.ts';
import { DEVELOPMENT_PACKAGES, distributionName, STANDARD_MODULES } from '../vocabulary/python.ts';

/** Notes the packages that requirements.txt, pyproject.toml or package.json lists. */
export function readManifest(file: string, role: Role, notes: Notes): void {
  const text = notes.files.read(file) ?? '';
  const listing = { file, text, role };
  if (file.endsWith('.txt')) {
    const lines = text.split('\n');
    const heading = lines.findIndex((line) => /^#.*\b(?:optional|dev|development|test\w*)\b/i.test(line));
    const isOptional = (line: string, index: number): boolean =>
      (heading !== -1 && index > heading) || /#.*optional/i.test(line);
    const chosen = lines.filter((line, index) => !isOptional(line, index));
    noteRequirements(chosen, listing, notes);
    noteRequirements(lines.filter(isOptional), { ...listing, role: 'mention' }, notes);
  } else if (file.endsWith('.toml')) {
    const data = parsed(parseToml, text);
    const poetry = Object.keys(field(data, 'tool', 'poetry', 'dependencies')).filter(
      (key) => key !== 'python',
    );
    noteRequirements([...strings(field(data, 'project', 'dependencies')), ...poetry], listing, notes);
  } else {
    const packages = Object.entries(field(parsed(JSON.parse, text), 'dependencies')).map(
      ([name, bounds]) => ({ name, wanted: floorOf(bounds) }),
    );
    note('node', packages, listing, notes);
  }
}

/** Notes the oldest Node or Python that package.json or pyproject.toml accepts. */
export function readRuntimeFloor(file: string, notes: Notes): void {
  const text = notes.files.read(file) ?? '';
  const match = /"node" *: *"([^"]*)"|^requires-python *= *["']([^"']*)/m.exec(text);
  const wanted = floorOf(match?.[1] ?? match?.[2]);
  if (!match || !wanted) return;
  const at = locator({ file, text, line: 1 })(match.index);
  notes.occurrences.push({
    kind: 'command',
    name: match[1] ? 'node' : 'python3',
    role: 'stated',
    wanted,
    at,
  });
}

/** The package whose source lies in the skill's folder. */
export interface OwnPackage {
  name: string;
  commands: string[];
  /** The files that its commands and `npm run` start. */
  entries: string[];
  /** The file that importing it loads. */
  main?: string;
}

export function ownPackage(file: string, { files }: Notes): OwnPackage {
  const text = files.read(file) ?? '';
  const isNode = file.endsWith('.json');
  const data = isNode ? field(parsed(JSON.parse, text)) : field(parsed(parseToml, text), 'project');
  const name = typeof data.name === 'string' ? data.name : '';
  const commands =
    typeof data.bin === 'string'
      ? { [posix.basename(name)]: data.bin }
      : field(data, isNode ? 'bin' : 'scripts');
  const started = strings(field(data, 'scripts')).flatMap(
    (line) => /^(?:node|tsx|bun) (\S+)/.exec(line)?.[1] ?? [],
  );
  const entries = isNode
    ? [...strings(commands), ...started].map((path) =>
        sourceOf(posix.join(posix.dirname(file), path), files.listed),
      )
    : [];
  const main = isNode
    ? posix.join(posix.dirname(file), typeof data.main === 'string' ? data.main : 'index.js')
    : undefined;
  return { name, commands: Object.keys(commands), entries, main };
}

/** `src/cli.ts` for a `dist/cli.js` that has not been built. */
function sourceOf(path: string, listed: string[]): string {
  return listed.includes(path) ? path : path.replace(/(?<=^|\/)(?:dist|build)\/(.*)\.js$/, 'src/$1.ts');
}

/** Reads a script's PEP 723 header. */
export function readInlineMetadata(source: Listing, notes: Notes): void {
  const header = /^# \/\/\/ script\n((?:#.*\n)*?)# \/\/\/$/m.exec(source.text)?.[1]?.replace(/^# ?/gm, '');
  if (!header) return;
  const data = field(parsed(parseToml, header));
  noteRequirements(strings(field(data, 'dependencies')), source, notes);
  const wanted = floorOf(data['requires-python']);
  if (!wanted) return;
  const at = locator({ ...source, line: 1 })(source.text.indexOf('requires-python'));
  notes.occurrences.push({ kind: 'command', name: 'python3', role: source.role, wanted, ofSyntax: true, at });
}

/** A variable that the skill's own `.env` sets need not be in the environment. Only its name is taken. */
export function readDotEnv(notes: Notes): void {
  for (const file of notes.files.listed.filter((path) => /^(?:scripts\/)?\.env$/.test(path))) {
    const seen = new Set(notes.occurrences.filter(({ kind }) => kind === 'env').map(({ name }) => name));
    for (const [index, line] of (notes.files.read(file) ?? '').split('\n').entries()) {
      const name = /^(?:export )?(\w+) *= *["']?[^\s"']/.exec(line)?.[1] ?? '';
      if (seen.has(name))
        notes.occurrences.push({
          kind: 'env',
          name,
          role: 'optional',
          at: { file, line: index + 1, text: `${name}=` },
        });
    }
  }
}

interface Listing {
  file: string;
  text: string;
  role: Role;
}

function noteRequirements(requirements: string[], listing: Listing, notes: Notes): void {
  for (const marked of [false, true]) {
    // A marker after `;` limits it to some systems or Pythons.
    const packages = requirements
      .filter((requirement) => /^[^#]*;/.test(requirement) === marked)
      .flatMap((requirement): Listed[] => {
        const [, name, bounds] =
          /^\s*([A-Za-z0-9][\w.-]*)(?=$|[\s[<>=!~;@(])([^#;]*)/.exec(requirement) ?? [];
        const isNeed = name && !DEVELOPMENT_PACKAGES.test(name) && !STANDARD_MODULES.has(name);
        return isNeed ? [{ name, wanted: floorOf(bounds) }] : [];
      });
    note('python', packages, marked ? { ...listing, role: 'mention' } : listing, notes);
  }
}

/** Only the minimum is kept, and a pin is one: a later release mostly works too. */
function floorOf(bounds: unknown): string | undefined {
  const version =
    typeof bounds === 'string' &&
    !bounds.includes('||') &&
    /(?:[>=~]= *|^[~^=]?)(\d+(?:\.\d+){0,2})(?:\.[*x])?(?![\w.])/.exec(bounds);
  return version ? `>=${version[1]}` : undefined;
}

type Listed = Pick<Occurrence, 'name' | 'wanted'>;

function note(
  kind: Occurrence['kind'],
  packages: Listed[],
  { file, text, role }: Listing,
  notes: Notes,
): void {
  const locate = locator({ file, text, line: 1 });
  for (const { name, wanted } of packages.slice(0, MAX_CANDIDATES + 1)) {
    if (!/^(?:@[\w.-]+\/)?\w[\w.-]*$/.test(name) || name.startsWith('@types/')) continue;
    const offset = text.search(
      new RegExp(String.raw`(?<=^[ \t]{0,8}|["'])${name.replaceAll('.', '\\.')}(?![\w-])`, 'm'),
    );
    notes.occurrences.push({
      kind,
      name: kind === 'python' ? distributionName(name) : name,
      wanted,
      role,
      at: locate(Math.max(0, offset)),
    });
  }
}

/** A manifest that does not parse says nothing. */
function parsed(parse: (text: string) => unknown, text: string): unknown {
  try {
    return parse(text);
  } catch {
    return undefined;
  }
}

function field(data: unknown, ...path: string[]): Record<string, unknown> {
  if (typeof data !== 'object' || data === null) return {};
  const [key, ...rest] = path;
  const record = data as Record<string, unknown>;
  return key === undefined ? record : field(record[key], ...rest);
}

function strings(values: Record<string, unknown>): string[] {
  return Object.values(values).filter((value) => typeof value === 'string');
}
