import { basename, dirname, join, resolve, sep } from 'node:path';
import { msg } from '../../messages/message.ts';
import type { AgentsHere } from './agents-here.ts';
import { openSettings, pathsIn } from '../formats/settings-file.ts';
import { agentViews, projectAt } from './agent-views.ts';
import { agentEntries } from './agent-entries.ts';
import { findIntegrations } from '../integrations/find-integrations.ts';
import type { Root } from '../model/view.ts';
import type { Problem } from '../../messages/errors.ts';
import { expandHome } from '../../files/home-path.ts';
import { packageFile } from '../../files/package-files.ts';
import type { ScanContext, Session } from '../../host/session.ts';
import { loadSkills, type LoadedSkill } from '../../skills/load/load-skills.ts';
import { skillsByPlugin } from './plugin-needs.ts';
import { placeSkills } from './place-skills.ts';
import type { LoaderResult } from './loader-result.ts';
import { isInside, realPathOf, statOf } from '../../files/disk.ts';
import { existsSync } from '../../files/witness.ts';
import { isSkillFile, realPath } from '../../skills/skill-files.ts';
import type { Skill } from '../../skills/skill.ts';
import { walkFolder, walkNamedPath, type SkillLocation, type Walk } from '../../skills/walk-folder.ts';

interface FoundSkills {
  agents: AgentsHere;
  skills: Skill[];
  problems: Problem[];
}

interface Contents {
  walks: Map<string, Walk>;
  loaded: Map<string, LoadedSkill<LoaderResult>>;
}

/** Every skill on disk and every integration, once, with what each agent makes of it. `named` is from `readNamed`, if that has been called. */
export async function findSkills(context: ScanContext, named?: Contents): Promise<FoundSkills> {
  const { session, config, host } = context;
  const problems: Problem[] = [];
  const configured = (key: 'skillDirs' | 'projects'): string[] =>
    config[key].map((written) => {
      const dir = resolve(dirname(session.places.configFile), expandHome(written, host.home));
      const message = msg('agents.folderMissing', { dir, key });
      if (!existsSync(dir))
        problems.push({ code: 'WARN_FOLDER_MISSING', severity: 'warning', message, file: dir });
      return dir;
    });

  const only = session.dirs.length > 0;
  const bundled = packageFile('skills');
  // An author's own repository, which no agent reads.
  const beside = session.cwd === undefined || session.agent ? undefined : join(session.cwd, 'skills');
  const own = only
    ? session.dirs
    : [...configured('skillDirs'), ...(beside && realPathOf(beside) !== realPathOf(bundled) ? [beside] : [])];
  const settings = openSettings();
  const views = await agentViews(context, only ? [] : configured('projects'), settings);
  const roots = views.flatMap((view) => view.roots);
  const dirsOf = (some: Root[]): string[] => some.map(({ dir }) => dir);
  // Of two skills that are both in use under one name, a command takes the one that comes first here.
  const inProject = roots.filter(
    ({ project }) => project !== undefined && isInside(session.cwd ?? '', project),
  );
  const inNoProject = roots.filter(({ project }) => project === undefined);
  const folders = [
    ...new Set(
      only ? own : [...dirsOf(inProject), ...own, ...dirsOf(inNoProject), ...dirsOf(roots), bundled],
    ),
  ];

  const commandDirs = dirsOf(roots.filter(({ commands }) => commands));
  const { walks, loaded } = await (only
    ? (named ?? readNamed(session))
    : readFolders(
        folders,
        (dir) => (commandDirs.includes(dir) ? walkCommands(dir) : walkFolder(dir)),
        session,
      ));
  const locationsIn = (dir: string): SkillLocation[] =>
    walks.get(dir)?.locations ?? (only ? seenFrom(dir, walks) : []);
  const placed = placeSkills({
    loaded,
    folders,
    locationsIn,
    views,
    own,
    bundled,
    only,
    asked: session.agent,
    host,
  });

  const { everything, ...entries } = agentEntries(views, settings, context);
  const byPlugin = skillsByPlugin(placed.skills);
  const skillCount = (root: string): number => byPlugin.get(root)?.length ?? 0;
  // Under `--dir` the question is about those folders, and not about the agents' settings.
  const plugins = [
    ...new Set([
      ...byPlugin.keys(),
      ...session.dirs.filter((dir) => existsSync(join(dir, '.claude-plugin'))).map(realPathOf),
    ]),
  ];
  const started = only
    ? (
        await Promise.all(plugins.filter((root) => skillCount(root) !== 1).map(entries.startedByPlugin))
      ).flat()
    : await everything();
  const { subjects, starts } = await findIntegrations(started, skillCount, entries.needsOf, context);

  problems.push(
    ...settings.problems,
    ...[...walks.values()].flatMap((walk) => walk.problems),
    ...placed.problems,
  );
  const distinct = new Map(problems.map((problem) => [JSON.stringify(problem.message), problem]));
  const present = [...new Set(views.filter((view) => view.present).map(({ agent }) => agent))];
  const project = session.cwd && projectAt(session.cwd, host.home)?.root;
  const agents: AgentsHere = {
    ...entries,
    present,
    project,
    environmentOf: (agent, subject) =>
      (subject && starts.get(subject.path)?.[agent]?.environment) ?? placed.environmentOf(agent, subject),
    startOf: (agent, { path }) => starts.get(path)?.[agent],
  };
  return { agents, skills: [...placed.skills, ...subjects], problems: [...distinct.values()] };
}

/** The `--dir` folders, which are known before the login shell has answered. */
export function readNamed(session: Session): Promise<Contents> {
  return readFolders(session.dirs, walkNamedPath, session);
}

async function readFolders(dirs: string[], walk: (dir: string) => Walk, session: Session): Promise<Contents> {
  const walks = new Map([...new Set(dirs)].map((dir) => [dir, walk(dir)]));
  const all = [...walks.values()].flatMap(({ locations }) => locations.map(({ files }) => files));
  return {
    walks,
    loaded: await loadSkills(all, session, async () => (await import('./refusals.ts')).loaderResultOf),
  };
}

function walkCommands(path: string): Walk {
  const { locations, problems } = walkFolder(path);
  const commands = (path.endsWith('.md') ? [path] : pathsIn(path))
    .filter((file) => file.endsWith('.md') && !isSkillFile(basename(file)) && statOf(file)?.isFile())
    .map((file): SkillLocation => {
      const real = realPathOf(file);
      const where = { path: real, markdown: real, dir: realPathOf(dirname(file)), fileName: basename(file) };
      return { files: { format: 'single-file', command: true, ...where }, steps: [], nested: false };
    });
  return { locations: [...commands, ...locations], problems };
}

/** Those of the skills already found that lie under a folder, which is not itself searched. */
function seenFrom(root: string, walks: Contents['walks']): SkillLocation[] {
  const dir = realPath(root);
  if (dir === undefined) return [];
  return [...walks.values()]
    .flatMap((walk) => walk.locations.filter(({ files }) => isInside(files.dir, dir)))
    .map((location) => ({
      ...location,
      steps: location.files.dir.slice(dir.length).split(sep).filter(Boolean),
    }));
}
