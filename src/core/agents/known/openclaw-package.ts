import { basename, dirname, join, resolve } from 'node:path';
import { textAt, textsAt, valueAt } from '../../files/data.ts';
import { msg, type Text } from '../../messages/message.ts';
import { isInside, realPathOf } from '../../files/disk.ts';
import { existsSync } from '../../files/witness.ts';
import { realPath } from '../../skills/skill-files.ts';
import { openClawPath, type OpenClawConfig } from './openclaw-config.ts';
import { pathsIn } from '../formats/settings-file.ts';
import { userPath, type Place, type Root } from '../model/view.ts';

/** The skills that OpenClaw ships. Its package is found from its command, which is never started. */
export function bundledSkillsDir({ host, home, named }: Place): string | undefined {
  if (host.env.OPENCLAW_BUNDLED_SKILLS_DIR) return userPath(host.env.OPENCLAW_BUNDLED_SKILLS_DIR, host);
  const commands = [...host.path, join(home, 'bin')]
    .map((dir) => join(dir, 'openclaw'))
    .filter((file) => existsSync(file));
  const candidates = [
    ...named.map(dirname),
    // npm links its command to the package; on Windows, and with pnpm, the command is a script near it.
    ...commands.flatMap((command) => [
      dirname(realPathOf(command)),
      ...['node_modules', '../lib/node_modules', 'global/5/node_modules', '..'].map((modules) =>
        resolve(command, '..', modules, 'openclaw'),
      ),
    ]),
    // Its Mac app and its install script keep a Node of their own, behind a wrapper in `bin`.
    ...pathsIn(join(home, 'tools'))
      .reverse()
      .map((node) => join(node, 'lib/node_modules/openclaw')),
    // Where no PATH has the command, the links that OpenClaw makes to its plugins' skills still lead to it.
    ...pathsIn(join(home, 'plugin-skills')).map((link) => resolve(realPathOf(link), '../../../../..')),
  ];
  const found = candidates.find(
    (dir) => existsSync(join(dir, 'openclaw.mjs')) && existsSync(join(dir, 'skills')),
  );
  return found && join(found, 'skills');
}

/** The skill folders of the plugins that OpenClaw ships, and of those that the user added. */
export function pluginRoots(place: Place, config: OpenClawConfig, skillsDir?: string): Root[] {
  const { home, settings } = place;
  const shipped = skillsDir
    ? pathsIn(join(dirname(skillsDir), 'dist', 'extensions')).filter((dir) => existsSync(join(dir, 'skills')))
    : [];
  const added = addedPlugins(place, config);
  const roots = [...added, ...shipped].flatMap((dir) => {
    const own = settings(join(dir, 'openclaw.plugin.json'));
    // It also takes the plugins of these agents as they are, and a bare folder of skills as one of Claude's.
    const manifest =
      own ??
      ['codex', 'cursor', 'claude']
        .map((agent) => settings(join(dir, `.${agent}-plugin/plugin.json`)))
        .find(Boolean);
    const slug = (textAt(manifest, 'name') ?? basename(dir)).toLowerCase().replace(/[^a-z0-9]+/g, '-');
    const id = textAt(own, 'id') ?? slug;
    const off = whyPluginOff(config, id, added.includes(dir) || valueAt(own, 'enabledByDefault') === true);
    const folders = [...(own ? [] : ['skills', 'commands']), ...textsAt(manifest, 'skills')];
    return folders.map((folder) => ({
      dir: resolve(dir, folder),
      off,
      builtIn: !added.includes(dir),
      plugin: own ? undefined : { name: id, root: dir },
    }));
  });

  // A plugin that is installed in another way shows by the links that OpenClaw makes to its skills.
  const known = roots.map(({ dir }) => realPathOf(dir));
  const linked = pathsIn(join(home, 'plugin-skills')).flatMap((link) => realPath(link) ?? []);
  return [
    ...roots,
    ...linked.filter((dir) => !known.some((root) => isInside(dir, root))).map((dir) => ({ dir })),
  ];
}

export function addedPlugins(place: Place, config: OpenClawConfig): string[] {
  return [
    ...textsAt(config.data, 'plugins', 'load', 'paths').map((path) => openClawPath(config, path, place)),
    ...pathsIn(join(place.home, 'extensions')),
  ];
}

export function whyPluginOff({ data }: OpenClawConfig, id: string, byDefault: boolean): Text | undefined {
  const allowed = textsAt(data, 'plugins', 'allow');
  const isEnabled =
    valueAt(data, 'plugins', 'enabled') !== false &&
    !textsAt(data, 'plugins', 'deny').includes(id) &&
    (allowed.length === 0 || allowed.includes(id)) &&
    (valueAt(data, 'plugins', 'entries', id, 'enabled') ?? byDefault) === true;
  return isEnabled ? undefined : msg('agents.pluginNotEnabled', { plugin: id });
}
