import { basename, dirname, join, relative } from 'node:path';
import { isInside, textOf } from '../files/disk.ts';
import type { Symptom } from '../process/failure-forms.ts';
import { onlyReads, skillAround, skillFilesIn } from './command-parts.ts';
import type { Owner } from './failure-log.ts';
import type { Command, Suspect } from './suspects.ts';

const SCRIPT = /^[^.]+$|\.(?:py|[cm]?[jt]s|(?:ba|z)?sh|ps1|rb|pl|php|R)$/;
const INTERPRETER = /^(?:python[\d.]*|uv|node|bun|deno|tsx|ts-node|(?:ba|z|pw)?sh|ruby|perl|php|Rscript)$/;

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
  const typedIn = parts.filter(({ program }) => program === name);
  const run = skillFilesIn(parts).filter(({ file, part }) => SCRIPT.test(basename(file)) && !onlyReads(part));
  // In `script.sh | jq`, jq is the agent's choice. In `python script.py`, python is the script's.
  const script = run.find(
    ({ part }) => typedIn.length === 0 || (typedIn.includes(part) && INTERPRETER.test(name)),
  );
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
  return [...new Set(loaded)].flatMap((path) => {
    const line = isProjects(path) ? undefined : lineOf(names, path);
    return line ? { path, file: basename(path), line } : [];
  });
}

/** The first line that has one of these as a whole word. */
function lineOf(names: string[], file: string): number | undefined {
  const escaped = names.map((name) => name.replace(/[^\w-]/g, '\\$&')).join('|');
  const word = new RegExp(`(?<![\\w.-])(?:${escaped})(?![\\w-])`, 'i');
  return (textOf(file) ?? '').split('\n').findIndex((line) => word.test(line)) + 1 || undefined;
}
