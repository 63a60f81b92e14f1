import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Problem } from '../../messages/errors.ts';
import type { ScanContext } from '../../host/session.ts';
import { realPath } from '../../skills/skill-files.ts';
import { AGENTS, AGENT_IDS, type AgentId } from '../agent.ts';
import { readSettings } from '../formats/settings-file.ts';
import type { Place, Project, View } from '../model/view.ts';

export interface AgentView extends View {
  agent: AgentId;
  /** The agent's own folder exists. */
  present: boolean;
  /** It speaks for a project's skills alone: the user's own are not hidden by what happens in one project. */
  projectOnly: boolean;
}

/** What each agent sees from the current project, and from each of `projects`. */
export async function agentViews(
  { session, host }: ScanContext,
  projects: string[],
  problems: Problem[],
): Promise<AgentView[]> {
  const read = new Map<string, unknown>();
  const settings: Place['settings'] = (file, parse) => {
    if (parse) return readSettings(file, problems, parse);
    if (!read.has(file)) read.set(file, readSettings(file, problems));
    return read.get(file);
  };
  const places = [session.cwd, ...projects].map((dir) =>
    dir === undefined ? undefined : projectAt(dir, host.home),
  );

  const views: AgentView[] = [];
  for (const agent of AGENT_IDS) {
    const home = AGENTS[agent].home(host);
    const present = existsSync(home);
    for (const [index, project] of (AGENTS[agent].ignoresProjects ? [undefined] : places).entries()) {
      const place = { host, home, project, settings, named: session.dirs, problems };
      for (const view of await AGENTS[agent].views(place)) {
        const roots = view.roots.filter((root) => present || !root.borrowed);
        views.push({ ...view, agent, present, projectOnly: index > 0, roots });
      }
    }
  }
  return views;
}

/** The folders from here up to the repository's root; outside a repository, this one alone. Home is no project. */
function projectAt(start: string, home: string): Project | undefined {
  const homes = [home, realPath(home)];
  const dirs: string[] = [];
  for (let dir = start; !homes.includes(dir) && dirs.at(-1) !== dir; dir = dirname(dir)) {
    dirs.push(dir);
    if (existsSync(join(dir, '.git'))) return { root: dir, dirs };
  }
  return dirs.length > 0 ? { root: start, dirs: [start] } : undefined;
}
