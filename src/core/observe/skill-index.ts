import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { swapFile } from '../files/swap-file.ts';
import type { Places } from '../store/places.ts';

// It lets a hook tell that a skill needs no remark without a scan, and without parsing the other skills' lines.

/** A skill that an agent loads, as its last session found it. */
export interface IndexedSkill {
  /** Its path, and each name by which an agent may load it. */
  names: [path: string, ...others: string[]];
  project?: string;
  /** Where its needs were found. Absent when it lacked something. */
  found?: string[];
}

function indexFile(places: Places, agent: string): string {
  return join(places.state, 'agents', agent, 'skills.jsonl');
}

export function saveSkillIndex(places: Places, agent: string, skills: readonly IndexedSkill[]): void {
  try {
    swapFile(indexFile(places, agent), [skills.map((skill) => `${JSON.stringify(skill)}\n`).join('')]);
  } catch {
    // Without it a hook is only slower.
  }
}

export function dropSkillIndex(places: Places, agent: string): void {
  rmSync(indexFile(places, agent), { force: true });
}

/** The one skill of that name. It `isReady` if it lacked nothing, and all that it needs is still there. */
export function indexedSkill(
  places: Places,
  agent: string,
  name: string,
  cwd: string,
): { path: string; isReady: boolean } | undefined {
  try {
    const file = indexFile(places, agent);
    const index = readFileSync(file);
    const quoted = JSON.stringify(name);
    const named = new Map<string, IndexedSkill>();
    for (let at = index.indexOf(quoted); at !== -1; at = index.indexOf(quoted, at + 1)) {
      const line = index.toString('utf8', index.lastIndexOf(10, at) + 1, index.indexOf(10, at));
      const skill = JSON.parse(line) as IndexedSkill;
      if (skill.names.includes(name)) named.set(skill.names[0], skill);
    }
    const [skill, other] = named.values();
    if (!skill || other || !(cwd + sep).startsWith(skill.project ? skill.project + sep : ''))
      return undefined;
    const [path] = skill.names;
    const isEdited = statSync(path).ctimeMs >= statSync(file).mtimeMs;
    return { path, isReady: !isEdited && skill.found?.every((each) => existsSync(each)) === true };
  } catch {
    return undefined;
  }
}
