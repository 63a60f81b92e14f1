import type { PickedSkill, Scan } from '../../core/health/scanned.ts';
import { SkillbarError } from '../../core/messages/errors.ts';
import { msg } from '../../core/messages/message.ts';
import { pickSkill } from '../../core/health/pick-skill.ts';
import { parametersOf } from '../../core/run/parameters.ts';
import { scan } from '../../core/scan.ts';
import { sessionFrom, type GlobalOptions } from '../terminal/global-options.ts';
import { readWords, type Words } from './read-words.ts';

export interface Invoked {
  scan: Scan;
  picked: PickedSkill;
  words: Words;
}

/**
 * In `--x --dir y` only the skill's parameters tell whether --dir is a flag, and --dir tells where the skill is.
 * So the words are first read by a guess, and read again once the skill is known.
 */
export async function findInvoked(argv: readonly string[]): Promise<Invoked> {
  const scans = new Map<string, Promise<Scan>>();
  const find = async (words: Words): Promise<Invoked> => {
    const options = globalsOf(words);
    const key = JSON.stringify(options);
    const scanned = scans.get(key) ?? scanForRun(options);
    scans.set(key, scanned);
    return { scan: await scanned, picked: pickSkill(await scanned, words.skill ?? ''), words };
  };

  const guess = readWords(argv, { greedy: false });
  const { picked } = await find(guess).catch((error: unknown) =>
    find(readWords(argv, { greedy: true })).catch(() => Promise.reject(withDirHint(error, argv, guess))),
  );
  const { skill } = picked;
  return find(
    readWords(argv, {
      kind: skill.program?.kind ?? 'command',
      parameters: skill.program ? parametersOf(skill) : [],
    }),
  );
}

/** The same skill, checked without the caches. */
export async function findAfresh({ picked, words }: Invoked): Promise<Invoked> {
  const scanned = await scanForRun({ ...globalsOf(words), fresh: true });
  return { scan: scanned, picked: pickSkill(scanned, picked.skill.path), words };
}

/** A run takes place in the caller's environment, whatever an agent would find. */
function scanForRun(options: GlobalOptions): Promise<Scan> {
  return scan({ ...sessionFrom(options, true), ownEnvironment: true });
}

function globalsOf({ own }: Words): GlobalOptions {
  return { dir: own.get('dir'), fresh: own.has('fresh'), offline: own.has('offline') };
}

function withDirHint(error: unknown, argv: readonly string[], { skill = '', own }: Words): unknown {
  const isAfterSkill =
    own.has('dir') && argv.findLastIndex((word) => /^--dir(?:=|$)/.test(word)) > argv.indexOf(skill);
  if (!(error instanceof SkillbarError) || !error.code.endsWith('_NOT_FOUND') || !isAfterSkill) return error;
  return new SkillbarError(error.code, error.texts.message, msg('cli.dirHint', { next: error.texts.next }));
}
