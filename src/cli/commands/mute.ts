import type { Command } from 'commander';
import { matchesWildcard } from '../../core/agents/formats/wildcard.ts';
import {
  allRows,
  attentionLine,
  needsAttention,
  type Report,
  type SkillReport,
} from '../../core/health/report.ts';
import { muteName, setMuted } from '../../core/health/mute.ts';
import { pickSubject } from '../../core/health/pick-skill.ts';
import { SkillbarError } from '../../core/messages/errors.ts';
import { msg } from '../../core/messages/message.ts';
import type { Scan } from '../../core/health/scanned.ts';
import { scan } from '../../core/scan.ts';
import { skillSettings } from '../../core/store/config.ts';
import { fullName, settingsName } from '../../core/text/full-name.ts';
import { answer, sessionOf } from '../terminal/global-options.ts';
import { said } from '../terminal/output.ts';
import { someOf } from '../report/wording.ts';

export function register(program: Command, name: 'mute' | 'unmute'): void {
  const muted = name === 'mute';
  program
    .command(name)
    .description(said(muted ? 'cli.help.mute' : 'cli.help.unmute'))
    .argument('[skill...]', said('cli.help.namesOrPatterns'))
    .option('--came-with <agent>', said('cli.help.cameWith'))
    .action((names: string[], { cameWith }: { cameWith?: string }, command: Command) =>
      changeMuting(command, names, cameWith, muted),
    );
}

/** All or nothing: one unknown name changes no skill. */
async function changeMuting(
  command: Command,
  written: string[],
  agent: string | undefined,
  muted: boolean,
): Promise<void> {
  if (written.length === 0 && agent === undefined) command.error(said('cli.nameToMute'));
  const current = await scan(sessionOf(command));
  const rows = allRows(current.report);
  const names = [
    ...new Set([
      ...written.flatMap((name) => namesFor(current, name, muted)),
      ...(agent === undefined ? [] : namesOfAgent(current.report, agent, muted)),
    ]),
  ];
  await setMuted(current.session.places, names, muted, current);

  const isNamed = (row: SkillReport): boolean =>
    [settingsName(row), muteName(row, current.report)].some((name) => names.includes(name));
  const after = rows.map((row) => (isNamed(row) ? { ...row, muted } : row));
  const attention = after.filter(needsAttention).length;
  answer(command, { skills: names, muted, attention }, () => [
    said(muted ? 'cli.muted' : 'cli.unmuted', { names: someOf(names), attention: attentionLine(after) }),
  ]);
}

function namesFor(current: Scan, name: string, muted: boolean): string[] {
  const rows = allRows(current.report);
  // A skill that is gone can still be unmuted.
  if (!muted && skillSettings(current.config, { name }).muted === true) {
    return [name, ...current.report.skills.filter((row) => row.name === name && row.muted).map(fullName)];
  }
  const matches = rows.filter((row) =>
    name.includes('*')
      ? [fullName(row), settingsName(row)].some((each) => matchesWildcard(each, name))
      : !muted && row.muted && fullName(row) === name,
  );
  return (matches.length > 0 ? matches : [pickSubject(current, name).row]).map((row) =>
    muteName(row, current.report),
  );
}

/** One that works is not muted, so that its loss is still told. */
function namesOfAgent(report: Report, agent: string, muted: boolean): string[] {
  const its = allRows(report).filter(({ cameWith, status }) => cameWith === agent && status !== 'shadowed');
  if (its.length > 0)
    return its.filter((row) => (muted ? needsAttention(row) : row.muted)).map((row) => muteName(row, report));
  throw new SkillbarError(
    'ERR_SKILL_NOT_FOUND',
    msg('cli.noneCameWith', { agent }),
    msg('cli.whichCameWith'),
  );
}
