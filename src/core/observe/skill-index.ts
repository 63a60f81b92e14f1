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
  uses?: string[];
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

/** The path of the one skill of that name, if it lacked nothing and all that it uses is still there. */
export function readySkill(places: Places, agent: string, name: string, cwd: string): string | undefined {
  try {
    const file = indexFile(places, agent);
    const index = readFileSync(file);
    const quoted = JSON.stringify(name);
    const found = new Map<string, IndexedSkill>();
    for (let at = index.indexOf(quoted); at !== -1; at = index.indexOf(quoted, at + 1)) {
      const line = index.toString('utf8', index.lastIndexOf(10, at) + 1, index.indexOf(10, at));
      const skill = JSON.parse(line) as IndexedSkill;
      if (skill.names.includes(name)) found.set(skill.names[0], skill);
    }
    const [{ names: [path] = [''], project, uses } = {}, other] = found.values();
    const isHere = !project || (cwd + sep).startsWith(project + sep);
    const isReady = !other && isHere && uses?.every((each) => existsSync(each));
    return isReady && statSync(path).ctimeMs < statSync(file).mtimeMs ? path : undefined;
  } catch {
    return undefined;
  }
}
