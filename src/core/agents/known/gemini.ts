import { basename, dirname, join } from 'node:path';
import { entriesAt, textAt, textsAt, valueAt } from '../../files/data.ts';
import { isInside, realPathOf, statOf } from '../../files/disk.ts';
import { existsSync } from '../../files/witness.ts';
import type { Host, Os } from '../../host/host.ts';
import { msg, type Text } from '../../messages/message.ts';
import { dotenv } from '../formats/env-files.ts';
import { pathsIn } from '../formats/settings-file.ts';
import { matchesWildcard } from '../formats/wildcard.ts';
import type { Agent } from '../model/definition.ts';
import { settingIn, type Setting } from '../model/entry-tables.ts';
import { BRACED_OR_BARE, type Entry, type Origin } from '../model/entry.ts';
import { pluginEntries, type Layout } from '../model/plugin-entries.ts';
import type { Field, Loader } from '../model/loader.ts';
import { environmentFrom, sessionKeyFile, type Environment } from '../model/environment.ts';
import { sessionStart } from '../model/hook.ts';
import { pathNamedBy, projectRoots, type Place, type Root, type View } from '../model/view.ts';

const REDACTED =
  /TOKEN|SECRET|PASSWORD|PASSWD|KEY|AUTH|CREDENTIAL|CREDS|PRIVATE|CERT|^((AZURE_)?CLIENT_ID|DB_URI|CONNECTION_STRING|AWS_DEFAULT_REGION|AZURE_TENANT_ID|SLACK_WEBHOOK_URL|TWILIO_ACCOUNT_SID|DATABASE_URL|GOOGLE_CLOUD_(PROJECT|ACCOUNT)|FIREBASE_PROJECT_ID)$/i;

// What an administrator sets, from the system's root.
const SYSTEM: Record<Os, string> = {
  linux: 'etc/gemini-cli/settings.json',
  darwin: 'Library/Application Support/GeminiCli/settings.json',
  win32: 'ProgramData/gemini-cli/settings.json',
};

const TEXT: Field = { required: 'present', kinds: ['text'] };

const loader: Loader = {
  marks: ['utf-8', 'utf-16le', 'utf-16be'],
  fence: /^---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)/,
  faultIn(source, read) {
    // When YAML fails it, a line for each key will do.
    const key = /^[ \t]*name[ \t]*:/im.test(source)
      ? !/^[ \t]*description[ \t]*:/im.test(source) && 'description'
      : 'name';
    return key && read(source, 'js-yaml', { name: TEXT, description: TEXT })
      ? { reason: msg('agents.refuses.noKey', { key }), line: 0 }
      : undefined;
  },
};

export const gemini: Agent = {
  name: 'Gemini CLI',
  home: (host) => join(pathNamedBy('GEMINI_CLI_HOME', host) ?? host.home, '.gemini'),
  command: 'gemini',
  views: (place) => [geminiView(place)],
  loader,
  // It keeps secrets from a server whether or not redaction is on.
  servers: {
    reference: BRACED_OR_BARE,
    handsOn: (name) => name.startsWith('GEMINI_CLI_') || !REDACTED.test(name),
    ignoresSwitch: true,
    startsPluginsOutside: true,
    needsTextValues: true,
  },
  hook: {
    kind: 'command',
    file: 'settings.json',
    shape: 'grouped',
    entry: (command, _, seconds) => ({ name: 'skillbar', type: 'command', command, timeout: seconds * 1000 }),
    envelope: sessionStart,
    sharesEnvironment: true,
    toolEvents: [{ event: 'AfterTool', matcher: 'run_shell_command|activate_skill' }],
    offSwitch: { path: ['hooksConfig', 'enabled'], value: false },
  },
};

function geminiView(place: Place): View {
  const { host, home, project, present, settings } = place;
  const start = project?.dirs[0];
  const user = join(home, 'settings.json');
  const trust = start && present ? trustOf(start, place) : true;
  const files = [
    systemSettings(host),
    ...(start && trust ? [join(start, '.gemini/settings.json')] : []),
    user,
  ];
  const setting = settingIn(files.map((file) => ({ file, data: settings(file) })));
  const enabled = setting('skills', 'enabled');
  const disabledIn = new Map(
    files.flatMap((file) =>
      textsAt(settings(file), 'skills', 'disabled').map((name) => [name.toLowerCase(), file] as const),
    ),
  );
  const whyUnread = (root: Root): Text | undefined => {
    const params = { agent: gemini.name, dir: dirname(dirname(root.dir)) };
    if (present && params.dir !== start) return msg('agents.notStartedThere', params);
    return trust ? undefined : msg('agents.untrusted', params);
  };
  const extensions = extensionRoots(place);
  return {
    roots: [
      ...projectRoots(place, '.agents', '.gemini').map((root) => ({ ...root, off: whyUnread(root) })),
      { dir: join(dirname(home), '.agents', 'skills') },
      { dir: join(home, 'skills') },
      ...extensions,
    ],
    depth: 1,
    skips: ['hidden'],
    nameOf: ({ name }) => name.replace(/[:\\/<>*?"|]/g, '-'),
    whyOff({ name }) {
      if (enabled?.value === false)
        return msg('agents.offByFalse', { setting: 'skills.enabled', file: enabled.file });
      const file = disabledIn.get(name.toLowerCase());
      return file && msg('agents.offByList', { setting: 'skills.disabled', file });
    },
    // In a folder of which it has not been told, it asks before it runs anything.
    environment: () => geminiEnvironment(place, setting, trust !== false),
    entries: () => geminiEntries(place, setting, trust === true, extensions),
  };
}

function geminiEntries(place: Place, setting: Setting, isTrusted: boolean, extensions: Root[]): Entry[] {
  const { host, home, project, read, settings } = place;
  const dir = project?.dirs[0];
  const distrust = { off: msg('agents.untrusted', { agent: gemini.name, dir: dir ?? '' }), pending: true };
  const sources = [
    { file: systemSettings(host) },
    ...(dir
      ? [{ file: join(dir, '.gemini/settings.json'), project: project.root, ...(!isTrusted && distrust) }]
      : []),
    { file: join(home, 'settings.json') },
  ].map((source) => ({ ...source, data: settings(source.file) }));
  const listing = (name: string, ...keys: string[]): Partial<Origin> | undefined => {
    const found = sources.find(({ data }) => textsAt(data, ...keys).includes(name));
    return (
      found && { off: msg('agents.offByList', { setting: keys.join('.'), file: found.file }), pending: false }
    );
  };

  const switches = join(home, 'mcp-server-enablement.json');
  const allowed = setting('mcp', 'allowed');
  const whyOff = (name: string): Partial<Origin> | undefined => {
    if (valueAt(settings(switches), name.toLowerCase(), 'enabled') === false)
      return { off: msg('agents.offByFalse', { setting: 'enabled', file: switches }), pending: false };
    if (allowed && textsAt(allowed.value).length > 0 && !textsAt(allowed.value).includes(name))
      return {
        off: msg('agents.offByOmission', { setting: 'mcp.allowed', file: allowed.file }),
        pending: false,
      };
    return listing(name, 'mcp', 'excluded');
  };
  const enabled = setting('hooksConfig', 'enabled');
  const hooksOff =
    enabled?.value === false
      ? { off: msg('agents.offByFalse', { setting: 'hooksConfig.enabled', file: enabled.file }) }
      : undefined;
  const layout: Layout = {
    manifests: ['gemini-extension.json'],
    parts: { hooks: 'hooks/hooks.json', mcpServers: null },
    whyHookOff: () => hooksOff,
  };
  const stray = join(home, 'mcp.json');
  return [
    ...sources.flatMap((source) => read.servers(source, ['mcpServers'], whyOff)),
    ...read.strayServers({ file: stray, data: settings(stray) }, ['mcpServers'], join(home, 'settings.json')),
    ...sources.flatMap((source) =>
      read.hooks(
        source,
        ({ settings: hook }) =>
          hooksOff ??
          listing(textAt(hook, 'name') ?? textAt(hook, 'command') ?? '', 'hooksConfig', 'disabled'),
      ),
    ),
    ...pluginEntries(extensions, layout, read, settings).map((entry) =>
      entry.type === 'server' ? { ...entry, ...whyOff(entry.name) } : entry,
    ),
  ];
}

function systemSettings(host: Host): string {
  return pathNamedBy('GEMINI_CLI_SYSTEM_SETTINGS_PATH', host) ?? join(host.root, SYSTEM[host.os]);
}

/** Undefined when the user has not said. The longest rule decides. */
function trustOf(dir: string, { host, home, settings }: Place): boolean | undefined {
  const forced = host.env.GEMINI_CLI_TRUST_WORKSPACE;
  if (forced === 'true' || forced === 'false') return forced === 'true';
  if (valueAt(settings(join(home, 'settings.json')), 'security', 'folderTrust', 'enabled') === false)
    return true;
  const [rule] = entriesAt(settings(join(home, 'trustedFolders.json')))
    .filter(([path, level]) =>
      isInside(realPathOf(dir), realPathOf(level === 'TRUST_PARENT' ? dirname(path) : path)),
    )
    .sort(([a], [b]) => b.length - a.length);
  return rule && rule[1] !== 'DO_NOT_TRUST';
}

function extensionRoots({ host, home, project, settings }: Place): Root[] {
  const store = join(home, 'extensions');
  const here = `/${project?.dirs[0] ?? host.home}/`.replaceAll('\\', '/').replace(/^\/+/, '/');
  return pathsIn(store).map((folder) => {
    // One that was linked lies elsewhere.
    const install = settings(join(folder, '.gemini-extension-install.json'));
    const root = (textAt(install, 'type') === 'link' && textAt(install, 'source')) || folder;
    const name = textAt(settings(join(root, 'gemini-extension.json')), 'name') ?? basename(root);
    const rule = textsAt(settings(join(store, 'extension-enablement.json')), name, 'overrides').findLast(
      (each) => matchesWildcard(here, each.replace(/^!/, '')),
    );
    const off = rule?.startsWith('!')
      ? msg('agents.pluginOff', { plugin: name, agent: gemini.name })
      : undefined;
    return { dir: join(root, 'skills'), off, plugin: { name, root } };
  });
}

function geminiEnvironment(
  { host, home, project, present, settings }: Place,
  setting: Setting,
  isTrusted: boolean,
): Environment {
  const [first, second] = [join(home, '.env'), join(dirname(home), '.env')];
  // A new file of its own would hide all that the user has in ~/.env.
  const own = present && !existsSync(first) && statOf(second)?.isFile() ? second : first;
  const candidates: string[] = [];
  const ignoresLocal = setting('advanced', 'ignoreLocalEnv')?.value === true;
  for (let dir = project?.dirs[0] ?? host.home, last = ''; dir !== last; [last, dir] = [dir, dirname(dir)])
    candidates.push(
      join(dir, '.gemini', '.env'),
      ...(ignoresLocal && dir !== host.home ? [] : [join(dir, '.env')]),
    );
  candidates.push(first, second);
  // It reads only the first that exists.
  const file = (present && candidates.find((each) => existsSync(each))) || own;
  const hiddenBy = candidates.indexOf(file) < candidates.indexOf(own) ? file : undefined;
  // A Python environment is often called .env.
  const layers = [{ file, env: (isTrusted && statOf(file)?.isFile() && settings(file, dotenv)) || {} }, host];

  const redaction = (key: string): ReturnType<Setting> =>
    setting('security', 'environmentVariableRedaction', key);
  const lists = (key: string, name: string): boolean =>
    textsAt(redaction(key)?.value).some((other) => other.toUpperCase() === name.toUpperCase());
  const redacts = redaction('enabled');
  const withheld = (name: string): Text | undefined =>
    redacts?.value === true &&
    !/^(GEMINI_CLI|GIT_CONFIG)_/.test(name) &&
    !lists('allowed', name) &&
    (lists('blocked', name) || REDACTED.test(name))
      ? msg('agents.stripsBySetting', {
          agent: gemini.name,
          name,
          setting: 'security.environmentVariableRedaction',
          file: redacts.file,
        })
      : undefined;

  // On macOS `true` means Seatbelt, which has the machine's own tools.
  const sandbox = setting('tools', 'sandbox')?.value;
  const inContainer =
    sandbox === true ? host.os !== 'darwin' : /^(docker|podman|runsc|lxc)$/.test(textAt(sandbox) ?? '');
  const given = {
    label: gemini.name,
    withheld,
    unseen: inContainer
      ? msg('agents.elsewhere', { agent: gemini.name, setting: 'tools.sandbox' })
      : undefined,
    keyFile: { ...sessionKeyFile(gemini.name, own, 'dotenv'), hiddenBy },
  } as const;
  return environmentFrom(host, given, layers);
}
