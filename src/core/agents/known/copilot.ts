import { join } from 'node:path';
import { userPath } from '../locations.ts';
import { pathsIn, textsAt } from '../formats/settings-file.ts';
import { borrowed, byName, projectRoots, sharedRoot, type Place, type View } from '../model/view.ts';

export function copilotView(place: Place): View {
  const { host, home, settings } = place;
  // Older versions keep their settings in config.json, under the second spelling.
  const listed = (...keys: string[]): string[] =>
    ['settings.json', 'config.json'].flatMap((file) =>
      keys.flatMap((key) => textsAt(settings(join(home, file)), key)),
    );
  const custom = [
    ...(host.env.COPILOT_SKILLS_DIRS ?? '').split(','),
    ...listed('skillDirectories', 'skill_directories'),
  ];
  const disabled = listed('disabledSkills', 'disabled_skills');
  const plugins = pathsIn(join(home, 'installed-plugins')).flatMap(pathsIn);
  return {
    roots: [
      ...projectRoots(place, '.github', '.agents'),
      ...borrowed(projectRoots(place, '.claude')),
      { dir: join(home, 'skills') },
      sharedRoot(host),
      ...plugins.map((plugin) => ({ dir: join(plugin, 'skills'), namespaced: true })),
      ...custom.filter((dir) => dir.trim() !== '').map((dir) => ({ dir: userPath(dir, host) })),
    ],
    depth: Infinity,
    nameOf: byName,
    whyOff: ({ name }) =>
      disabled.includes(name) ? "`disabledSkills` in Copilot's settings lists it" : undefined,
  };
}
