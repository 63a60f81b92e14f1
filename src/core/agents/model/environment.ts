import { entriesAt } from '../../files/data.ts';
import type { Env, Host } from '../../host/host.ts';
import { joinPath } from '../../host/search-path.ts';
import { withVariableNames } from '../../host/variables.ts';
import { msg, type Text } from '../../messages/message.ts';
import type { Layer, Service } from '../formats/service.ts';

/** Where a program looks, and what is set for it. Holds secrets: never store, log or show it. */
export type Surroundings = Pick<Host, 'path' | 'env' | 'namedOnly'>;

/** What an agent's commands get. `path` is the host's own array where the agent changes nothing. */
export interface Environment extends Surroundings {
  /** "Codex", or "OpenClaw's service". */
  label: Text;
  /** The agent hides a skill whose declared commands and variables it does not find here. */
  gate?: Surroundings;
  /** What the agent's own files set, even if it withholds that from its commands. */
  supplied: Env;
  /** The shell's exports reach it. */
  inherits: boolean;
  /** The file that sets a variable, PATH too. None for one that is inherited. */
  sourceOf: (name: string) => string | undefined;
  /** Why a variable does not reach its commands even when it is set. */
  withheld: (name: string) => Text | undefined;
  /** Why its commands cannot reach the network. */
  noNetwork?: Text;
  /** Its commands run where Skillbar cannot look, so `path` and `env` prove nothing. */
  unseen?: Text;
  /** Its shell is Git Bash, which finds no .cmd by its bare name. */
  inGitBash?: true;
  /** Folders of its PATH in which a scan starts nothing, where the usual rule would not tell. */
  foreign?: string[];
  /** The file in which a server's own settings replace the PATH. */
  ownPath?: string;
  keyFile?: KeyFile;
  service?: Service;
  /** A hook saw it started with this PATH, which no profile changes. The hook adds the folder `links` to it. */
  started?: { links?: string };
}

/** Where a key goes, so that the agent gives it to every skill. */
export interface KeyFile {
  path: string;
  /** A format of formats/env-files.ts, or the `env` object of a file in plain JSON. */
  syntax: 'dotenv' | 'dotenvy' | 'json';
  /** What the user must do before the agent has the key. */
  restart: Text;
  /** A file that the agent reads in its place. */
  hiddenBy?: string;
}

/** That of an agent which reads it when a session starts. */
export function sessionKeyFile(agent: string, path: string, syntax: KeyFile['syntax']): KeyFile {
  return { path, syntax, restart: msg('agents.restartSession', { agent }) };
}

type Given = Pick<Environment, 'label'> &
  Partial<Omit<Environment, 'env' | 'namedOnly' | 'supplied' | 'sourceOf'>>;

/** The last of `layers` wins. Without them, the agent has just what its parent had. */
export function environmentFrom(
  host: Host,
  { path = host.path, ...given }: Given,
  layers: Layer[] = [host],
): Environment {
  const { withheld = (): undefined => undefined } = given;
  const { sources, ...all } = joinLayers(layers, host, (name) => !withheld(name));
  const isSame = path.length === host.path.length && path.every((dir, index) => dir === host.path[index]);
  return {
    inherits: true,
    ...given,
    path: isSame ? host.path : path,
    env: { ...all.env, PATH: joinPath(path, host.os) },
    namedOnly: all.namedOnly,
    supplied: suppliedBy(layers, host),
    sourceOf: (name) => sources.get(name),
    withheld,
  };
}

export function suppliedBy(layers: Layer[], host: Host): Env {
  return joinLayers(
    layers.filter(({ file }) => file),
    host,
    (name) => name !== 'PATH',
  ).env;
}

export function joinLayers(
  layers: Layer[],
  { os }: Host,
  keeps: (name: string) => boolean = () => true,
): Omit<Surroundings, 'path'> & { sources: Map<string, string | undefined> } {
  const env = new Map<string, string>();
  const namedOnly = new Map<string, 'set' | 'placeholder'>();
  const sources = new Map<string, string | undefined>();
  for (const layer of layers) {
    for (const [name, value] of Object.entries(withVariableNames(layer.env, os))) {
      sources.set(name, layer.file);
      namedOnly.delete(name);
      if (keeps(name)) env.set(name, value);
    }
    for (const [name, kind] of Object.entries(layer.namedOnly ?? {})) {
      sources.set(name, layer.file);
      env.delete(name);
      if (keeps(name)) namedOnly.set(name, kind);
    }
  }
  return { env: Object.fromEntries(env), namedOnly: Object.fromEntries(namedOnly), sources };
}

/** An object of settings as variables. */
export function variablesAt(data: unknown, ...path: string[]): Env {
  return Object.fromEntries(entriesAt(data, ...path).map(([name, value]) => [name, String(value)]));
}
