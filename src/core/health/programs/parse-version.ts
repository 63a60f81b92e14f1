import { stripVTControlCharacters } from 'node:util';

// 1.2, 1.2.3.4, 3.3a, 9.2p1, 2.0.0-rc.1: not the tail of a longer number, nor a part of a path.
const NUMBER = String.raw`\d+(?:\.\d+)+(?:-?(?:alpha|beta|rc|dev)\.?\d*|[a-z]\d*)?(?![a-z\d]|\.\d|\.?/)`;
const DATE = String.raw`(?:19|20)\d\d-\d\d-\d\d|(?:19|20)\d{6}`;
const WHOLE = String.raw`\d+(?![\w.,]*[\da-z]|-\w)`;

// In order of how sure each is, within a line.
const DOTTED_FORMS = [
  new RegExp(String.raw`\bversion\b[\s:="']*(?:v|go)?(${NUMBER})`, 'i'),
  new RegExp(String.raw`(?<![\w.])(?:v|go|n)?(${NUMBER})`, 'i'),
  // Joined to the name: OpenSSH_9.2p1.
  new RegExp(String.raw`_(${NUMBER})`, 'i'),
  new RegExp(String.raw`(?:^|\bversion[\s:]*|^(?:[a-z][\w-]*\s+){1,2})v?(${DATE})\b`, 'i'),
];
// The `v` is perl's: "perl 5, version 36, subversion 0 (v5.36.0)".
const MARKED = new RegExp(String.raw`\(v(${NUMBER})\)`);
const WHOLE_FORM = new RegExp(String.raw`(?:^v?|\bversion[\s:="]*v?|^\S+\s+v?|\sv)(${WHOLE})`, 'i');

const NOISE =
  /^\s*(?:\(node:\d+\)|\[?(?:npm |\w*)warn(?:ing)?\b|picked up |copyright|(?:built|compiled) with|licen[cs]e|usage:|error\b)|\w+Warning:|new (?:release|version)|update available/i;

/** The version in a tool's answer. With the catalog's `pattern`, its first group, where that matches. */
export function parseVersion(output: string, pattern?: string): string | undefined {
  // A version stands near the top, and no pattern should run over megabytes.
  const text = stripVTControlCharacters(output.slice(0, 8000));
  const patterned = pattern ? new RegExp(pattern).exec(text)?.[1] : undefined;
  if (patterned) return patterned;
  const lines = text
    .split(/[\r\n]+/)
    .filter((line) => line.trim() && !NOISE.test(line))
    .slice(0, 12)
    .map((line) =>
      line
        .slice(0, 300)
        .replace(/\bhttps?:\S+/g, '')
        .trim(),
    );
  for (const line of lines) {
    const version = versionInLine(line);
    // After "version N-113000", any later number is a library's.
    if (version ?? /^\S+ version \S/.test(line)) return version;
  }
  return undefined;
}

function versionInLine(line: string): string | undefined {
  // What stands in brackets is mostly the packager's or a library's: gcc (Debian 12.2.0-14) 12.2.0.
  const [first = ''] = line.split(/, (?=[A-Z]\w+ \d)/);
  const outside = first.replace(/\([^)]*\)/g, ' ');
  const dottedIn = (text: string): string | undefined =>
    DOTTED_FORMS.map((form) => form.exec(text)?.[1]).find(Boolean);
  return dottedIn(outside) ?? MARKED.exec(line)?.[1] ?? WHOLE_FORM.exec(outside)?.[1] ?? dottedIn(line);
}
