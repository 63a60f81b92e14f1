import { posix } from 'node:path';
import type { Need } from '../../skills/need.ts';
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
const PLUGIN_ROOT = /^(?:\$\{?\w*PLUGIN_(?:ROOT|DIR)\}?|[<{]plugin[\w-]*[>}])\//i;
/** From a skill's folder to that of its plugin or project: PLUGIN/skills/NAME, PROJECT/.claude/skills/NAME. */
const ROOTS = ['../..', '../../..'];
const MAX_SIBLINGS = 12;
const FIXED =
  /^(?:~|\$\{?HOME\}?|\/(?:Users|home|root|opt|Applications|usr\/local|srv|Volumes))\/[\w./ +@-]+$/;
const PROJECT_TOOL = /^(?:\.\/)?(?:\.?venv\/bin|node_modules\/\.bin)\/(?!activate|pip)[\w.-]+$/;
const ANYONE = /^\/(?:Users|home)\/(?:you|me|user(?:name)?)\//i;

/** A path from the root or the home folder is run as it is written, so this machine must have it. So must a project have its own tools. */
export function fixedPathOf({ path, use, at }: Reference, { created }: Notes): Need[] {
  const from = PROJECT_TOOL.test(path) ? 'project' : undefined;
  if (use !== 'run' || !(from || FIXED.test(path)) || ANYONE.test(path) || STAND_IN.test(path)) return [];
  // A document at the start of a line is an argument that the text shows, not a program.
  if (
    created.has(posix.basename(path)) ||
    /\.(?:md|txt|json|ya?ml|toml|csv|pdf|wav|mp[34]|png|jpg|zip|log)$/.test(path)
  )
    return [];
  return [
    {
      kind: 'file',
      name: path.replace(/^\$\{?HOME\}?/, '~'),
      from,
      required: true,
      origin: 'inferred',
      evidence: [at],
    },
  ];
}

/** Undefined for a path that is not the skill's: the user's file, an address, a stand-in. */
export function resolvePath(
  reference: Reference,
  skill: SkillDefinition,
  notes: Notes,
): Resolved | undefined {
  const { files, created, leavesFolder } = notes;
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
  if (PLUGIN_ROOT.test(written)) return inPlugin(written.replace(PLUGIN_ROOT, ''), reference, skill, notes);
  if (!PLAIN_PATH.test(path) || path.length > 200) return undefined;
  const sure = inside !== written;
  const isClaimed =
    sure ||
    (reference.use === 'link' &&
      /\.\w{1,5}$/.test(name) &&
      (OWN_FOLDER.test(path) ||
        /^(?:\.\.\/)+.*SKILL\.md$|^\.\.\/[^./][^/]*\/[^/]+$/.test(path) ||
        /^[^./][^/]*\.md$/.test(path))) ||
    (reference.use === 'run' && /^\.\.\/[\w-]+\/scripts\//.test(path) && !leavesFolder) ||
    (path.startsWith('scripts/') && !leavesFolder) ||
    (reference.use === 'run' && /^(?:dist|build)\//.test(path) && files.listed.includes('package.json'));
  // The neighbours of a single file are not listed, so each that it names is looked for.
  const isShared = reference.use === 'run' && path.startsWith('../');
  if ((isClaimed || isShared || skill.format === 'single-file') && files.exists(path))
    return { state: 'present', path };
  if (!isClaimed || created.has(name) || STAND_IN.test(path)) return undefined;
  const isPlain = reference.use !== 'link' && !path.startsWith('../');
  const near = isPlain
    ? nearFolders(skill, notes)
        .map((folder) => `${folder}/${path}`)
        .find(files.exists)
    : undefined;
  if (near) return { state: 'present', path: near };
  // `${CHART_SKILL_DIR}` is the folder of another skill, wherever that is installed.
  const owner = /^\$\{?(?!CLAUDE_)(\w+)_SKILL_/.exec(written)?.[1]?.toLowerCase().replaceAll('_', '-');
  return owner && !skill.name.includes(owner) ? undefined : { state: 'absent', path, sure };
}

/** The plugin's or project's root, and the skills beside this one that its text names or that bear the plugin's name. */
function nearFolders({ format, name, dir }: SkillDefinition, { instructions }: Notes): string[] {
  if (format === 'single-file') return [];
  // Matched from the fixed text, since a pattern that opens with any word is slow.
  const named = [
    ...instructions.matchAll(
      /skill(?<=\b([a-z][a-z\d-]{1,60})[`*]*[ _]skill)|[`/]([a-z\d]+(?:-[a-z\d]+)+)(?=[`/])/g,
    ),
  ].map(([, before, quoted]) => before ?? quoted);
  const siblings = [...new Set([dir.split(/[\\/]/).at(-3), ...named])]
    .filter((word) => word && word !== name)
    .slice(0, MAX_SIBLINGS);
  return [...ROOTS, ...siblings.map((sibling) => `../${sibling}`)];
}

function inPlugin(
  path: string,
  { use }: Reference,
  { format }: SkillDefinition,
  { files, created }: Notes,
): Resolved | undefined {
  if (!PLAIN_PATH.test(path)) return undefined;
  // A command lies in PLUGIN/commands.
  const paths = (format === 'single-file' ? ['..'] : ROOTS).map((root) => `${root}/${path}`);
  const found = paths.find(files.exists);
  if (found) return { state: 'present', path: found };
  const isClaimed = use === 'run' && !STAND_IN.test(path) && !created.has(posix.basename(path));
  return isClaimed ? { state: 'absent', path: paths[0] ?? path, sure: false } : undefined;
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
