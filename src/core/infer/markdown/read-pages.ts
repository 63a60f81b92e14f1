import { posix } from 'node:path';
import { isWeak, locator, type Notes } from '../notes/notes.ts';
import type { Purpose } from '../scripts/purpose.ts';
import { isKnownCommand } from '../vocabulary/commands.ts';
import { readBody } from './read-body.ts';

const MAX_PAGES = 3;
const MAX_PAGE_BYTES = 64 * 1024;
/** With this many examples of its own, the main file shows the job, and other pages are for the rest. */
const ENOUGH_EXAMPLES = 3;

const FOR_PEOPLE =
  /(?:^|\/)(?:skill|readme|changelog|contributing|license|security)\.md$|^docs\/|troubleshoot|advanced|example|template/i;
const SENDS = /\b(?:read|follow|load|open|see|refer to|consult)\b|阅读|读取|参[见考]/i;
const INSISTS = /\b(?:must|always|mandatory|first|before)\b|必须|先/i;
const HEDGES = /\b(?:if|when|only|optional\w*|as needed|advanced|more|also|troubleshoot\w*)\b|如果|可选/i;

/** Reads the code of the skill's other pages that its main file, which has been read, sends the agent to for the job. Returns their samples. */
export function readPages(main: string, purpose: Purpose, notes: Notes): Notes['samples'] {
  noteTypedPython(main, notes);
  return (purpose.teaches ? [] : pagesOf(main, notes)).flatMap((file) => {
    const page: Notes = {
      ...notes,
      occurrences: [],
      references: [],
      installs: [],
      samples: [],
      created: new Set(),
      steps: new Map(),
    };
    readBody({}, { file, text: notes.files.read(file, MAX_PAGE_BYTES) ?? '' }, page);
    // A page ranges wider than the job, so only a known tool that the skill is about counts.
    for (const seen of page.occurrences.filter(
      ({ kind, example, loose }) => kind === 'command' && example !== undefined && !loose,
    ))
      notes.occurrences.push(
        purpose.isTopic(seen.name) && purpose.isInstalled(seen.name) ? seen : { ...seen, role: 'mention' },
      );
    const runs = page.references.filter(
      ({ use, path }) => use === 'run' && notes.files.listed.some((own) => path.endsWith(own)),
    );
    notes.references.push(...runs);
    for (const { runner, role, example, at } of runs)
      if (runner && isKnownCommand(runner, notes.catalog) && runner !== 'bunx')
        notes.occurrences.push({ kind: 'command', name: runner, role, example, at });
    return page.samples;
  });
}

/** Whichever page the agent is sent to, it starts the skill's scripts as that page spells Python. */
function noteTypedPython(main: string, notes: Notes): void {
  const { listed, read } = notes.files;
  if (!listed.some((path) => path.endsWith('.py'))) return;
  const text = notes.instructions.toLowerCase();
  const pages = listed.filter(
    (path) =>
      path.endsWith('.md') &&
      path !== main &&
      !FOR_PEOPLE.test(path) &&
      text.includes(posix.basename(path).toLowerCase()),
  );
  for (const file of pages.slice(0, 2 * MAX_PAGES)) {
    const page = read(file, MAX_PAGE_BYTES) ?? '';
    const locate = locator({ file, text: page, line: 1 });
    for (const { 1: typed, 2: path = '', index } of page.matchAll(/(?<=^ {0,8}|`)(python3?) (\S+\.py)\b/gm))
      if (listed.some((own) => path.endsWith(own)))
        notes.typedInPages.push({
          kind: 'command',
          name: 'python3',
          role: 'shown',
          typed,
          at: locate(index),
        });
  }
}

function pagesOf(file: string, notes: Notes): string[] {
  const text = notes.instructions;
  const pages = notes.files.listed.filter(
    (path) => path.endsWith('.md') && path !== file && !FOR_PEOPLE.test(path),
  );
  if (pages.length === 0) return [];
  const examples = new Set(
    [...notes.occurrences, ...notes.references]
      .filter(({ role }) => !isWeak(role))
      .map(({ example }) => example),
  );
  examples.delete(undefined);
  const isBrief = examples.size + notes.samples.length < ENOUGH_EXAMPLES;
  const locate = locator({ file, text, line: 1 });
  const sent = new Set<string>();
  for (const { index } of [...text.matchAll(/\.md\b/g)].slice(0, 200)) {
    const line = locate(index).text;
    const words = line.replace(/\S*\.md\b\S*/g, '');
    if (!SENDS.test(words) || HEDGES.test(words) || !(isBrief || INSISTS.test(words))) continue;
    for (const page of pages)
      if (line.includes(page) || line.includes(`\`${posix.basename(page)}`)) sent.add(page);
  }
  // Among many pages the agent picks, so none of them is the job.
  return sent.size > MAX_PAGES ? [] : [...sent];
}
