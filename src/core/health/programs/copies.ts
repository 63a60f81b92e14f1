import { readdirSync } from 'node:fs';
import { codeOf } from '../../messages/errors.ts';
import { filesNamed, isExecutable } from '../../host/find-executable.ts';
import type { Inspection, Survey } from '../inspection.ts';

/** Every file of a command's name in these folders, in their order, whether or not it can be started. */
export function copiesOf(survey: Survey, command: string, folders: readonly string[]): string[] {
  return folders.flatMap((folder) => filesNamed(command, folder, survey.host, mayHold.bind(null, survey)));
}

/** The file that the skill's lookup would start. */
export function firstExecutable(at: Inspection, command: string): string | undefined {
  const named = at.lookup.named.get(command);
  return (named ? [named] : copiesOf(at, command, at.lookup.folders)).find((file) =>
    isExecutable(file, at.host),
  );
}

/** One listing a folder is far cheaper than a stat for each of thousands of names. */
export function mayHold({ once }: Survey, folder: string, name: string): boolean {
  const listing = once(`listing ${folder}`, () => {
    try {
      return new Set(readdirSync(folder).map((entry) => entry.toLowerCase()));
    } catch (error) {
      // A folder may be searchable without being readable.
      return codeOf(error) === 'EACCES' ? undefined : new Set();
    }
  });
  return listing?.has(name.toLowerCase()) ?? true;
}
