import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { compose } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { createGunzip } from 'node:zlib';

const { SKILLBAR_PARAM_FILE: file, SKILLBAR_PARAM_LEVEL: lowest, SKILLBAR_PARAM_TOP: top } = process.env;

const LEVELS = ['error', 'warning', 'info', 'debug'];
// A group for each level, in that order.
const LEVEL_WORD =
  /\b(?:(fatal|panic|emerg|alert|crit(?:ical)?|severe|err(?:or)?)|(warn(?:ing)?)|(info|notice)|(debug|trace))\b/i;
// The status of a web server's access log.
const REQUEST = /"(\w+ [^ ?"]+)[^"]*" ([1-5]\d\d) /;
const MOST_KINDS = 50_000;

const counts = Object.fromEntries(LEVELS.map((level) => [level, 0]));
const kinds = new Map();
let total = 0;

try {
  const bytes = file === '-' ? process.stdin : createReadStream(file);
  const input = file.endsWith('.gz') ? compose(bytes, createGunzip()) : bytes;
  for await (const line of createInterface({ input, crlfDelay: Infinity })) count(line);
} catch (error) {
  console.error(`Cannot read ${file}: ${error.message}`);
  process.exit(1);
}

console.log([`Lines: ${total}`, ...LEVELS.map((level) => `${level}: ${counts[level]}`)].join(' | '));
const commonest = [...kinds.values()].sort((a, b) => b.times - a.times).slice(0, Math.max(0, Number(top)));
for (const { times, level, first, text } of commonest)
  console.log(`${String(times).padStart(7)}  ${level.padEnd(7)}  line ${first}: ${text}`);

function count(line) {
  total++;
  const entry = jsonEntry(line) ?? plainEntry(stripVTControlCharacters(line.slice(0, 2000)));
  if (!entry?.level) return;
  counts[entry.level]++;
  if (LEVELS.indexOf(entry.level) > LEVELS.indexOf(lowest)) return;

  const text = entry.text
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim()
    .slice(0, 200);
  // Messages that differ only in their numbers and ids are one kind.
  const key = `${entry.level} ${entry.status} ${text.replace(/\b[\da-f-]{8,}\b|\d+/gi, '#')}`;
  if (kinds.has(key)) kinds.get(key).times++;
  else if (kinds.size < MOST_KINDS) kinds.set(key, { times: 1, level: entry.level, first: total, text });
}

function jsonEntry(line) {
  if (!line.trimStart().startsWith('{')) return undefined;
  try {
    const record = JSON.parse(line.trim());
    const level = record.level ?? record.severity ?? record.levelname;
    // pino and bunyan give numbers: 50 is an error, 40 a warning.
    const index = typeof level === 'number' ? [50, 40, 30, 0].findIndex((least) => level >= least) : -1;
    return {
      level: LEVELS[index] ?? plainEntry(String(level))?.level,
      text: String(record.msg ?? record.message ?? line),
    };
  } catch {
    return undefined;
  }
}

function plainEntry(line) {
  const [, request, status] = REQUEST.exec(line) ?? [];
  if (status)
    return { level: { 5: 'error', 4: 'warning' }[status[0]] ?? 'info', status, text: `${status} ${request}` };
  const word = LEVEL_WORD.exec(line);
  if (!word) return undefined;
  const text = line.slice(word.index + word[0].length).replace(/^[\]\s:|-]+/, '');
  return { level: LEVELS[word.slice(1).findIndex(Boolean)], text: text || line };
}
