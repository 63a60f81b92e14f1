import { skillSettings } from '../store/config.ts';
import type { Places } from '../store/places.ts';
import { fullName, settingsName } from '../text/full-name.ts';
import { allRows, isBroken, isInUse, type Report } from './report.ts';
import type { Scan } from './scanned.ts';

type Seen = Pick<Scan, 'config' | 'report'>;

/** Muted skills keep their status, and are left out of `attention`. `names` are as `settingsName` gives them. */
export async function setMuted(
  places: Places,
  names: readonly string[],
  muted: boolean,
  seen?: Seen,
): Promise<void> {
  const values = new Map<string, boolean | undefined>(names.map((name) => [name, muted || undefined]));
  // A plugin's skill has the settings of its plain name too, so its own entry must sometimes say `false`.
  for (const row of seen?.report.skills ?? []) {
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
  if (rows.length > 0) await setMuted(after.session.places, rows.map(settingsName), false, after);
  return rows.map(fullName);
}
