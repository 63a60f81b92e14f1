import type { Baseline, Change, NeedState } from '../../core/health/baseline.ts';
import { allRows, isLacking, type Report, type Status } from '../../core/health/report.ts';
import { needKey } from '../../core/skills/need.ts';
import { fullName } from '../../core/text/full-name.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { colour, said } from '../terminal/output.ts';
import { fixLines, headLines, LOOKS, nameOf, reasonOf, stateWord } from './wording.ts';

const SECTIONS = [
  { change: 'worse', title: 'cli.baseline.worse', paint: colour.red },
  { change: 'better', title: 'cli.baseline.better', paint: colour.green },
  { change: 'different', title: 'cli.baseline.different', paint: colour.cyan },
] as const;

export function baselineText(
  report: Report,
  { host, checkedAt = '' }: Baseline,
  changes: Change[],
): string[] {
  const rows = new Map(
    allRows(report).map((row) => [`${row.kind} ${row.kind ? fullName(row) : row.name} ${row.status}`, row]),
  );
  const linesOf = ({ skill, kind, change, was, now, needs }: Change): string[] => {
    const row = change === 'worse' ? rows.get(`${kind} ${skill} ${now}`) : undefined;
    const isNews = (key: string): boolean => needs.length === 0 || needs.some(({ need }) => need === key);
    const causes = row?.dependencies.filter((each) => isLacking(each) && isNews(needKey(each))) ?? [];
    const details = [
      ...needs.map((each) => `${oneLine(each.need, 100)}: ${needText(each.was)} → ${needText(each.now)}`),
      ...(row?.reason ? [reasonOf(row)] : []),
      ...causes.flatMap((cause) => [reasonOf(cause), ...fixLines(cause).map((line) => `  ${line}`)]),
    ];
    const status = was === now ? statusText(now) : `${statusText(was)} → ${statusText(now)}`;
    return [
      `  ${colour.bold(nameOf({ name: skill }))}: ${status}`,
      ...details.map((line) => `      ${line}`),
    ];
  };
  const origin = oneLine(`${host.os} ${host.arch} ${checkedAt}`, 80);
  return [
    ...headLines(report),
    said(changes.length === 0 ? 'cli.baseline.same' : 'cli.baseline.compared', { origin }),
    ...SECTIONS.flatMap(({ change, title, paint }) => {
      const own = changes.filter((each) => each.change === change);
      return own.length === 0
        ? []
        : ['', paint(colour.bold(`${said(title)} (${own.length})`)), ...own.flatMap(linesOf)];
    }),
  ];
}

function statusText(status: Status | undefined): string {
  return said(status ? LOOKS[status].word : 'cli.baseline.absent');
}

function needText(need: NeedState | undefined): string {
  return need
    ? oneLine(`${stateWord(need.state)} ${need.version ?? ''}`, 60)
    : said('cli.baseline.notNeeded');
}
