import type { Env } from '../../host/host.ts';
import type { Text } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import type { Plugin } from '../../skills/skill.ts';

/** Where an entry stands, and whether its agent starts it. */
export interface Origin {
  file: string;
  project?: string;
  plugin?: Plugin;
  /** Why its agent does not start it. The user chose that, so it raises no alarm. */
  off?: Text;
  /** It is `off` only until the user approves it. */
  pending?: boolean;
  /** Why its agent passes over it, though the user meant it to be started. */
  ignored?: Text;
  /** Another program starts it, when a skill asks. It has no row. */
  indirect?: boolean;
  /** Folders for which its agent has a variable, such as `CLAUDE_PLUGIN_DATA`. */
  places?: Env;
  /** A hook of its plugin seems to install its libraries. */
  hasOwnLibraries?: boolean;
  /** Variables that its agent asked the user for, and keeps itself. */
  kept?: string[];
}

/** One thing that an agent's settings have it start. It holds secrets: never store, log or show it. */
export type Entry = Origin &
  (
    | { type: 'server' | 'language-server'; name: string; settings: unknown }
    // A list is started without a shell. With no `name`, a hook is named after what it starts.
    | { type: 'hook'; name?: string; event: string; command: string | string[]; cwd?: string }
    // JavaScript that the agent loads into its own process, which supplies the `provided` packages.
    | { type: 'module'; kind: 'hook' | 'plugin'; name: string; provided: string[]; manifest?: string }
    | { type: 'plugin'; name: string; description: string; needs: Need[] }
    // A whole file, or one part of it, that is `ignored`.
    | { type: 'unread'; kind: 'mcp-server' | 'hook'; name: string }
  );

export type ServerEntry = Extract<Entry, { settings: unknown }>;

/** How an agent starts a server. test/cli/agents/real-servers.test.ts holds these against the real agents. */
export interface ServerRules {
  /** What stands for a variable in a server's settings, with the groups `name` or `bare`, and `fallback`. */
  reference?: RegExp;
  /** Which of its own variables it hands on. Without this, all. */
  handsOn?: (name: string) => boolean;
  /** The key under which a server lists more variables to hand on. */
  listKey?: string;
  /** It starts every server in its own working folder, whatever `cwd` says. */
  ignoresCwd?: true;
  /** A plugin's server starts there too, and not in the plugin's folder. */
  startsPluginsOutside?: true;
  /** It starts a server in spite of `disabled: true` or `enabled: false`. */
  ignoresSwitch?: true;
  /** An entry adds to one of the same name in a file of lower precedence. */
  merges?: true;
  /** `list`: `command` holds the arguments too. `line`: it may, and `~` is expanded. */
  command?: 'list' | 'line';
  /** It skips a server whose `env` holds anything but text. */
  needsTextValues?: true;
  /** It skips a server that has a `url` and no `type`. */
  needsType?: true;
}

const NAME = String.raw`[A-Za-z_]\w*`;

/** `${NAME}` and `${NAME:-fallback}`. */
export const BRACED = new RegExp(String.raw`\$\{(?<name>${NAME})(?::-(?<fallback>[^{}]*))?\}`, 'g');
/** `$NAME` too. */
export const BRACED_OR_BARE = new RegExp(String.raw`${BRACED.source}|\$(?<bare>${NAME})`, 'g');

/** What the MCP SDK's client hands to a server, on any system. */
export function isSdkDefault(name: string): boolean {
  return /^(HOME|LOGNAME|PATH|SHELL|TERM|USER|(LOCAL)?APPDATA|HOME(DRIVE|PATH)|PROCESSOR_ARCHITECTURE|SYSTEM(DRIVE|ROOT)|TEMP|USER(NAME|PROFILE)|PROGRAMFILES|PATHEXT|COMSPEC)$/i.test(
    name,
  );
}
