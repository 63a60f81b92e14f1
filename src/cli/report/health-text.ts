import { english } from '../../core/messages/speaker.ts';
import {
  STATUSES,
  type Dependency,
  type Report,
  type SkillReport,
  type Status,
} from '../../core/health/report.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { colour } from '../terminal/output.ts';
import { table, wrapList } from '../terminal/layout.ts';
import {
  causesOf,
  faultsOf,
  fixLines,
  hostNotes,
  isMention,
  LOOKS,
  nameOf,
  NO_SKILLS,
  plural,
  reasonOf,
  summaryLine,
} from './wording.ts';

export interface HealthView {
  /** Spell out every skill, however many there are. */
  all: boolean;
  shorten(path: string): string;
}

// Past this many skills, a section is folded.
const LONG_SECTION = 40;
const TOP_FIXES = 5;
const DETAILED = new Set<Status>(['unavailable', 'at-risk', 'unknown', 'invalid']);

export function healthText(report: Report, view: HealthView): string[] {
  const sections = STATUSES.flatMap((status) => {
    const rows = report.skills.filter((row) => row.status === status);
    const own = rows.length > 0 ? [section(status, rows, view)] : [];
    return status === 'ready' ? [warnings(report, view), ...own] : own;
  });
  const blocks = [
    [colour.bold(summaryLine(report)), ...hostNotes(report)],
    report.total === 0 ? NO_SKILLS : topFixes(report),
    ...sections,
    nextSteps(report),
  ];
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index > 0 ? ['', ...block] : block));
}

function section(status: Status, rows: SkillReport[], view: HealthView): string[] {
  const { title, mark, paint } = LOOKS[status];
  const heading = paint(colour.bold(`${title} (${rows.length})`));
  const isLong = !view.all && rows.length > LONG_SECTION;
  const hint = colour.dim('  `skillbar health --all` tells more');
  if (status === 'ready' || (isLong && status !== 'unavailable')) {
    return [heading + (isLong && DETAILED.has(status) ? hint : ''), ...wrapList(rows.map(nameOf), '  ')];
  }
  if (!DETAILED.has(status))
    return [heading, ...table(rows.map((row) => [`  ${nameOf(row)}`, colour.dim(reasonOf(row))]))];

  // In a long section, skills that lack the same stand together.
  const groups = new Map<unknown, { names: string[]; lines: string[] }>();
  for (const row of rows.toSorted((a, b) => Number(a.muted) - Number(b.muted))) {
    const lines = details(row, view, isLong);
    const group = groups.get(isLong ? lines.join() : row) ?? { names: [], lines };
    group.names.push(colour.bold(nameOf(row)) + (row.muted ? colour.dim(' (muted)') : ''));
    groups.set(isLong ? lines.join() : row, group);
  }
  const entries = [...groups.values()].flatMap(({ names, lines }) => [
    ...wrapList(names, '    ').map((line, index) =>
      index === 0 ? `  ${paint(mark)} ${line.trimStart()}` : line,
    ),
    ...lines.map((line) => `      ${line}`),
  ]);
  return [heading + (isLong ? hint : ''), ...entries];
}

function details(row: SkillReport, view: HealthView, brief: boolean): string[] {
  const causes = causesOf(row).filter(({ origin }) => !brief || origin === 'declared');
  const faults = {
    ...row,
    problems: row.problems.filter(({ severity }) => severity === 'error' || causes.length === 0),
  };
  return [
    ...causes.flatMap((cause) => [
      reasonOf(cause) + inferredFrom(cause),
      ...fixLines(brief ? { ...cause, advice: undefined, homepage: undefined } : cause).map(
        (line) => `  ${line}`,
      ),
    ]),
    ...faultsOf(faults, (path) => view.shorten(path)),
    ...(brief ? [] : warningsOf(row).map((warning) => `${colour.yellow('warning:')} ${warning}`)),
  ];
}

function inferredFrom({ origin, evidence: [first] = [] }: Dependency): string {
  if (origin !== 'inferred') return '';
  return colour.dim(first ? ` (inferred from ${oneLine(first.file, 80)}:${first.line})` : ' (inferred)');
}

function warningsOf({ dependencies }: SkillReport): string[] {
  return dependencies
    .filter((dependency) => !isMention(dependency))
    .flatMap((dependency) => [
      ...(!dependency.required && dependency.state !== 'ok'
        ? [`${reasonOf(dependency)} (optional)${dependency.install ? `; fix: ${dependency.install}` : ''}`]
        : []),
      ...(dependency.warnings ?? []),
    ])
    .map((warning) => oneLine(english(warning)));
}

/** Those of the ready skills, each once. */
function warnings({ skills }: Report, { all }: HealthView): string[] {
  const names = new Map<string, string[]>();
  for (const row of skills.filter(({ status }) => status === 'ready')) {
    for (const warning of warningsOf(row))
      names
        .set(warning, names.get(warning) ?? [])
        .get(warning)
        ?.push(nameOf(row));
  }
  if (names.size === 0) return [];
  const shown = [...names].slice(0, all ? undefined : LONG_SECTION);
  return [
    colour.yellow(colour.bold(`Warnings (${names.size})`)),
    ...shown.map(([warning, rows]) => `  ${colour.yellow('!')} ${colour.bold(someOf(rows))}: ${warning}`),
    ...(shown.length < names.size ? [colour.dim('  `skillbar health --all` shows the rest')] : []),
  ];
}

/** The commands that most skills wait for. With few skills, the list below says it all. */
function topFixes({ skills, attention }: Report): string[] {
  const waiting = new Map<string, Set<string>>();
  for (const row of skills.filter(({ status, muted }) => status === 'unavailable' && !muted)) {
    for (const { install, installSource, origin } of causesOf(row)) {
      if (!install || origin !== 'declared' || installSource === 'skill') continue;
      waiting.set(install, (waiting.get(install) ?? new Set<string>()).add(nameOf(row)));
    }
  }
  const top = [...waiting].filter(([, names]) => names.size > 1).sort((a, b) => b[1].size - a[1].size);
  if (attention <= TOP_FIXES || top.length === 0) return [];
  const rows = top
    .slice(0, TOP_FIXES)
    .map(([install, names]) => [`  ${plural(names.size, 'skill')}`, colour.bold(oneLine(install))]);
  return [colour.bold('Fixes that help most'), ...table(rows)];
}

function nextSteps({ skills, attention }: Report): string[] {
  if (attention === 0) return [];
  const canInstall = skills.some(
    (row) => row.status === 'unavailable' && !row.muted && causesOf(row).some(({ install }) => install),
  );
  return [
    colour.bold(`${plural(attention, 'skill')} ${attention === 1 ? 'needs' : 'need'} attention.`),
    ...table([
      ...(canInstall ? [['  skillbar install-missing', 'shows a plan, asks, and installs']] : []),
      ['  skillbar status SKILL', 'tells all about one'],
      ['  skillbar mute SKILL', 'stops counting one that you do not use'],
    ]).map((line) => colour.dim(line)),
  ];
}

function someOf(names: string[]): string {
  return names.length > 4 ? `${names.slice(0, 3).join(', ')} and ${names.length - 3} more` : names.join(', ');
}
