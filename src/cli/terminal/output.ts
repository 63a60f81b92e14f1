import { fstatSync, writeFileSync } from 'node:fs';
import picocolors from 'picocolors';
import { loadSpeaker, type Language } from '../../core/messages/languages.ts';
import { msg, type MessageId, type ParamsOf, type Text } from '../../core/messages/message.ts';
import { english, type Say } from '../../core/messages/speaker.ts';
import { messageOf, SkillbarError, type Problem } from '../../core/messages/errors.ts';
import { jsonItems } from '../../core/text/json.ts';
import { oneLine, plainText } from '../../core/text/plain-text.ts';

export type Colours = ReturnType<typeof picocolors.createColors>;

const MOST_SKILLS_AT_ONCE = 40;

export const colour = coloursFor(process.stdout);
export const errorColour = coloursFor(process.stderr);

function coloursFor(stream: NodeJS.WriteStream): Colours {
  return picocolors.createColors(
    stream.isTTY === true && !process.env.NO_COLOR && process.env.TERM !== 'dumb',
  );
}

/** Puts messages into the user's language. JSON and what agents read take `english` instead. */
export let say: Say = english;

export async function speak(language: Language): Promise<void> {
  if (language !== 'en') say = await loadSpeaker(language);
}

/** One message, in words. */
export function said<Id extends MessageId>(id: Id, ...params: ParamsOf<Id>): string {
  return say(msg(id, ...params));
}

/** In words, and safe to print on one line. */
export function sayLine(text: Text | undefined, max?: number): string {
  return oneLine(say(text ?? ''), max);
}

export function write(text: string): void {
  if (!fstatSync(1).isFile()) return void process.stdout.write(text);
  try {
    // Node's stream takes a write that the disk cut short for a whole one.
    writeFileSync(1, text);
  } catch (error) {
    endOnLostOutput(error);
  }
}

export function endOnLostOutput(error: unknown): never {
  printFailure('ERR_WRITE_FAILED', {
    message: msg('cli.outputLost', { cause: messageOf(error) }),
    next: msg('cli.makeRoom'),
  });
  process.exit(1);
}

/** Pass a skill's text through `plainText` or `oneLine` before it gets here. */
export function print(...lines: Text[]): void {
  printLines(lines);
}

/** For more lines than a call can take as arguments. */
export function printLines(lines: Text[]): void {
  if (lines.length > 0) write(`${say(lines).join('\n')}\n`);
}

/** For progress and questions, which must stay out of piped output. */
export function printAside(...lines: Text[]): void {
  if (lines.length > 0) process.stderr.write(`${say(lines).join('\n')}\n`);
}

export function printJson(data: unknown): void {
  const pieces = process.stdout.isTTY ? [JSON.stringify(english(data), null, 2), '\n'] : jsonPieces(data);
  for (const piece of pieces) {
    // JSON escapes the C0 controls but not these, which some terminals also obey.
    write(piece.replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`));
  }
}

/** A report of thousands of skills as one string would take megabytes, twice over. */
function* jsonPieces(value: unknown): Generator<string, void, void> {
  const { skills, ...rest } = (value ?? {}) as { skills?: unknown };
  if (!Array.isArray(skills) || skills.length <= MOST_SKILLS_AT_ONCE)
    return yield `${JSON.stringify(english(value))}\n`;
  yield JSON.stringify({ ...english(rest), skills: [] }).slice(0, -2);
  yield* jsonItems(skills, english);
  yield ']}\n';
}

export function printProblems(problems: readonly Problem[]): void {
  for (const { code, message } of problems) printAside(`${errorColour.yellow(code)}: ${sayLine(message)}`);
}

export function printFailure(code: string, { message, next }: { message: Text; next: Text }): void {
  printAside(`${errorColour.red(code)}: ${plainText(say(message))}`, plainText(say(next)));
}

/** Returns the exit code. */
export function printError(error: unknown, json: boolean): number {
  const { code, texts, exitCode } =
    error instanceof SkillbarError
      ? error
      : new SkillbarError('ERR_UNEXPECTED', messageOf(error), msg('cli.debugIt'));
  printFailure(code, texts);
  if (process.env.SKILLBAR_DEBUG && error instanceof Error) printAside(plainText(error.stack ?? ''));
  if (json) printJson({ error: { code, ...texts } });
  return exitCode;
}
