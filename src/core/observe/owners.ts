import { basename, dirname, join, relative } from 'node:path';
import { isInside, textOf } from '../files/disk.ts';
import { CONVENIENCES, STANDARD_COMMANDS, VERBS } from '../infer/vocabulary/commands.ts';
import type { Symptom } from '../process/failure-forms.ts';
import { onlyReads, skillAround, skillFilesIn } from './command-parts.ts';
import type { Owner } from './failure-log.ts';
import type { Command, Suspect } from './suspects.ts';

const SCRIPT = /^[^.]+$|\.(?:py|[cm]?[jt]s|(?:ba|z)?sh|ps1|rb|pl|php|R)$/;
const LANGUAGE = /^(?:python|node|ruby|perl|php|java|bash)$/;

/** The skill whose own script lacked it, or else those that are `loaded` and mention it. */
export function ownersOf(
  suspect: Suspect,
  symptom: Symptom,
  { parts }: Command,
  loaded: readonly string[],
): Owner[] {
  const { kind, name, folder, ability } = suspect;
  if (kind === 'file') {
    const skill = skillAround(name);
    return skill ? [{ path: skill, file: relative(dirname(skill), name), line: 1 }] : [];
  }
  const names =
    kind === 'python' && symptom.kind === 'python' ? [name, symptom.name.replace(/\..*/, '')] : [name];
  const run = skillFilesIn(parts).filter(({ file, part }) => SCRIPT.test(basename(file)) && !onlyReads(part));
  // In `python script.py | jq`, python and jq are the agent's choice, unless the skill mentions them.
  const [script] = parts.some(({ program }) => program === name) ? [] : run;
  const isProjects = (skill: string): boolean =>
    folder !== undefined &&
    !isInside(folder, dirname(skill)) &&
    (kind === 'python' ||
      lineOf([`"${name}"`], join(folder, 'package.json')) !== undefined ||
      ability !== undefined);

  if (script && !isProjects(script.skill)) {
    const { skill, file } = script;
    return [{ path: skill, file: relative(dirname(skill), file), line: lineOf(names, file) ?? 1 }];
  }
  const isProse =
    kind === 'command' &&
    (LANGUAGE.test(name) || [VERBS, CONVENIENCES, STANDARD_COMMANDS].some((words) => words.has(name)));
  return [...new Set([...loaded, ...run.map(({ skill }) => skill)])].flatMap((path) => {
    const line = isProjects(path) ? undefined : lineOf(names, path, isProse);
    return line ? { path, file: basename(path), line } : [];
  });
}

/** The first line that has one of these as a whole word. An everyday word counts only where a command would start. */
function lineOf(names: string[], file: string, isEveryday = false): number | undefined {
  const escaped = names.map((name) => name.replace(/[^\w-]/g, '\\$&')).join('|');
  const before = isEveryday ? '(?:^\\s*|(?<!`)`|[|&$] )' : '(?<![\\w.-])';
  const word = new RegExp(`${before}(?:${escaped})(?![\\w-])`, isEveryday ? '' : 'i');
  return (textOf(file) ?? '').split('\n').findIndex((line) => word.test(line)) + 1 || undefined;
}
