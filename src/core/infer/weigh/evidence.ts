import type { Evidence } from '../../skills/need.ts';
import { oneLine } from '../../text/plain-text.ts';

const MAX_TEXT = 120;

// A value that is a variable, a command's output or a call gives nothing away.
const VALUE = String.raw`(?!\$|["']\$|os\.|process\.|[\w.]+\()(?:"[^"]*"?|'[^']*'?|[^\s"'\x60,;&)]+)`;
const SECRET_WORD = String.raw`(?:key|token|secret|pass(?:word|phrase|wd)?|pwd|credentials?|cookie|auth(?:orization)?|mnemonic)`;

/** Each keeps its first group and hides the rest. They hide too much rather than too little. */
const SECRETS = [
  /(\b(?:Bearer|Basic) +)(?!\$)[^\s"'`]+/g,
  new RegExp(String.raw`(\b[A-Z][A-Z0-9_]{2,}=)${VALUE}`, 'g'),
  new RegExp(String.raw`(${SECRET_WORD}["'\x60*]*(?: *=|:) *)(?![ ?+=-]|Bearer |Basic )${VALUE}`, 'gi'),
  new RegExp(String.raw`((?:\s--?[\w-]*${SECRET_WORD}|\s-u|\s--user|\bsshpass -p) +)(?!-)${VALUE}`, 'gi'),
  // The same in a list of arguments.
  new RegExp(
    String.raw`(["'](?:--?[\w-]*${SECRET_WORD}|-u|--user|sshpass["'], *\[?["']-p)["'], *)(?:"[^"]*"?|'[^']*'?)`,
    'gi',
  ),
  /(\b(?:mysql\w*|mariadb)\b.*?[\s"']-p|\bsshpass["', []+-p(?=\w))[^\s"']+/g,
  /(\b(?:mysql\w*|mariadb)\b.*? -p)(?:"[^"]*"?|'[^']*'?)/g,
  /(:\/\/)[^\s/@]+(?=@)/g,
  // The default of a variable, in Python, JavaScript and the shell.
  /(\b[A-Z][A-Z0-9_]{2,}["']?[\])]? *(?:,|\|\||\?\?|or) *)(?:"[^"]+"|'[^']+')/g,
  /(\$\{\w+:?[-=])[^}]+/g,
  /()\b(?=[\w+-]*\d)(?=[\w+-]*[a-zA-Z])(?![A-Z0-9]+_[A-Z0-9_]+\b)[\w+-]{20,}/g,
];

/** Evidence as it may be stored and shown: one short line with no secret's value. */
export function keptEvidence({ file, line, text }: Evidence, name: string): Evidence {
  // Hiding comes before cutting, since a cut may part a value from its name.
  let hidden = text.slice(0, 1000);
  for (const secret of SECRETS) hidden = hidden.replace(secret, '$1…');
  const start = hidden.indexOf(name) + name.length > MAX_TEXT ? hidden.indexOf(name) - MAX_TEXT / 2 : 0;
  return { file, line, text: oneLine(start > 0 ? `…${hidden.slice(start)}` : hidden, MAX_TEXT) };
}
