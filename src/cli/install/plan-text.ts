import { english } from '../../core/messages/speaker.ts';
import type { Plan, SkillRef, Step, Unfixable } from '../../core/install/plan.ts';
import { oneLine, plainText } from '../../core/text/plain-text.ts';
import type { colour } from '../terminal/output.ts';

type Colours = typeof colour;

const MAX_NAMES = 4;
// A note as long as this is given once, not under every step that it holds for.
const LONG_NOTE = 200;
export const INDENT = '     ';

/** The steps that are about to run: for each its exact command and where that came from. */
export function stepLines(steps: Step[], colours: Colours): string[] {
  const said = new Set<string>();
  return steps.flatMap((step, index) => {
    const notes = english(step.notes).filter((note) => !said.has(note));
    for (const note of notes) if (note.length > LONG_NOTE) said.add(note);
    const source = `from: ${oneLine(english(step.sourceText))}`;
    return [
      `${`${index + 1}.`.padStart(4)} ${colours.bold(titleOf(step))}${purposeOf(step, steps)}`,
      ...commandLines(step).map((line) => colours.cyan(line)),
      INDENT +
        (step.needsConfirmation ? colours.yellow(`${source}; not checked by Skillbar`) : colours.dim(source)),
      ...(step.doubt ? [INDENT + colours.yellow(`This may fail: ${oneLine(english(step.doubt))}`)] : []),
      ...notes.map((note) => INDENT + colours.dim(oneLine(note))),
    ];
  });
}

/** What the plan leaves undone, and why. */
export function remainderLines(plan: Plan, chosen: Step[], isNamed: boolean, colours: Colours): string[] {
  const shown = plan.unfixable.filter(({ declared }) => declared || isNamed);
  const hidden = plan.unfixable.length - shown.length;
  const left = plan.steps.filter((step) => step.needs.length > 0 && !chosen.includes(step));
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', colours.bold(title), ...lines] : [];
  return [
    ...section(
      'Known only by inference, so not installed unless you name the skill (skillbar install-missing SKILL):',
      left.flatMap((step) => [
        `  ${oneLine(step.tool, 80)} for ${namesOf(step.skills)}`,
        ...commandLines(step).map((line) => colours.dim(line)),
      ]),
    ),
    ...section('Skillbar cannot fix:', [
      ...shown.flatMap((each) => unfixableLines(each, colours)),
      ...(hidden > 0 ? [`  ${hidden} of the inferred needs. Name a skill to see its own.`] : []),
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
  if (action === 'path') return `Put ${name} on the PATH`;
  if (action === 'prepare') return `Prepare ${name}`;
  if (action === 'install') return `Install ${name}`;
  return `Upgrade ${name}${found && wanted ? ` from ${oneLine(found)} to ${oneLine(wanted)}` : ''}`;
}

function namesOf(skills: SkillRef[]): string {
  const names = skills.slice(0, MAX_NAMES).map(({ name }) => oneLine(name, 60));
  return names.join(', ') + (skills.length > MAX_NAMES ? ` and ${skills.length - MAX_NAMES} more` : '');
}

export function commandLines({ command }: Step): string[] {
  return plainText(command)
    .split('\n')
    .map((line, index) => `${INDENT}${index === 0 ? '$' : '>'} ${line}`);
}

function purposeOf({ id, needs, skills, unblocks }: Step, steps: Step[]): string {
  if (needs.length === 0) {
    const served = steps.flatMap((other, index) =>
      [...other.prerequisites, ...other.followUps].includes(id) ? [index + 1] : [],
    );
    return served.length > MAX_NAMES
      ? `, for ${served.length} other steps`
      : `, for ${served.length === 1 ? 'step' : 'steps'} ${served.join(', ')}`;
  }
  const paths = new Set(unblocks.map(({ path }) => path));
  const others = skills.filter(({ path }) => !paths.has(path));
  const parts = [
    unblocks.length > 0 && `unblocks ${namesOf(unblocks)}`,
    others.length > 0 && `needed by ${namesOf(others)}`,
  ];
  return `: ${parts.filter(Boolean).join('; ')}`;
}

function unfixableLines({ tool, skills, why, advice, declared }: Unfixable, colours: Colours): string[] {
  return [
    `  ${oneLine(tool, 80)}${declared ? '' : ' (inferred)'} for ${namesOf(skills)}`,
    ...english([why, advice]).flatMap((text) => (text ? [INDENT + colours.dim(oneLine(text))] : [])),
  ];
}
