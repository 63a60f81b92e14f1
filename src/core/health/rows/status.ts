import { msg, oneOf } from '../../messages/message.ts';
import type { Host } from '../../host/host.ts';
import type { Skill, Standing } from '../../skills/skill.ts';
import { isLacking, type Dependency, type Status, type Verdict } from '../report.ts';
import type { Case } from './case.ts';

const SYSTEM_NAMES: Record<string, string> = {
  darwin: 'macOS',
  linux: 'Linux',
  win32: 'Windows',
  wsl: 'WSL',
};

const DECIDERS: [Status, (dependency: Dependency) => boolean][] = [
  ['unavailable', (each) => isLacking(each) && each.origin === 'declared' && !each.ability],
  ['at-risk', isLacking],
  ['unknown', ({ required, state }) => required && state === 'unknown'],
];

/** The status that no dependency can change, if the skill has one. */
export function fixedStatus(skill: Skill, host: Host, standing: Standing): Verdict | undefined {
  const { os, arch } = skill;
  if (skill.readable === 'no') {
    const fault = skill.problems.find(({ severity }) => severity === 'error') ?? skill.problems[0];
    return { status: 'invalid', reason: fault?.message ?? msg('health.unreadable') };
  }
  if (standing.kind === 'refused') return { status: 'invalid', reason: standing.reason };
  if (standing.kind === 'disabled') return { status: 'disabled', reason: standing.reason };
  if (standing.kind === 'shadowed') {
    const { winner } = standing;
    return { status: 'shadowed', reason: msg('health.nameTaken', { winner }), shadowedBy: winner };
  }
  if (os.length > 0 && !os.includes(host.os) && !(host.wsl && os.includes('wsl'))) {
    const systems = oneOf(os.map((name) => SYSTEM_NAMES[name] ?? name));
    return { status: 'unsupported', reason: msg('health.otherSystem', { systems }) };
  }
  if (arch.length > 0 && !arch.includes(host.arch)) {
    const reason = msg('health.otherArchitecture', { wanted: oneOf(arch), arch: host.arch });
    return { status: 'unsupported', reason };
  }
  return undefined;
}

export function statusOf({ skill, fixed, dependencies }: Case): Status {
  if (fixed) return fixed.status;
  const status = DECIDERS.find(([, decides]) => dependencies.some(decides))?.[0];
  return status ?? (skill.readable === 'partly' ? 'unknown' : 'ready');
}

/** The first dependency that gives a skill this status. */
export function causeIn({ dependencies }: Case, status: Status): Dependency | undefined {
  const decides = DECIDERS.find(([each]) => each === status)?.[1];
  return decides && dependencies.find(decides);
}
