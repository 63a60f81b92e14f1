import { homedir } from 'node:os';
import { isAbsolute } from 'node:path';
import { statOf } from '../../../core/files/disk.ts';
import { msg } from '../../../core/messages/message.ts';
import { SkillbarError } from '../../../core/messages/errors.ts';
import { expandHome } from '../../../core/files/home-path.ts';
import type { ConfigEdit } from '../../../core/store/config-file.ts';
import { readConfig } from '../../../core/store/config.ts';
import type { Places } from '../../../core/store/places.ts';
import type { Settings } from '../../../shared/views.ts';
import type { Monitor } from '../monitor/monitor.ts';
import type { EngineApi } from '../protocol.ts';

type Change = Parameters<EngineApi['settings:change']>[0];

export function settingsHandlers(
  places: Places,
  monitor: Monitor,
): Pick<EngineApi, 'settings:read' | 'settings:change'> {
  // Picked one by one: the config's `env` may hold a secret, which the window never gets.
  const read = async (): Promise<Settings> => {
    const { skillDirs, projects, toolPaths, scanInterval, cacheTtl, notifications, language, updates } = (
      await readConfig(places)
    ).config;
    return { skillDirs, projects, toolPaths, scanInterval, cacheTtl, notifications, language, updates };
  };
  return {
    'settings:read': read,
    'settings:change': async (change) => {
      const { editConfig } = await import('../../../core/store/config-file.ts');
      await editConfig(places, editsOf(change));
      void monitor.refreshQuietly();
      return read();
    },
  };
}

function editsOf({ folder, tool, ...values }: Change): ConfigEdit[] {
  const edits: ConfigEdit[] = Object.entries(values).map(([key, value]) => ({ path: [key], value }));
  if (tool) {
    if (tool.path) mustExist(tool.path);
    edits.push({ path: ['toolPaths', tool.name], value: tool.path });
  }
  if (folder) {
    if (folder.listed) mustExist(folder.path, { isFolder: true });
    const others = (old: unknown): unknown[] => [old ?? []].flat().filter((path) => path !== folder.path);
    edits.push({
      path: [folder.list],
      value: (old: unknown) => (folder.listed ? [...others(old), folder.path] : others(old)),
    });
  }
  return edits;
}

function mustExist(written: string, { isFolder = false } = {}): void {
  const path = expandHome(written, homedir());
  if (!isAbsolute(path))
    throw new SkillbarError(
      'ERR_PATH_NOT_FOUND',
      msg('window.notFullPath', { path: written }),
      msg('window.giveFullPath'),
    );
  const found = statOf(path);
  if (!found || (isFolder && !found.isDirectory()))
    throw new SkillbarError(
      'ERR_PATH_NOT_FOUND',
      msg(found ? 'window.notAFolder' : 'window.nothingAt', { path: written }),
      msg('window.checkPath'),
    );
}
