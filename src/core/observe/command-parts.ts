import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** One simple command of a command line. */
export interface CommandPart {
  /** Its file's name, without a folder. */
  program: string;
  words: string[];
  /** Where it ran, after any `cd` before it. */
  folder: string;
}

/** A file of a skill that a command line names. */
export interface SkillFile {
  /** The real path of the SKILL.md, which is the skill's id. */
  skill: string;
  file: string;
  part: CommandPart;
}

// What follows is a here-document or a file's content.
const MAX_CHARS = 8000;
const MAX_PATHS = 40;
const READERS =
  /^(?:cat|bat|head|tail|sed|awk|grep|rg|less|more|nl|wc|ls|find|diff|echo|printf|sort|cut|cd|type|get-content|gc)$/i;

/** It is split by words and not parsed, since it may be bash's, PowerShell's or cmd's, and only guides a check. */
export function commandParts(command: string, cwd: string, home: string): CommandPart[] {
  const parts: CommandPart[] = [{ program: '', words: [], folder: cwd }];
  const tokens = command.slice(0, MAX_CHARS).matchAll(/(?:"[^"]*"|'[^']*'|>&|[^\s;&|()])+|([;&|()\n])/g);
  for (const [token, separator] of tokens) {
    const part = parts.at(-1) as CommandPart;
    if (!separator) {
      const word = token.replace(/["']/g, '').replace(/^(?:~|\$HOME|\$\{HOME\})(?=[\\/]|$)/, () => home);
      if (part.words.length === 0 && /^(?:\w+=|(?:sudo|env|time|exec|then|do)$)/.test(word)) continue;
      part.words.push(word);
      part.program ||= basename(word);
    } else if (part.words.length > 0) {
      const entered = part.program === 'cd' && resolve(part.folder, part.words[1] ?? home);
      parts.push({ program: '', words: [], folder: entered && existsSync(entered) ? entered : part.folder });
    }
  }
  return parts.filter(({ words }) => words.length > 0);
}

/** It prints files or text, so an error in its output is only quoted. */
export function onlyReads({ program }: CommandPart): boolean {
  return READERS.test(program);
}

export function skillFilesIn(parts: readonly CommandPart[]): SkillFile[] {
  return parts
    .flatMap((part) => part.words.filter((word) => /[./\\]/.test(word)).map((word) => ({ part, word })))
    .slice(0, MAX_PATHS)
    .flatMap(({ part, word }) => {
      const file = realFile(resolve(part.folder, word));
      const skill = file && skillAround(file);
      return skill ? { skill, file, part } : [];
    });
}

/** The SKILL.md of the skill that holds this file, at most four folders up. */
export function skillAround(file: string): string | undefined {
  for (let folder = dirname(file), depth = 0; depth < 4; folder = dirname(folder), depth++) {
    const skill = realFile(join(folder, 'SKILL.md'));
    if (skill) return skill;
  }
  return undefined;
}

export function realFile(path: string): string | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ? realpathSync.native(path) : undefined;
  } catch {
    return undefined;
  }
}
