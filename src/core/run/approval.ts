import { randomUUID } from 'node:crypto';
import type { Skill } from '../skills/skill.ts';
import type { Places } from '../store/places.ts';
import { fingerprint } from '../skills/trust/fingerprint.ts';
import { isTrusted, trustOf, trustSkill } from '../skills/trust/trust.ts';
import type { Access } from './grants.ts';
import { neighboursOf } from './neighbours.ts';
import type { RunPreview } from './run.ts';

export interface Approval {
  /** Absent when the user need not be asked. */
  reason?: RunPreview['approvalReason'];
  remember: () => Promise<void>;
}

export async function approvalOf(places: Places, skill: Skill, access: Access[]): Promise<Approval> {
  const contents = await neighbourContents(skill);
  const keys = [...contents, ...access.flatMap(({ key }) => key ?? [])];
  // Taken before the user is asked, so that a change made meanwhile is not approved. A skill too large for it can
  // still be approved for one run.
  const shown = await fingerprint(skill).catch(() => undefined);
  const remember = (): Promise<void> => trustSkill(places, skill, keys, shown);

  const staysInside = access.every(({ typed }) => typed) && verificationsOf(skill).length === 0;
  if ((skill.bundled && staysInside) || (await isTrusted(places, skill, keys))) return { remember };
  if ((await trustOf(places, skill)) === 'never') return { remember, reason: 'new' };
  return { remember, reason: (await isTrusted(places, skill, contents)) ? 'wider' : 'changed' };
}

// A single file's fingerprint leaves out the scripts beside it that it runs.
function neighbourContents(skill: Skill): Promise<string[]> {
  return Promise.all(
    neighboursOf(skill)
      .filter((written) => written !== '{baseDir}')
      .map(async (written) => {
        const path = written.replace('{baseDir}', () => skill.dir);
        return `content:${written}:${await fingerprint({ ...skill, path }).catch(() => randomUUID())}`;
      }),
  );
}

/** The skill's own check commands, but for `TOOL --version`, which any scan may ask. */
export function verificationsOf({ needs }: Skill): string[] {
  return needs.flatMap((need) => {
    const command = need.kind === 'command' ? need.verification?.command.trim() : undefined;
    return command === undefined || command === `${need.name} --version` ? [] : [command];
  });
}
