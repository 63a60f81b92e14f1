import type { PickedSkill } from '../../core/health/scanned.ts';
import { AGENT_NAMES } from '../../core/agents/agent.ts';
import { allRows, type Dependency, type Report, type Verdict } from '../../core/health/report.ts';
import type { Text } from '../../core/messages/message.ts';
import { abbreviateHome } from '../../core/files/home-path.ts';
import { fullName } from '../../core/text/full-name.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { shellWord } from '../../core/text/shell-words.ts';
import { colour, said, sayLine } from '../terminal/output.ts';
import { clip, table, wrap, wrapList } from '../terminal/layout.ts';
import {
  dissentOf,
  faultsOf,
  fixLines,
  headLines,
  hostNotes,
  isMention,
  labelsOf,
  LOOKS,
  nameOf,
  noSkills,
  reasonOf,
  stateWord,
  statusLabel,
  tagged,
  verdictsOf,
  warningLine,
} from './wording.ts';

const MAX_CELLS = 40;
const MAX_EVIDENCE = 3;

/** Every skill with its dependencies and their versions. */
export function statusTable(report: Report, home: string): string[] {
  const head = [...headLines(report), ''];
  if (allRows(report).length === 0) return [...head, ...noSkills()];
  const label = labelsOf(allRows(report), home);
  const rows = allRows(report).flatMap((row) => {
    const skill = [clip(label(row), MAX_CELLS), LOOKS[row.status].paint(said(LOOKS[row.status].word))];
    const dependencies = row.dependencies.filter((dependency) => !isMention(dependency));
    const dissent = dissentOf(row) ? [['', '', '', '', '', colour.dim(dissentOf(row))]] : [];
    if (dependencies.length === 0)
      return [[...skill, colour.dim('-'), '', '', colour.dim(reasonOf(row))], ...dissent];
    const own = dependencies.map((dependency, index) => [
      ...(index === 0 ? skill : ['', '']),
      clip(labelOf(dependency), MAX_CELLS),
      stateOf(dependency),
      oneLine(dependency.version ?? '', 20),
      colour.dim(tagsOf(dependency) + placeOf(dependency, home)),
    ]);
    return [...own, ...dissent];
  });
  const titles = said('cli.statusColumns').split(' | ').map(colour.bold);
  return [...head, ...table([titles, ...rows])];
}

/** Everything about one skill. */
export function skillText({ skill, row }: PickedSkill, report: Report, home: string): string[] {
  const agents = row.agents.map((agent) => {
    const kind = skill.agents[agent]?.kind;
    return (
      AGENT_NAMES[agent] + (kind === 'disabled' || kind === 'shadowed' ? ` (${said(LOOKS[kind].word)})` : '')
    );
  });
  const namesakes = allRows(report).filter((other) => other.name === row.name && other !== row);
  const parameters = skill.parameters.map(({ name, type, required }) =>
    required ? said('cli.requiredParameter', { name, type }) : `--${name} (${type})`,
  );
  const others = namesakes.map(
    ({ path, status }) => `${abbreviateHome(path, home)} (${said(LOOKS[status].word)})`,
  );
  const facts: [string, Text | undefined][] = [
    [said('cli.fact.why'), row.reason],
    [said('cli.fact.path'), abbreviateHome(skill.integration?.file ?? row.path, home)],
    [said('cli.fact.project'), row.project && abbreviateHome(row.project, home)],
    [said('cli.fact.agents'), agents.join(', ') || said('cli.noAgentLooks')],
    [said('cli.fact.version'), skill.version],
    [said('cli.fact.author'), skill.author],
    [said('cli.fact.homepage'), skill.homepage],
    [said('cli.fact.capabilities'), row.capabilities?.join(', ')],
    [said('cli.fact.parameters'), parameters.join(', ')],
    [said('cli.fact.run'), row.runnable ? `skillbar invoke ${shellWord(fullName(row))}` : undefined],
    [
      said('integrations.test'),
      skill.integration?.isLocalServer ? `skillbar test ${shellWord(fullName(row))}` : undefined,
    ],
    [said('cli.fact.sameName'), others.join(', ')],
  ];

  const needs = row.dependencies.filter((dependency) => !isMention(dependency));
  const mentions = row.dependencies
    .filter(isMention)
    .map(
      (each) => `${nameOf(each)} (${each.state === 'unknown' ? said('cli.unknown') : stateWord(each.state)})`,
    );
  const titled = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', colour.bold(title), ...lines] : [];
  return [
    tagged(`${colour.bold(nameOf(row))}  ${statusLabel(row.status)}`, row),
    ...wrap(oneLine(row.description, 2000).split(' ').filter(Boolean)),
    ...hostNotes(report),
    '',
    ...table(
      facts.flatMap(([label, value]) => (value ? [[`  ${colour.dim(label)}`, sayLine(value, 600)]] : [])),
    ),
    ...titled(said('cli.verdicts'), table(verdictsOf(row).flatMap(verdictRows))),
    ...titled(
      said('cli.dependencies'),
      needs.length > 0 ? dependencyLines(needs, home) : [`  ${said('cli.none')}`],
    ),
    ...titled(said('cli.mentioned'), wrapList(mentions, '  ')),
    ...titled(
      said('cli.problems'),
      faultsOf(row, home).map((fault) => `  ${fault}`),
    ),
  ];
}

function verdictRows(verdict: Verdict & { name: string }): string[][] {
  const { name, status, warnings = [] } = verdict;
  return [
    [`  ${name}`, statusLabel(status), reasonOf(verdict)],
    ...warnings.map((warning) => ['', '', warningLine(warning)]),
  ];
}

function dependencyLines(dependencies: Dependency[], home: string): string[] {
  const heads = table(
    dependencies.map((each) => [
      `  ${labelOf(each)}`,
      colour.dim(each.kind),
      stateOf(each),
      oneLine(each.version ?? '', 40),
      colour.dim(tagsOf(each) + oneLine(abbreviateHome(each.path ?? '', home))),
    ]),
  );
  return dependencies.flatMap((each, index) => {
    const { reason, warnings = [], evidence = [], verification } = each;
    const notes = [
      ...(reason ? [reasonOf(each)] : []),
      ...(verification ? [colour.dim(said('cli.verification', { command: oneLine(verification) }))] : []),
      ...warnings.map(warningLine),
      ...fixLines(each),
      ...evidence
        .slice(0, MAX_EVIDENCE)
        .map(({ file, line, text }) => colour.dim(oneLine(`${file}:${line}: ${text}`, 160))),
    ];
    return [heads[index] ?? '', ...notes.map((note) => `      ${note}`)];
  });
}

function labelOf({ name, anyOf, wanted }: Dependency): string {
  return oneLine(
    `${anyOf?.reduce((one, other) => said('cli.or', { one, other })) ?? name} ${wanted ?? ''}`,
    100,
  );
}

function stateOf({ state, required }: Dependency): string {
  const lacking = required ? colour.red : colour.yellow;
  return (state === 'ok' ? colour.green : state === 'unknown' ? colour.cyan : lacking)(stateWord(state));
}

function tagsOf({ required, origin }: Dependency): string {
  if (origin === 'observed') return `${said('failures.observedTag')} `;
  return origin === 'inferred'
    ? `${said('cli.inferredTag')} `
    : required
      ? ''
      : `${said('cli.optionalTag')} `;
}

function placeOf(dependency: Dependency, home: string): string {
  return dependency.state === 'ok'
    ? oneLine(abbreviateHome(dependency.path ?? '', home))
    : reasonOf(dependency);
}
