import type { Symptom } from '../process/failure-forms.ts';
import type { Places } from '../store/places.ts';
import { shortHash } from '../text/short-hash.ts';
import { addLine, logFile, readLines } from './logs.ts';
import type { ToolEvent } from './tool-event.ts';

interface Line {
  /** The path of a skill that was loaded. */
  loaded: string;
  /** A subject on which the agent has been told all there is. */
  told: string;
  /** The `symptomKey` of a failure that was recorded, and its log. */
  recorded: [key: number, log: string];
}

/** What one session of an agent has loaded and been told. */
export interface SessionLog {
  loaded: string[];
  told: Set<string>;
  recorded: Map<number, string>;
  add(line: Partial<Line>): void;
}

export function openSessionLog(places: Places, { agent, session }: ToolEvent): SessionLog {
  const file = logFile(places, 'sessions', `${agent} ${session}`);
  const log: SessionLog = {
    loaded: [],
    told: new Set(),
    recorded: new Map(),
    add(line) {
      take(line);
      addLine(file, line);
    },
  };
  const take = ({ loaded, told, recorded }: Partial<Line>): void => {
    if (loaded) log.loaded.push(loaded);
    if (told) log.told.add(told);
    if (recorded) log.recorded.set(...recorded);
  };
  readLines<Line>(file).forEach(take);
  return log;
}

/** Equal when a failure comes again in the same place, with the same skills in play. */
export function symptomKey({ kind, name }: Symptom, cwd: string, skills: readonly string[]): number {
  return shortHash([kind, name, cwd, ...skills].join('\n'));
}
