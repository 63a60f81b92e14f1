import { basename } from 'node:path';
import type { ScanContext } from '../../host/session.ts';
import type { AgentsHere } from './agents-here.ts';
import type { AgentView } from './agent-views.ts';
import type { Settings } from '../formats/settings-file.ts';
import { CLAUDE_LAYOUT, pluginEntries } from '../model/plugin-entries.ts';
import { needsReader } from '../integrations/entry-needs.ts';
import { startedIn, type Started } from '../integrations/started.ts';

type AgentEntries = Pick<AgentsHere, 'startedBy' | 'startedByPlugin' | 'needsOf'>;

/** Reads an agent's servers, hooks and plugins when they are first asked for. */
export function agentEntries(
  views: AgentView[],
  settings: Settings,
  context: ScanContext,
): AgentEntries & { everything: () => Promise<Started[]> } {
  const { host } = context;
  const known = new Map<AgentView, Promise<Started[]>>();
  const of = (view: AgentView | undefined): Promise<Started[]> => {
    if (!view) return Promise.resolve([]);
    const started = known.get(view) ?? startedIn(view, host);
    known.set(view, started);
    return started;
  };
  return {
    needsOf: needsReader(context),
    startedBy(agent, project) {
      const its = views.filter((view) => view.agent === agent);
      return of(its.find((view) => view.project?.root === project) ?? its[0]);
    },
    async startedByPlugin(root) {
      const owner = views.find(({ roots }) => roots.some(({ plugin }) => plugin?.root === root));
      if (owner) return (await of(owner)).filter(({ entry }) => entry.plugin?.root === root);
      const claude = views.find(({ agent }) => agent === 'claude');
      const roots = [{ dir: root, plugin: { name: basename(root), root } }];
      return claude
        ? startedIn(claude, host, pluginEntries(roots, CLAUDE_LAYOUT, claude.read, settings))
        : [];
    },
    async everything() {
      const all: Started[] = [];
      for (const view of views.filter(({ present }) => present)) {
        const isOwn = ({ entry }: Started): boolean =>
          !view.projectOnly || entry.project === view.project?.root;
        all.push(
          ...(await of(view)).filter((started) => isOwn(started) && !(view.projectOnly && !view.project)),
        );
      }
      return all;
    },
  };
}
