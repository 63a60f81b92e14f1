import type { Command } from 'commander';
import { needsAttention } from '../../core/health/report.ts';
import { setMuted } from '../../core/health/mute.ts';
import { pickSkill } from '../../core/health/pick-skill.ts';
import { scan } from '../../core/scan.ts';
import { skillSettings } from '../../core/store/config.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { answer, sessionOf } from '../terminal/global-options.ts';
import { said } from '../terminal/output.ts';

export function registerMuting(program: Command, name: 'mute' | 'unmute'): void {
  const muted = name === 'mute';
  program
    .command(name)
    .description(said(muted ? 'cli.help.mute' : 'cli.help.unmute'))
    .argument('<skill...>', said('cli.help.namesOrPaths'))
    .action((names: string[], _options: unknown, command: Command) => changeMuting(command, names, muted));
}

/** All or nothing: one unknown name changes no skill. */
async function changeMuting(command: Command, written: string[], muted: boolean): Promise<void> {
  const current = await scan(sessionOf(command));
  // A skill that is gone can still be unmuted.
  const isKnown = (name: string): boolean => !muted && skillSettings(current.config, name).muted === true;
  const names = [
    ...new Set(written.map((name) => (isKnown(name) ? name : pickSkill(current, name).skill.name))),
  ];
  await setMuted(current.session.places, names, muted);

  const attention = current.report.skills.filter((row) =>
    needsAttention(names.includes(row.name) ? { ...row, muted } : row),
  ).length;
  answer(command, { skills: names, muted, attention }, () => [
    said(muted ? 'cli.muted' : 'cli.unmuted', { names: oneLine(names.join(', ')), attention }),
  ]);
}
