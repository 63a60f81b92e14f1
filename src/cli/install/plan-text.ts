import type { ScanContext } from '../../core/host/session.ts';
import { callsOf, taskOfCall } from '../../core/install/calls.ts';
import { describeTask } from '../../core/install/describe-task.ts';
import type { Plan, SkillRef, Step } from '../../core/install/plan.ts';
import { footprintText, type Footprint } from '../../core/install/planning/footprint.ts';
import { commaList, idOf, msg, someOf, type Text } from '../../core/messages/message.ts';
import { fullName } from '../../core/text/full-name.ts';
import { oneLine, plainText } from '../../core/text/plain-text.ts';
import { shellWord } from '../../core/text/shell-words.ts';
import { sizeText } from '../../core/text/size.ts';
import { said, say, sayLine, type Colours } from '../terminal/output.ts';

const MAX_NAMES = 4;

export const INDENT = '     ';
const NOTE_INDENT = `${INDENT}  `;

/** Steps as they are numbered: those that share a call stand together. */
export function inCallOrder(steps: Step[]): Step[] {
  return callsOf(steps).flat();
}

/** Each exact command that is about to run, and under it the steps that it carries out. */
export function stepLines(steps: Step[], colours: Colours, context?: ScanContext, plan?: Plan): string[] {
  const calls = callsOf(steps);
  const numbered = calls.flat();
  return calls.flatMap((call) => {
    const [first, second] = call as [Step, ...Step[]];
    const host = context?.host;
    const commands = second && host ? [{ command: describeTask(taskOfCall(call, host), host) }] : call;
    // A skill's own shell text is shown as it was written.
    const home = host?.os === 'win32' || first.task.kind === 'shell' ? undefined : host?.home;
    const shorten = (line: string): string => (home ? line.replaceAll(` ${home}/`, ' ~/') : line);
    const notes = new Set(say(call.flatMap((step) => step.notes)));
    return [
      ...commands
        .flatMap((each) => (each.command ? commandLines(each, '  ') : []))
        .map((line) => colours.cyan(shorten(line))),
      ...call.flatMap((step) => {
        const about =
          step.needs.some((need) => need.includes('command:')) &&
          context?.catalog.byCommand(step.tool)?.description;
        const number = `${numbered.indexOf(step) + 1}.`.padStart(6);
        const title = colours.bold(titleOf(step)) + purposeOf(step, numbered);
        return [
          `${number} ${title}${about ? colours.dim(` (${oneLine(about, 80)})`) : ''}`,
          ...cautionLines(step, colours, plan),
        ];
      }),
      ...[...notes].map((note) => NOTE_INDENT + colours.dim(oneLine(note))),
    ];
  });
}

/** What the steps take in all. */
export function footprintLines(footprint: Footprint): string[] {
  const lines = say(footprintText(footprint, sizeText)).map(plainText);
  return lines.length > 0 ? ['', ...lines] : [];
}

/** What the plan leaves undone, and why. */
export function remainderLines(plan: Plan, chosen: Step[], colours: Colours): string[] {
  const signIns = plan.steps.filter(
    (step) => step.action === 'sign-in' && !chosen.some(({ id }) => id === step.id),
  );
  const lines = [
    ...plan.unfixable.flatMap(({ tool, skills, why, advice }) =>
      entryLines(tool, skills, [why, advice], colours),
    ),
    ...signIns.flatMap(({ tool, skills }) => {
      const name = shellWord(oneLine(skills[0] ? fullName(skills[0]) : tool));
      return entryLines(tool, skills, [msg('install.toSignIn', { name })], colours);
    }),
  ];
  return lines.length > 0 ? ['', colours.bold(said('install.cannotFix')), ...lines] : [];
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

export function namesOf(skills: Omit<SkillRef, 'path'>[]): Text {
  // Agents often have a copy each of one skill.
  const names = [...new Set(skills.map(fullName))].map((name) => oneLine(name, 60));
  return someOf(names, MAX_NAMES);
}

export function commandLines({ command }: Pick<Step, 'command'>, indent = INDENT): string[] {
  return plainText(say(command))
    .split('\n')
    .map((line, index) => `${indent}${index === 0 ? '$' : '>'} ${line}`);
}

function purposeOf({ id, action, needs, skills }: Step, steps: Step[]): string {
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
  return skills.length > 0 ? said('install.forSkills', { skills: namesOf(skills) }) : '';
}

/** Who chose a step, unless the catalog did, and what may go wrong with it. */
function cautionLines(step: Step, colours: Colours, plan?: Plan): string[] {
  const { sourceText, needsConfirmation, doubt, warnings } = step;
  const source = sayLine(sourceText);
  const others = [...(plan?.steps ?? []), ...(plan?.fallbacks ?? [])].filter(({ id }) =>
    step.choices.includes(id),
  );
  const choices = commaList(others.map(({ tool, id }) => `${oneLine(tool, 80)} (--step ${id})`));
  return [
    needsConfirmation && colours.yellow(said('install.fromUnchecked', { source })),
    idOf(sourceText) === 'install.fromConfig' && colours.dim(said('install.from', { source })),
    doubt && colours.yellow(sayLine(msg('install.mayFail', { doubt }))),
    ...warnings.map((warning) => colours.yellow(sayLine(warning))),
    others.length > 0 && colours.dim(said('install.orInstead', { choices })),
  ].flatMap((line) => (line ? NOTE_INDENT + line : []));
}

function entryLines(
  tool: string,
  skills: SkillRef[],
  texts: (Text | undefined)[],
  colours: Colours,
): string[] {
  const purpose = skills.length > 0 ? said('install.forSkills', { skills: namesOf(skills) }) : '';
  return [
    `  ${oneLine(tool, 80)}${purpose}`,
    ...say(texts).flatMap((text) => (text ? [INDENT + colours.dim(oneLine(text))] : [])),
  ];
}
