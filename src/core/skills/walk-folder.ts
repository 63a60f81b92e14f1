import type { Dirent } from 'node:fs';
import { basename, dirname } from 'node:path';
import { causeOf, codeOf, SkillbarError, type Problem } from '../messages/errors.ts';
import { msg, type Text } from '../messages/message.ts';
import { LIMITS } from './limits.ts';
import { isInside, realPathOf } from '../files/disk.ts';
import { readdirSync, statSync } from '../files/witness.ts';
import { inFolder, isSkillFile, realPath, skillsAmong, type SkillFiles } from './skill-files.ts';

/** A skill as one root reaches it. */
export interface SkillLocation {
  files: SkillFiles;
  /** The folders from the root to the skill, by the names under which they were found. */
  steps: string[];
  /** It lies inside another skill. */
  nested: boolean;
}

export interface Walk {
  locations: SkillLocation[];
  problems: Problem[];
}

interface Visit {
  dir: string;
  steps: string[];
  /** How far it is below the nearest skill's folder, when it is in one. */
  belowSkill?: number;
}

type Limits = Record<'folderDepth' | 'folders' | 'skills', number>;

const NEVER_SKILLS =
  /^(node_modules|__pycache__|__MACOSX|site-packages)$|^\.(?!(agents|claude|codex|copilot|cursor|gemini|github|opencode|system|curated|experimental)$)/;
// A SKILL.md in one of these is a skill's sample or template.
const SKILL_RESOURCES = /^(assets|examples?|fixtures|scripts|templates?|tests?|venv)$|^\./i;
const MAX_BELOW_SKILL = 3;

/** The skills at a path that the user named: a folder of skills, one skill's folder, or one skill's file. */
export function walkNamedPath(path: string): Walk {
  let isFolder: boolean;
  try {
    isFolder = statSync(path).isDirectory();
  } catch (error) {
    const cause =
      codeOf(error) === 'ENOENT'
        ? msg('skills.pathAbsent', { path })
        : msg('skills.pathClosed', { path, cause: causeOf(error) });
    throw new SkillbarError('ERR_PATH_NOT_FOUND', cause, msg('skills.namePath'));
  }
  if (isFolder) return walkFolder(path);
  const name = basename(path);
  if (!isSkillFile(name))
    throw new SkillbarError(
      'ERR_PATH_NOT_FOUND',
      msg('skills.notSkillFile', { path }),
      msg('skills.nameSkillFile'),
    );
  const dir = realPathOf(dirname(path));
  const problems: Problem[] = [];
  const isSingle = (other: string): boolean => /.\.skill\.md$/i.test(other);
  const entries = entriesOf(dir, problems).filter((entry) =>
    isSingle(name) ? entry.name === name : !isSingle(entry.name),
  );
  const skills = skillsAmong(dir, entries).map((files) => ({ ...files, bare: false }));
  return { locations: skills.map((files) => ({ files, steps: [], nested: false })), problems };
}

/** Every skill under a folder, the shallowest first. Links are followed, and no folder is visited twice. */
export function walkFolder(root: string, limits: Limits = LIMITS): Walk {
  const walk: Walk = { locations: [], problems: [] };
  const start = realPathOf(root);
  const seen = new Set([start]);
  const queue: Visit[] = [{ dir: start, steps: [] }];
  const stop = (file: string, message: Text): number =>
    walk.problems.push({ code: 'WARN_SCAN_LIMIT', severity: 'warning', message, file });

  for (const [index, { dir, steps, belowSkill }] of queue.entries()) {
    const entries = entriesOf(dir, walk.problems);
    const skills = skillsAmong(dir, entries);
    const nested = belowSkill !== undefined;
    for (const files of skills) walk.locations.push({ files, steps, nested });
    if (walk.locations.length > limits.skills || index >= limits.folders) {
      if (index >= limits.folders) stop(root, msg('skills.tooManyFolders', { root, limit: limits.folders }));
      else stop(root, msg('skills.tooManySkills', { root, limit: limits.skills }));
      walk.locations.splice(limits.skills);
      break;
    }

    const below = skills[0] && skills[0].format !== 'single-file' ? 0 : belowSkill;
    if (below === MAX_BELOW_SKILL || skills[0]?.bare) continue;
    for (const entry of entries) {
      const isLink = entry.isSymbolicLink();
      if (!(isLink || entry.isDirectory()) || NEVER_SKILLS.test(entry.name)) continue;
      if (below !== undefined && (SKILL_RESOURCES.test(entry.name) || (isLink && index > 0))) continue;
      const inner = isLink ? linkedFolder(dir, entry.name, walk.problems) : inFolder(dir, entry.name);
      if (inner === undefined || seen.has(inner) || isInside(start, inner)) continue;
      seen.add(inner);
      if (steps.length < limits.folderDepth) {
        const belowInner = below === undefined ? undefined : below + 1;
        queue.push({ dir: inner, steps: [...steps, entry.name], belowSkill: belowInner });
      } else if (!walk.problems.some(({ code }) => code === 'WARN_SCAN_LIMIT')) {
        stop(inner, msg('skills.folderTooDeep', { dir: inner, root, limit: limits.folderDepth }));
      }
    }
  }
  return walk;
}

function entriesOf(dir: string, problems: Problem[]): Dirent[] {
  try {
    return readdirSync(dir, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    if (codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR') {
      const cause = codeOf(error) === 'EACCES' ? msg('skills.denied') : causeOf(error);
      problems.push(unreadable(dir, msg('skills.unreadableFolder', { dir, cause })));
    }
    return [];
  }
}

function linkedFolder(dir: string, name: string, problems: Problem[]): string | undefined {
  const link = inFolder(dir, name);
  try {
    const target = statSync(link).isDirectory() ? realPath(link) : undefined;
    // A link to a folder above would bring in everything beside this one.
    return target !== undefined && isInside(dir, target) ? undefined : target;
  } catch {
    if (!isSkillFile(name)) problems.push(unreadable(link, msg('skills.deadLink', { link })));
    return undefined;
  }
}

function unreadable(file: string, message: Text): Problem {
  return { code: 'WARN_FOLDER_UNREADABLE', severity: 'warning', message, file };
}
