import { basename, dirname, isAbsolute, resolve } from 'node:path';
import { entriesAt, isMapping, listAt, textAt, valueAt } from '../../files/data.ts';
import { entriesOf } from '../../files/disk.ts';
import { expandHome } from '../../files/home-path.ts';
import type { Env, Host } from '../../host/host.ts';
import { variableName } from '../../host/variables.ts';
import { msg, type Text } from '../../messages/message.ts';
import { AGENTS, type AgentId } from '../agent.ts';
import { BRACED_OR_BARE, type Origin, type ServerEntry, type ServerRules } from '../model/entry.ts';
import type { Environment } from '../model/environment.ts';
import { scriptOf } from './script-of.ts';

/** The agent that starts an entry, and where. */
export interface Starter {
  agent: AgentId;
  host: Host;
  /** That of the agent's own process. */
  environment: Environment;
  /** Its working folder. Unknown for an entry of the user's, since the agent may be started anywhere. */
  cwd?: string;
}

/** A server's settings, with the variables filled in as its agent would. It holds secrets. */
export interface ServerLaunch {
  /** Absent for a remote server. */
  argv?: string[];
  cwd?: string;
  /** What its own settings set. */
  env: Env;
  /** The agent's variables that its settings refer to. Those in `required` have no default. */
  referenced: string[];
  required: string[];
  /** Variables whose value is a reference that the agent hands on as plain text. */
  unexpanded: string[];
  /** What only the agent can fill in. */
  unknown: string[];
}

const PLACE = /\$\{([\w./:]+)(?::-[^{}]*)?\}/g;
const PROJECT_VARIABLES = ['CLAUDE_PROJECT_DIR', 'GEMINI_PROJECT_DIR', 'CURSOR_PROJECT_DIR'];
const AGENTS_OWN =
  /^(?:(?:CLAUDE_|COPILOT_)?PLUGIN_\w+|\w+_PROJECT_DIR|workspace\w+|extensionPath|user_config\..*|input:.*)$/;
const ONLY_A_REFERENCE = /^(?:\$\{(?:env:)?[A-Z_][A-Z\d_]*\}|\$[A-Z]+_[A-Z_]+|\{env:\w+\})$/;

/** The folders that an entry may name by a variable. */
export function placesOf({ plugin, places }: Origin, { host, cwd }: Starter): Env {
  const all = (names: string[], folder?: string): [string, string][] =>
    folder === undefined ? [] : names.map((name) => [name, folder]);
  return {
    ...Object.fromEntries([
      ...all(['CLAUDE_PLUGIN_ROOT', 'COPILOT_PLUGIN_ROOT', 'PLUGIN_ROOT', 'extensionPath'], plugin?.root),
      ...all([...PROJECT_VARIABLES, 'workspacePath', 'workspaceFolder'], cwd),
      ...all(['/', 'pathSeparator'], host.os === 'win32' ? '\\' : '/'),
      ...all(['userHome'], host.home),
    ]),
    ...places,
  };
}

export function launchOf(entry: ServerEntry, starter: Starter): ServerLaunch {
  const { settings, kept = [], plugin } = entry;
  const { agent, host, environment } = starter;
  const rules = AGENTS[agent].servers ?? {};
  const places = placesOf(entry, starter);
  const referenced = new Set(listAt(settings, rules.listKey ?? '').flatMap((name) => textAt(name) ?? []));
  const [required, unknown] = [new Set<string>(), new Set<string>()];

  const fill = (written: string): string => {
    const placed = written.replace(PLACE, (whole, name: string) => {
      if (Object.hasOwn(places, name)) return places[name] ?? whole;
      if (AGENTS_OWN.test(name) || kept.includes(name)) unknown.add(name);
      return whole;
    });
    if (!rules.reference) return placed;
    return placed.replace(rules.reference, (whole: string, ...rest: unknown[]) => {
      const { bare = '', name = bare, fallback } = rest.at(-1) as Partial<Record<string, string>>;
      if (AGENTS_OWN.test(name) || kept.includes(name)) return whole;
      const value = environment.env[variableName(name, host.os)];
      // `pa$word` is a password more often than it is a variable, and its tail must not become a name in a report.
      if (bare && value === undefined && (whole !== written || !ONLY_A_REFERENCE.test(whole))) return whole;
      referenced.add(name);
      if (fallback === undefined && !/^(?:HOME|PATH|PWD)$/.test(name)) required.add(name);
      return value || (fallback ?? whole);
    });
  };

  const written = entriesAt(valueAt(settings, 'env') ?? valueAt(settings, 'environment'));
  const env = Object.fromEntries(written.map(([name, value]) => [name, fill(String(value))]));
  const unexpanded = written
    .filter(
      ([, value]) =>
        ONLY_A_REFERENCE.test(String(value)) && String(value).search(rules.reference ?? /$./) !== 0,
    )
    .filter(([name, value]) => env[name] === value && !unknown.has(String(value).slice(2, -1)))
    .map(([name]) => name);
  for (const key of ['url', 'httpUrl', 'headers'])
    for (const value of [textAt(settings, key), ...entriesAt(settings, key).map(([, each]) => textAt(each))])
      if (value) fill(value);
  // Codex names the variable that holds a remote server's token.
  const token = textAt(settings, 'bearer_token_env_var');
  if (token && /^[A-Z_][A-Z\d_]*$/.test(token)) for (const names of [referenced, required]) names.add(token);

  const words = wordsOf(settings, rules)?.map(fill);
  const argv = rules.command === 'line' ? words?.map((word) => expandHome(word, host.home)) : words;
  const folder = rules.ignoresCwd ? undefined : textAt(settings, 'cwd');
  const filled = folder && fill(folder);
  const base = plugin?.root ?? starter.cwd;
  const isKnown =
    filled && !filled.includes('${') && (base !== undefined || resolve(filled) === resolve('/', filled));
  return {
    argv,
    cwd: isKnown ? resolve(base ?? '/', filled) : folder ? undefined : starter.cwd,
    env,
    referenced: [...referenced],
    required: [...required],
    unexpanded,
    unknown: [...unknown],
  };
}

function wordsOf(settings: unknown, rules: ServerRules): string[] | undefined {
  const words = [...listAt(settings, 'command'), ...listAt(settings, 'args')].map(String);
  const [command, ...args] = words;
  if (command === undefined || valueAt(settings, 'command') === undefined) return undefined;
  return rules.command === 'line' && isLine(command) ? [...command.trim().split(/\s+/), ...args] : words;
}

/** `npx -y server`, and not `/Applications/My Server/run`. */
function isLine(command: string): boolean {
  return /^[^\s\\/]+\s|\s[-/]/.test(command.trim());
}

/** Why the agent skips this server, or can never start it as it is written. */
export function faultOf(
  { settings, file }: ServerEntry,
  { argv }: ServerLaunch,
  agent: AgentId,
): Text | undefined {
  const { name, servers: rules = {} } = AGENTS[agent];
  const wrong = (key: string, wanted: 'text' | 'list' | 'texts'): Text =>
    msg('integrations.wrongType', { agent: name, file, key, wanted });
  const [command, args, env] = ['command', 'args', 'env'].map((key) => valueAt(settings, key));
  if (!argv) {
    if (!textAt(settings, 'url') && !textAt(settings, 'httpUrl'))
      return msg('integrations.nothingToStart', { file });
    return rules.needsType && !textAt(settings, 'type')
      ? msg('integrations.noType', { agent: name, file })
      : undefined;
  }
  if (rules.command === 'list' ? !Array.isArray(command) : !textAt(command))
    return wrong('command', rules.command === 'list' ? 'list' : 'text');
  if (args !== undefined && !Array.isArray(args)) return wrong('args', 'list');
  const hasTexts = isMapping(env) && Object.values(env).every((value) => typeof value === 'string');
  if (env !== undefined && rules.needsTextValues && !hasTexts) return wrong('env', 'texts');

  const [program = ''] = argv;
  // What is not a program's name may be a token, and must not be reported as one.
  if (/^\w+:\/\//.test(program)) return msg('integrations.addressAsCommand', { file });
  const isPlainlyLine = isLine(program) || /^\w+=|:\/\//.test(program);
  // The folder is listed, since a scan records each path that it looks for.
  const hasArguments =
    !isPlainlyLine &&
    /\s[^\\/]*$/.test(program) &&
    !(isAbsolute(program) && entriesOf(dirname(program)).includes(basename(program)));
  if (isPlainlyLine || hasArguments) return msg('integrations.wholeLine', { agent: name, file });
  const isLiteral = (word: string): boolean =>
    /^~[\\/]/.test(word) ||
    (word.search(BRACED_OR_BARE) === 0 &&
      word.search(rules.reference ?? /$./) !== 0 &&
      /^\$\{?HOME\b/.test(word));
  const literal = [program, scriptOf(argv)?.script ?? ''].find(isLiteral);
  return literal
    ? msg('integrations.homeUnexpanded', {
        agent: name,
        file,
        word: literal.split(/[\\/]/, 1)[0] ?? '',
        name: basename(literal),
      })
    : undefined;
}
