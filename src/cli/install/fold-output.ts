import { plainText } from '../../core/text/plain-text.ts';
import { clip } from '../terminal/layout.ts';
import { errorColour, printAside, said } from '../terminal/output.ts';

/** One job's output. It stays folded until it is wanted: a terminal shows only its latest line, and a pipe nothing. */
export interface FoldedOutput {
  add(text: string): void;
  /** Shows the end of what was printed, and from then on all of it. */
  unfold(): void;
  /** Leaves the cursor at the start of a line. */
  end(): void;
}

const SHOWN_LINES = 30;
const KEPT_CHARACTERS = 16 * 1024;
const CLEAR_LINE = '\r\x1b[K';

export function foldOutput(hasTerminal: boolean): FoldedOutput {
  const { stderr } = process;
  let [kept, isFolded, isMidLine] = ['', true, false];
  const lines = (): string[] =>
    kept
      .split('\n')
      // A progress bar draws its line again after each carriage return.
      .map((line) => plainText(line.replace(/\r+$/, '').split('\r').at(-1) ?? ''))
      .filter((line) => line.trim() !== '');
  return {
    add(text) {
      if (!isFolded) {
        stderr.write(hasTerminal ? text : plainText(text));
        if (plainText(text) !== '') isMidLine = !plainText(text).endsWith('\n');
        return;
      }
      kept = (kept + text).slice(-KEPT_CHARACTERS);
      // A prompt is the latest line, so it is seen.
      const latest = hasTerminal && lines().at(-1)?.replaceAll('\t', ' ');
      if (latest) stderr.write(CLEAR_LINE + clip(latest, (stderr.columns || 80) - 1));
    },
    unfold() {
      if (!isFolded) return;
      isFolded = false;
      if (hasTerminal) stderr.write(CLEAR_LINE);
      const all = lines();
      if (all.length > SHOWN_LINES)
        printAside(errorColour.dim(said('cli.lastLines', { count: SHOWN_LINES })));
      isMidLine = all.length > 0 && !kept.endsWith('\n');
      if (all.length > 0) stderr.write(all.slice(-SHOWN_LINES).join('\n') + (isMidLine ? '' : '\n'));
    },
    end() {
      if (isFolded && hasTerminal) stderr.write(CLEAR_LINE);
      else if (isMidLine) printAside('');
      isMidLine = false;
    },
  };
}
