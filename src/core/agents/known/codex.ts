import { basename, join, resolve } from 'node:path';
import { listAt, textAt, textsAt, valueAt } from '../../files/data.ts';
import { existsSync } from '../../files/witness.ts';
import { splitPath } from '../../host/search-path.ts';
import { msg, type Text } from '../../messages/message.ts';
import { realPath } from '../../skills/skill-files.ts';
import { dotenvy } from '../formats/env-files.ts';
import type { Layer } from '../formats/service.ts';
import { pathsIn, readToml } from '../formats/settings-file.ts';
import { matchesWildcard } from '../formats/wildcard.ts';
import type { Agent } from '../model/definition.ts';
import { settingIn, type Source } from '../model/entry-tables.ts';
import { isSdkDefault } from '../model/entry.ts';
import type { Field, Loader, Read } from '../model/loader.ts';
import {
  environmentFrom,
  joinLayers,
  sessionKeyFile,
  variablesAt,
  type Environment,
  type KeyFile,
} from '../model/environment.ts';
import { sessionStart } from '../model/hook.ts';
import {
  pathNamedBy,
  projectFiles,
  projectRoots,
  sharedRoot,
  userPath,
  type Place,
  type Root,
  type View,
} from '../model/view.ts';
import { codexEntries } from './codex-entries.ts';

const MAX_FOLDERS = 2000;
const CORE_VARIABLES = /^(PATH|SHELL|TMPDIR|TEMP|TMP|HOME|LANG|LC_ALL|LC_CTYPE|LOGNAME|USER)$/i;

const SCALAR: Field = { kinds: ['text', 'number', 'boolean', 'null'] };
const FIELDS: Record<string, Field> = {
  name: { ...SCALAR, most: 64 },
  description: { ...SCALAR, required: 'filled' },
  metadata: { kinds: ['mapping', 'null'] },
  'metadata.short-description': SCALAR,
};

const loader: Loader = {
  marks: [],
  needsCleanBytes: true,
  fence: /^[^\S\n]*---[^\S\n]*\n([^]*?)\n[^\S\n]*---[^\S\n]*(?:\n|$)/,
  faultIn(source, read) {
    // Only a key that it reads may not repeat.
    const repeats = Object.keys(FIELDS).some((key) => `\n${source}`.split(`\n${key}:`).length > 2);
    const parser = repeats ? 'libyaml' : 'libyaml-lax';
    const fault = read(source, parser, FIELDS);
    return fault && read(withQuotes(source, read), parser, FIELDS) && fault;
  },
};

export const codex: Agent = {
  name: 'Codex',
  home: (host) => pathNamedBy('CODEX_HOME', host) ?? join(host.home, '.codex'),
  command: 'codex',
  views: async (place) => [await codexView(place)],
  loader,
  unlists: 'allow_implicit_invocation',
  brings: { rg: 'path' },
  servers: {
    handsOn: (name) =>
      isSdkDefault(name) || /^(LANG|LC_ALL|TMP(DIR)?|TZ|__CF_USER_TEXT_ENCODING)$/.test(name),
    listKey: 'env_vars',
    merges: true,
    needsTextValues: true,
  },
  hook: {
    kind: 'command',
    file: 'hooks.json',
    shape: 'grouped',
    // By default Codex cuts the middle out of a long context, as one in Chinese is. The budget bounds ours.
    entry: (command, _, timeout) => ({ type: 'command', command, timeout, additionalContextLimit: 0 }),
    envelope: sessionStart,
    // It loads a skill by reading the file with a command.
    toolEvents: [{ event: 'PostToolUse', matcher: 'Bash' }],
    firstStep: msg('agents.trustHook'),
  },
};

/** Codex lists every skill of a name, so none is hidden. */
async function codexView(place: Place): Promise<View> {
  const { host, home, project, settings } = place;
  const read = async (file: string): Promise<Source> => ({ file, data: await readToml(settings, file) });
  const user = await read(join(home, 'config.toml'));
  const isTrusted = project?.dirs.some(
    (dir) => textAt(user.data, 'projects', dir, 'trust_level') === 'trusted',
  );
  const others = isTrusted ? projectFiles(place, '.codex/config.toml') : [];
  const configs = [
    ...(await Promise.all(others.map(read))),
    user,
    await read(join(host.root, 'etc/codex/config.toml')),
  ];

  const rules = listAt(user.data, 'skills', 'config').map((rule) => {
    const path = textAt(rule, 'path');
    return {
      name: textAt(rule, 'name'),
      path: path && realPath(userPath(path, host, home)),
      off: valueAt(rule, 'enabled') === false,
    };
  });
  const plugins = pluginRoots(place, user);
  return {
    roots: [
      ...projectRoots(place, '.agents', '.codex'),
      sharedRoot(host),
      { dir: join(home, 'skills') },
      { dir: join(home, 'skills', '.system'), builtIn: true },
      { dir: join(host.root, 'etc', 'codex', 'skills') },
      ...plugins,
    ],
    depth: 6,
    skips: ['hidden', 'linked-file'],
    whyOff: ({ name, path, dir }) =>
      rules.findLast((rule) => rule.name === name || rule.path === path || rule.path === dir)?.off
        ? msg('agents.offBySetting', { setting: 'skills.config', file: user.file })
        : undefined,
    // The root itself is the first.
    whyCrowdedOut: (seen) =>
      seen + 1 >= MAX_FOLDERS ? msg('agents.limitFolders', { most: MAX_FOLDERS }) : undefined,
    environment: () => codexEnvironment(place, configs),
    entries: () => codexEntries(place, isTrusted === true, plugins),
    ownEnvironment: () => {
      const { layer, keyFile } = envFile(place);
      return environmentFrom(host, { label: codex.name, keyFile }, [host, layer]);
    },
  };
}

function envFile({ host, home, settings }: Place): { layer: Layer; keyFile: KeyFile } {
  const file = join(home, '.env');
  const written = Object.entries(settings(file, dotenvy(codex.name, host.env)) ?? {});
  return {
    layer: { file, env: Object.fromEntries(written.filter(([name]) => !/^CODEX_/i.test(name))) },
    keyFile: sessionKeyFile(codex.name, file, 'dotenvy'),
  };
}

/** Of a plugin's cached versions, `local` counts, or else the highest. */
function pluginRoots({ home, settings }: Place, config: Source): Root[] {
  const order = (dir: string): string =>
    basename(dir)
      .replace(/^local$/, '~')
      .replace(/\d+/g, (digits) => digits.padStart(12, '0'));
  return pathsIn(join(home, 'plugins', 'cache')).flatMap((market) =>
    pathsIn(market).flatMap((versions) => {
      const [root] = pathsIn(versions).sort((a, b) => (order(a) < order(b) ? 1 : -1));
      if (!root) return [];
      const name = basename(versions);
      const id = `${name}@${basename(market)}`;
      const entry = valueAt(config.data, 'plugins', id);
      const isOn = entry !== undefined && valueAt(entry, 'enabled') !== false;
      const off = isOn ? undefined : msg('agents.pluginOff', { plugin: id, agent: codex.name });
      const manifest =
        settings(join(root, '.codex-plugin/plugin.json')) ??
        settings(join(root, '.claude-plugin/plugin.json'));
      const listed = textsAt(manifest, 'skills');
      return (listed.length > 0 ? listed : ['skills']).map((folder) => ({
        dir: resolve(root, folder),
        off,
        plugin: { name, root },
      }));
    }),
  );
}

/** `configs` are in order of precedence. */
async function codexEnvironment(place: Place, configs: Source[]): Promise<Environment> {
  const { host, home, project, loginPath } = place;
  const setting = settingIn(configs);
  const { layer, keyFile } = envFile(place);
  const set = configs.toReversed().map((config) => ({
    file: config.file,
    env: variablesAt(config.data, 'shell_environment_policy', 'set'),
  }));
  const layers: Layer[] = [host, layer, ...set];

  const lists = (patterns: unknown, name: string): boolean =>
    textsAt(patterns).some((pattern) => matchesWildcard(name.toUpperCase(), pattern.toUpperCase()));
  const filters: Record<string, (value: unknown, name: string) => boolean> = {
    inherit: (value, name) => value === 'none' || (value === 'core' && !CORE_VARIABLES.test(name)),
    ignore_default_excludes: (value, name) => value === false && /KEY|SECRET|TOKEN/i.test(name),
    exclude: lists,
    include_only: (value, name) => textsAt(value).length > 0 && !lists(value, name),
  };
  const inForce = Object.entries(filters).flatMap(([key, drops]) => {
    const found = setting('shell_environment_policy', key);
    return found ? { key, drops, ...found } : [];
  });
  const withheld = (name: string): Text | undefined => {
    const isSet = set.some(({ env }) => Object.hasOwn(env, name));
    const filter = inForce.find(
      ({ key, drops, value }) => (!isSet || key === 'include_only') && drops(value, name),
    );
    return (
      filter &&
      msg('agents.stripsBySetting', {
        agent: codex.name,
        name,
        setting: `shell_environment_policy.${filter.key}`,
        file: filter.file,
      })
    );
  };

  const mode = setting('sandbox_mode')?.value;
  const profile = textAt(setting('default_permissions')?.value);
  const hasNetwork = profile
    ? profile === ':danger-full-access' ||
      setting('permissions', profile, 'network', 'enabled')?.value === true
    : mode === 'danger-full-access' ||
      (mode !== 'read-only' && setting('sandbox_workspace_write', 'network_access')?.value === true);

  // Each command goes through a login shell that has read .bashrc, and Debian's /etc/profile drops the parent's PATH.
  // zsh and fish read all that they do in a terminal, which the host's PATH already shows.
  // The shell gets nothing that a project sets, which could make it run a stranger's code.
  const isOwn = (source?: string): boolean =>
    !source || !project?.dirs.some((dir) => source === join(dir, '.codex/config.toml'));
  const { env, sources } = joinLayers(layers, host);
  const own = joinLayers(
    layers.filter((layer) => isOwn(layer.file)),
    host,
  ).env;
  const rc = join(host.home, '.bashrc');
  const asks = /\/(ba|da)?sh$/.test(host.shell ?? '') && isOwn(sources.get('PATH'));
  const asked = asks ? await loginPath({ ...own, ...(existsSync(rc) && { BASH_ENV: rc }) }) : undefined;
  const given = {
    label: codex.name,
    path: asked ?? (sources.get('PATH') ? splitPath(env.PATH, host.os) : host.path),
    withheld,
    noNetwork: hasNetwork ? undefined : msg('agents.noNetwork', { file: join(home, 'config.toml') }),
    keyFile,
  } as const;
  return environmentFrom(host, given, layers);
}

/** Its second try quotes every one-line value with a colon in it, and so spoils a `metadata` that is JSON on one line. */
function withQuotes(source: string, read: Read): string {
  let blockMargin = Infinity;
  const quoted = source.split('\n').map((line) => {
    const margin = line.search(/[^ ]/);
    if (line.trim() === '' || margin > blockMargin) return line;
    const [, key, rest = ''] = /^([^:]+):\s(.*)$/.exec(line) ?? [];
    const value = rest.replace(/(^|\s)#.*/, '').trim();
    blockMargin = /^[|>]/.test(value) ? margin : Infinity;
    const isLoose = /:\s/.test(value)
      ? !/^["'|>]/.test(value)
      : /^[[{@`]/.test(value) && read(`a: ${value}`, 'libyaml');
    return isLoose ? `${key}: '${value.replaceAll("'", "''")}'` : line;
  });
  return quoted.join('\n');
}
