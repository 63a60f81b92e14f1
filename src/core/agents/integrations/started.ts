import { groupBy } from '../../text/group-by.ts';
import type { Host } from '../../host/host.ts';
import { valueAt } from '../../files/data.ts';
import { isInside } from '../../files/disk.ts';
import { msg } from '../../messages/message.ts';
import { AGENTS, type AgentId } from '../agent.ts';
import type { Environment } from '../model/environment.ts';
import type { Project, View } from '../model/view.ts';
import type { Entry, ServerEntry } from '../model/entry.ts';
import type { Starter } from './launch.ts';

/** An entry, and who starts it. It holds secrets. */
export interface Started {
  entry: Entry;
  starter: Starter;
  /** The file of the server that takes its name. */
  winner?: string;
}

type AgentView = View & { agent: AgentId; project?: Project; environmentOf(): Environment };

/** The entries of one view, with its agent's switches and precedence applied. */
export async function startedIn(view: AgentView, host: Host, entries?: Entry[]): Promise<Started[]> {
  const all = entries ?? (await view.entries?.()) ?? [];
  if (all.length === 0) return [];
  const { agent, project } = view;
  const { merges, ignoresSwitch } = AGENTS[agent].servers ?? {};
  const environment = (await view.ownEnvironment?.()) ?? view.environmentOf();

  const keyOf = ({ name, plugin }: ServerEntry): string => `${plugin?.root}\0${name}`;
  const competes = (entry: Entry): entry is ServerEntry =>
    entry.type === 'server' && !entry.off && !entry.ignored && !entry.indirect;
  const rivals = groupBy(all.filter(competes), keyOf);

  return all.map((written) => {
    // A project's entries are written for the folder that holds them, wherever Skillbar was started.
    const cwd =
      written.project && (project?.dirs.find((dir) => isInside(written.file, dir)) ?? written.project);
    const starter = { agent, host, environment, cwd };
    if (!competes(written)) return { entry: written, starter };
    const same = rivals.get(keyOf(written)) ?? [written];
    if (same[0] !== written) return { entry: written, starter, winner: same[0]?.file };
    const settings: unknown = merges
      ? Object.assign({}, ...same.toReversed().map((each) => each.settings))
      : written.settings;
    const setting =
      valueAt(settings, 'enabled') === false
        ? 'enabled'
        : valueAt(settings, 'disabled') === true && 'disabled';
    const off =
      setting && !ignoresSwitch ? msg('agents.offBySetting', { setting, file: written.file }) : undefined;
    return { entry: { ...written, settings, off }, starter };
  });
}
