import { basename, dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { textOf } from '../../files/disk.ts';
import { fileIdentity, unnoted } from '../../files/witness.ts';
import type { ScanContext } from '../../host/session.ts';
import { kindOfValue } from '../../host/variables.ts';
import { msg, type Text } from '../../messages/message.ts';
import { lineAt } from '../../skills/code-blocks.ts';
import { loadSkills } from '../../skills/load/load-skills.ts';
import type { Evidence, Need } from '../../skills/need.ts';
import type { AbilityUse } from '../../skills/skill.ts';
import { oneLine } from '../../text/plain-text.ts';
import { shortHash } from '../../text/short-hash.ts';
import { AGENTS } from '../agent.ts';
import type { Entry } from '../model/entry.ts';
import type { Environment } from '../model/environment.ts';
import { faultOf, launchOf, placesOf, type ServerLaunch, type Starter } from './launch.ts';
import type { Start, StartNeeds } from './read-start.ts';
import { entryEnvironment } from './server-environment.ts';

/** What one agent's entry needs, and where. Paths are absolute. */
export interface EntryNeeds extends Pick<
  StartNeeds,
  'needs' | 'uses' | 'script' | 'program' | 'dir' | 'relative'
> {
  environment: Environment;
  /** Why its agent cannot start it as it is written. */
  fault?: Text;
}

export type NeedsReader = (entry: Entry, starter: Starter) => Promise<EntryNeeds>;

const NOTHING: StartNeeds = { needs: [], uses: [], watched: [] };

/** Works out each entry's needs once. */
export function needsReader(context: ScanContext): NeedsReader {
  const known = new Map<Entry, Promise<EntryNeeds>>();
  const texts = new Map<string, string>();
  const evidenceFor = (entry: Entry, { name }: Need): Evidence[] => {
    const { file } = entry;
    // Only a line's number comes of this, which is no reason to scan again.
    const text = texts.get(file) ?? unnoted(file, () => textOf(file)) ?? '';
    texts.set(file, text);
    const from = entry.type === 'server' ? Math.max(0, text.indexOf(`"${entry.name}"`)) : 0;
    return [
      { file, line: lineAt(text, Math.max(from, text.indexOf(basename(name), from))), text: basename(name) },
    ];
  };
  return (entry, starter) => {
    const found =
      known.get(entry) ??
      needsOf(entry, starter, context).then((all) => ({
        ...all,
        needs: all.needs.map((need) =>
          need.evidence ? need : { ...need, evidence: evidenceFor(entry, need) },
        ),
      }));
    known.set(entry, found);
    return found;
  };
}

async function needsOf(entry: Entry, starter: Starter, context: ScanContext): Promise<EntryNeeds> {
  const { host } = starter;
  const places = placesOf(entry, starter);
  const read = (command: Start['command'], cwd?: string): Promise<StartNeeds> =>
    cachedNeeds(
      {
        command,
        cwd,
        places,
        home: host.home,
        pluginRoot: entry.plugin?.root,
        isServer: 'settings' in entry,
      },
      context,
    );
  const within = (found: StartNeeds, launch?: ServerLaunch): EntryNeeds => ({
    ...found,
    needs: found.needs.filter(({ kind }) => !entry.hasOwnLibraries || (kind !== 'python' && kind !== 'node')),
    environment: entryEnvironment(entry, starter, launch, found.interpreterDir),
  });

  switch (entry.type) {
    case 'server':
    case 'language-server': {
      const launch = launchOf(entry, starter);
      const fault = entry.ignored ?? faultOf(entry, launch, starter.agent);
      if (fault) return { ...within(NOTHING), fault };
      const found = launch.argv ? await read(launch.argv, launch.cwd) : NOTHING;
      const unfilled = Object.keys(launch.env).filter(
        (name) => kindOfValue(launch.env[name]) === 'placeholder',
      );
      const variables = [
        ...launch.required,
        ...launch.unexpanded,
        ...unfilled.filter((name) => !launch.env[name]?.includes('{')),
      ];
      const declared = [
        ...[...new Set(variables)].map((name) => ({ kind: 'env', name: oneLine(name, 100) }) as const),
        ...(launch.cwd && launch.cwd !== starter.cwd ? [{ kind: 'file', name: launch.cwd } as const] : []),
      ].map((need): Need => ({ ...need, required: true, origin: 'declared' }));
      const needs = found.needs.filter(({ kind, name }) => kind !== 'env' || !entry.kept?.includes(name));
      const { name: agent, servers: rules } = AGENTS[starter.agent];
      const name = rules?.startsPluginsOutside && found.fromPlugin;
      return {
        ...within({ ...found, needs: [...needs, ...declared] }, launch),
        fault: name ? msg('integrations.notFromPlugin', { agent, name, file: entry.file }) : undefined,
      };
    }
    case 'hook': {
      const { command } = entry;
      const filled = Array.isArray(command)
        ? command.map((word) => word.replace(/\$\{(\w+)\}/g, (whole, name: string) => places[name] ?? whole))
        : command;
      const cwd = entry.cwd && starter.cwd ? resolve(starter.cwd, entry.cwd) : (entry.cwd ?? starter.cwd);
      return {
        ...within(await read(filled, cwd && isAbsolute(cwd) ? cwd : undefined)),
        fault: entry.ignored,
      };
    }
    case 'module': {
      const found = await read({ module: entry.file });
      const needs = found.needs.filter((need) =>
        need.kind === 'node'
          ? !entry.provided.includes(need.name)
          : !/^(?:node|tsx)$/.test(need.name) && !('module' in need),
      );
      return within({ ...found, needs: [...(await declaredIn(entry.manifest, context)), ...needs] });
    }
    case 'plugin':
      return within({ ...NOTHING, needs: entry.needs });
    case 'unread':
      return { ...within(NOTHING), fault: entry.ignored ?? msg('health.unreadable') };
  }
}

/** The parsers are loaded only for a command or a script that has changed. */
async function cachedNeeds(start: Start, { session, config, catalog }: ScanContext): Promise<StartNeeds> {
  const cache = session.caches.open<StartNeeds>('integrations');
  const text = JSON.stringify(start);
  const key = `${shortHash(text)} ${shortHash(`${text.length}${text}`)}`;
  const tools = config.catalog.length > 0 ? JSON.stringify(config.catalog) : '';
  const stored = cache.get(key, tools);
  if (stored?.watched.every(([path, identity]) => fileIdentity(path) === identity)) return stored;
  const found = (await import('./read-start.ts')).readStart(start, catalog);
  cache.set(key, tools, found);
  return found;
}

/** A HOOK.md declares its needs as a SKILL.md does. */
async function declaredIn(path: string | undefined, { session }: ScanContext): Promise<Need[]> {
  if (!path) return [];
  const files = {
    format: 'single-file',
    path,
    markdown: path,
    dir: dirname(path),
    fileName: basename(path),
  } as const;
  return (await loadSkills([files], session)).get(path)?.definition.needs ?? [];
}

/** With evidence from `dir`, as a skill's is. */
export function seenFrom<Found extends Pick<EntryNeeds, 'needs' | 'uses'>>(dir: string, found: Found): Found {
  const moved = (seen: Evidence): Evidence => ({
    ...seen,
    file: relative(dir, seen.file).replaceAll(sep, '/'),
  });
  return {
    ...found,
    needs: found.needs.map((need) => ({ ...need, evidence: need.evidence?.map(moved) })),
    uses: found.uses.map((use): AbilityUse => ({ ...use, evidence: moved(use.evidence) })),
  };
}
