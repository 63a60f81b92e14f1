import { join } from 'node:path';
import { borrowed, projectRoots, sharedRoot, type Place, type View } from '../model/view.ts';

/** Cursor documents no order among its folders, so no skill counts as hidden. */
export function cursorView(place: Place): View {
  const { host, home } = place;
  const others = ['.claude', '.codex'];
  return {
    roots: [
      ...projectRoots(place, '.agents', '.cursor'),
      sharedRoot(host),
      { dir: join(home, 'skills') },
      ...borrowed([
        ...projectRoots(place, ...others),
        ...others.map((folder) => ({ dir: join(host.home, folder, 'skills') })),
      ]),
    ],
    depth: Infinity,
  };
}
