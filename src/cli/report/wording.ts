import type { Text } from '../../core/messages/message.ts';
import { english } from '../../core/messages/speaker.ts';
import {
  isLacking,
  STATUSES,
  type Dependency,
  type Report,
  type SkillReport,
  type Status,
} from '../../core/health/report.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { colour } from '../terminal/output.ts';

type Paint = (text: string) => string;

export const LOOKS: Record<Status, { title: string; mark: string; paint: Paint }> = {
  unavailable: { title: 'Unavailable', mark: '✗', paint: colour.red },
  'at-risk': { title: 'At risk', mark: '!', paint: colour.yellow },
  unknown: { title: 'Cannot verify', mark: '?', paint: colour.cyan },
  invalid: { title: 'Invalid', mark: '✗', paint: colour.magenta },
  ready: { title: 'Ready', mark: '✓', paint: colour.green },
  unsupported: { title: 'Unsupported', mark: '-', paint: colour.dim },
  disabled: { title: 'Disabled', mark: '-', paint: colour.dim },
  shadowed: { title: 'Shadowed', mark: '-', paint: colour.dim },
};

const MAX_NAME = 100;
const MAX_REASON = 600;

export function summaryLine({ total, usable, unavailable, attention, counts }: Report): string {
  const others = STATUSES.filter(
    (status) => status !== 'unavailable' && status !== 'ready' && counts[status] > 0,
  );
  return [
    `Total Skills: ${total}`,
    `Usable: ${usable}`,
    `Unavailable: ${unavailable}`,
    ...others.map((status) => `${LOOKS[status].title}: ${counts[status]}`),
    ...(attention < unavailable ? [`Muted: ${unavailable - attention}`] : []),
  ].join(' | ');
}

/** What the reader must know to read the report rightly. */
export function hostNotes({ host }: Report): string[] {
  return [
    ...(host.container ? ['This report describes the container that Skillbar runs in, not its host.'] : []),
    ...(host.offline ? ['Offline: checks that need the network are not made.'] : []),
  ].map((note) => colour.dim(note));
}

export const NO_SKILLS = [
  'No skills were found.',
  "Skillbar looks in each agent's folders, such as ~/.claude/skills. Pass --dir PATH to scan another.",
];

export function nameOf({ name }: { name: string }): string {
  return oneLine(name, MAX_NAME);
}

export function reasonOf({ reason }: { reason?: Text }): string {
  return oneLine(english(reason) ?? '', MAX_REASON);
}

/** A tool that the skill's text merely names. There are many, and most do not matter. */
export function isMention({ origin, required }: Dependency): boolean {
  return origin === 'inferred' && !required;
}

/** The dependencies that give a skill its status. */
export function causesOf({ status, dependencies }: SkillReport): Dependency[] {
  if (status === 'unknown')
    return dependencies.filter(({ required, state }) => required && state === 'unknown');
  if (status !== 'unavailable' && status !== 'at-risk') return [];
  return dependencies.filter(isLacking).sort((a, b) => a.origin.localeCompare(b.origin));
}

/** The faults in a skill's own files, each with its place. */
export function faultsOf(row: SkillReport, shorten: Paint): string[] {
  return english(row.problems).map(({ code, message, file, line }) => {
    const place = line ? ` (${shorten(file ?? row.path)}:${line})` : '';
    return oneLine(`${code}: ${message}${place}`, MAX_REASON);
  });
}

export function fixLines({ install, installSource, advice, homepage, state }: Dependency): string[] {
  const chosen = installSource === 'skill' ? colour.dim("  (the skill's choice)") : '';
  return [
    ...(install ? [`${colour.dim('fix:')} ${colour.bold(oneLine(install))}${chosen}`] : []),
    ...(advice ? [colour.dim(oneLine(english(advice), MAX_REASON))] : []),
    ...(homepage && !install && state !== 'ok' && !english(advice)?.includes(homepage)
      ? [colour.dim(`see ${oneLine(homepage, 200)}`)]
      : []),
  ];
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
