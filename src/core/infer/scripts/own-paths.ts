import { posix } from 'node:path';
import type { SkillDefinition } from '../../skills/skill.ts';
import type { Notes, Reference } from '../notes/notes.ts';

/** What a path in the instructions turned out to be. `sure`: it is written as one of the skill's own. */
export type Resolved = { state: 'present'; path: string } | { state: 'absent'; path: string; sure: boolean };

const BASE =
  /^(?:.*\{(?:baseDir|skillDir|skill[_-]?(?:dir|path|root))\}+|\$\{?\w*SKILL_(?:DIR|PATH|ROOT|HOME)\}?|%SKILL%*|<[^>]*skill[^>]*>)\//i;
const PLAIN_PATH = /^[\p{L}\p{N}_.][\p{L}\p{N}_./ +-]*$/u;
const STAND_IN =
  /(?:^|[/_-])(?:your|my|example|foo|xxx|path\/to|name|filename)(?:[/_.-]|$)|(?:^|\/)(?:script|file)\.\w+$|\.\.\./i;
const OWN_FOLDER = /^(?:scripts|references?|assets|templates|resources)\//;

/** Undefined for a path that is not the skill's: the user's file, an address, a stand-in. */
export function resolvePath(
  reference: Reference,
  skill: SkillDefinition,
  { files, created, leavesFolder }: Notes,
): Resolved | undefined {
  const written = reference.use === 'link' ? decoded(reference.path) : reference.path;
  if (/^[a-z][\w+.-]*:|^\/\//i.test(written)) return undefined;
  const inside = belowFolder(written, skill);
  const path = posix.normalize(inside);
  const name = posix.basename(path);

  // Authors write the folder in many ways, so the longest ending that exists is taken.
  if (!path.startsWith('../')) {
    const parts = path.split('/');
    const endings = parts.map((_, index) => parts.slice(index).join('/'));
    const found =
      endings.find((ending) => files.listed.includes(ending)) ??
      files.listed.find((file) => file.endsWith(`/${name}`));
    if (found) return { state: 'present', path: found };
  }
  // A skill lies in PLUGIN/skills/NAME, and a command in PLUGIN/commands.
  const shared = written.replace(
    /^\$\{?CLAUDE_PLUGIN_ROOT\}?\//,
    skill.format === 'single-file' ? '../' : '../../',
  );
  if (shared !== written && PLAIN_PATH.test(shared) && files.exists(shared))
    return { state: 'present', path: shared };
  if (!PLAIN_PATH.test(path) || path.length > 200) return undefined;
  const sure = inside !== written;
  const isClaimed =
    sure ||
    (reference.use === 'link' &&
      /\.\w{1,5}$/.test(name) &&
      (OWN_FOLDER.test(path) ||
        /^(?:\.\.\/)+.*SKILL\.md$|^\.\.\/[^./][^/]*\/[^/]+$/.test(path) ||
        /^[^./][^/]*\.md$/.test(path))) ||
    (path.startsWith('scripts/') && !leavesFolder) ||
    (reference.use === 'run' && /^(?:dist|build)\//.test(path) && files.listed.includes('package.json'));
  // The neighbours of a single file are not listed, so each that it names is looked for.
  if ((isClaimed || skill.format === 'single-file') && files.exists(path)) return { state: 'present', path };
  return isClaimed && !created.has(name) && !STAND_IN.test(path)
    ? { state: 'absent', path, sure }
    : undefined;
}

/** The path without any words for the skill's own folder. */
export function belowFolder(written: string, skill: SkillDefinition): string {
  const installed = [skill.name, posix.basename(skill.dir)]
    .map((name) => `skills/${name}/`)
    .find((folder) => written.includes(folder));
  return installed ? written.slice(written.indexOf(installed) + installed.length) : written.replace(BASE, '');
}

function decoded(link: string): string {
  try {
    return decodeURI(link);
  } catch {
    return link;
  }
}
