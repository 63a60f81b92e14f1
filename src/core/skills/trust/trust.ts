import type { SkillDefinition } from '../skill.ts';
import type { Places } from '../../store/places.ts';
import { readState, updateState, type StateFile } from '../../store/state.ts';
import { fingerprint } from './fingerprint.ts';

interface Approval {
  fingerprint: string;
  /** What the skill may reach besides, such as `network` or `read:~/.kube`. */
  grants: string[];
  trustedAt: string;
}

/** By the path of the skill's main file. */
export type Approvals = Record<string, Approval>;

/** `changed`: it was trusted, and its content is no longer the same. */
export type Trust = 'trusted' | 'changed' | 'never';

const TRUST: StateFile<{ skills: Approvals }> = {
  name: 'trust',
  version: 1,
  empty: { skills: {} },
  schema: (z) =>
    z.object({
      skills: z.record(
        z.string(),
        z.object({ fingerprint: z.string(), grants: z.array(z.string()), trustedAt: z.string() }),
      ),
    }),
};

/** Whether the user approved the skill as it is now, with all these grants. Throws when the approvals are damaged. */
export async function isTrusted(
  places: Places,
  skill: SkillDefinition,
  grants: readonly string[] = [],
): Promise<boolean> {
  const approval = (await readApprovals(places))[skill.path];
  const granted = approval?.grants ?? [];
  return (
    grants.every((grant) => granted.includes(grant)) && (await trustUnder(approval, skill)) === 'trusted'
  );
}

export async function trustOf(places: Places, skill: SkillDefinition): Promise<Trust> {
  return trustUnder((await readApprovals(places))[skill.path], skill);
}

export async function readApprovals(places: Places): Promise<Approvals> {
  return (await readState(places, TRUST)).skills;
}

export async function trustUnder(approval: Approval | undefined, skill: SkillDefinition): Promise<Trust> {
  if (!approval) return 'never';
  return approval.fingerprint === (await fingerprint(skill).catch(() => undefined)) ? 'trusted' : 'changed';
}

/** `shown` is the fingerprint from before the user was asked, so that a change made meanwhile is not approved. */
export async function trustSkill(
  places: Places,
  skill: SkillDefinition,
  grants: readonly string[] = [],
  shown?: string,
): Promise<void> {
  const approval = {
    fingerprint: shown ?? (await fingerprint(skill)),
    grants: [...grants],
    trustedAt: new Date().toISOString(),
  };
  await updateState(places, TRUST, ({ skills }) => ({ skills: { ...skills, [skill.path]: approval } }));
}

/** Returns whether there was an approval. */
export async function revokeTrust(places: Places, skill: SkillDefinition): Promise<boolean> {
  let found = false;
  await updateState(places, TRUST, ({ skills: { [skill.path]: revoked, ...skills } }) => {
    found = revoked !== undefined;
    return { skills };
  });
  return found;
}
