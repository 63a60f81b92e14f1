import { join } from 'node:path';
import type { Host } from '../../host/host.ts';
import type { Agent } from '../model/definition.ts';
import { borrowed, pathNamedBy, projectRoots, sharedRoot, type Place, type Root } from '../model/view.ts';

/** Agents of which only the folders are known, from the table in vercel-labs/skills. None has been run. */
export const others = {
  amp: byFolders('Amp', '.config/amp', '.agents', ({ host }) => [
    { dir: join(inHome('.config/agents', host), 'skills') },
  ]),
  antigravity: byFolders('Antigravity', '.gemini/antigravity', '.agents'),
  cline: byFolders('Cline', '.cline', '.agents', shared),
  droid: byFolders('Droid', '.factory', '.factory'),
  goose: byFolders('Goose', '.config/goose', '.goose'),
  kilo: byFolders('Kilo Code', '.kilocode', '.kilocode'),
  kimi: byFolders('Kimi', '.kimi', '.agents', shared),
  kiro: byFolders('Kiro', '.kiro', '.kiro'),
  pi: byFolders('Pi', '.pi/agent', '.pi'),
  qwen: byFolders('Qwen Code', '.qwen', '.qwen'),
  roo: byFolders('Roo Code', '.roo', '.roo'),
  trae: byFolders('Trae', '.trae', '.trae'),
  warp: byFolders('Warp', '.warp', '.agents', shared),
  windsurf: byFolders('Windsurf', '.codeium/windsurf', '.windsurf'),
  zed: byFolders('Zed', '.config/zed', '.agents', shared),
};

/** Its skills lie in `skills` under its own folder, unless `personal` says otherwise, and under `inProject`. */
function byFolders(
  name: string,
  folder: string,
  inProject: string,
  personal = ({ home }: Place): Root[] => borrowed([{ dir: join(home, 'skills') }]),
): Agent {
  return {
    name,
    home: (host) => inHome(folder, host),
    views: (place) => [
      { roots: [...borrowed(projectRoots(place, inProject)), ...personal(place)], depth: Infinity },
    ],
  };
}

function shared({ host }: Place): Root[] {
  return borrowed([sharedRoot(host)]);
}

function inHome(folder: string, host: Host): string {
  const config = folder.startsWith('.config/') ? pathNamedBy('XDG_CONFIG_HOME', host) : undefined;
  return config ? join(config, folder.slice('.config/'.length)) : join(host.home, folder);
}
