import { existsSync } from 'node:fs';
import { claudeManagedFolder } from '../locations.ts';
import { join, resolve } from 'node:path';
import type { SkillDefinition } from '../../skills/skill.ts';
import type { Sighting } from '../../skills/walk-folder.ts';
import { userPath } from '../locations.ts';
import { entriesAt, listAt, textAt, textsAt, valueAt } from '../formats/settings-file.ts';
import { projectFiles, projectRoots, type Place, type Root, type View } from '../model/view.ts';

export function claudeView(place: Place): View {
  const { host, home, settings } = place;
  const managed = claudeManagedFolder(host);
  const files = [
    join(managed, 'managed-settings.json'),
    ...projectFiles(place, '.claude/settings.local.json', '.claude/settings.json'),
    join(home, 'settings.json'),
  ].filter((file) => settings(file) !== undefined);
  const setting: Setting = (...path) => {
    const file = files.find((other) => valueAt(settings(other), ...path) !== undefined);
    return file === undefined ? undefined : { file, value: valueAt(settings(file), ...path) };
  };

  return {
    roots: [
      { dir: join(managed, '.claude', 'skills') },
      { dir: join(home, 'skills') },
      ...projectRoots(place, '.claude'),
      { dir: join(home, 'skills', 'synced') },
      ...pluginRoots(place, setting),
    ],
    depth: 1,
    nameOf: commandName,
    whyOff(skill, root, sighting) {
      const override =
        setting('skillOverrides', commandName(skill, sighting)) ?? setting('skillOverrides', skill.name);
      return !root.namespaced && override?.value === 'off'
        ? `\`skillOverrides\` in ${override.file} switches it off`
        : undefined;
    },
  };
}

type Setting = (...path: string[]) => { file: string; value: unknown } | undefined;

// To Claude Code, `name` is only a label.
function commandName(skill: SkillDefinition, { steps }: Sighting): string {
  return (skill.format === 'single-file' ? undefined : steps.at(-1)) ?? skill.name;
}

/** The cache keeps old versions too: only those that installed_plugins.json names count. */
function pluginRoots({ host, home, settings }: Place, setting: Setting): Root[] {
  const plugins = userPath(host.env.CLAUDE_CODE_PLUGIN_CACHE_DIR || join(home, 'plugins'), host);
  return entriesAt(settings(join(plugins, 'installed_plugins.json')), 'plugins').flatMap(([id, installs]) =>
    listAt(installs).flatMap((install) => {
      const path = textAt(install, 'installPath');
      if (path === undefined) return [];
      const dir = userPath(path, host, plugins);
      const manifest = settings(join(dir, '.claude-plugin', 'plugin.json'));
      const chosen = setting('enabledPlugins', id);
      const enabled = chosen ? chosen.value : valueAt(manifest, 'defaultEnabled');
      const off = enabled === false ? `its plugin ${id} is switched off in Claude Code` : undefined;

      // Plugins that share one repository are each a copy of it, and the marketplace says which skills are whose.
      const listing = listAt(settings(join(dir, '.claude-plugin', 'marketplace.json')), 'plugins').find(
        (entry) => textAt(entry, 'name') === id.split('@')[0],
      );
      const listed = textsAt(listing, 'skills');
      const usual = existsSync(join(dir, 'SKILL.md')) && !existsSync(join(dir, 'skills')) ? '.' : 'skills';
      const folders = [...(listed.length > 0 ? listed : [usual]), ...textsAt(manifest, 'skills')];
      const project = textAt(install, 'projectPath');
      return folders.map((folder) => ({ dir: resolve(dir, folder), project, off, namespaced: true }));
    }),
  );
}
