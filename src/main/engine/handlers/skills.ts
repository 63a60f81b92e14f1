import { allRows } from '../../../core/health/report.ts';
import { muteName, setMuted } from '../../../core/health/mute.ts';
import { decideNeed } from '../../../core/infer/decide.ts';
import { pickSubject } from '../../../core/health/pick-skill.ts';
import type { PickedSkill, Scan } from '../../../core/health/scanned.ts';
import { verificationsOf } from '../../../core/run/approval.ts';
import { needKey } from '../../../core/skills/need.ts';
import type { Skill } from '../../../core/skills/skill.ts';
import { skillSettings } from '../../../core/store/config.ts';
import type { Places } from '../../../core/store/places.ts';
import { fingerprint } from '../../../core/skills/trust/fingerprint.ts';
import { isTrusted, trustSkill } from '../../../core/skills/trust/trust.ts';
import type { SkillDetail } from '../../../shared/views.ts';
import type { Monitor } from '../monitor/monitor.ts';
import type { EngineApi } from '../protocol.ts';

export function skillHandlers(
  monitor: Monitor,
): Pick<EngineApi, Extract<keyof EngineApi, `skill:${string}`>> {
  return {
    'skill:read': async ({ id }) => {
      const scan = await monitor.latest();
      return detailOf(scan, pickSubject(scan, id));
    },
    'skill:mute': async ({ ids, muted }) => {
      const scan = await monitor.latest();
      const paths = new Set(ids);
      const names = new Set(
        allRows(scan.report)
          .filter(({ path }) => paths.has(path))
          .map((row) => muteName(row, scan.report)),
      );
      await setMuted(scan.session.places, [...names], muted, scan);
      await monitor.refreshQuietly();
    },
    'skill:decide': async ({ ids, need, decision }) => {
      const scan = await monitor.latest();
      for (const id of ids)
        await decideNeed(scan.session.places, scan.config, pickSubject(scan, id).skill, need, decision);
      await monitor.refreshQuietly();
    },
    'skill:trust': async (input) => {
      const scan = await monitor.latest();
      await trustSkill(scan.session.places, pickSubject(scan, input.id).skill, [], input.fingerprint);
      await monitor.refreshQuietly();
    },
  };
}

async function detailOf(scan: Scan, { skill, row }: PickedSkill): Promise<SkillDetail> {
  const { confirmed = [], dismissed = [] } = skillSettings(scan.config, skill);
  return {
    ...row,
    dependencies: row.dependencies.map((dependency) => {
      const need = needKey(dependency);
      return { ...dependency, need, confirmed: confirmed.includes(need) };
    }),
    dismissed,
    file: skill.integration?.file ?? skill.path,
    testable: skill.integration?.isLocalServer === true,
    homepage: skill.homepage,
    version: skill.version,
    takesArguments: skill.program?.kind === 'entrypoint',
    parameters: skill.program ? (await import('../../../core/run/parameters.ts')).parametersOf(skill) : [],
    examples: skill.examples,
    approval: row.status === 'unknown' ? await approvalOf(scan.session.places, skill) : undefined,
  };
}

async function approvalOf(places: Places, skill: Skill): Promise<SkillDetail['approval']> {
  const commands = verificationsOf(skill);
  if (commands.length === 0 || (await isTrusted(places, skill))) return undefined;
  return { commands, fingerprint: await fingerprint(skill) };
}
