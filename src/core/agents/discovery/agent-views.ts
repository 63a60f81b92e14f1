import { dirname, join } from 'node:path';
import { answerTo, existsSync } from '../../files/witness.ts';
import { findExecutable } from '../../host/find-executable.ts';
import { loginPath } from '../../host/login-path.ts';
import type { ScanContext } from '../../host/session.ts';
import { realPath } from '../../skills/skill-files.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import { AGENT_IDS, AGENTS, type AgentId } from '../agent.ts';
import { entryReader, type Reader } from '../model/entry-tables.ts';
import type { Settings } from '../formats/settings-file.ts';
import { startOf } from '../last-start.ts';
import { environmentFrom, type Environment } from '../model/environment.ts';
import type { Entry } from '../model/entry.ts';
import type { Place, Project, View } from '../model/view.ts';

export interface AgentView extends View {
  agent: AgentId;
  /** The agent is on this machine, or the user asks about it. */
  present: boolean;
  /** It speaks for a project's skills alone: the user's own are not hidden by what happens in one project. */
  projectOnly: boolean;
  project?: Project;
  read: Reader;
  environmentOf(skill?: SkillDefinition): Environment;
}

/** What each agent sees from the current project, and from each of `projects`. Every agent has at least one view. */
export async function agentViews(
  context: ScanContext,
  projects: string[],
  settings: Settings,
): Promise<AgentView[]> {
  const { session, host } = context;
  const places = [session.cwd, ...projects].map((dir) =>
    dir === undefined ? undefined : projectAt(dir, host.home),
  );

  const viewsOf = async (agent: AgentId): Promise<AgentView[]> => {
    const { name, command, hook, ignoresProjects } = AGENTS[agent];
    const home = AGENTS[agent].home(host);
    const isAsked = session.agent === agent;
    const present =
      isAsked || existsSync(home) || Boolean(command && findExecutable(command, host.path, host));
    // No shell is started for an agent whose verdicts will not be given.
    const isChecked = isAsked || (present && session.dirs.length === 0 && !session.agent);
    const shellPath: Place['loginPath'] = async (env) =>
      isChecked ? answerTo(() => loginPath(context, env)) : undefined;
    const read = entryReader(name, settings, {
      isWindows: host.os === 'win32',
      groupsHooks: hook?.kind === 'command' && hook.shape === 'grouped',
    });
    const start = isChecked ? startOf(context, agent) : undefined;
    const views: AgentView[] = [];
    // A hook speaks to a session in one project.
    const isListed = isChecked && session.dirs.length === 0 && session.caller !== 'hook';
    const listed = isListed ? AGENTS[agent].projects?.({ host, home, settings }) : undefined;
    const others = (listed?.roots ?? [])
      .filter(
        (root) => root !== (places[0]?.root ?? host.home) && !places.some((each) => each?.root === root),
      )
      .map((root): Project => ({ root, dirs: root === host.home ? [] : [root] }));
    for (const [index, project] of (ignoresProjects ? [undefined] : [...places, ...others]).entries()) {
      for (const view of await AGENTS[agent].views({
        host: start?.host ?? host,
        home,
        project,
        present,
        settings,
        read,
        named: session.dirs,
        loginPath: shellPath,
      })) {
        const roots = view.roots.filter((root) => present || !root.borrowed);
        const own = await view.environment?.();
        const made =
          start && typeof own === 'object' ? { ...own, label: start.label, started: start.started } : own;
        let plain: Environment | undefined;
        const environmentOf =
          typeof made === 'function'
            ? made
            : (): Environment => made ?? (plain ??= environmentFrom(host, { label: name }));
        const entries = async (): Promise<Entry[]> =>
          ((await view.entries?.()) ?? []).filter(({ file }) => file === listed?.file);
        const seen = index < places.length ? { roots } : { roots: [], entries };
        views.push({
          ...view,
          ...seen,
          agent,
          present,
          projectOnly: index > 0,
          project,
          read,
          environmentOf,
        });
      }
    }
    return views;
  };
  return (await Promise.all(AGENT_IDS.map(viewsOf))).flat();
}

/** The folders from here up to the repository's root; outside a repository, this one alone. Home is no project. */
export function projectAt(start: string, home: string): Project | undefined {
  const homes = [home, realPath(home)];
  const dirs: string[] = [];
  for (let dir = start; !homes.includes(dir) && dirs.at(-1) !== dir; dir = dirname(dir)) {
    dirs.push(dir);
    if (existsSync(join(dir, '.git'))) return { root: dir, dirs };
  }
  return dirs.length > 0 ? { root: start, dirs: [start] } : undefined;
}
