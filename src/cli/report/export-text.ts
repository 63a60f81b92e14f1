import { BARE_HOME, type BarePlan } from '../../core/install/export/bare-plan.ts';
import { assignmentsFor, scriptCommands, type Here } from '../../core/install/export/script-lines.ts';
import type { SkillRef, Step } from '../../core/install/plan.ts';
import { msg, type Text } from '../../core/messages/message.ts';
import { oneLine, plainText } from '../../core/text/plain-text.ts';
import { said, sayLine } from '../terminal/output.ts';
import { nameOf, reasonOf } from './wording.ts';

export const FORMATS = ['sh', 'dockerfile', 'brewfile'] as const;
export type Format = (typeof FORMATS)[number];

const MOST_NAMES = 5;
const WIDTH = 100;
// Else tzdata waits for an answer.
const UNATTENDED = 'DEBIAN_FRONTEND=noninteractive';

export function exportText(format: Format, plan: BarePlan, skills: SkillRef[], here: Here): string[] {
  const { host } = plan;
  const linesOf = {
    sh: (steps: Step[]) =>
      paragraphs(scriptCommands(steps, plan, here).map((commands) => commands.flatMap(wrapped))),
    dockerfile: (steps: Step[]) => dockerLines(steps, plan, here),
    brewfile: brewfileLines,
  }[format];
  const body = [
    [...plan.steps.flatMap(({ doubt }) => (doubt ? comment(doubt) : [])), ...linesOf(plan.steps)],
    ...plan.unvouched.map((step) => [...comment(whyOff(step)), ...commented(linesOf([step]))]),
  ];

  const system =
    format === 'brewfile'
      ? 'Homebrew'
      : `${host.os === 'darwin' ? 'macOS, Homebrew' : 'Debian, Ubuntu'}; ${host.arch}`;
  const blocks = [
    [
      ...(format === 'sh' ? ['#!/bin/sh'] : []),
      ...comment(msg('cli.export.title', { skills: namesOf(skills), system })),
      ...(format === 'sh' ? ['set -eu'] : []),
      ...(format === 'sh' && host.os === 'linux'
        ? [`[ "$(id -u)" != 0 ] || sudo() { ${UNATTENDED} "$@"; }`]
        : []),
      ...(format === 'sh' ? assignmentsFor(body.flat(), plan) : []),
    ],
    ...body,
    remarks(plan),
  ];
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index > 0 ? ['', ...block] : block));
}

/** Commands of one line stay together, and a longer passage stands apart. */
function paragraphs(calls: string[][]): string[] {
  return calls.flatMap((lines, index) => {
    const isApart = index > 0 && Math.max(lines.length, calls[index - 1]?.length ?? 0) > 2;
    return isApart ? ['', ...lines] : lines;
  });
}

/** A long command, broken between its words. A skill's shell text of several lines stays as it is. */
function wrapped(command: string): string[] {
  if (command.length <= WIDTH || /[\n#]/.test(command)) return [command];
  const indent = /^ */.exec(command)?.[0] ?? '';
  const lines = filled(command.match(/(?:'[^']*'|"[^"]*"|\\.|\S)+/g) ?? [], WIDTH - indent.length - 4);
  return lines.map(
    (line, index) => `${indent}${index > 0 ? '  ' : ''}${line}${index < lines.length - 1 ? ' \\' : ''}`,
  );
}

function filled(words: string[], width: number): string[] {
  const lines: string[] = [];
  for (const word of words) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines.splice(-1, 1, `${last} ${word}`);
    else lines.push(word);
  }
  return lines;
}

// One layer, so that apt's lists are never older than the install.
function dockerLines(steps: Step[], plan: BarePlan, here: Here): string[] {
  const folders = steps.flatMap(({ task }) => (task.kind === 'path' ? task.folder : []));
  const own = scriptCommands(
    steps.filter(({ task }) => task.kind !== 'path'),
    plan,
    here,
  ).flat();
  const tidy = steps.some(({ via }) => via === 'apt') ? ['rm -rf /var/lib/apt/lists/*'] : [];
  const commands = [`export ${UNATTENDED}`, ...assignmentsFor(own, plan), ...own, ...tidy];
  const run = commands.flatMap((command, index) => {
    const end = index === commands.length - 1 ? '' : command.endsWith('; then') ? ' \\' : '; \\';
    const lines = wrapped(`    ${command}`);
    return lines.with(-1, `${lines.at(-1)}${end}`);
  });
  return [
    ...folders.map(
      (folder) => `ENV PATH="${folder.replaceAll('\\', '/').replace(BARE_HOME, '/root')}:$PATH"`,
    ),
    ...(own.length > 0 ? ['RUN set -eu; \\', ...run] : []),
  ];
}

function brewfileLines(steps: Step[]): string[] {
  const entries = steps.flatMap(({ via, task, package: own }) => {
    const kind = task.kind === 'command' && task.argv.includes('--cask') ? 'cask' : 'brew';
    const names = via === 'brew' && own ? [own.name, ...(own.with ?? [])] : [];
    // Unlike `brew install`, a Brewfile does not trust a tap's formula by itself.
    return names.map((name) => `${kind} "${name}"${name.includes('/') ? ', trusted: true' : ''}`);
  });
  const taps = entries.flatMap((entry) => /"(.+)\//.exec(entry)?.[1] ?? []).map((tap) => `tap "${tap}"`);
  const others = steps.filter(({ via, needs }) => via !== 'brew' && needs.length > 0).map(({ tool }) => tool);
  return [
    ...new Set([...taps.sort(), ...entries.sort()]),
    ...(others.length > 0 ? comment(msg('cli.export.notBrew', { tools: others.join(', ') })) : []),
  ];
}

function whyOff({ source, sourceText, skills, tool }: Step): Text {
  const facts = { tool: oneLine(tool, 100), skills: namesOf(skills) };
  return source === 'catalog'
    ? msg('cli.export.servesUnvouched', facts)
    : msg('cli.export.unvouched', { ...facts, source: sourceText });
}

function remarks({ unfixable, assumed, leftOut }: BarePlan): string[] {
  const notes = unfixable.map(({ need, tool, skills, why }) =>
    need.startsWith('env:')
      ? msg('cli.export.variable', { name: oneLine(tool, 100), skills: namesOf(skills) })
      : msg('cli.export.notCovered', { skills: namesOf(skills), why }),
  );
  const omissions = leftOut.map((row) =>
    msg('cli.export.leftOut', { skill: nameOf(row), why: reasonOf(row) }),
  );
  return [
    ...(assumed.length > 0 ? [msg('cli.export.assumed', { commands: assumed.join(', ') })] : []),
    ...notes,
    ...omissions,
  ].flatMap(comment);
}

function namesOf(skills: readonly SkillRef[]): string {
  const first = skills.slice(0, MOST_NAMES).map(nameOf).join(', ');
  return skills.length > MOST_NAMES
    ? said('common.andMore', { first, more: skills.length - MOST_NAMES })
    : first;
}

function comment(text: Text): string[] {
  return filled(sayLine(text, 600).split(' '), WIDTH - 2).map((line) => `# ${line}`);
}

/** Every line of it, since a skill's shell text may have many. */
function commented(lines: string[]): string[] {
  return lines
    .flatMap((line) => plainText(line).split('\n'))
    .map((line) => (line.startsWith('#') ? line : `# ${line}`));
}
