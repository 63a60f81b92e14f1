// `skillbar-hook.cjs AGENT`, which an agent runs after each command and when it loads a skill. It prints nothing
// unless something is lacking, and then only after a check. Until there is something to check, it loads no more.
import { existsSync, writeSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, join, resolve } from 'node:path';
import { commandParts, onlyReads, realFile, skillFilesIn } from '../core/observe/command-parts.ts';
import { addLine, logFile } from '../core/observe/logs.ts';
import { openSessionLog, symptomKey } from '../core/observe/session-log.ts';
import { indexedSkill } from '../core/observe/skill-index.ts';
import { replyTo, toolEventOf, type ToolEvent } from '../core/observe/tool-event.ts';
import { symptomsIn, type Symptom } from '../core/process/failure-forms.ts';
import type { Env } from '../core/process/system.ts';
import { findPlaces } from '../core/store/places.ts';
import { asciiJson } from '../core/text/json.ts';
import { readJsonInput } from './agents/json-input.ts';

// For a check that waits on a program. The agent's own limit, of ten seconds, is the last resort.
const DEADLINE_MS = 8000;

const end = (): never => process.exit(0);
process.on('uncaughtException', end);
void answer().then(end, end);

async function answer(): Promise<void> {
  const event = toolEventOf(process.argv[2] ?? '', await readJsonInput(), process.cwd());
  const text = event && (await remarkOn(event));
  if (text) writeSync(1, `${asciiJson(replyTo(event, text))}\n`);
}

async function remarkOn(event: ToolEvent): Promise<string | undefined> {
  const { agent, cwd, command, output, skill } = event;
  const symptoms = symptomsIn(output);
  if (symptoms.length === 0 && !skill && !command.includes('SKILL.md')) return undefined;

  const places = findPlaces(process.env as Env);
  const log = openSessionLog(places, event);
  const parts = commandParts(command, cwd, homedir());
  const files = skillFilesIn(parts);
  const onLoad = (path: string): void => {
    addLine(logFile(places, 'uses', path), { path, agent, at: Date.now() });
    if (!log.loaded.includes(path)) log.add({ loaded: path });
  };

  const read = files.filter(({ file, part }) => basename(file) === 'SKILL.md' && onlyReads(part));
  const named = skill?.endsWith('SKILL.md') ? realFile(resolve(cwd, skill.replace(/^~/, homedir()))) : skill;
  // A long SKILL.md is read in parts, which is one use.
  const loaded = named ? [named] : read.map(({ file }) => file).filter((path) => !log.loaded.includes(path));
  const skills = [...new Set(loaded)].flatMap((name) => {
    const { path, isReady } = indexedSkill(places, agent, name, cwd) ?? {};
    if (path && isReady) onLoad(path);
    return isReady ? [] : { name, path };
  });

  const inPlay = [...log.loaded, ...files.map((each) => each.skill)];
  const unchecked = new Map<number, Symptom>();
  const isQuoted = parts.every(onlyReads);
  for (const symptom of symptoms) {
    if (isQuoted && symptom.kind === 'command' && isOnPath(symptom.name)) continue;
    const key = symptomKey(symptom, cwd, inPlay);
    const recorded = log.recorded.get(key);
    if (!recorded || !existsSync(recorded)) unchecked.set(key, symptom);
    else if (!isQuoted) addLine(recorded, { at: new Date().toISOString() });
  }
  if (skills.length + unchecked.size === 0) return undefined;
  setTimeout(end, DEADLINE_MS);
  const { checkEvent } = await import('./agents/check-event.ts');
  return checkEvent(event, { parts, skills, symptoms: unchecked, log, onLoad });
}

function isOnPath(name: string): boolean {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, name)));
}
