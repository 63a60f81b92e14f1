import { english } from '../../core/messages/speaker.ts';
import { AGENT_NAMES } from '../../core/agents/agent.ts';
import type { Dependency, Report } from '../../core/health/report.ts';
import type { PickedSkill } from '../../core/health/pick-skill.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { shellWord } from '../../core/text/shell-words.ts';
import { colour } from '../terminal/output.ts';
import { clip, table, wrap, wrapList } from '../terminal/layout.ts';
import {
  faultsOf,
  fixLines,
  hostNotes,
  isMention,
  LOOKS,
  nameOf,
  NO_SKILLS,
  reasonOf,
  summaryLine,
} from './wording.ts';

type Shorten = (path: string) => string;

const MAX_CELLS = 40;
const MAX_EVIDENCE = 3;

/** Every skill with its dependencies and their versions. */
export function statusTable(report: Report, shorten: Shorten): string[] {
  const head = [colour.bold(summaryLine(report)), ...hostNotes(report), ''];
  if (report.total === 0) return [...head, ...NO_SKILLS];
  const rows = report.skills.flatMap((row) => {
    const skill = [clip(nameOf(row), MAX_CELLS), LOOKS[row.status].paint(row.status)];
    const dependencies = row.dependencies.filter((dependency) => !isMention(dependency));
    if (dependencies.length === 0) return [[...skill, colour.dim('-'), '', '', colour.dim(reasonOf(row))]];
    return dependencies.map((dependency, index) => [
      ...(index === 0 ? skill : ['', '']),
      clip(labelOf(dependency), MAX_CELLS),
      stateOf(dependency),
      oneLine(dependency.version ?? '', 20),
      colour.dim(tagsOf(dependency) + placeOf(dependency, shorten)),
    ]);
  });
  const titles = ['SKILL', 'STATUS', 'DEPENDENCY', 'STATE', 'VERSION', 'DETAIL'].map((title) =>
    colour.bold(title),
  );
  return [...head, ...table([titles, ...rows])];
}

/** Everything about one skill. */
export function skillText({ skill, row }: PickedSkill, report: Report, shorten: Shorten): string[] {
  const { mark, paint } = LOOKS[row.status];
  const agents = row.agents.map((agent) => {
    const { kind = 'active' } = skill.agents[agent] ?? {};
    return AGENT_NAMES[agent] + (kind === 'active' ? '' : ` (${kind})`);
  });
  const namesakes = report.skills.filter((other) => other.name === row.name && other !== row);
  const facts = Object.entries({
    Why: row.reason,
    Path: shorten(row.path),
    Agents: agents.join(', ') || 'none looks in this folder',
    Version: skill.version,
    Author: skill.author,
    Homepage: skill.homepage,
    Capabilities: row.capabilities?.join(', '),
    Parameters: skill.parameters
      .map(({ name, type, required }) => `--${name} (${type}${required ? ', required' : ''})`)
      .join(', '),
    Run: row.runnable ? `skillbar invoke ${shellWord(row.name)}` : undefined,
    'Same name': namesakes.map((other) => `${shorten(other.path)} (${other.status})`).join(', '),
  }).flatMap(([label, value]) => (value ? [[`  ${colour.dim(label)}`, oneLine(english(value), 600)]] : []));

  const needs = row.dependencies.filter((dependency) => !isMention(dependency));
  const mentions = row.dependencies.filter(isMention).map((each) => `${nameOf(each)} (${each.state})`);
  const titled = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', colour.bold(title), ...lines] : [];
  return [
    `${colour.bold(nameOf(row))}  ${paint(`${mark} ${row.status}`)}${row.muted ? colour.dim(' (muted)') : ''}`,
    ...wrap(oneLine(row.description, 2000).split(' ').filter(Boolean)),
    ...hostNotes(report),
    '',
    ...table(facts),
    ...titled('Dependencies', needs.length > 0 ? dependencyLines(needs, shorten) : ['  none']),
    ...titled('Mentioned, and not required', wrapList(mentions, '  ')),
    ...titled(
      'Problems',
      faultsOf(row, shorten).map((fault) => `  ${fault}`),
    ),
  ];
}

function dependencyLines(dependencies: Dependency[], shorten: Shorten): string[] {
  const heads = table(
    dependencies.map((each) => [
      `  ${labelOf(each)}`,
      colour.dim(each.kind),
      stateOf(each),
      oneLine(each.version ?? '', 40),
      colour.dim(tagsOf(each) + oneLine(shorten(each.path ?? ''))),
    ]),
  );
  return dependencies.flatMap((each, index) => {
    const { reason, warnings = [], evidence = [], verification } = each;
    const notes = [
      ...(reason ? [reasonOf(each)] : []),
      ...(verification ? [colour.dim(`verification: ${oneLine(verification)}`)] : []),
      ...warnings.map((warning) => `${colour.yellow('warning:')} ${oneLine(english(warning))}`),
      ...fixLines(each),
      ...evidence
        .slice(0, MAX_EVIDENCE)
        .map(({ file, line, text }) => colour.dim(oneLine(`${file}:${line}: ${text}`, 160))),
    ];
    return [heads[index] ?? '', ...notes.map((note) => `      ${note}`)];
  });
}

function labelOf({ name, anyOf, wanted }: Dependency): string {
  return oneLine(`${anyOf?.join(' or ') ?? name} ${wanted ?? ''}`, 100);
}

function stateOf({ state, required }: Dependency): string {
  if (state === 'ok') return colour.green(state);
  if (state === 'unknown') return colour.cyan('cannot verify');
  return required ? colour.red(state) : colour.yellow(state);
}

function tagsOf({ required, origin }: Dependency): string {
  return origin === 'inferred' ? '(inferred) ' : required ? '' : '(optional) ';
}

function placeOf(dependency: Dependency, shorten: Shorten): string {
  return dependency.state === 'ok' ? oneLine(shorten(dependency.path ?? '')) : reasonOf(dependency);
}
