import { resolve } from 'node:path';
import { SkillbarError } from '../../core/messages/errors.ts';
import { pickSkill, type PickedSkill } from '../../core/health/pick-skill.ts';
import { parametersOf } from '../../core/run/parameters.ts';
import { scan, type Scan } from '../../core/scan.ts';
import { openSession, type SessionOptions } from '../../core/host/session.ts';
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
    const options = sessionOptions(words);
    const key = JSON.stringify(options);
    const scanned = scans.get(key) ?? scan(openSession(options));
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
  const scanned = await scan(openSession({ ...sessionOptions(words), fresh: true }));
  return { scan: scanned, picked: pickSkill(scanned, picked.skill.path), words };
}

function sessionOptions({ own }: Words): SessionOptions {
  const dirs = (own.get('dir') ?? []).map((path) => resolve(path));
  return {
    caller: 'cli',
    cwd: process.cwd(),
    dirs,
    fresh: own.has('fresh'),
    offline: own.has('offline'),
    willRun: true,
  };
}

function withDirHint(error: unknown, argv: readonly string[], { skill = '', own }: Words): unknown {
  const isAfterSkill =
    own.has('dir') && argv.findLastIndex((word) => /^--dir(?:=|$)/.test(word)) > argv.indexOf(skill);
  if (!(error instanceof SkillbarError) || !error.code.endsWith('_NOT_FOUND') || !isAfterSkill) return error;
  return new SkillbarError(
    error.code,
    error.message,
    `${error.next}\n--dir says where Skillbar looks for skills. A skill's own --dir goes after --.`,
  );
}
