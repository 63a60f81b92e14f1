import { basename, join, sep } from 'node:path';
import { attempt } from '../../files/disk.ts';
import { lstatSync } from '../../files/witness.ts';
import type { Host } from '../../host/host.ts';
import type { Need } from '../../skills/need.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import { abbreviateHome } from '../../files/home-path.ts';
import { agentHome, AGENTS } from '../agent.ts';
import { sharedRoot } from '../model/view.ts';
import { SKILL_DIR_VARIABLE, type LoaderResult } from './loader-result.ts';
import type { Placement } from './placements.ts';

/** A skill that lies only in the folder which most agents share needs a link, if Claude Code is the only one here. */
export function linkNeeds({ dir, format }: SkillDefinition, placed: Placement[], host: Host): Need[] {
  if (format !== 'folder' || placed.some(({ view }) => view.present)) return [];
  if (!placed.some(({ root }) => root.dir === sharedRoot(host).dir)) return [];
  const link = join(agentHome('claude', host), 'skills', basename(dir));
  // Some installers put a copy there.
  if (attempt(() => lstatSync(link))) return [];
  return [
    { kind: 'file', name: abbreviateHome(link, host.home), linkTo: dir, required: true, origin: 'declared' },
  ];
}

/** Only Claude Code fills that variable in. An agent that merely borrows Claude Code's folder raises no alarm. */
export function skillDirNeeds({ path }: SkillDefinition, placed: Placement[], result?: LoaderResult): Need[] {
  const line = result?.skillDirLine;
  const agents = (line ? placed : []).flatMap(({ view: { agent, present }, root }) =>
    present && agent !== 'claude' && AGENTS[agent].loader && !root.dir.includes(`${sep}.claude${sep}`)
      ? agent
      : [],
  );
  if (!line || agents.length === 0) return [];
  const evidence = [{ file: basename(path), line, text: `$${SKILL_DIR_VARIABLE}` }];
  return [
    {
      kind: 'env',
      name: SKILL_DIR_VARIABLE,
      required: true,
      origin: 'inferred',
      quiet: true,
      agents,
      evidence,
    },
  ];
}
