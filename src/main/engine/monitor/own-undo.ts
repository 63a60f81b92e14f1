import type { Loss } from '../../../core/health/losses.ts';
import type { Scan } from '../../../core/health/scanned.ts';

/** What each of Skillbar's changes supplies, by its id. */
export type Supplied = Record<string, { needs: string[]; skills: string[] }>;

export async function suppliedBy({ session, config }: Scan): Promise<Supplied> {
  const { listChanges } = await import('../../../core/install/journal/journal.ts');
  const changes = await listChanges(session.places);
  return Object.fromEntries([
    ...changes.map(({ id, needs, skills }) => [id, { needs, skills }] as const),
    ...Object.keys(config.toolPaths).map(
      (name) => [`toolPaths.${name}`, { needs: [`command:${name}`], skills: [] }] as const,
    ),
  ]) as Supplied;
}

/** Whether a loss comes of a change that the user has taken back since, in the app or with the CLI. */
export function isOwnUndo({ need, skills }: Loss, before: Supplied, now: Supplied): boolean {
  return Object.entries(before).some(
    ([id, change]) =>
      !Object.hasOwn(now, id) &&
      // One that only served others, as a PATH fix does, names no need.
      (change.needs.length > 0
        ? change.needs.includes(need)
        : change.skills.some((name) => skills.includes(name))),
  );
}
