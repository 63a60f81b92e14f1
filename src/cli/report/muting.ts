import type { Command } from 'commander';
import { setMuted } from '../../core/health/mute.ts';
import { pickSkill } from '../../core/health/pick-skill.ts';
import { scan } from '../../core/scan.ts';
import { skillSettings } from '../../core/store/config.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { sessionOf, wantsJson } from '../terminal/global-options.ts';
import { print, printJson } from '../terminal/output.ts';

/** All or nothing: one unknown name changes no skill. */
export async function changeMuting(command: Command, written: string[], muted: boolean): Promise<void> {
  const current = await scan(sessionOf(command));
  // A skill that is gone can still be unmuted.
  const isKnown = (name: string): boolean => !muted && skillSettings(current.config, name).muted === true;
  const names = [
    ...new Set(written.map((name) => (isKnown(name) ? name : pickSkill(current, name).skill.name))),
  ];
  await setMuted(current.session.places, names, muted);

  const attention = current.report.skills.filter(
    (row) => row.status === 'unavailable' && !(names.includes(row.name) ? muted : row.muted),
  ).length;
  if (wantsJson(command)) return printJson({ skills: names, muted, attention });
  print(
    `${muted ? 'Muted' : 'Unmuted'} ${oneLine(names.join(', '))}. Skills that need attention: ${attention}.`,
  );
}
