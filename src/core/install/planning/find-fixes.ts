import type { Dependency } from '../../health/report.ts';
import { english } from '../../messages/speaker.ts';
import type { ScanContext } from '../../host/session.ts';

import type { Skill } from '../../skills/skill.ts';
import { oneLine } from '../../text/plain-text.ts';
import { shellWord } from '../../text/shell-words.ts';
import { adviceFor, homepageFor, settingAdvice } from './advice.ts';
import { describeTask } from '../describe-task.ts';
import { findWays, type Finding } from './find-ways.ts';
import { hasOwnRemedy, isInstallable, type Gap } from '../gap.ts';
import { groupGaps, type Want } from './wants.ts';
import { openMachine, type Machine } from '../ways/machine.ts';
import { chainOf, type Way } from '../ways/way.ts';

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
      const finding = await findWays(machine, want);
      const line = finding.ways[0] && lineOf(machine, finding.ways[0]);
      for (const gap of want.gaps) fixes.set(gap.dependency, withFix(machine, want, gap, finding, line));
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

function withFix(machine: Machine, want: Want, gap: Gap, finding: Finding, line?: string): Dependency {
  const fixed = { ...gap.dependency };
  const [way] = finding.ways;
  const homepage = way?.homepage ?? homepageFor(machine, gap, want);
  if (homepage) fixed.homepage = homepage;
  if (way) {
    fixed.install = line ?? `skillbar install-missing ${shellWord(oneLine(gap.skill.name))}`;
    fixed.installSource = way.source;
    const caveat = way.doubt ?? (want.library && way.notes[0]);
    if (caveat && !hasOwnRemedy(machine, fixed)) fixed.advice = caveat;
  } else if (fixed.state !== 'ok' && !hasOwnRemedy(machine, fixed)) {
    const { why, advice } = adviceFor(machine, want, gap, finding);
    // The dependency has its reason already.
    fixed.advice ??= [why.replace(`${english(fixed.reason)}`, '').replace(/^\.? ?/, ''), advice]
      .filter(Boolean)
      .join(' ');
  }
  return fixed;
}

/** The way and all that it takes as one line. Undefined when a part of it is no line for a shell. */
function lineOf({ host }: Machine, way: Way): string | undefined {
  const parts = chainOf(way).filter(({ optional }) => !optional);
  if (
    parts.some(({ task }) => task.kind === 'download' || (task.kind === 'shell' && task.text.includes('\n')))
  )
    return undefined;
  return [...new Set(parts.map(({ task }) => describeTask(task, host)))].join(
    host.os === 'win32' ? '; ' : ' && ',
  );
}
