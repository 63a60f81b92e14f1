import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { delimiter, dirname, join, parse, sep } from 'node:path';
import { isLocationVariable } from '../../host/variables.ts';
import type { Env } from '../../process/system.ts';
import type { Places } from '../../store/places.ts';
import { agentFile } from './agent-files.ts';

// The hook loads this file and little else, so it imports nothing that weighs anything.

/** An agent's inventory as the running app last wrote it, with all that tells whether it holds for a session. */
export interface Edition {
  build: string;
  /** The app answers there with the id of its current edition, and with nothing while a change awaits its scan. */
  socket: string;
  id: string;
  /** The real paths of the home folder and of the projects that the app watches. */
  watched: string[];
  /** Names by which a folder would be a project to this agent. */
  marks: string[];
  agent: string;
  /** The agent's own folder, which a session's variables may have moved. */
  home: string;
  /** The folders that were searched, and what was not found. A session may have been started with more. */
  path: string[];
  lacking: { commands: string[]; variables: string[] };
  /** One for each project that has skills, the innermost first, and then one for anywhere else. */
  pages: Page[];
}

export interface Page {
  project?: string;
  text: string;
  leftOut: number;
  /** The text, as the agent expects it on the hook's stdout. */
  output: string;
}

// An app that is stopped, or deep in a scan, cannot vouch for its file.
const ANSWER_MS = 250;

export function editionFile(places: Places, agent: string): string {
  return agentFile(places, agent, 'live.json');
}

/** Throws when there is none. */
export function readEdition(places: Places, agent: string): Edition {
  const file = editionFile(places, agent);
  return JSON.parse(statSync(file).isFile() ? readFileSync(file, 'utf8') : '') as Edition;
}

/** The page for a session in `cwd`, if it is what a new scan would give. */
export async function currentPage(edition: Edition, cwd: string, env: Env): Promise<Page | undefined> {
  const { build, watched, marks, pages } = edition;
  const folders = [realpathSync(cwd)];
  for (const folder of folders) if (dirname(folder) !== folder) folders.push(dirname(folder));
  const isUnwatchedProject = (folder: string): boolean =>
    !watched.includes(folder) && marks.some((mark) => existsSync(join(folder, mark)));

  if (build !== __BUILD_ID__ || folders.some(isUnwatchedProject) || hasMore(env, edition)) return undefined;
  if ((await askApp(edition.socket)) !== edition.id) return undefined;
  return pages.find(({ project }) => project === undefined || folders.includes(project));
}

/** The session has something that the app could not see: an activated environment, an exported key. */
function hasMore(env: Env, { agent, home, path, lacking }: Edition): boolean {
  const commands = new Set(lacking.commands);
  const isMoved = ([name, value]: [string, string]): boolean =>
    name.startsWith(`${agent.toUpperCase()}_`) &&
    isLocationVariable(name) &&
    !value.startsWith(home + sep) &&
    value !== home;
  const holdsOne = (folder: string): boolean =>
    existsSync(folder) &&
    readdirSync(folder).some((file) => commands.has(file) || commands.has(parse(file).name));
  return (
    Object.entries(env).some(isMoved) ||
    lacking.variables.some((name) => env[name]) ||
    (env.PATH ?? '').split(delimiter).some((folder) => !path.includes(folder) && holdsOne(folder))
  );
}

// A socket dies with its process, which a process id in a file does not.
function askApp(path: string): Promise<string> {
  return new Promise((resolve) => {
    let answer = '';
    const socket = connect({ path, timeout: ANSWER_MS });
    socket
      .on('data', (chunk) => (answer += chunk.toString()))
      .on('timeout', () => socket.destroy())
      .on('error', () => undefined)
      .on('close', () => resolve(answer));
  });
}
