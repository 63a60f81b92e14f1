import { posix } from 'node:path';
import type { Evidence, Need } from '../../skills/need.ts';
import { shell } from '../languages/shell.ts';
import { shebangOf } from '../../process/shebang.ts';
import { commandName } from '../code/read-command.ts';
import { LANGUAGES } from '../languages/languages.ts';
import { isNamedIn, isSure, isWeak, readCode, type Code, type Notes, type Role } from '../notes/notes.ts';
import { isIgnoredCommand } from '../vocabulary/commands.ts';
import { words } from '../vocabulary/words.ts';
import { readInlineMetadata } from './manifests.ts';
import { fixedPathOf } from './own-paths.ts';

export interface Visit {
  path: string;
  role: Role;
  /** The command that runs it, or that runs the script which imports it. */
  runner?: string;
  /** It is started, not imported. */
  isEntry: boolean;
  /** The line that starts it by its own path. */
  startedAt?: Evidence;
}

const USES_NODE = /^#!|\brequire\(|^import\b|\b(?:process|module)\.\w/m;
const USES_BROWSER = /\b(?:window|document)\.\w/;
const LOADS = /^#!|\brequire\(|^import\b/m;
/** They fetch the packages that a script imports. */
const FETCHERS = words('uv bun bunx deno');

export function interpreterOf(path: string, text: string): string | undefined {
  const shebang = shebangOf(text)?.argv[0];
  if (shebang) return commandName(posix.basename(shebang));
  if (path.endsWith('.zsh')) return 'zsh';
  // TypeScript has many runners, and PowerShell is mostly the twin of a shell script.
  return /\.(?:[cm]?ts|ps1|sh|bash)$/.test(path)
    ? undefined
    : LANGUAGES.get(posix.extname(path))?.interpreters[0];
}

/** Reads one of the skill's files, if it is a script. `next` are the files that it imports or starts. */
export function readScript(
  { path, role, runner, isEntry, startedAt }: Visit,
  notes: Notes,
): { interpreter?: string; start?: Need; next: Visit[] } {
  const extension = posix.extname(path);
  const startOf = (start: 'directly' | 'shell', seen: Evidence): Need => ({
    kind: 'file',
    name: path,
    start,
    required: true,
    origin: 'inferred',
    evidence: [seen],
  });
  // In an example, a `.cmd` or an `.exe` is meant for another system.
  if (extension && !LANGUAGES.has(extension))
    return { start: startedAt && role === 'certain' ? startOf('directly', startedAt) : undefined, next: [] };
  const text = notes.files.read(path) ?? '';
  const native = interpreterOf(path, text);
  // JavaScript that nothing starts, and that uses nothing of Node's, is for a browser or the agent's own engine.
  const isForNode = (USES_BROWSER.test(text) ? LOADS : USES_NODE).test(text);
  if (native === 'node' && text && !runner && !startedAt && role !== 'certain' && !isForNode)
    return { next: [] };
  // TypeScript that nothing starts as it stands is built first.
  const interpreter =
    runner ?? (native === 'node' && extension.endsWith('ts') && !startedAt ? 'tsx' : native);
  const at = { file: path, line: 1, text: text.startsWith('#!') ? (text.split('\n', 1)[0] ?? '') : path };
  // The `#!` line counts to the letter only when the script is started by its own path.
  const shebang = (startedAt && shebangOf(text)?.argv[0]) || '';
  if (isEntry && !runner && native && !isIgnoredCommand(native) && /^[\w.+-]+$/.test(native))
    notes.occurrences.push({
      kind: 'command',
      name: native,
      role,
      at,
      typed: shebang.startsWith('python') ? shebang : undefined,
    });

  const code: Code = { file: path, text, line: 1, role, interpreter };
  notes.imported.length = 0;
  const firstOccurrence = notes.occurrences.length;
  const isFetched = FETCHERS.has(interpreter ?? '') || native === 'uv';
  const language = LANGUAGES.get(extension) ?? LANGUAGES.get(native ?? '');
  if (notes.files.tooLarge.has(path) && role !== 'mention')
    notes.unread.push({ file: path, line: 1, limit: 'size' });
  readInlineMetadata({ ...code, role: isWeak(role) ? role : 'listed' }, notes);
  if (language) readCode(language, code, notes);
  const imported = [...new Set(notes.imported)];
  // Another runner, such as uv, tsx or zsh, has releases of its own.
  const isUsual =
    !isFetched && /^(?:python3|node|bash|source|\.)$/.test(interpreter ?? (language === shell ? 'bash' : ''));
  for (const occurrence of notes.occurrences.splice(firstOccurrence)) {
    const { kind, name, ofSyntax } = occurrence;
    if (ofSyntax && name === language?.interpreters[0] && !isUsual) continue;
    if (name === 'bash' && shebang === '/bin/bash') occurrence.name = shebang;
    if (isFetched && (kind === 'python' || kind === 'node')) occurrence.role = 'optional';
    // Not all of a module's functions are called, so a program that it starts counts only if the text knows of it.
    if (kind === 'command' && !ofSyntax && !isEntry && language !== shell && !isNamedIn(notes, name))
      occurrence.role = 'mention';
    notes.occurrences.push(occurrence);
  }

  const isMade = [...notes.madeExecutable].some(
    (name) => name === posix.basename(path) || name.includes('*'),
  );
  const how = startedAt && !isMade ? 'directly' : language === shell && isEntry ? 'shell' : undefined;
  const start = how && role !== 'mention' && extension !== '.ps1' ? startOf(how, startedAt ?? at) : undefined;

  const started = notes.references.splice(0).flatMap((reference): Visit[] => {
    const name = posix.basename(reference.path);
    const { listed } = notes.files;
    // The folder of a plugin or of a single file is not listed.
    const file = listed.includes(path)
      ? listed.find((candidate) => posix.basename(candidate) === name)
      : [posix.join(posix.dirname(path), name)].find((beside) => notes.files.exists(beside));
    if (!file && isSure(reference.role) && !reference.isAside)
      notes.fileChecks.push(...fixedPathOf(reference, notes));
    return file
      ? [
          {
            path: file,
            role: reference.role,
            runner: reference.runner ?? (isFetched && file.endsWith('.py') ? 'uv' : undefined),
            isEntry: true,
            startedAt: reference.isDirect ? reference.at : undefined,
          },
        ]
      : [];
  });
  const parent = native === 'uv' ? native : interpreter;
  return {
    interpreter: parent,
    start,
    next: [...imported.map((file) => ({ path: file, role, runner: parent, isEntry: false })), ...started],
  };
}
