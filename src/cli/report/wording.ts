import { dirname } from 'node:path';
import { AGENT_NAMES, type AgentId } from '../../core/agents/agent.ts';
import { groupBy } from '../../core/text/group-by.ts';
import {
  allRows,
  attentionLine,
  isLacking,
  STATUSES,
  type Dependency,
  type Report,
  type SkillReport,
  type Status,
  type Verdict,
} from '../../core/health/report.ts';
import type { MessageId, Text } from '../../core/messages/message.ts';
import { abbreviateHome } from '../../core/files/home-path.ts';
import { fullName, settingsName, type Named } from '../../core/text/full-name.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { colour, said, sayLine } from '../terminal/output.ts';

const { red, yellow, cyan, magenta, green, dim, bold } = colour;

export const LOOKS = {
  unavailable: { word: 'cli.unavailable', title: 'cli.title.unavailable', mark: '✗', paint: red },
  'at-risk': { word: 'cli.atRisk', title: 'cli.title.atRisk', mark: '!', paint: yellow },
  unknown: { word: 'cli.unknown', title: 'cli.title.unknown', mark: '?', paint: cyan },
  invalid: { word: 'cli.invalid', title: 'cli.title.invalid', mark: '✗', paint: magenta },
  ready: { word: 'cli.ready', title: 'cli.title.ready', mark: '✓', paint: green },
  unsupported: { word: 'cli.unsupported', title: 'cli.title.unsupported', mark: '-', paint: dim },
  disabled: { word: 'cli.disabled', title: 'cli.title.disabled', mark: '-', paint: dim },
  shadowed: { word: 'cli.shadowed', title: 'cli.title.shadowed', mark: '-', paint: dim },
} as const satisfies Record<Status, { word: MessageId; title: MessageId; mark: string; paint: typeof dim }>;

const STATES = new Map(
  Object.entries({
    ok: 'cli.state.ok',
    missing: 'cli.state.missing',
    'wrong-version': 'cli.state.wrongVersion',
    broken: 'cli.state.broken',
    'off-path': 'cli.state.offPath',
  } as const),
);

const MAX_NAME = 100;
const MAX_REASON = 600;

export function statusLabel(status: Status): string {
  const { mark, word, paint } = LOOKS[status];
  return paint(`${mark} ${said(word)}`);
}

export function stateWord(state: string): string {
  return said(STATES.get(state) ?? 'cli.state.unknown');
}

/** The count, and what the reader must know to read it rightly. Skillbar's own examples are in no number. */
export function headLines(report: Report): string[] {
  const rows = allRows(report).filter(({ example }) => !example);
  const count = (
    id: 'cli.workingCount' | 'cli.unknownCount' | 'cli.mutedCount',
    its: SkillReport[],
  ): string[] => (its.length > 0 ? [said(id, { count: its.length })] : []);
  const having = (status: Status): SkillReport[] => rows.filter((row) => !row.muted && row.status === status);
  const parts = [
    bold(sayLine(attentionLine(rows))),
    ...count('cli.workingCount', having('ready')),
    ...count('cli.unknownCount', having('unknown')),
    ...count(
      'cli.mutedCount',
      rows.filter(({ muted }) => muted),
    ),
  ];
  return [parts.join(' | '), ...hostNotes(report)];
}

/** Each row's name. Where two copies in use have one name, it says whose each is. */
export function labelsOf(rows: readonly SkillReport[], home: string): (row: SkillReport) => string {
  const inUse = rows.filter(({ status, example }) => status !== 'shadowed' && !example);
  const copies = groupBy(inUse, settingsName);
  const agentsOf = (row: SkillReport): string =>
    verdictsOf(row)
      .flatMap(({ name, status }) => (status === 'shadowed' ? [] : name))
      .join(', ');
  return (row) => {
    const all = copies.get(settingsName(row)) ?? [];
    if (all.length < 2) return nameOf(row);
    const isTelling =
      agentsOf(row) && all.every((other) => other === row || agentsOf(other) !== agentsOf(row));
    return `${nameOf(row)} (${isTelling ? agentsOf(row) : oneLine(abbreviateHome(row.project ?? dirname(row.path), home))})`;
  };
}

export function hostNotes({ host, agent }: Report): string[] {
  return [
    ...(agent ? [dim(said('cli.asAgent', { name: AGENT_NAMES[agent] }))] : []),
    ...(host.container ? [dim(said('cli.inContainer'))] : []),
    ...(host.offline ? [dim(said('cli.offline'))] : []),
  ];
}

export function noSkills(): string[] {
  return [said('cli.noSkills'), said('cli.whereSkills')];
}

export function nameOf(skill: Named): string {
  return oneLine(fullName(skill), MAX_NAME);
}

/** A list of names that fits a line. */
export function someOf(names: readonly string[], most = 3): string {
  const first = oneLine(names.slice(0, names.length > most + 1 ? most : undefined).join(', '));
  return names.length > most + 1 ? said('common.andMore', { first, more: names.length - most }) : first;
}

/** Why it asks for no attention. */
function quietTag({ muted, example }: SkillReport): string {
  return muted ? said('cli.mutedTag') : example ? said('cli.exampleTag') : '';
}

/** Empty for a skill. */
export function kindOf({ kind }: SkillReport): string {
  return kind ? said(`window.integration.${kind}`) : '';
}

export function tagsOfRow(row: SkillReport): string {
  return [row.kind && `(${kindOf(row)})`, quietTag(row)].filter(Boolean).join(' ');
}

export function tagged(text: string, row: SkillReport): string {
  return tagsOfRow(row) ? `${text} ${dim(tagsOfRow(row))}` : text;
}

export function verdictsOf({ verdicts }: SkillReport): (Verdict & { name: string })[] {
  return Object.entries(verdicts).map(([id, verdict]) => ({ ...verdict, name: AGENT_NAMES[id as AgentId] }));
}

/** The agents whose verdict is not the row's, such as "ready for Codex, Copilot". */
export function dissentOf(row: SkillReport): string {
  const others = verdictsOf(row).filter(({ status }) => status !== row.status);
  return STATUSES.flatMap((status) => {
    const agents = others.flatMap((verdict) => (verdict.status === status ? verdict.name : [])).join(', ');
    return agents ? said('cli.statusFor', { status: said(LOOKS[status].word), agents }) : [];
  }).join('; ');
}

export function reasonOf({ reason }: { reason?: Text }): string {
  return sayLine(reason, MAX_REASON);
}

export function warningLine(warning: Text): string {
  return `${yellow(said('cli.warning'))} ${sayLine(warning)}`;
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
export function faultsOf({ path, problems }: Pick<SkillReport, 'path' | 'problems'>, home: string): string[] {
  return problems.map(({ code, message, file = path, line }) => {
    const place = line ? ` (${abbreviateHome(file, home)}:${line})` : '';
    return oneLine(`${code}: ${sayLine(message)}${place}`, MAX_REASON);
  });
}

export function fixLines({ install, installSource, advice, homepage, state }: Dependency): string[] {
  const chosen = installSource && installSource !== 'catalog' ? dim(`  ${said('cli.skillsChoice')}`) : '';
  const isNews = homepage && !install && state !== 'ok' && !sayLine(advice).includes(homepage);
  return [
    ...(install ? [`${dim(said('cli.fix'))} ${bold(oneLine(install))}${chosen}`] : []),
    ...(advice ? [dim(sayLine(advice, MAX_REASON))] : []),
    ...(isNews ? [dim(said('cli.see', { address: oneLine(homepage, 200) }))] : []),
  ];
}
