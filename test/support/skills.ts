import { relative } from 'node:path';
import { stringify } from 'yaml';
import { english } from '../../src/core/messages/speaker.ts';
import { loadCatalog } from '../../src/core/catalog/load-catalog.ts';
import type { Host } from '../../src/core/host/host.ts';
import { findSkills } from '../../src/core/agents/discovery/find-skills.ts';
import { parseSkill } from '../../src/core/skills/load/parse-skill.ts';
import { decodeText } from '../../src/core/files/read-text.ts';
import type { SkillFiles } from '../../src/core/skills/skill-files.ts';
import type { SkillDefinition } from '../../src/core/skills/skill.ts';
import { DEFAULT_CONFIG, type Config } from '../../src/core/store/config.ts';
import type { makeHome } from './home.ts';

type Home = ReturnType<typeof makeHome>;

const FILE_NAMES = { folder: 'SKILL.md', manifest: '.skill.yaml', 'single-file': 'demo.SKILL.md' };

/** Parses one file of the skill `demo`, with no disk. */
export function parse(content: string | Uint8Array, format: SkillFiles['format'] = 'folder') {
  const path = `/skills/demo/${FILE_NAMES[format]}`;
  const files = { format, path, dir: '/skills/demo', fileName: FILE_NAMES[format] };
  const { definition, advice } = parseSkill(
    { ...files, [format === 'manifest' ? 'manifest' : 'markdown']: path },
    () => decodeText(Buffer.from(content)),
  );
  return english({ ...definition, advice });
}

/** A SKILL.md whose line 4 is the first of `extra`. */
export function skillText(extra: string | object = '', body = '') {
  return `---\nname: demo\ndescription: A demo\n${typeof extra === 'string' ? `${extra}\n` : stringify(extra)}---\n${body}`;
}

/** Each need as `kind:name`, then its range, and `?` when it is optional. */
export function briefNeeds({ needs }: Pick<SkillDefinition, 'needs'>) {
  return needs.map(
    (need) => `${need.kind}:${need.name}${need.wanted ? ` ${need.wanted}` : ''}${need.required ? '' : '?'}`,
  );
}

export function hostOf(home: Home, env: Record<string, string> = {}): Host {
  const facts = { isRoot: false, container: false, wsl: false, offline: true, namedOnly: {} };
  const where = { home: home.dir, root: `${home.dir}/root`, path: [home.bin], env: { ...home.env, ...env } };
  return { os: 'linux', arch: 'x64', pathSource: 'process', ...facts, ...where };
}

/** Discovery in a home folder. `at` has each skill but Skillbar's own, by its folder relative to the home. */
export async function discover(
  home: Home,
  {
    env,
    config,
    host,
    ...options
  }: {
    env?: Record<string, string>;
    config?: Partial<Config>;
    host?: Partial<Host>;
    cwd?: string;
    dirs?: string[];
    agent?: string;
  } = {},
) {
  const session = home.session({ dirs: [], ...options });
  const settings = { ...DEFAULT_CONFIG, ...config };
  const found = await findSkills({
    session,
    config: settings,
    host: { ...hostOf(home, env), ...host },
    catalog: loadCatalog(settings),
  });
  session.caches.save();
  const skills = found.skills.filter((skill) => !skill.bundled);
  const at = Object.fromEntries(
    skills.map((skill) => [
      relative(home.dir, skill.format === 'single-file' ? skill.path : skill.dir),
      skill,
    ]),
  );
  const each = <Value>(pick: (skill: (typeof skills)[number]) => Value) =>
    Object.fromEntries(Object.entries(at).map(([dir, skill]) => [dir, pick(skill)]));
  return {
    ...found,
    at,
    here: found.agents,
    agents: each((skill) => Object.keys(skill.agents).join(' ')),
    loadStates: each((skill) => skill.loadState.kind),
    warnings: each((skill) => skill.problems.map(({ message }) => english(message)).join('\n')),
  };
}
