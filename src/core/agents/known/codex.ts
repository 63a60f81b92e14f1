import { join } from 'node:path';
import { realPath } from '../../skills/skill-files.ts';
import { userPath } from '../locations.ts';
import { listAt, textAt, valueAt } from '../formats/settings-file.ts';
import { projectRoots, sharedRoot, type Place, type View } from '../model/view.ts';

const MAX_FOLDERS = 2000;

/** Codex lists every skill of a name, so none is hidden. */
export async function codexView(place: Place): Promise<View> {
  const { host, home } = place;
  const file = join(home, 'config.toml');
  const rules = listAt(await skillSettings(file, place), 'skills', 'config').map((rule) => {
    const path = textAt(rule, 'path');
    return {
      name: textAt(rule, 'name'),
      path: path && realPath(userPath(path, host, home)),
      off: valueAt(rule, 'enabled') === false,
    };
  });
  return {
    roots: [
      ...projectRoots(place, '.agents', '.codex'),
      sharedRoot(host),
      { dir: join(home, 'skills') },
      { dir: join(host.root, 'etc', 'codex', 'skills') },
    ],
    depth: 6,
    whyOff: ({ name, path, dir }) =>
      rules.findLast((rule) => rule.name === name || rule.path === path || rule.path === dir)?.off
        ? `\`skills.config\` in ${file} switches it off`
        : undefined,
    // The root itself is the first.
    whyCrowdedOut: (seen) =>
      seen + 1 >= MAX_FOLDERS ? `it searches ${MAX_FOLDERS} folders of a root at most` : undefined,
  };
}

// Most files say nothing of skills, and then the TOML parser is not loaded.
async function skillSettings(file: string, { settings }: Place): Promise<unknown> {
  if (!/^\s*\[*\s*skills\b/m.test(textAt(settings(file, String)) ?? '')) return undefined;
  return settings(file, (await import('smol-toml')).parse);
}
