import {
  needsAttention,
  STATUSES,
  type Dependency,
  type Report,
  type SkillReport,
  type Status,
} from '../../core/health/report.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { colour, said, sayLine } from '../terminal/output.ts';
import { table, wrapList } from '../terminal/layout.ts';
import {
  causesOf,
  dissentOf,
  faultsOf,
  fixLines,
  headLines,
  isMention,
  LOOKS,
  nameOf,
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
    headLines(report),
    report.total === 0 ? noSkills() : topFixes(report),
    ...sections,
    nextSteps(report),
  ];
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index > 0 ? ['', ...block] : block));
}

function section(status: Status, rows: SkillReport[], view: HealthView): string[] {
  const { title, mark, paint } = LOOKS[status];
  const heading = paint(colour.bold(`${said(title)} (${rows.length})`));
  const isLong = !view.all && rows.length > LONG_SECTION;
  const hint = colour.dim(`  ${said('cli.allTellsMore')}`);
  if (status === 'ready' || (isLong && status !== 'unavailable')) {
    return [heading + (isLong && DETAILED.has(status) ? hint : ''), ...wrapList(rows.map(nameOf), '  ')];
  }
  if (!DETAILED.has(status))
    return [heading, ...table(rows.map((row) => [`  ${nameOf(row)}`, colour.dim(reasonOf(row))]))];

  // In a long section, skills that lack the same stand together.
  const groups = new Map<unknown, { names: string[]; lines: string[] }>();
  for (const row of rows.toSorted((a, b) => Number(needsAttention(b)) - Number(needsAttention(a)))) {
    const lines = details(row, view, isLong);
    const group = groups.get(isLong ? lines.join() : row) ?? { names: [], lines };
    group.names.push(tagged(colour.bold(nameOf(row)), row));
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
  const problems = row.problems.filter(({ severity }) => severity === 'error' || causes.length === 0);
  return [
    ...causes.flatMap((cause) => [
      reasonOf(cause) + inferredFrom(cause),
      ...fixLines(brief ? { ...cause, advice: undefined, homepage: undefined } : cause).map(
        (line) => `  ${line}`,
      ),
    ]),
    ...faultsOf({ path: row.path, problems }, view.home),
    ...(causes.length + problems.length === 0 && row.reason ? [reasonOf(row)] : []),
    ...(dissentOf(row) ? [colour.dim(dissentOf(row))] : []),
    ...(brief ? [] : warningsOf(row).map(warningLine)),
  ];
}

function inferredFrom({ kind, origin, state, wanted, evidence = [] }: Dependency): string {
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
function warnings({ skills }: Report, { all }: HealthView): string[] {
  const names = new Map<string, string[]>();
  for (const row of skills.filter(({ status }) => status === 'ready')) {
    for (const warning of warningsOf(row)) {
      if (!names.has(warning)) names.set(warning, []);
      names.get(warning)?.push(nameOf(row));
    }
  }
  if (names.size === 0) return [];
  const shown = [...names].slice(0, all ? undefined : LONG_SECTION);
  return [
    colour.yellow(colour.bold(`${said('cli.warnings')} (${names.size})`)),
    ...shown.map(([warning, rows]) => `  ${colour.yellow('!')} ${colour.bold(someOf(rows))}: ${warning}`),
    ...(shown.length < names.size ? [colour.dim(`  ${said('cli.allShowsRest')}`)] : []),
  ];
}

/** The commands that most skills wait for. With few skills, the list below says it all. */
function topFixes({ skills, attention }: Report): string[] {
  const waiting = new Map<string, Set<string>>();
  for (const row of skills.filter(needsAttention)) {
    for (const { install, installSource, origin } of causesOf(row)) {
      if (!install || origin !== 'declared' || installSource === 'skill') continue;
      waiting.set(install, (waiting.get(install) ?? new Set<string>()).add(nameOf(row)));
    }
  }
  const top = [...waiting].filter(([, names]) => names.size > 1).sort((a, b) => b[1].size - a[1].size);
  if (attention <= TOP_FIXES || top.length === 0) return [];
  const rows = top
    .slice(0, TOP_FIXES)
    .map(([install, names]) => [
      `  ${said('common.skills', { count: names.size })}`,
      colour.bold(oneLine(install)),
    ]);
  return [colour.bold(said('cli.topFixes')), ...table(rows)];
}

function nextSteps({ skills, attention }: Report): string[] {
  if (attention === 0) return [];
  const canInstall = skills.some(
    (row) => needsAttention(row) && causesOf(row).some(({ install }) => install),
  );
  return [
    colour.bold(said('cli.needAttention', { count: attention })),
    ...table([
      ...(canInstall ? [['  skillbar install-missing', said('cli.nextInstall')]] : []),
      ['  skillbar status SKILL', said('cli.nextStatus')],
      ['  skillbar mute SKILL', said('cli.nextMute')],
    ]).map((line) => colour.dim(line)),
  ];
}
