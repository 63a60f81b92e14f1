import { dirname, join } from 'node:path';
import { pathsIn, textsAt, valueAt } from '../formats/settings-file.ts';
import { byName, projectFiles, projectRoots, type Place, type View } from '../model/view.ts';

export function geminiView(place: Place): View {
  const { home, settings } = place;
  const files = [...projectFiles(place, '.gemini/settings.json'), join(home, 'settings.json')];
  const deciding = files.find((file) => valueAt(settings(file), 'skills', 'enabled') !== undefined);
  const allOff = deciding !== undefined && valueAt(settings(deciding), 'skills', 'enabled') === false;
  const disabledIn = new Map(
    files.flatMap((file) =>
      textsAt(settings(file), 'skills', 'disabled').map((name) => [name.toLowerCase(), file] as const),
    ),
  );
  return {
    roots: [
      ...projectRoots(place, '.agents', '.gemini'),
      { dir: join(dirname(home), '.agents', 'skills') },
      { dir: join(home, 'skills') },
      ...pathsIn(join(home, 'extensions')).map((extension) => ({ dir: join(extension, 'skills') })),
    ],
    depth: 1,
    nameOf: byName,
    whyOff({ name }) {
      if (allOff) return `\`skills.enabled\` in ${deciding} is false`;
      const file = disabledIn.get(name.toLowerCase());
      return file && `\`skills.disabled\` in ${file} lists it`;
    },
  };
}
