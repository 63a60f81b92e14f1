import type { Dependency } from '../../health/report.ts';
import type { ScanContext } from '../../host/session.ts';
import { sentences } from '../../messages/message.ts';
import type { Skill } from '../../skills/skill.ts';
import { oneLine } from '../../text/plain-text.ts';
import { shellWord } from '../../text/shell-words.ts';
import { describeTask } from '../describe-task.ts';
import { chainOf } from '../fixes/fix.ts';
import type { Machine } from '../fixes/machine.ts';
import { openMachine } from '../fixes/open-machine.ts';
import { hasOwnRemedy, isInstallable, type Gap } from '../gap.ts';
import type { Fix } from '../plan.ts';
import { adviceFor, homepageFor, settingAdvice } from './advice.ts';
import { findCandidates, type Candidates } from './candidates.ts';
import { groupGaps, type GapGroup } from './groups.ts';

/** Each gap's dependency, and the same with its fix. */
export async function findFixes(
  gaps: Gap[],
  skills: readonly Skill[],
  context: ScanContext,
): Promise<Map<Dependency, Dependency>> {
  const machine = openMachine(context, skills, false);
  const fixes = new Map<Dependency, Dependency>();
  for (const gap of gaps)
    if (!isInstallable(gap.dependency)) fixes.set(gap.dependency, withAdvice(machine, gap));
  const wants = groupGaps(
    machine,
    gaps.filter(({ dependency }) => isInstallable(dependency)),
  );
  await Promise.all(
    wants.map(async (want) => {
      const found = await findCandidates(machine, want);
      const line = found.fixes[0] && lineOf(machine, found.fixes[0]);
      for (const gap of want.gaps) fixes.set(gap.dependency, withFix(machine, want, gap, found, line));
    }),
  );
  return fixes;
}

function withAdvice(machine: Machine, gap: Gap): Dependency {
  const fixed = { ...gap.dependency };
  const homepage = homepageFor(machine, gap);
  if (homepage) fixed.homepage = homepage;
  if (fixed.state !== 'ok' && !hasOwnRemedy(machine, fixed)) fixed.advice ??= settingAdvice(machine, gap);
  return fixed;
}

function withFix(machine: Machine, want: GapGroup, gap: Gap, found: Candidates, line?: string): Dependency {
  const fixed = { ...gap.dependency };
  const [way] = found.fixes;
  const homepage = way?.homepage ?? homepageFor(machine, gap, want);
  if (homepage) fixed.homepage = homepage;
  if (way) {
    fixed.install = line ?? `skillbar install-missing ${shellWord(oneLine(gap.skill.name))}`;
    fixed.installSource = way.source;
    if (way.doubt && !hasOwnRemedy(machine, fixed)) fixed.advice = way.doubt;
  } else if (fixed.state !== 'ok' && !hasOwnRemedy(machine, fixed)) {
    const { why, advice } = adviceFor(machine, want, gap, found);
    fixed.advice ??= sentences(why, advice);
  }
  return fixed;
}

/** The way and all that it takes as one line. Undefined when a part of it is no line for a shell. */
function lineOf({ host }: Machine, way: Fix): string | undefined {
  const tasks = chainOf(way).flatMap(({ optional, task }) => (optional ? [] : task));
  if (tasks.some((task) => 'text' in task && task.text.includes('\n'))) return undefined;
  const lines = tasks.map((task) => describeTask(task, host));
  return lines.every((line) => typeof line === 'string')
    ? [...new Set(lines)].join(host.os === 'win32' ? '; ' : ' && ')
    : undefined;
}
