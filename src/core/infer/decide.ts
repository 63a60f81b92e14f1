import { skillSettings, type Config } from '../store/config.ts';
import type { Places } from '../store/places.ts';
import { inheritsSettings, settingsName, type Named } from '../text/full-name.ts';

export type Decision = 'confirm' | 'dismiss' | 'reset';

/** Remembers what the user made of an inferred need, given as `kind:name`. `reset` forgets it. */
export async function decideNeed(
  places: Places,
  config: Config,
  skill: Named,
  needKey: string,
  decision: Decision,
): Promise<void> {
  const { editConfig } = await import('../store/config-file.ts');
  const inherited = inheritsSettings(skill) ? skillSettings(config, { name: skill.name }) : {};
  const edit = (
    list: 'confirmed' | 'dismissed',
    holds: boolean,
  ): Parameters<typeof editConfig>[1][number] => ({
    path: ['skills', settingsName(skill), list],
    value: (old: unknown) => {
      const before = Array.isArray(old) ? (old as unknown[]) : (inherited[list] ?? []);
      const keys = [...before.filter((key) => key !== needKey), ...(holds ? [needKey] : [])];
      return keys.length > 0 || inherited[list] ? keys : undefined;
    },
  });
  await editConfig(places, [
    edit('confirmed', decision === 'confirm'),
    edit('dismissed', decision === 'dismiss'),
  ]);
}
