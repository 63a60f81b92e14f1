import { resolve } from 'node:path';
import { statOf } from '../files/disk.ts';
import { expandHome } from '../files/expand-home.ts';
import { isLocationVariable, variableName } from '../host/variables.ts';
import { unknown, type Finding, type Inspection } from './inspection.ts';

export function checkFile(at: Inspection, name: string): Finding {
  // Nothing is below a folder that holds only a SKILL.md.
  if (at.skill.bare && /^\w[\w-]*(?:\/\w[\w.-]*)+$/.test(name)) return absentFile(name);
  const path = skillPath(at, name);
  if (statOf(path)) return { state: 'ok', path };
  if (/[*?$<{]/.test(name.replace(/^(\{baseDir\}|\$\{?HOME\}?)/, ''))) {
    return unknown(`cannot verify ${name}: it is a pattern, not one path`);
  }
  return absentFile(name);
}

function absentFile(name: string): Finding {
  return { state: 'missing', reason: `${name} does not exist` };
}

/** A path as a skill writes it: from its folder, `{baseDir}`, `~` or a variable that names a place. */
export function skillPath({ skill, host }: Inspection, written: string): string {
  const filled = written
    .replace(/^\{baseDir\}/, '.')
    .replace(/^\$\{?HOME\}?(?=\/)/, '~')
    .replace(/^\$\{?(\w+)\}?(?=\/)/, (text, name: string) =>
      isLocationVariable(name) ? (host.env[variableName(name, host.os)] ?? text) : text,
    );
  return resolve(skill.dir, expandHome(filled, host.home));
}
