import { basename, dirname, isAbsolute, join } from 'node:path';
import { textAt, textsAt, valueAt } from '../../files/data.ts';
import { existsSync } from '../../files/witness.ts';
import type { Env, Host } from '../../host/host.ts';
import { joinPath, splitPath } from '../../host/search-path.ts';
import { msg, type Text } from '../../messages/message.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import { dotenv, dotenvy } from '../formats/env-files.ts';
import { readLaunchAgent } from '../formats/launchd.ts';
import { startsInLoginShell, withCommandLine, type Layer, type Service } from '../formats/service.ts';
import { readUnit } from '../formats/systemd.ts';
import { environmentFrom, joinLayers, suppliedBy, type Environment } from '../model/environment.ts';
import { userPath, type Place } from '../model/view.ts';
import {
  entryOf,
  openClawProfile,
  referencesOf,
  substitute,
  textsOf,
  type OpenClawConfig,
} from './openclaw-config.ts';
import { isBarredFromConfig, isSensitive, isStripped } from './openclaw-policy.ts';

/** The gateway's process: the service where there is one, and else a child of the user's shell. */
export interface Gateway {
  service?: Service;
  /** Without those of its config. */
  layers: Layer[];
  path: string[];
  /** That of its commands, which a login shell adds to. */
  shellPath: string[];
}

const NAME = 'OpenClaw';
// A reference to a secret is an object, and only some settings take one. This text reaches the skill as it is.
const DEAD_REFERENCE = /^secretref(?:-env)?:/i;

export async function readGateway(place: Place): Promise<Gateway> {
  const { host, home, settings, loginPath } = place;
  const written = await readService(place);
  const service = written && withCommandLine(written);
  const files = [
    ...(home === join(host.home, '.openclaw') ? [join(host.home, '.config/openclaw/gateway.env')] : []),
    join(home, '.env'),
  ];
  const layers = [
    ...files.map((file) => ({ file, env: settings(file, dotenv) ?? {} })),
    ...(service?.layers ?? [host]),
  ];
  const { env } = joinLayers(layers, host);
  const added = addedFolders(host, env).filter((folder) => existsSync(folder));
  if (!service) {
    const path = [...new Set([...host.path, ...added])];
    return { layers, path, shellPath: path };
  }
  const node = service.argv
    .filter((word) => isAbsolute(word) && /^(node|bun)$/.test(basename(word)))
    .map(dirname);
  const path = [...new Set([...node, '/usr/bin', '/bin', ...splitPath(env.PATH, host.os), ...added])];
  const login = await loginPath({ ...env, PATH: joinPath(path, host.os) });
  const shellPath = [...new Set([...(login ?? []), ...path])];
  return { service, layers, path: startsInLoginShell(service) ? shellPath : path, shellPath };
}

// On Windows it is a scheduled task, which has the same variables as a new terminal.
async function readService({ host, settings }: Place): Promise<Service | undefined> {
  const profile = openClawProfile(host);
  if (host.os === 'linux')
    return readUnit(`openclaw-gateway${profile ? `-${profile}` : ''}.service`, host, settings);
  const job =
    host.os === 'darwin'
      ? await readLaunchAgent(`ai.openclaw.${profile ?? 'gateway'}`, host, settings)
      : undefined;
  // To keep secrets out of the plist, it starts through a script that reads them from this file.
  const file = job?.argv.find((word) => /service-env\/[^/]+\.env$/.test(word));
  if (!job || !file) return job;
  if (!existsSync(file))
    settings.warn(job.file, undefined, msg('agents.serviceFileMissing', { file: job.file, missing: file }));
  const env = settings(file, dotenvy('sh', joinLayers(job.layers, host).env)) ?? {};
  return { ...job, layers: [...job.layers, { file, env }] };
}

/** What it puts at the end of its own PATH when it starts, where they exist. */
function addedFolders({ home, root, os }: Host, env: Env): string[] {
  const under = (base: string | undefined, ...folders: string[]): string[] =>
    base && isAbsolute(base) ? folders.map((folder) => join(base, folder)) : [];
  const linuxbrew = [home, join(root, 'home/linuxbrew')].flatMap((base) =>
    under(base, '.linuxbrew/bin', '.linuxbrew/sbin'),
  );
  return [
    ...(os === 'darwin' ? [] : linuxbrew),
    ...under(root, 'opt/homebrew/bin', 'usr/local/bin'),
    ...under(env.PNPM_HOME, '.', 'bin'),
    ...under(env.NPM_CONFIG_PREFIX, 'bin'),
    ...under(env.MISE_DATA_DIR ?? join(env.XDG_DATA_HOME ?? join(home, '.local/share'), 'mise'), 'shims'),
    ...(os === 'darwin' ? under(home, 'Library/pnpm/bin', 'Library/pnpm') : []),
    ...under(env.XDG_BIN_HOME, '.'),
    ...under(
      home,
      '.local/bin',
      '.npm-global/bin',
      '.local/share/pnpm/bin',
      '.local/share/pnpm',
      '.bun/bin',
      '.yarn/bin',
    ),
  ];
}

/** What its own process has. Its sandbox and its list of withheld variables apply only to commands. */
export function gatewayEnvironment(place: Place, gateway: Gateway, config: OpenClawConfig): Environment {
  const { label, inherits, keyFile, service, gate } = openClawEnvironment(place, gateway, config, {})();
  const unseen = service?.damaged ? msg('agents.serviceUnread', { file: service.file }) : undefined;
  const layers = [{ file: config.file, env: config.env }, ...gateway.layers];
  return environmentFrom(place.host, { label, inherits, keyFile, service, unseen, path: gate?.path }, layers);
}

/** For one of its agents, whose own part of the config is `agent`. */
export function openClawEnvironment(
  { host, home }: Place,
  { service, layers, path, shellPath }: Gateway,
  config: OpenClawConfig,
  agent: unknown,
): (skill?: SkillDefinition) => Environment {
  const exec = (key: string): unknown =>
    valueAt(agent, 'tools', 'exec', key) ?? valueAt(config.data, 'tools', 'exec', key);
  const mode =
    textAt(agent, 'sandbox', 'mode') ?? textAt(config.data, 'agents', 'defaults', 'sandbox', 'mode') ?? 'off';
  const setting =
    exec('host') === 'node'
      ? 'tools.exec.host'
      : mode !== 'off' && exec('host') !== 'gateway' && 'sandbox.mode';
  const damage = service?.damaged ? msg('agents.serviceUnread', { file: service.file }) : undefined;
  const keyFile = {
    path: join(home, '.env'),
    syntax: 'dotenv',
    restart: msg('agents.restartService'),
  } as const;
  const common = {
    label: service ? msg('agents.service', { agent: NAME }) : NAME,
    path: [
      ...new Set([...textsAt(exec('pathPrepend')).map((folder) => userPath(folder, host)), ...shellPath]),
    ],
    inherits: !service,
    unseen: setting ? msg('agents.elsewhere', { agent: NAME, setting }) : damage,
    keyFile,
    service,
  };
  const gatePath = path.length === host.path.length && !service ? host.path : path;

  const outer = joinLayers(layers, host);
  const inline = config.env;
  const known = (name: string): string | undefined => outer.env[name] || inline[name];
  /** A value whose `${NAME}` stands for nothing is not set. */
  const layerOf = (
    written: Env,
    keeps: (name: string) => boolean,
    inVault?: string,
    isServing = true,
  ): Layer => {
    const isAtHand = (value: string): boolean => referencesOf(value).every(known);
    const isSet = (value: string): boolean =>
      referencesOf(value).every((name) => known(name) || Object.hasOwn(outer.namedOnly, name));
    const entries = Object.entries(written).filter(
      ([name, value]) => keeps(name) && isSet(value) && !(isServing && DEAD_REFERENCE.test(value)),
    );
    const unread = entries.filter(([, value]) => !isAtHand(value)).map(([name]) => name);
    return {
      file: config.file,
      env: Object.fromEntries(entries.map(([name, value]) => [name, substitute(value, known)])),
      namedOnly: Object.fromEntries(
        [...unread, ...(inVault && keeps(inVault) ? [inVault] : [])].map((name) => [name, 'set']),
      ),
    };
  };
  const own = [layerOf(inline, (name) => !isBarredFromConfig(name)), ...layers];

  const withEntry = (skill?: SkillDefinition, entry?: unknown): Environment => {
    const source = textAt(entry, 'apiKey', 'source');
    const key = source === 'env' ? `\${${textAt(entry, 'apiKey', 'id')}}` : textAt(entry, 'apiKey');
    const written = {
      ...(skill?.primaryEnv && key && { [skill.primaryEnv]: key }),
      ...textsOf(valueAt(entry, 'env')),
    };
    const inVault = source && source !== 'env' ? skill?.primaryEnv : undefined;
    const isDeclared = (name: string): boolean =>
      name === skill?.primaryEnv ||
      Boolean(
        skill?.needs.some((need) => need.kind === 'env' && need.name === name && need.origin === 'declared'),
      );
    const isServed = (name: string): boolean =>
      !isBarredFromConfig(name) && (!isSensitive(name) || isDeclared(name));
    const served = [layerOf(written, isServed, inVault), ...own];
    const { sources } = joinLayers(served, host);
    const withheld = (name: string): Text | undefined => {
      if (isStripped(name)) return msg('agents.strips', { agent: NAME, name });
      if (!sources.has(name) && DEAD_REFERENCE.test(written[name] ?? inline[name] ?? ''))
        return msg('agents.secretRef', { name, file: config.file });
      const isRefused =
        (Object.hasOwn(written, name) && !isServed(name)) ||
        (Object.hasOwn(inline, name) && isBarredFromConfig(name));
      return isRefused && !sources.has(name)
        ? msg('agents.notFromConfig', { name, config: config.file, file: keyFile.path })
        : undefined;
    };
    // It lists a skill for whatever its entry sets, even what it will not pass on.
    const { env, namedOnly } = joinLayers([layerOf(written, () => true, inVault, false), ...own], host);
    const environment = environmentFrom(
      host,
      { ...common, withheld, gate: { path: gatePath, env, namedOnly } },
      served,
    );
    return {
      ...environment,
      supplied: suppliedBy([layerOf({ ...written, ...inline }, () => true), ...layers], host),
    };
  };

  const shared = withEntry();
  // Not by path: what it serves depends on the skill's needs, and an early check sees only some of them.
  const made = new WeakMap<SkillDefinition, Environment>();
  return (skill) => {
    const entry = skill && entryOf(config, skill);
    if (!skill || entry === undefined) return shared;
    const environment = made.get(skill) ?? withEntry(skill, entry);
    made.set(skill, environment);
    return environment;
  };
}
