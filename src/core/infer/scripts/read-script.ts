import { posix } from 'node:path';
import { shebangOf } from '../../process/shebang.ts';
import { commandName } from '../code/read-command.ts';
import { LANGUAGES } from '../languages/languages.ts';
import { isWeak, readCode, type Code, type Notes, type Role } from '../notes/notes.ts';
import { isIgnoredCommand } from '../vocabulary/commands.ts';
import { words } from '../vocabulary/words.ts';
import { readInlineMetadata } from './manifests.ts';

export interface Visit {
  path: string;
  role: Role;
  /** The command that runs it, or that runs the script which imports it. */
  runner?: string;
  /** It is started, not imported. */
  isEntry: boolean;
}

/** They fetch the packages that a script imports. */
const FETCHERS = words('uv bun deno');

export function interpreterOf(path: string, text: string): string | undefined {
  const shebang = shebangOf(text)?.argv[0];
  if (shebang) return commandName(posix.basename(shebang));
  // TypeScript has many runners, and PowerShell is mostly the twin of a shell script.
  return /\.(?:[cm]?ts|ps1|sh|bash)$/.test(path)
    ? undefined
    : LANGUAGES.get(posix.extname(path))?.interpreters[0];
}

/** Reads one of the skill's files, if it is a script. `next` are the files that it imports or starts. */
export function readScript(
  { path, role, runner, isEntry }: Visit,
  notes: Notes,
): { interpreter?: string; next: Visit[] } {
  const extension = posix.extname(path);
  if (extension && !LANGUAGES.has(extension)) return { next: [] };
  const text = notes.files.read(path) ?? '';
  const native = interpreterOf(path, text);
  const interpreter = runner ?? native;
  if (isEntry && !runner && native && !isIgnoredCommand(native) && /^[\w.+-]+$/.test(native)) {
    const at = { file: path, line: 1, text: text.startsWith('#!') ? (text.split('\n', 1)[0] ?? '') : path };
    notes.sightings.push({ kind: 'command', name: native, role, at });
  }

  const code: Code = { file: path, text, line: 1, role };
  notes.imported.length = 0;
  const firstSighting = notes.sightings.length;
  const isFetched = FETCHERS.has(interpreter ?? '') || native === 'uv';
  const language = LANGUAGES.get(extension) ?? LANGUAGES.get(native ?? '');
  if (notes.files.tooLarge.has(path) && isEntry && role !== 'mention')
    notes.unread.push({ file: path, line: 1, limit: 'size' });
  readInlineMetadata({ ...code, role: isWeak(role) ? role : 'listed' }, notes);
  if (language) readCode(language, code, notes);
  const imported = [...new Set(notes.imported)];
  for (const sighting of notes.sightings.slice(firstSighting)) {
    const { kind, name } = sighting;
    if (isFetched && (kind === 'python' || kind === 'node')) sighting.role = 'optional';
    // Not all of a module's functions are called, so a program that it starts counts only if the text knows of it.
    if (kind === 'command' && !isEntry && !notes.instructions.includes(name)) sighting.role = 'mention';
  }

  const started = notes.references.splice(0).flatMap((reference): Visit[] => {
    const name = posix.basename(reference.path);
    const file = notes.files.listed.find((candidate) => posix.basename(candidate) === name);
    return file ? [{ path: file, role: reference.role, runner: reference.runner, isEntry: true }] : [];
  });
  const parent = isFetched ? (native === 'uv' ? native : interpreter) : runner;
  return {
    interpreter: isFetched ? parent : interpreter,
    next: [...imported.map((file) => ({ path: file, role, runner: parent, isEntry: false })), ...started],
  };
}
