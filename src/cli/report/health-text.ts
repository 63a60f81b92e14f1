import { AGENT_NAMES } from '../../core/agents/agent.ts';
import { foldedUnder, mostUrgentFirst } from '../../core/health/order.ts';
import {
  allRows,
  needsAttention,
  STATUSES,
  type Dependency,
  type Report,
  type SkillReport,
  type Status,
} from '../../core/health/report.ts';
import { groupBy } from '../../core/text/group-by.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { colour, said, sayLine } from '../terminal/output.ts';
import { clip, columns, table, widthOf, wrapList } from '../terminal/layout.ts';
import {
  causesOf,
  dissentOf,
  faultsOf,
  fixLines,
  headLines,
  isMention,
  kindOf,
  labelsOf,
  LOOKS,
  noSkills,
  reasonOf,
  someOf,
  tagged,
  verdictsOf,
  warningLine,
} from './wording.ts';

export interface HealthView {
  /** Spell out every skill, however many there are. */
  all: boolean;
  home: string;
}

type Label = (row: SkillReport) => string;

// With the heading and the next steps, this many fit a screen.
const MOST_ROWS = 40;
const MAX_NAME_CELLS = 48;
const DETAILED = new Set<Status>(['unavailable', 'at-risk', 'unknown', 'invalid']);

export function healthText(report: Report, { all, home }: HealthView): string[] {
  const rows = allRows(report);
  const label = labelsOf(rows, home);
  const body = all
    ? [...STATUSES.map((status) => section(status, rows, label, home)), warnings(rows, label)]
    : [problemLines(rows, label), builtInLines(rows)];
  const isEmpty = rows.every(({ example }) => example);
  return [headLines(report), isEmpty ? noSkills() : [], ...body, isEmpty ? [] : nextSteps(rows, all)]
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index > 0 ? ['', ...block] : block));
}

/** What the user added and is broken, in a line each. */
function problemLines(rows: readonly SkillReport[], label: Label): string[] {
  const broken = rows.filter((row) => needsAttention(row) && !foldedUnder(row, failedAt(row)));
  const shown = mostUrgentFirst(broken, failedAt).slice(0, MOST_ROWS);
  const names = shown.map((row) => clip(label(row), MAX_NAME_CELLS));
  const room = process.stdout.isTTY ? columns() - Math.max(...names.map(widthOf)) - 6 : Infinity;
  const lines = shown.map((row, index) => [
    `  ${LOOKS[row.status].paint(LOOKS[row.status].mark)} ${colour.bold(names[index] ?? '')}`,
    clip([kindOf(row), useOf(row), summaryOf(row)].filter(Boolean).join('; '), room),
  ]);
  const more = broken.length - shown.length;
  return [...table(lines), ...(more > 0 ? [`  ${said('cli.moreBroken', { count: more })}`] : [])];
}

/** A report has no losses, and no time for a failure but that of the skill's last use. */
function failedAt(row: SkillReport): string | undefined {
  return causesOf(row).some(({ origin }) => origin === 'observed') ? (row.lastUsedAt ?? '0') : undefined;
}

function useOf({ lastUsedAt }: SkillReport): string | undefined {
  if (!lastUsedAt) return undefined;
  const midnight = (time: Date): number => time.setHours(0, 0, 0, 0);
  const days = Math.round((midnight(new Date()) - midnight(new Date(lastUsedAt))) / 86_400_000);
  return said('failures.usedDaysAgo', { days: Math.max(0, days) });
}

function summaryOf(row: SkillReport): string {
  const causes = causesOf(row);
  const names = [...new Set(causes.map(({ name }) => oneLine(name, 60)))];
  const what =
    names.length > 1
      ? said('cli.lacks', { names: someOf(names) })
      : reasonOf({ reason: causes[0]?.reason ?? row.reason ?? row.problems[0]?.message });
  return dissentOf(row) ? `${what} (${dissentOf(row)})` : what;
}

/** The user never chose these, so each agent's take one line. */
function builtInLines(rows: readonly SkillReport[]): string[] {
  const byAgent = groupBy(rows.filter(needsAttention), (row) => foldedUnder(row, failedAt(row)));
  return [...byAgent].flatMap(([agent, { length: count }]) =>
    agent ? `  ${said('cli.cameWithBroken', { count, agent: AGENT_NAMES[agent] })}` : [],
  );
}

function nextSteps(rows: readonly SkillReport[], all: boolean): string[] {
  const broken = rows.filter(needsAttention);
  const causes = broken.flatMap(causesOf);
  const agents = new Set(broken.flatMap(({ cameWith }) => cameWith ?? []));
  const lines = table([
    ...(causes.some(({ install }) => install) ? [['skillbar install-missing', said('cli.nextInstall')]] : []),
    ...(causes.some(({ kind }) => kind === 'env') ? [['skillbar set-key NAME', said('cli.nextKey')]] : []),
    ...(broken.length > 0
      ? [
          ['skillbar status SKILL', said('cli.nextStatus')],
          ['skillbar mute SKILL', said('cli.nextMute')],
        ]
      : []),
    ...[...agents].map((agent) => [
      `skillbar mute --came-with ${agent}`,
      said('cli.nextMuteBuiltIn', { agent: AGENT_NAMES[agent] }),
    ]),
    ...(all ? [] : [['skillbar health --all', said('cli.nextAll')]]),
  ]);
  return lines.map((line, index) => (index === 0 && broken.length > 0 ? line : colour.dim(line)));
}

function section(status: Status, all: readonly SkillReport[], label: Label, home: string): string[] {
  const rows = all.filter((row) => row.status === status && !row.example);
  if (rows.length === 0) return [];
  const { title, mark, paint } = LOOKS[status];
  const heading = paint(colour.bold(`${said(title)} (${rows.length})`));
  if (status === 'ready') return [heading, ...wrapList(rows.map(label), '  ')];
  if (!DETAILED.has(status))
    return [heading, ...table(rows.map((row) => [`  ${label(row)}`, colour.dim(reasonOf(row))]))];
  const weight = (row: SkillReport): number => (row.muted ? 2 : row.cameWith ? 1 : 0);
  return [
    heading,
    ...rows
      .toSorted((a, b) => weight(a) - weight(b))
      .flatMap((row) => [
        `  ${paint(mark)} ${tagged(colour.bold(label(row)), row)}`,
        ...(row.muted ? [] : details(row, home).map((line) => `      ${line}`)),
      ]),
  ];
}

function details(row: SkillReport, home: string): string[] {
  const causes = causesOf(row);
  const problems = row.problems.filter(({ severity }) => severity === 'error' || causes.length === 0);
  return [
    ...causes.flatMap((cause) => [
      reasonOf(cause) + inferredFrom(cause),
      ...fixLines(cause).map((line) => `  ${line}`),
    ]),
    ...faultsOf({ path: row.path, problems }, home),
    ...(causes.length + problems.length === 0 && row.reason ? [reasonOf(row)] : []),
    ...(dissentOf(row) ? [colour.dim(dissentOf(row))] : []),
    ...warningsOf(row).map(warningLine),
  ];
}

function inferredFrom({ kind, origin, state, wanted, evidence = [] }: Dependency): string {
  if (origin === 'observed') return colour.dim(` ${said('failures.observedTag')}`);
  if (origin !== 'inferred') return '';
  // The line that sets an interpreter's least version comes first, and does not tell why it is needed at all.
  const seen = evidence.at(kind === 'command' && wanted && state === 'missing' ? -1 : 0);
  return colour.dim(
    ` ${seen ? said('cli.inferredFrom', { place: `${oneLine(seen.file, 80)}:${seen.line}` }) : said('cli.inferredTag')}`,
  );
}

function warningsOf(row: SkillReport): string[] {
  // An agent that refuses a skill has no part in the row's status, so nothing else would tell of it.
  const ofAgents = verdictsOf(row).flatMap(({ status, reason, warnings = [] }) =>
    status === 'invalid' && row.status !== 'invalid' && reason ? [reason] : warnings,
  );
  return [
    ...new Set([...row.dependencies.flatMap(dependencyWarnings), ...ofAgents.map((each) => sayLine(each))]),
  ];
}

function dependencyWarnings(dependency: Dependency): string[] {
  const { required, state, install, warnings = [] } = dependency;
  if (isMention(dependency)) return [];
  if (required || state === 'ok') return warnings.map((warning) => sayLine(warning));
  const reason = reasonOf(dependency);
  const lack = install ? said('cli.optionalFix', { reason, install }) : said('cli.optional', { reason });
  return [lack, ...warnings].map((warning) => sayLine(warning));
}

/** Those of the ready skills, each once. */
function warnings(rows: readonly SkillReport[], label: Label): string[] {
  const names = new Map<string, string[]>();
  for (const row of rows.filter(({ status, muted, example }) => status === 'ready' && !muted && !example)) {
    for (const warning of warningsOf(row)) {
      if (!names.has(warning)) names.set(warning, []);
      names.get(warning)?.push(label(row));
    }
  }
  if (names.size === 0) return [];
  return [
    colour.yellow(colour.bold(`${said('cli.warnings')} (${names.size})`)),
    ...[...names].map(([warning, its]) => `  ${colour.yellow('!')} ${colour.bold(someOf(its))}: ${warning}`),
  ];
}
