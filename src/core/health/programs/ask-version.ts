import { msg, type Text } from '../../messages/message.ts';
import type { CatalogEntry } from '../../catalog/catalog.ts';
import type { ProbeResult } from '../../process/probe.ts';
import { ask } from './ask.ts';
import { cannotVerify, unknown, type Inspection } from '../inspection.ts';
import type { Finding } from '../report.ts';
import { parseVersion } from './parse-version.ts';

export interface VersionQuestion {
  command: string;
  file: string;
  args: string[];
  entry?: CatalogEntry;
  dependsOn: string[];
}

/** With `refusal` the tool runs, but did not take the question. */
export type VersionAnswer = Finding & { refusal?: Text };

// How loaders, interpreters and version managers say that the program itself never started.
const CANNOT_START =
  /error while loading shared libraries|symbol lookup error|Library not loaded|GLIBC\w*_[\d.]+' not found|ModuleNotFoundError|ImportError|SyntaxError|Cannot find (module|package)|bad interpreter|Exec format error|No version is set|rustup could not choose|Unable to locate a Java/;
const USAGE =
  /usage|(unknown|unrecognized|illegal|invalid|unexpected|bad|no such) (option|flag|argument|command)|not defined|--help/i;

/** Undefined when the file may not be started. */
export function askVersion(at: Inspection, question: VersionQuestion): Promise<VersionAnswer | undefined> {
  const { command, file, args, dependsOn } = question;
  return ask(at, {
    topic: `version ${command}`,
    argv: [file, ...args],
    dependsOn,
    isSteady: ({ state }) => state === 'ok',
    read: (result, complaint) => readAnswer(result, complaint, question),
  });
}

function readAnswer(result: ProbeResult, complaint: Text, question: VersionQuestion): VersionAnswer {
  const { command, file, args, entry } = question;
  const { code, stdout, stderr, signal, timedOut } = result;
  if (timedOut) return unknown(msg('health.probeStopped', { command: [command, ...args].join(' ') }));
  // Skillbar's own lack of files or processes says nothing about the tool.
  if (/^E(MFILE|NFILE|AGAIN|NOMEM|NOSPC|ROFS|TXTBSY)$/.test(result.startError ?? ''))
    return cannotVerify(command, complaint);

  const output = `${stdout}\n${stderr}`;
  const broken: Finding = { state: 'broken', reason: msg('health.doesNotRun', { file, complaint }) };
  if (code !== 0 && (code === 126 || code === 127 || signal || CANNOT_START.test(output))) return broken;
  const namesake = entry?.namesake?.command === command ? entry.namesake : undefined;
  if (entry && namesake?.output && !new RegExp(namesake.output).test(output.trimStart()))
    return otherProgram(file, entry);

  const pattern = entry?.probe?.pattern;
  if (code === 0) return { state: 'ok', version: parseVersion(output.trimStart(), pattern) };
  // Some print their version and fail all the same. Only a line that starts with their name is taken for that.
  const named = output.split('\n').find((line) => line.toLowerCase().startsWith(`${command.toLowerCase()} `));
  const version = named && !/error|fail|require|need/i.test(named) ? parseVersion(named) : undefined;
  // The catalog's probe succeeds on a sound tool, unless that is an old or a BSD one that lacks the flag.
  if (entry && !version && !USAGE.test(output)) return broken;
  return { state: 'ok', version, refusal: complaint };
}

export function otherProgram(file: string, { id, namesake }: CatalogEntry): Finding {
  const description = namesake?.description ?? '';
  return { state: 'broken', reason: msg('health.otherProgram', { file, description, tool: id }) };
}
