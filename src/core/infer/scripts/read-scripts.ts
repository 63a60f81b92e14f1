import { posix } from 'node:path';
import type { Need } from '../../skills/need.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import { isWeak, MAX_NOTES, ROLES, type Notes, type Reference, type Role } from '../notes/notes.ts';
import { LINES_PER_EXAMPLE, type Purpose } from './purpose.ts';
import { ownPackage, readManifest, readRuntimeFloor } from './manifests.ts';
import { fixedPathOf, resolvePath, type Resolved } from './own-paths.ts';
import { interpreterOf, readScript, type Visit } from './read-script.ts';

export interface AbsentFile extends Reference {
  /** It is written as one of the skill's own, not only as a relative path. */
  sure: boolean;
}

export interface Scripts {
  /** How many examples run one of the skill's own scripts. */
  examples: number;
  /** The interpreters of the scripts that it runs. */
  interpreters: Set<string>;
  /** It has scripts, and its instructions name none of them. */
  areUnnamed: boolean;
  absent: AbsentFile[];
  /** Those that are there, and that could still fail to start. Their evidence is raw. */
  starts: Need[];
}

const MAX_MENTIONED = 40;
const SCRIPT = /\.(?:py|sh|bash|[cm]?[jt]s|rb|pl)$|^(?:bin|scripts)\/[^./]+$/;
// Scripts that serve the skill's author or its installation.
const CHORE =
  /(?:^|\/)(?:tests?|__tests__|examples?|evals?)\/|(?:^|[/_.-])(?:tests?|spec|install|uninstall|setup|conftest|example|demo|evals?(?=\.))[_.-][^/]*$/;
// Material for the user's project, unless an example runs it.
const MATERIAL =
  /(?:^|\/)(?:templates?|assets|references?|docs)\/|(?:^|\/)(?:build|publish|release|(?:[\w-]+-)?template)\.\w+$|\.(?:config|d)\.\w+$/;
const ORDERS = /\b(?:run|execute|call|invoke|use|copy)\b|运行|执行/i;
const USUAL_PLACE = /^(?:[^/]+$|(?:scripts?|bin|tools|src|lib)\/)/;
const MANIFEST = /^(?:[^/]+\/)?(?:requirements\.txt|pyproject\.toml|package\.json)$/;

/** Follows the instructions into the scripts that they run or their samples have `imported`, and those into the files that they import. */
export function readScripts(
  skill: SkillDefinition,
  purpose: Purpose,
  imported: Visit[],
  notes: Notes,
): Scripts {
  const scripts: Scripts = {
    examples: 0,
    interpreters: new Set(),
    areUnnamed: false,
    absent: [],
    starts: [],
  };
  const own = notes.files.listed.filter((path) => !CHORE.test(path) && !MATERIAL.test(path));
  // Most skills are one Markdown file that names no other.
  if (notes.references.length === 0 && own.every((path) => path.endsWith('.md'))) return scripts;
  const used = new Set(
    notes.occurrences.filter(({ kind, role }) => kind === 'command' && !isWeak(role)).map(({ name }) => name),
  );
  const visits = [...namedScripts(skill, purpose, scripts, notes), ...imported];

  // Where the instructions fetch the very package whose source the folder holds, that source is not what runs.
  let isPublished = false;
  const published: string[] = [];
  const mains = new Set<string>();
  const manifests = own.filter((path) => MANIFEST.test(path));
  for (const file of manifests.filter((path) => !path.endsWith('.txt'))) {
    const { name, commands, entries, main } = ownPackage(file, notes);
    if (main) mains.add(main);
    const isFetched = (other: { name: string }): boolean =>
      other.name === name || commands.includes(other.name);
    if (
      notes.installs.some(isFetched) ||
      notes.occurrences.some((seen) => seen.kind === 'node' && isFetched(seen))
    ) {
      isPublished = true;
      published.push(...entries.filter((path) => own.includes(path)));
      continue;
    }
    for (const command of commands) notes.ownCommands.add(command);
    if (![...commands, 'npm'].some((command) => used.has(command))) continue;
    const interpreter =
      file.endsWith('.json') && !entries.some((path) => path.endsWith('.py')) ? 'node' : 'python3';
    scripts.interpreters.add(interpreter);
    notes.occurrences.push({
      kind: 'command',
      name: interpreter,
      role: 'shown',
      at: { file, line: 1, text: file },
    });
    visits.push(
      ...entries
        .filter((path) => own.includes(path))
        .map((path): Visit => ({ path, role: 'runs', isEntry: true })),
    );
  }

  for (const path of isPublished ? [] : own) {
    // `todo add` in the instructions, and scripts/todo.py in the folder.
    const stem = posix
      .basename(path)
      .replace(/\.\w+$/, '')
      .replaceAll('_', '-');
    if (!used.has(stem) || !(SCRIPT.test(path) || posix.basename(path) === stem) || purpose.isInstalled(stem))
      continue;
    notes.ownCommands.add(stem);
    visits.push({ path, role: 'runs', isEntry: true });
  }

  // Where the instructions name no script, those in the usual places are the skill's work.
  const named = new Set(visits.map(({ path }) => path));
  const namesNone = scripts.examples === 0 && runsNone(skill, purpose, visits);
  for (const path of isPublished ? [] : own.filter((file) => SCRIPT.test(file) && !named.has(file))) {
    const isWork = namesNone && (mains.has(path) || /^(?:scripts?\/|bin\/|(?!index\.))[^/]+$/.test(path));
    scripts.areUnnamed ||= isWork;
    visits.push({ path, role: isWork ? 'runs' : 'mention', isEntry: isWork });
  }
  // uv, once chosen, serves every Python script.
  if (visits.some(({ runner, role }) => runner === 'uv' && role !== 'mention'))
    for (const visit of visits) if (visit.path.endsWith('.py')) visit.runner ??= 'uv';
  readInOrder(visits, scripts, notes);
  for (const { path, at } of notes.absentImports)
    if (!notes.created.has(posix.basename(path)))
      scripts.absent.push({ path, at, use: 'run', role: 'runs', sure: true });
  readPublished(published, notes);

  for (const file of isPublished && visits.length === 0 ? [] : manifests) {
    const [fetcher, ...runners] = file.endsWith('.json') ? ['bun', 'node', 'npx', 'tsx'] : ['uv', 'python3'];
    const isFetched =
      scripts.interpreters.has(fetcher ?? '') ||
      (fetcher === 'bun' && scripts.interpreters.has('bunx')) ||
      (file.endsWith('.toml') && used.has('uv'));
    const hasRunner = runners.some((runner) => scripts.interpreters.has(runner));
    if (hasRunner && !isFetched) readRuntimeFloor(file, notes);
    const isRun = hasRunner || !own.some((path) => SCRIPT.test(path));
    readManifest(file, isRun && !isFetched ? 'listed' : 'mention', notes);
  }
  return scripts;
}

function namedScripts(skill: SkillDefinition, purpose: Purpose, scripts: Scripts, notes: Notes): Visit[] {
  const visits: Visit[] = [];
  const examples = new Set<number | undefined>();
  const asides: Visit[] = [];
  const resolutions = new Map<string, Resolved | undefined>();
  const fixed: Reference[] = [];
  const merelyNamed: Visit[] = [];
  const references = notes.references.splice(0);
  const runsIn = new Map<string, number>();
  for (const folder of references.filter(({ use }) => use === 'run').map(({ path }) => posix.dirname(path)))
    runsIn.set(folder, (runsIn.get(folder) ?? 0) + 1);
  const runsOf = ({ path }: Reference): number => Math.max(0, (runsIn.get(posix.dirname(path)) ?? 0) - 1);
  for (const reference of references) {
    const { use, runner, example, at } = reference;
    const key = `${use === 'link'} ${reference.path}`;
    if (!resolutions.has(key)) resolutions.set(key, resolvePath(reference, skill, notes));
    const resolved = resolutions.get(key);
    if (/^(?:shown|runs|certain)$/.test(reference.role) && !reference.isAside && !CHORE.test(reference.path))
      fixed.push(reference);
    if (!resolved) {
      // A script that lies elsewhere still needs its interpreter.
      const name = use === 'run' && !runner && !purpose.teaches && interpreterOf(reference.path, '');
      if (name) notes.occurrences.push({ kind: 'command', name, role: reference.role, example, at });
      continue;
    }
    const { path } = resolved;
    const isAside =
      (isWeak(reference.role) && (reference.role !== 'illustrated' || resolved.state === 'absent')) ||
      // A long guide shows the scripts of a plugin or a project that it helps to write.
      (resolved.state === 'absent' &&
        !resolved.sure &&
        use !== 'link' &&
        runsOf(reference) < Math.floor(purpose.lines / (2 * LINES_PER_EXAMPLE))) ||
      CHORE.test(path) ||
      (use !== 'run' &&
        SCRIPT.test(path) &&
        (MATERIAL.test(path) || (!reference.path.includes('/') && !USUAL_PLACE.test(path))));
    const role: Role = reference.role === 'certain' ? 'certain' : isAside ? 'mention' : 'runs';
    if (resolved.state === 'present') {
      const visit = { path, role, runner, isEntry: true, startedAt: reference.isDirect ? at : undefined };
      visits.push(visit);
      if (use !== 'link' && !CHORE.test(path) && (use === 'run' || USUAL_PLACE.test(path)))
        asides.push(visit);
      if (use !== 'run' && role === 'runs' && !ORDERS.test(at.text)) merelyNamed.push(visit);
    } else {
      if (purpose.teaches && !resolved.sure && use !== 'link') continue;
      scripts.absent.push({ ...reference, path, role, sure: resolved.sure });
      const name = runner ?? interpreterOf(path, '');
      if (name && role !== 'mention') scripts.interpreters.add(name);
      if (name && !runner)
        notes.occurrences.push({ kind: 'command', name, role: role === 'mention' ? role : 'shown', at });
    }
    if (use === 'run' && !isAside) examples.add(example);
  }
  // Beside scripts that are run, one that is only named is there for those who want it.
  if (examples.size > 0) for (const visit of merelyNamed) visit.role = 'mention';

  const places = fixed.flatMap((reference) => fixedPathOf(reference, notes));
  if (!purpose.teaches && places.length >= Math.floor(purpose.lines / LINES_PER_EXAMPLE))
    notes.fileChecks.push(...new Map(places.toReversed().map((need) => [need.name, need])).values());
  // "Or run it directly": where no script is run outright, those of its own that are offered are the skill's work.
  if (runsNone(skill, purpose, visits)) {
    for (const visit of asides.filter(({ path }) => !MATERIAL.test(path) && !path.startsWith('../'))) {
      visit.role = 'runs';
      const at = { file: visit.path, line: 1, text: visit.path };
      if (visit.runner && visit.runner !== 'bunx')
        notes.occurrences.push({ kind: 'command', name: visit.runner, role: 'shown', at });
    }
  }
  // A long guide that runs a loose script once has it for a side feature.
  if (examples.size === 1 && purpose.lines >= 4 * LINES_PER_EXAMPLE)
    for (const visit of visits)
      if (visit.role === 'runs' && !visit.path.includes('/')) visit.role = 'mention';
  scripts.examples = examples.size;
  return visits;
}

function runsNone(
  { program }: SkillDefinition,
  { teaches, showsProjectCode }: Purpose,
  visits: Visit[],
): boolean {
  return (
    !program &&
    !teaches &&
    !showsProjectCode &&
    !visits.some(({ path, role }) => role !== 'mention' && !path.endsWith('.md'))
  );
}

/** A package that is fetched brings its own packages, but still reads the variables that its source does. */
function readPublished(entries: string[], notes: Notes): void {
  if (entries.length === 0) return;
  const first = notes.occurrences.length;
  const visits = entries.map((path): Visit => ({ path, role: 'runs', isEntry: false }));
  readInOrder(visits, { interpreters: new Set(), starts: [] }, notes);
  notes.occurrences.push(...notes.occurrences.splice(first).filter(({ kind }) => kind === 'env'));
}

/** The strongest first, so that each file is read once, in its strongest role. */
function readInOrder(visits: Visit[], scripts: Pick<Scripts, 'interpreters' | 'starts'>, notes: Notes): void {
  const queue = visits.toSorted(
    (a, b) =>
      ROLES.indexOf(a.role) - ROLES.indexOf(b.role) ||
      Number(!a.runner) - Number(!b.runner) ||
      Number(!a.startedAt) - Number(!b.startedAt),
  );
  const read = new Set<string>();
  for (let visit = queue.shift(); visit; visit = queue.shift()) {
    // What nothing runs gives only mentions, so it must not use up a limit.
    const isFull = notes.occurrences.length > 2 * MAX_NOTES;
    if (read.has(visit.path) || (visit.role === 'mention' && (isFull || read.size >= MAX_MENTIONED)))
      continue;
    if (isFull) {
      notes.unread.push({ file: visit.path, line: 1, limit: 'count' });
      return;
    }
    read.add(visit.path);
    const { path } = visit;
    visit.startedAt ??= queue.find(
      (other) => other.path === path && other.role !== 'mention' && other.startedAt,
    )?.startedAt;
    const { interpreter, start, next } = readScript(visit, notes);
    if (start) scripts.starts.push(start);
    if (interpreter && visit.role !== 'mention') scripts.interpreters.add(interpreter);
    const strong = next.filter(({ role }) => role !== 'mention');
    const firstWeak = queue.findIndex(({ role }) => role === 'mention');
    queue.splice(firstWeak === -1 ? queue.length : firstWeak, 0, ...strong);
  }
}
