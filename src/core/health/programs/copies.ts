import { readdirSync } from 'node:fs';
import { codeOf } from '../../messages/errors.ts';
import { fileNames, filesNamed, isExecutable } from '../../host/find-executable.ts';
import type { Inspection, Survey } from '../inspection.ts';

/** Every file of a command's name in these folders, in their order, whether or not it can be started. */
export function copiesOf(survey: Survey, command: string, folders: readonly string[]): string[] {
  const names = fileNames(command.toLowerCase(), survey.host);
  const copies: string[] = [];
  for (const folder of folders) {
    if (mayHold(survey, folder, names))
      copies.push(
        ...survey.once(`files ${folder}\0${command}`, () => filesNamed(command, folder, survey.host)),
      );
  }
  return copies;
}

/** False when a folder has none of these names, which are in lower case. */
export function mayHold({ once }: Survey, folder: string, names: readonly string[]): boolean {
  const listing = once(`listing ${folder}`, () => listingOf(folder));
  return listing === 'unreadable' || names.some((name) => listing.has(name));
}

/** The file that the skill's lookup would start. */
export function firstExecutable(at: Inspection, command: string): string | undefined {
  const named = at.lookup.named.get(command);
  return (named ? [named] : copiesOf(at, command, at.lookup.folders)).find((file) =>
    isExecutable(file, at.host),
  );
}

// One listing a folder is far cheaper than a stat for each of thousands of names.
function listingOf(folder: string): Set<string> | 'unreadable' {
  try {
    return new Set(readdirSync(folder).map((name) => name.toLowerCase()));
  } catch (error) {
    // A folder may be searchable without being readable.
    return codeOf(error) === 'EACCES' ? 'unreadable' : new Set();
  }
}
