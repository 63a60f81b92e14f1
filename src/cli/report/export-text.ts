import { callsOf, taskOfCall } from '../../core/install/calls.ts';
import { BARE_HOME, type BarePlan } from '../../core/install/export/bare-plan.ts';
import { portable, scriptLines, type Here } from '../../core/install/export/script-lines.ts';
import type { SkillRef, Step } from '../../core/install/plan.ts';
import { msg, type Text } from '../../core/messages/message.ts';
import { oneLine, plainText } from '../../core/text/plain-text.ts';
import { said, sayLine } from '../terminal/output.ts';
import { nameOf, reasonOf } from './wording.ts';

export const FORMATS = ['sh', 'dockerfile', 'brewfile'] as const;
export type Format = (typeof FORMATS)[number];

const MOST_NAMES = 5;
// Else tzdata waits for an answer.
const UNATTENDED = 'DEBIAN_FRONTEND=noninteractive';

export function exportText(format: Format, plan: BarePlan, skills: SkillRef[], here: Here): string[] {
  const { host } = plan;
  const shell = (steps: Step[]): string[] =>
    callsOf(steps.map((step) => ({ ...step, task: portable(step.task, here) }))).flatMap((call) =>
      scriptLines(
        taskOfCall(call, host),
        host,
        call.some(({ wanted }) => wanted),
      ),
    );
  const linesOf = {
    // A failure before `&&` is none to `set -e`.
    sh: (steps: Step[]) => shell(steps).map((line) => (line.includes(' && ') ? `${line} || exit` : line)),
    dockerfile: (steps: Step[]) => dockerLines(steps, shell),
    brewfile: (steps: Step[]) => steps.flatMap(brewLines),
  }[format];

  const system =
    format === 'brewfile'
      ? 'Homebrew'
      : `${host.os === 'darwin' ? 'macOS, Homebrew' : 'Debian, Ubuntu'}; ${host.arch}`;
  const blocks = [
    [
      ...(format === 'sh' ? ['#!/bin/sh'] : []),
      comment(msg('cli.export.title', { skills: namesOf(skills), system })),
      ...(format === 'sh' ? ['set -eu'] : []),
      ...(format === 'sh' && host.os === 'linux'
        ? [`[ "$(id -u)" != 0 ] || sudo() { ${UNATTENDED} "$@"; }`]
        : []),
    ],
    [...plan.steps.flatMap(({ doubt }) => (doubt ? comment(doubt) : [])), ...linesOf(plan.steps)],
    ...plan.unvouched.map((step) => [comment(whyOff(step)), ...commented(linesOf([step]))]),
    remarks(plan),
  ];
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index > 0 ? ['', ...block] : block));
}

// One layer, so that apt's lists are never older than the install.
function dockerLines(steps: Step[], shell: (steps: Step[]) => string[]): string[] {
  const folders = steps.flatMap(({ task }) => (task.kind === 'path' ? task.folder : []));
  const commands = shell(steps.filter(({ task }) => task.kind !== 'path'));
  return [
    ...folders.map(
      (folder) => `ENV PATH="${folder.replaceAll('\\', '/').replace(BARE_HOME, '/root')}:$PATH"`,
    ),
    ...(commands.length > 0 ? [`RUN ${[`export ${UNATTENDED}`, ...commands].join(' \\\n && ')}`] : []),
  ];
}

function brewLines({ via, task, tool, needs, package: parcel }: Step): string[] {
  if (via === 'brew' && task.kind === 'command')
    return [parcel ? `${task.argv.includes('--cask') ? 'cask' : 'brew'} "${parcel.name}"` : `tap "${tool}"`];
  return needs.length > 0 ? [comment(msg('cli.export.notBrew', { tool }))] : [];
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
  ].map(comment);
}

function namesOf(skills: readonly SkillRef[]): string {
  const first = skills.slice(0, MOST_NAMES).map(nameOf).join(', ');
  return skills.length > MOST_NAMES
    ? said('common.andMore', { first, more: skills.length - MOST_NAMES })
    : first;
}

function comment(text: Text): string {
  return `# ${sayLine(text, 600)}`;
}

/** Every line of it, since a skill's shell text may have many. */
function commented(lines: string[]): string[] {
  return lines
    .flatMap((line) => plainText(line).split('\n'))
    .map((line) => (line.startsWith('#') ? line : `# ${line}`));
}
