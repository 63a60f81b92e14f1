import { resolve } from 'node:path';
import { expandHome } from '../files/expand-home.ts';
import { isLocationVariable, variableName } from '../host/variables.ts';
import type { Inspection } from './inspection.ts';

/** A path as a skill writes it: from its folder, `{baseDir}`, `~` or a variable that names a place. */
export function skillPath({ subject, host }: Inspection, written: string): string {
  const filled = written
    .replace(/^\{baseDir\}/, '.')
    .replace(/^\$\{?HOME\}?(?=\/)/, '~')
    .replace(/^\$\{?(\w+)\}?(?=\/)/, (text, name: string) =>
      isLocationVariable(name) ? (host.env[variableName(name, host.os)] ?? text) : text,
    );
  return resolve(subject.dir, expandHome(filled, host.home));
}
