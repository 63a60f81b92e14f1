import { readdirSync } from '../../files/witness.ts';
import { codeOf } from '../../messages/errors.ts';
import { fileNames, filesNamed, isExecutable } from '../../host/find-executable.ts';
import type { Inspection, CheckContext } from '../inspection.ts';

/** Every file of a command's name in these folders, in their order, whether or not it can be started. */
export function copiesOf(shared: CheckContext, command: string, folders: readonly string[]): string[] {
  const names = fileNames(command, shared.host);
  return folders
    .filter((folder) => names.some((name) => mayHold(shared, folder, name)))
    .flatMap((folder) => filesNamed(command, folder, shared.host));
}

/** The file that the skill's lookup would start. */
export function firstExecutable(at: Inspection, command: string): string | undefined {
  const named = at.lookup.named.get(command);
  return (named ? [named] : copiesOf(at, command, at.lookup.folders)).find((file) =>
    isExecutable(file, at.host),
  );
}

export function mayHold(shared: CheckContext, folder: string, name: string): boolean {
  return listingOf(shared, folder)?.has(name.toLowerCase()) ?? true;
}

/** In lower case. One listing a folder is far cheaper than a stat for each of thousands of names. */
function listingOf({ once }: CheckContext, folder: string): Set<string> | undefined {
  return once(`listing ${folder}`, () => {
    try {
      return new Set(readdirSync(folder).map((entry) => entry.toLowerCase()));
    } catch (error) {
      // A folder may be searchable without being readable.
      return codeOf(error) === 'EACCES' ? undefined : new Set<string>();
    }
  });
}
