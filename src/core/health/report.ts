import { msg, type Message, type Text } from '../messages/message.ts';
import type { AgentId } from '../agents/agent.ts';
import type { Problem } from '../messages/errors.ts';
import type { Host } from '../host/host.ts';
import type { Evidence, Need, NeedKind } from '../skills/need.ts';
import type { Integration } from '../skills/skill.ts';

export const STATUSES = [
  'unavailable',
  'at-risk',
  'unknown',
  'invalid',
  'ready',
  'unsupported',
  'disabled',
  'shadowed',
] as const;

export type Status = (typeof STATUSES)[number];
export type DependencyState = 'ok' | 'missing' | 'wrong-version' | 'broken' | 'off-path' | 'unknown';

/** The state of one need in one environment. Subjects and agents that ask the same get the same object. */
export interface Finding {
  readonly state: DependencyState;
  /** Set where the environment decides this, as when the agent offers a skill without the need. */
  readonly required?: boolean;
  /** Where it was found. For `python`, the interpreter or the virtual environment that was looked in. */
  readonly path?: string;
  readonly version?: string;
  /** Present for every state but `ok`. */
  readonly reason?: Text;
  readonly warnings?: readonly Text[];
  /** It is `ok` only through Skillbar's settings or fallbacks: an agent needs `path` to reach it. */
  readonly hiddenFromAgents?: boolean;
  /** The project's file that selects the version. Installing another copy would not help. */
  readonly selectedBy?: string;
  /** A copy that would do, which `path` hides by coming earlier on PATH. */
  readonly hides?: { path: string; version?: string };
  /** The skill's own check of this tool. It is the skill's shell text, so never hand it to an agent. */
  readonly verification?: string;
  /** It is `unknown` only until the user trusts the skill. */
  readonly awaitingTrust?: boolean;
  /** For a `package` or `any-command`: the command or library that it was checked as. */
  readonly checkedAs?: { kind: 'command' | 'python' | 'node'; name: string };
  /** What to do where no command helps: where to get a key, or why no package is known. */
  readonly advice?: Text;
  /** What mends it, where that is not to install the need itself. */
  readonly remedy?: Remedy;
  /** The tool works, but lacks this, of which `evidence` shows the use. That the skill needs it is inferred. */
  readonly ability?: string;
  readonly evidence?: readonly Evidence[];
}

export type Remedy =
  | {
      /** For the job's terminal. A sign-in takes input. */
      readonly kind: 'command';
      readonly purpose: 'sign-in' | 'download' | 'rebuild';
      readonly argv: readonly [string, ...string[]];
      readonly cwd?: string;
      /** It starts code in a skill's folder, so it takes a confirmation. */
      readonly ofSkill?: boolean;
    }
  /** That entry of the catalog, such as `gnu-sed`. */
  | { readonly kind: 'tool'; readonly id: string }
  /** A package of Debian's that adds to its build of the tool. */
  | { readonly kind: 'apt'; readonly name: string }
  /** The skill's own virtual environment, of which there is nothing yet. */
  | { readonly kind: 'venv'; readonly dir: string }
  /** A link at `to` that leads to the skill's folder. */
  | { readonly kind: 'link'; readonly from: string; readonly to: string }
  /** With `executable`, it lacks the execute bit too. */
  | { readonly kind: 'executable' | 'line-ends'; readonly file: string; readonly executable?: boolean };

/** A need, what was found, and the fix. Where agents differ, it is the worst of what they find. */
export interface Dependency extends Finding {
  readonly kind: NeedKind;
  readonly name: string;
  readonly anyOf?: readonly string[];
  /** The manager that a `package` names. */
  readonly manager?: string;
  readonly required: boolean;
  readonly origin: Need['origin'];
  readonly wanted?: string;
  /** The command that would fix it on this machine. */
  readonly install?: string;
  /** Who chose `install`. An agent is never handed a skill's choice. */
  readonly installSource?: 'catalog' | 'skill' | 'inferred';
  readonly homepage?: string;
  /** Those of the agents that load the skill for which it does not work. */
  readonly lackedBy?: readonly AgentId[];
  /** What the agents find that find something else. */
  readonly byAgent?: ByAgent<Dependency>;
}

export type ByAgent<Value> = Readonly<Partial<Record<AgentId, Value>>>;

/** What one agent makes of a skill. */
export interface Verdict {
  readonly status: Status;
  /** Present for every status but `ready`. */
  readonly reason?: Text;
  readonly shadowedBy?: string;
  readonly warnings?: readonly Text[];
}

export interface SkillReport {
  /** Only an integration has one. */
  readonly kind?: Integration['kind'];
  readonly name: string;
  /** The plugin that holds it. It is then shown and named as `PLUGIN:NAME`. */
  readonly plugin?: string;
  /** The project that an integration belongs to. */
  readonly project?: string;
  readonly description: string;
  readonly path: string;
  readonly agents: readonly AgentId[];
  /** The worst among the agents that load it. */
  readonly status: Status;
  readonly usable: boolean;
  /** For each agent on this machine that sees it. Empty when it was checked in the caller's environment. */
  readonly verdicts: ByAgent<Verdict>;
  /** It ships with Skillbar, or is a piece that `connect` added and that is not broken. It asks for no attention. */
  readonly example?: true;
  /** The agent that it ships with. */
  readonly cameWith?: AgentId;
  readonly muted: boolean;
  /** How often agents have loaded it, and when one last did, where that is known. */
  readonly uses?: number;
  readonly lastUsedAt?: string;
  /** It has a program of its own for `invoke`. */
  readonly runnable: boolean;
  readonly capabilities?: readonly string[];
  /** Why it is `unsupported`, `disabled`, `shadowed` or `invalid`. */
  readonly reason?: Text;
  /** The path of the skill that takes its name. */
  readonly shadowedBy?: string;
  readonly problems: readonly Problem[];
  readonly dependencies: readonly Dependency[];
}

/** What `health --json` prints: a view of a scan's `Results`. */
export interface Report {
  readonly schema: 1;
  /** The one agent whose report this is. */
  readonly agent?: AgentId;
  readonly total: number;
  readonly usable: number;
  readonly unavailable: number;
  /** How many are broken, and neither muted nor examples. */
  readonly attention: number;
  readonly counts: Readonly<Record<Status, number>>;
  readonly checkedAt: string;
  readonly host: Pick<
    Host,
    'os' | 'arch' | 'container' | 'pathSource' | 'shell' | 'shellFailure' | 'offline'
  >;
  /** About the scan as a whole: an unreadable folder, a limit reached, a cache that could not be saved. */
  readonly problems: readonly Problem[];
  readonly skills: readonly SkillReport[];
  /** MCP servers, hooks and plugins. Of the totals, only `attention` counts them. */
  readonly integrations: readonly SkillReport[];
}

export function allRows({ skills, integrations }: Report): readonly SkillReport[] {
  return integrations.length > 0 ? [...skills, ...integrations] : skills;
}

/** A required dependency that is known not to work. */
export function isLacking(dependency: Dependency): boolean {
  return dependency.required && dependency.state !== 'ok' && dependency.state !== 'unknown';
}

export function isUsable(status: Status): boolean {
  return status === 'ready' || status === 'at-risk' || status === 'unknown';
}

/** It is known not to work. */
export function isBroken({ status }: Pick<SkillReport, 'status'>): boolean {
  return status === 'unavailable' || status === 'at-risk' || status === 'invalid';
}

export function needsAttention(row: Pick<SkillReport, 'status' | 'muted' | 'example'>): boolean {
  return isBroken(row) && !row.muted && !row.example;
}

/** The heading of the tray's menu, the window and the command line. */
export function attentionLine(
  rows: readonly Pick<SkillReport, 'kind' | 'status' | 'muted' | 'example'>[],
): Message {
  const kinds = rows.filter(needsAttention).map(({ kind }) => kind?.replace('mcp-', '') ?? 'skill');
  const [first] = kinds;
  if (!first) return msg('window.allWell');
  return msg('window.attention', {
    count: kinds.length,
    kind: kinds.every((kind) => kind === first) ? first : 'mixed',
  });
}

/** Its status is one that its dependencies decide. */
export function isInUse({ status }: Pick<SkillReport, 'status'>): boolean {
  return isUsable(status) || status === 'unavailable';
}
