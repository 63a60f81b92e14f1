import {
  cpSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  renameSync,
  rmdirSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { msg } from '../../messages/message.ts';
import { messageOf, SkillbarError } from '../../messages/errors.ts';
import { isInside, statOf } from '../../files/disk.ts';
import { firstAbsent, realPath } from './paths.ts';
import type { Policy } from './policy.ts';

// A placeholder's date, which any write changes.
const UNTOUCHED = new Date('2000-01-01T00:00:00Z');

interface Outputs {
  /** Those that can be mounted. */
  existing: string[];
  staged: { parent: string; stage: string }[];
  /** As in `Confined`. */
  settle: () => string[];
}

/**
 * Only what exists can be mounted, and a writable parent would give away its other files. So a new output is made
 * beforehand, empty, when its shape is known. Otherwise an empty folder stands in for the parent, and the one entry
 * is moved into place afterwards.
 */
export function provideOutputs({ write, scratch }: Policy, readable: string[]): Outputs {
  const outputs = write.map(({ path, shape }) => ({ path: realPath(path), shape }));
  const existing = outputs.map(({ path }) => path).filter(statOf);
  const stages = new Map<string, string>();
  const afterwards: (() => void)[] = [];

  for (const { path, shape } of outputs.toSorted((a, b) => a.path.length - b.path.length)) {
    if (existing.some((folder) => isInside(path, folder))) continue;
    const entry = firstAbsent(path);
    const parent = dirname(entry);
    if (shape || parent === '/' || readable.some((folder) => isInside(parent, folder))) {
      afterwards.unshift(makePlaceholder(path, entry, shape ?? (extname(path) ? 'file' : 'folder')));
      existing.push(path);
      continue;
    }
    const stage = stages.get(parent) ?? mkdtempSync(join(scratch.root, 'output-'));
    stages.set(parent, stage);
    afterwards.unshift(() => moveIntoPlace(join(stage, basename(entry)), entry));
  }

  return {
    existing,
    staged: [...stages].map(([parent, stage]) => ({ parent, stage })),
    settle() {
      for (const step of afterwards) {
        try {
          step();
        } catch {
          // A placeholder that was used stays. So does an output that cannot be moved, and its folder is reported.
        }
      }
      return [...stages.values()];
    },
  };
}

/** Returns a function that takes it away again, unless the run has used it. */
function makePlaceholder(path: string, outermost: string, shape: 'file' | 'folder'): () => void {
  try {
    mkdirSync(shape === 'file' ? dirname(path) : path, { recursive: true });
    if (shape === 'file') writeFileSync(path, '', { flag: 'wx' });
  } catch (error) {
    throw new SkillbarError(
      'ERR_WRITE_FAILED',
      msg('run.output.notCreated', { path, cause: messageOf(error) }),
      msg('run.output.choose'),
    );
  }

  if (shape === 'file') utimesSync(path, UNTOUCHED, UNTOUCHED);
  return () => {
    if (shape === 'folder') rmdirSync(path);
    else if (lstatSync(path).mtimeMs === UNTOUCHED.getTime()) rmSync(path);
    for (let folder = dirname(path); isInside(folder, outermost); folder = dirname(folder)) rmdirSync(folder);
  };
}

function moveIntoPlace(staged: string, place: string): void {
  // A link could point the user's next step at any file.
  if (lstatSync(staged).isSymbolicLink() || statOf(place)) return;
  try {
    renameSync(staged, place);
  } catch {
    // Another file system.
    cpSync(staged, place, { recursive: true, verbatimSymlinks: true, errorOnExist: true, force: false });
    rmSync(staged, { recursive: true });
  }
}
