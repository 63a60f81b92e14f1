import { msg, oneOf } from '../../messages/message.ts';
import type { Host } from '../../host/host.ts';
import type { Skill } from '../../skills/skill.ts';
import { isLacking, type Dependency, type SkillReport, type Status } from '../report.ts';

type Verdict = Pick<SkillReport, 'status' | 'reason' | 'shadowedBy'>;

const SYSTEM_NAMES: Record<string, string> = {
  darwin: 'macOS',
  linux: 'Linux',
  win32: 'Windows',
  wsl: 'WSL',
};

/** The status that no dependency can change, if the skill has one. */
export function fixedStatus(skill: Skill, host: Host): Verdict | undefined {
  const { standing, os, arch } = skill;
  if (skill.readable === 'no') {
    const fault = skill.problems.find(({ severity }) => severity === 'error') ?? skill.problems[0];
    return { status: 'invalid', reason: fault?.message ?? msg('health.unreadable') };
  }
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

export function statusFrom(skill: Skill, dependencies: readonly Dependency[]): Status {
  const lacking = dependencies.filter(isLacking);
  if (lacking.some(({ origin }) => origin === 'declared')) return 'unavailable';
  if (lacking.length > 0) return 'at-risk';
  const isUnsure =
    skill.readable === 'partly' ||
    dependencies.some(({ required, state }) => required && state === 'unknown');
  return isUnsure ? 'unknown' : 'ready';
}
