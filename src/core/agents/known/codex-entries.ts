import { dirname, join } from 'node:path';
import { entriesAt, textAt, textsAt, valueAt } from '../../files/data.ts';
import { msg } from '../../messages/message.ts';
import type { HookPlace, Source } from '../model/entry-tables.ts';
import { readToml, strictJson } from '../formats/settings-file.ts';
import type { Entry, Origin } from '../model/entry.ts';
import { projectFiles, type Place, type Root } from '../model/view.ts';
import { pluginEntries, type Layout } from '../model/plugin-entries.ts';

const NAME = 'Codex';

/** It reads a project's files only when the project is trusted. */
export async function codexEntries(place: Place, isTrusted: boolean, plugins: Root[]): Promise<Entry[]> {
  const { host, home, project, read, settings } = place;
  const configOf = async (file: string, origin?: Partial<Origin>): Promise<Source> => ({
    file,
    data: await readToml(settings, file),
    ...origin,
  });
  const distrust = { off: msg('agents.untrusted', { agent: NAME, dir: project?.root ?? '' }) };
  const inProject = { project: project?.root, ...(!isTrusted && distrust) };
  const user = await configOf(join(home, 'config.toml'));
  const own = [
    ...(await Promise.all(
      projectFiles(place, '.codex/config.toml').map((file) => configOf(file, inProject)),
    )),
    user,
  ];
  const [managed, system] = await Promise.all(
    ['managed_config.toml', 'config.toml'].map((name) => configOf(join(host.root, 'etc/codex', name))),
  );
  const administered = [managed, system].filter((source) => source !== undefined);

  const unapproved = { off: msg('integrations.notApproved', { agent: NAME }), pending: true };
  const switchedOff = { off: msg('agents.offByFalse', { setting: 'features.hooks', file: user.file }) };
  const areOff = valueAt(user.data, 'features', 'hooks') === false;
  // Whether the hash is that of today's hook is not worked out.
  const approved = entriesAt(user.data, 'hooks', 'state')
    .filter(([, state]) => textAt(state, 'trusted_hash') && valueAt(state, 'enabled') !== false)
    .map(([key]) => key);
  const whyOff = (source: Source, { event, group, index }: HookPlace): Partial<Origin> | undefined => {
    if (source.off) return undefined;
    if (areOff) return switchedOff;
    const key = [source.file, event.replace(/\B(?=[A-Z])/g, '_').toLowerCase(), group, index].join(':');
    return approved.includes(key) ? undefined : unapproved;
  };
  const beside = (source: Source, name: string): Source => {
    const file = join(dirname(source.file), name);
    return { ...source, file, data: settings(file, strictJson) };
  };
  const layout: Layout = {
    manifests: ['.codex-plugin/plugin.json', '.claude-plugin/plugin.json'],
    parts: { hooks: 'hooks/hooks.json', mcpServers: '.mcp.json' },
    whyHookOff: ({ plugin }) =>
      areOff
        ? switchedOff
        : approved.some((key) => key.startsWith(`${plugin?.name}@`))
          ? undefined
          : unapproved,
  };
  const notify = textsAt(user.data, 'notify');
  return [
    ...[...administered.slice(0, 1), ...own, ...administered.slice(1)].flatMap((source) =>
      read.servers(source, ['mcp_servers']),
    ),
    ...own.flatMap((source) => read.strayServers(beside(source, 'mcp.json'), ['mcpServers'], source.file)),
    ...own
      .flatMap((source) => [source, beside(source, 'hooks.json')])
      .flatMap((source) => read.hooks(source, (hook) => whyOff(source, hook))),
    ...administered.flatMap((source) => read.hooks(source)),
    ...(notify.length > 0
      ? [{ type: 'hook', file: user.file, event: 'notify', command: notify } as const]
      : []),
    ...pluginEntries(plugins, layout, read, settings),
  ];
}
