import type { Host } from '../../host/host.ts';
import type { ServerRules } from './entry.ts';
import type { Hook } from './hook.ts';
import type { Loader } from './loader.ts';
import type { Place, View } from './view.ts';

/** All that Skillbar knows of one agent. */
export interface Agent {
  name: string;
  /** The folder that holds its settings. */
  home(host: Host): string;
  /** Its presence on the PATH shows that the agent is installed, as that folder does. */
  command?: string;
  /** How it finds skills when it is started in one place. */
  views(place: Place): View[] | Promise<View[]>;
  /** The projects for which one file of the user's holds servers. Those are checked wherever Skillbar is started. */
  projects?(place: Pick<Place, 'host' | 'home' | 'settings'>): { file: string; roots: string[] };
  /** It has workspaces of its own, and takes no notice of projects. */
  ignoresProjects?: boolean;
  /** Absent for an agent that has not been run. */
  loader?: Loader;
  /** The mark by which a skill stays out of its model's list. */
  unlists?: 'disable-model-invocation' | 'allow_implicit_invocation';
  /** The programs that it has a copy of: on the `path` of its commands, or in its `shell`, where no script finds them. */
  brings?: Record<string, 'path' | 'shell'>;
  servers?: ServerRules;
  hook?: Hook;
}
