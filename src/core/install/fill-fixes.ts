import { english } from '../messages/speaker.ts';
import type { ScanContext } from '../host/session.ts';

import type { Skill } from '../skills/skill.ts';
import { oneLine } from '../text/plain-text.ts';
import { shellWord } from '../text/shell-words.ts';
import { adviceFor, homepageFor, settingAdvice } from './advice.ts';
import { describeTask } from './describe-task.ts';
import { findWays } from './find-ways.ts';
import { hasOwnRemedy, isInstallable, type Gap } from './gap.ts';
import { groupGaps, type Want } from './wants.ts';
import { openMachine, type Machine } from './ways/machine.ts';
import { chainOf, type Way } from './ways/way.ts';

export async function fillFixes(gaps: Gap[], skills: Skill[], context: ScanContext): Promise<void> {
  const machine = openMachine(context, skills, false);
  for (const gap of gaps) if (!isInstallable(gap.dependency)) addAdvice(machine, gap);
  const installable = gaps.filter(({ dependency }) => isInstallable(dependency));
  await Promise.all(groupGaps(machine, installable).map((want) => addFix(machine, want)));
}

function addAdvice(machine: Machine, gap: Gap): void {
  const { dependency } = gap;
  const homepage = homepageFor(machine, gap);
  if (homepage) dependency.homepage = homepage;
  if (dependency.state !== 'ok' && !hasOwnRemedy(machine, dependency))
    dependency.advice ??= settingAdvice(machine, gap);
}

async function addFix(machine: Machine, want: Want): Promise<void> {
  const finding = await findWays(machine, want);
  const [way] = finding.ways;
  const line = way && lineOf(machine, way);
  for (const gap of want.gaps) {
    const { dependency, skill } = gap;
    const homepage = way?.homepage ?? homepageFor(machine, gap, want);
    if (homepage) dependency.homepage = homepage;
    if (way) {
      dependency.install = line ?? `skillbar install-missing ${shellWord(oneLine(skill.name))}`;
      dependency.installSource = way.source;
      const caveat = way.doubt ?? (want.library && way.notes[0]);
      if (caveat && !hasOwnRemedy(machine, dependency)) dependency.advice = caveat;
    } else if (dependency.state !== 'ok' && !hasOwnRemedy(machine, dependency)) {
      const { why, advice } = adviceFor(machine, want, gap, finding);
      // The dependency has its reason already.
      dependency.advice ??= [why.replace(`${english(dependency.reason)}`, '').replace(/^\.? ?/, ''), advice]
        .filter(Boolean)
        .join(' ');
    }
  }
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
