import type { Host } from '../../core/host/host.ts';
import { callsOf, taskOfCall } from '../../core/install/calls.ts';
import { describeTask } from '../../core/install/describe-task.ts';
import type { Plan, Step, Unfixable } from '../../core/install/plan.ts';
import { commaList, msg, type Text } from '../../core/messages/message.ts';
import { oneLine, plainText } from '../../core/text/plain-text.ts';
import { sizeText } from '../../core/text/size.ts';
import { said, say, sayLine, type Colours } from '../terminal/output.ts';

const MAX_NAMES = 4;

export const INDENT = '     ';

/** The steps that are about to run: for each its exact command and where that came from. */
export function stepLines(steps: Step[], colours: Colours, plan?: Plan): string[] {
  return steps.flatMap((step, index) => {
    const notes = say(step.notes);
    const source = sayLine(step.sourceText);
    const size = step.size ? ` (${said('install.size', { size: sizeText(step.size) })})` : '';
    const others = [...(plan?.steps ?? []), ...(plan?.fallbacks ?? [])].filter(({ id }) =>
      step.choices.includes(id),
    );
    const choices = commaList(others.map(({ tool, id }) => `${oneLine(tool, 80)} (--step ${id})`));
    return [
      `${`${index + 1}.`.padStart(4)} ${colours.bold(titleOf(step))}${size}${purposeOf(step, steps)}`,
      ...commandLines(step).map((line) => colours.cyan(line)),
      INDENT +
        (step.needsConfirmation
          ? colours.yellow(said('install.fromUnchecked', { source }))
          : colours.dim(said('install.from', { source }))),
      ...(step.doubt
        ? [INDENT + colours.yellow(sayLine(msg('install.mayFail', { doubt: step.doubt })))]
        : []),
      ...step.warnings.map((warning) => INDENT + colours.yellow(sayLine(warning))),
      ...notes.map((note) => INDENT + colours.dim(oneLine(note))),
      ...(others.length > 0 ? [INDENT + colours.dim(said('install.orInstead', { choices }))] : []),
    ];
  });
}

/** The commands that steps are joined into. */
export function callLines(steps: Step[], host: Host, colours: Colours): string[] {
  return callsOf(steps)
    .filter((call) => call.length > 1)
    .flatMap((call) => [
      '',
      said('install.oneCall', { steps: commaList(call.map((step) => `${steps.indexOf(step) + 1}`)) }),
      ...commandLines({ command: describeTask(taskOfCall(call, host), host) }).map((line) =>
        colours.cyan(line),
      ),
    ]);
}

/** What the plan leaves undone, and why. */
export function remainderLines(plan: Plan, isNamed: boolean, colours: Colours): string[] {
  const shown = plan.unfixable.filter(({ declared }) => declared || isNamed);
  const hidden = plan.unfixable.length - shown.length;
  const left = plan.steps.filter((step) => step.needs.length > 0 && !isNamed && !step.inInstallAll);
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', colours.bold(title), ...lines] : [];
  return [
    ...section(
      said('install.inferredLeft'),
      left.flatMap((step) => [
        `  ${said('install.toolFor', { tool: oneLine(step.tool, 80), skills: namesOf(step.skills) })}`,
        ...commandLines(step).map((line) => colours.dim(line)),
      ]),
    ),
    ...section(said('install.cannotFix'), [
      ...shown.flatMap((each) => unfixableLines(each, colours)),
      ...(hidden > 0 ? [`  ${said('install.hiddenNeeds', { count: hidden })}`] : []),
    ]),
  ];
}

export function titleOf({
  action,
  tool,
  found,
  wanted,
}: Pick<Step, 'action' | 'tool' | 'found' | 'wanted'>): string {
  const name = oneLine(tool, 80);
  return action === 'upgrade' && found && wanted
    ? said('install.titleUpgrade', { name, found: oneLine(found), wanted: oneLine(wanted) })
    : said('install.title', { action: action === 'sign-in' ? 'signIn' : action, name });
}

export function namesOf(skills: { name: string }[]): Text {
  // Agents often have a copy each of one skill.
  const names = [...new Set(skills.map(({ name }) => name))];
  const first = commaList(names.slice(0, MAX_NAMES).map((name) => oneLine(name, 60)));
  return names.length > MAX_NAMES ? msg('common.andMore', { first, more: names.length - MAX_NAMES }) : first;
}

export function commandLines({ command }: Pick<Step, 'command'>): string[] {
  return plainText(say(command))
    .split('\n')
    .map((line, index) => `${INDENT}${index === 0 ? '$' : '>'} ${line}`);
}

function purposeOf({ id, action, needs, skills, unblocks }: Step, steps: Step[]): string {
  if (action === 'remove') return '';
  if (needs.length === 0) {
    const served = steps.flatMap((other, index) =>
      [...other.prerequisites, ...other.followUps].includes(id) ? [index + 1] : [],
    );
    return said(served.length > MAX_NAMES ? 'install.forManySteps' : 'install.forSteps', {
      count: served.length,
      steps: commaList(served.map(String)),
    });
  }
  const paths = new Set(unblocks.map(({ path }) => path));
  const others = skills.filter(({ path }) => !paths.has(path));
  const parts = [
    unblocks.length > 0 && said('install.unblocks', { skills: namesOf(unblocks) }),
    others.length > 0 && said('install.neededBy', { skills: namesOf(others) }),
  ];
  return `: ${parts.filter(Boolean).join('; ')}`;
}

function unfixableLines({ tool, skills, why, advice, declared }: Unfixable, colours: Colours): string[] {
  return [
    `  ${said(declared ? 'install.toolFor' : 'install.inferredToolFor', { tool: oneLine(tool, 80), skills: namesOf(skills) })}`,
    ...say([why, advice]).flatMap((text) => (text ? [INDENT + colours.dim(oneLine(text))] : [])),
  ];
}
