import { skillSettings } from '../store/config.ts';
import type { Places } from '../store/places.ts';
import { builtInName, fullName, settingsName } from '../text/full-name.ts';
import { allRows, isBroken, isInUse, type Report, type SkillReport } from './report.ts';
import type { Scan } from './scanned.ts';

type Seen = Pick<Scan, 'config' | 'report'>;

/** The name by which a row is muted. What came with an agent must not take the user's own skill of that name along. */
export function muteName(row: SkillReport, { skills }: Report): string {
  const builtIn = builtInName(row);
  const isShared =
    builtIn && skills.some((other) => other.name === row.name && other.cameWith !== row.cameWith);
  return isShared ? builtIn : settingsName(row);
}

/** Muted skills keep their status, and are left out of `attention`. `names` are as `muteName` gives them. */
export async function setMuted(
  places: Places,
  names: readonly string[],
  muted: boolean,
  seen?: Seen,
): Promise<void> {
  const values = new Map<string, boolean | undefined>(names.map((name) => [name, muted || undefined]));
  // A plugin's skill has the settings of its plain name too, so its own entry must sometimes say `false`.
  for (const row of seen?.report.skills ?? []) {
    const builtIn = builtInName(row);
    if (seen && builtIn && names.includes(builtIn) && !muted && !names.includes(settingsName(row)))
      values.set(builtIn, skillSettings(seen.config, { ...row, cameWith: undefined }).muted && false);
    else if (builtIn && names.includes(settingsName(row))) values.set(builtIn, undefined);

    const [isChosen, isNamesake] = [names.includes(fullName(row)), names.includes(row.name)];
    if (!seen || !row.plugin || !(isChosen || isNamesake)) continue;
    const inherited = isNamesake ? muted : skillSettings(seen.config, { name: row.name }).muted;
    values.set(fullName(row), (isChosen ? muted : row.muted) || (inherited ? false : undefined));
  }
  const { editConfig } = await import('../store/config-file.ts');
  await editConfig(
    places,
    [...values].map(([name, value]) => ({ path: ['skills', name, 'muted'], value })),
  );
}

/** After a fix, unmutes the skills that it made work, so that their next loss is told. Returns their names. */
export async function unmuteFixed(before: Report, after: Seen & Pick<Scan, 'session'>): Promise<string[]> {
  const wereBroken = new Set(
    allRows(before)
      .filter(isBroken)
      .map(({ path }) => path),
  );
  const rows = allRows(after.report).filter(
    (row) => row.muted && wereBroken.has(row.path) && isInUse(row) && !isBroken(row),
  );
  const names = rows.map((row) => muteName(row, after.report));
  if (rows.length > 0) await setMuted(after.session.places, names, false, after);
  return rows.map(fullName);
}
