import { bundledSkillFiles } from '../context/connect/bundled-skills.ts';
import { sealed } from '../context/connect/own-files.ts';
import { routeOf } from '../context/connect/routes.ts';
import { HOOKED_AGENTS } from '../context/inventory/hook-output.ts';
import { attempt, textOf } from '../files/disk.ts';
import { editFile } from '../files/edit-file.ts';
import type { ScanContext } from '../host/session.ts';
import { shortHash } from '../text/short-hash.ts';

// Version 0.1.0 sealed nothing. These are the hashes of its four files, without the places that they name.
const UNSEALED = [2774382009, 3553132204, 1062133357, 2666933792];
const PLACES = /(?<=in its place: `).*(?=`$)|(?<=^const (?:\[program, \.\.\.args\]|env|fallback) = ).*/gm;

/** Seals the hooks and skills that are still as 0.1.0 wrote them, so that they count as Skillbar's. */
export async function sealOldFiles(context: ScanContext): Promise<void> {
  const files = HOOKED_AGENTS.flatMap(
    (agent) =>
      attempt(() => [...(routeOf(context, agent).hookFiles ?? []), ...bundledSkillFiles(context, agent)]) ??
      [],
  );
  for (const { path } of files) {
    const text = textOf(path)?.replaceAll('\r\n', '\n') ?? '';
    if (UNSEALED.includes(shortHash(text.replace(PLACES, ''))))
      await editFile(path, () => sealed(text)).catch(() => undefined);
  }
}
