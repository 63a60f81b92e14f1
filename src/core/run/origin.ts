import { join, resolve } from 'node:path';
import { expandHome } from '../files/home-path.ts';
import type { ScanContext } from '../host/session.ts';
import type { Skill } from '../skills/skill.ts';
import { realPath } from './sandbox/paths.ts';

/** What the paths of one run start from. */
export interface Origin {
  home: string;
  skillDir: string;
  /** The user's working folder. */
  cwd?: string;
  /** That, or where there is none a lasting folder of the skill's own. */
  base: string;
}

export function originOf({ host, session }: ScanContext, skill: Skill, cwd: string | undefined): Origin {
  const own = join(session.places.data, 'work', skill.name.replace(/[^\p{L}\p{N}_-]/gu, '_').slice(0, 60));
  return { home: host.home, skillDir: skill.dir, cwd, base: realPath(cwd ?? own) };
}

/** A path as a skill writes it. */
export function skillPath(written: string, { home, skillDir, base }: Origin): string {
  const path = written
    .replace(/^\$(?:HOME\b|\{HOME\})/, '~')
    .replace(/^\{\{? ?baseDir ?\}\}?/, () => skillDir);
  return resolve(base, expandHome(path, home));
}
