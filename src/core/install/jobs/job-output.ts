import type { Scan } from '../../health/scanned.ts';
import { toolboxFor } from '../../host/toolbox.ts';
import { isLocationVariable, variableName } from '../../host/variables.ts';
import { plainText } from '../../text/plain-text.ts';

/** The end of what a job has printed, with no secret's value in it. */
export interface JobOutput {
  add(text: string): void;
  /** What the user types may be a password, which a terminal echoes until the prompt for it is up. */
  noteInput(keys: string): void;
  flush(): void;
  replay(): string;
  /** As plain text, to be stored. */
  log(): string;
  hide(text: string): string;
}

const MAX_CHARACTERS = 128 * 1024;
const HIDDEN = '[hidden]';
const SECRET_NAME =
  /KEY|TOKEN|SECRET|PASS|CREDENTIAL|AUTH(?!OR|_SOCK)|COOKIE|WEBHOOK|MNEMONIC|(^|_)(PAT|DSN|JWT|TOK)$|(?<!^|^OLD)PWD$/i;
const SECRET_VALUE =
  /^([sprx]k[-_]|gh[opsur]_|github_pat_|glpat-|xox[a-z]-|xapp-|hf_|npm_\w{30}|pypi-|AKIA|AIza|eyJ|-----BEGIN )/;
// A shorter value, such as `true`, would be found all over a log.
const MIN_SECRET_LENGTH = 6;
const MIN_TYPED_LENGTH = 4;
// How long the possible start of a secret waits for the rest. It may as well be the end of a prompt.
const HOLD_MS = 250;

export function openJobOutput(secrets: readonly string[], onOutput: (text: string) => void): JobOutput {
  let [kept, held, typed] = ['', '', ''];
  let timer: NodeJS.Timeout | undefined;
  const hide = (text: string): string =>
    hideAll(text, secrets).replaceAll(/(?<=:\/\/)[^\s/@:]*:[^\s/@]+(?=@)/g, HIDDEN);
  const release = (length: number): void => {
    clearTimeout(timer);
    const text = held.slice(0, length);
    held = held.slice(length);
    if (held) timer = setTimeout(() => release(held.length), HOLD_MS);
    kept += text;
    if (kept.length > 2 * MAX_CHARACTERS) kept = tail(kept);
    if (text) onOutput(text);
  };
  return {
    add(text) {
      held = hide(held + text);
      release(held.length - Math.max(0, ...secrets.map((secret) => overlap(held, secret))));
    },
    noteInput: (keys) => void (typed = (typed + keys).slice(-4096)),
    flush: () => release(held.length),
    replay: () => tail(kept),
    log() {
      // A progress bar draws its line again after each carriage return.
      const lines = tail(kept)
        .split('\n')
        .map((line) => line.trimEnd().split('\r').at(-1));
      const answers = typed.split(/[\r\n]/).filter((line) => line.length >= MIN_TYPED_LENGTH);
      return hideAll(hide(plainText(lines.join('\n'))), answers);
    },
    hide,
  };
}

/** The values that are named or shaped like secrets, and those that a skill needs or the config sets, bar paths. */
export function secretsOf(scan: Scan): string[] {
  const needed = scan.subjects.flatMap(({ needs }) =>
    needs.flatMap(({ kind, name }) => (kind === 'env' ? name : [])),
  );
  const watched = new Set(
    [...needed, ...Object.keys(scan.config.env)].map((name) => variableName(name, scan.host.os)),
  );
  const isSecret = ([name, value]: [string, string]): boolean =>
    SECRET_NAME.test(name) ||
    SECRET_VALUE.test(value) ||
    (watched.has(name) && !isLocationVariable(name) && !/^([/~]|\w:\\)/.test(value));
  return Object.entries(toolboxFor(scan).env)
    .filter(isSecret)
    .flatMap(([, value]) => value.split(/\r?\n/))
    .filter((value) => value.length >= MIN_SECRET_LENGTH)
    .sort((a, b) => b.length - a.length);
}

function hideAll(text: string, values: readonly string[]): string {
  return values.reduce((rest, value) => rest.replaceAll(value, HIDDEN), text);
}

/** The length of the longest end of `text` that is a start of `secret`. */
function overlap(text: string, secret: string): number {
  for (let length = Math.min(text.length, secret.length - 1); length > 0; length--)
    if (text[text.length - length] === secret[0] && text.endsWith(secret.slice(0, length))) return length;
  return 0;
}

function tail(text: string): string {
  if (text.length <= MAX_CHARACTERS) return text;
  const end = text.slice(-MAX_CHARACTERS);
  // From the start of a line where there is one, so as not to begin inside an escape sequence.
  return end.slice(end.slice(0, 1000).indexOf('\n') + 1);
}
