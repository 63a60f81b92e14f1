import type { Change } from '../core/install/journal/journal.ts';
import type { Message, Text } from '../core/messages/message.ts';
import type { AgentId } from '../core/agents/agent.ts';
import type { Problem } from '../core/messages/errors.ts';
import type { Loss } from '../core/health/losses.ts';
import type { Dependency, DependencyState, Report, SkillReport, Status } from '../core/health/report.ts';
import type { PastJob } from '../core/install/install-job.ts';
import type { ValueKind } from '../core/install/keys/value-kind.ts';
import type { Step } from '../core/install/plan.ts';
import type { RunPreview } from '../core/run/run.ts';
import type { NeedKind } from '../core/skills/need.ts';
import type { Example, Parameter } from '../core/skills/skill.ts';
import type { Config } from '../core/store/config.ts';
import type { Language } from '../core/messages/languages.ts';

export interface Failure {
  code: string;
  message: Text;
  next: Text;
}

/** The little that the tray needs. It is sent after every scan. */
export interface Pulse extends Pick<Config, 'language' | 'notifications' | 'shortcut' | 'updates'> {
  checking: boolean;
  attention: number;
  /** That number in words. Absent until a scan has ended. */
  heading?: Message;
  /** One of them is sure not to work, and not just likely to fail. */
  isSevere: boolean;
  /** Absent until a scan has ended. */
  checkedAt?: string;
  /** Only `checkedAt` is new. */
  isRoutine?: boolean;
  /** Why the last scan gave no report. */
  failure?: Failure;
  firstRun: boolean;
}

/** A skill or an integration. */
export interface SkillRow extends Pick<SkillReport, 'kind' | 'cameWith' | 'project'> {
  /** The skill's path. */
  id: string;
  name: string;
  description: string;
  status: Status;
  muted: boolean;
  agents: readonly AgentId[];
  /** The keys of what it requires, and of the part of that which it lacks. */
  needs: string[];
  lacks: string[];
  /** The part of `lacks` that was only read from its files, and that the user may call a mistake. */
  inferred?: string[];
  /** Why it cannot be read. */
  reason?: Text;
  lastUsedAt?: string;
  /** One of Skillbar's own examples. */
  example?: true;
  /** For the agents that find it otherwise. */
  byAgent?: Partial<Record<AgentId, Pick<SkillRow, 'status' | 'lacks'>>>;
}

/** One need across all the skills that require it, in the worst state that any of them finds it. */
export interface ToolRow {
  need: string;
  kind: NeedKind;
  name: string;
  state: DependencyState;
  version?: string;
  wanted?: string;
  path?: string;
  reason?: Text;
  advice?: Text;
  homepage?: string;
  /** What the user can do for the skills that no fix serves. */
  remedy?: 'variable' | 'setting' | 'locate';
  holds?: ValueKind;
  /** What the tool is, in the catalog's words. */
  about?: Text;
  /** The file that holds a setting. */
  file?: string;
}

/** A step of the plan, with all that a click on it would run. */
export interface StepView extends Pick<Step, 'id' | 'tool' | 'action' | 'via' | 'needs' | 'source'> {
  /** With those of the steps before and after it. */
  commands: Text[];
  notes: Text[];
  warnings: Text[];
  needsConfirmation: boolean;
  /** It is shown before it runs: the catalog does not know it, it has a warning, or there is a choice. */
  review: boolean;
  /** A step after it puts a folder on the PATH. */
  editsPath: boolean;
  /** What it does, where `action` and `via` do not say. */
  summary?: Text;
  /** What the tool is. */
  about?: Text;
  /** Other tools, any of which would do instead. */
  choices?: StepView[];
  /** Ids of the skills that need it, and of those that will then be ready. */
  skills: string[];
  unblocks: string[];
}

/** All that the lists show. It is sent only when it changes. */
export interface Overview extends Pick<Report, 'host' | 'problems'> {
  /** Those on this machine. */
  agents: { id: AgentId; name: string }[];
  skills: SkillRow[];
  tools: ToolRow[];
  steps: StepView[];
  /** Newest first. */
  losses: LossView[];
}

export interface LossView extends Loss {
  restored?: boolean;
  /** Only when it is not lost for every agent. */
  agentNames?: string[];
}

/** Something that an agent's command was seen to lack, and that still does not work. */
export interface FailedNeed extends Pick<ToolRow, 'need' | 'name' | 'state' | 'reason' | 'advice'> {
  id: string;
  agentName: string;
  count: number;
  lastAt: string;
  folder?: string;
  /** Those whose need it has become. */
  skills: Pick<SkillRow, 'id' | 'name'>[];
  /** Its fix, where no skill owns it. */
  step?: StepView;
}

export interface SkillDetail extends Omit<SkillReport, 'dependencies' | 'problems'> {
  dependencies: (Dependency & { need: string; confirmed: boolean })[];
  problems: readonly Problem[];
  /** Keys of the inferred needs that the user dismissed. */
  dismissed: string[];
  homepage?: string;
  version?: string;
  /** The file that defines it. */
  file: string;
  /** It is an MCP server that runs on this machine. */
  testable: boolean;
  takesArguments: boolean;
  parameters: Parameter[];
  examples: Example[];
  /** Its own check commands, while they wait for approval. `fingerprint` binds that approval to what was shown. */
  approval?: { commands: string[]; fingerprint: string };
}

export interface JobView extends Pick<PastJob, 'id' | 'command' | 'state' | 'exitCode' | 'queuedAt'> {
  action: Step['action'] | 'run';
  /** The tool, or the skill that runs. */
  subject: string;
  /** What it waits for, or how it ended. */
  notes: Text[];
  /** The id of the step that it carries out, while the app remembers it. */
  step?: string;
  /** The id that it shares with the other jobs of one Fix. */
  batch?: string;
  /** It only serves another job, as a refresh of a manager's lists does. */
  serves?: boolean;
  /** The job whose terminal it shares, when one call of a manager serves both. */
  terminal?: string;
  /** It waits at a password prompt. */
  asking?: boolean;
  /** Names of the skills that it made ready. */
  nowReady?: string[];
  /** After a failure, the same again and the next recipe to try. */
  retry?: StepView;
  next?: StepView;
}

export interface RunOffer {
  /** Starts this very run. */
  ticket: string;
  preview: RunPreview;
  /** Why it would run with no sandbox. */
  noSandbox?: Text;
}

/** What is wrong with one value of a form. */
export interface FieldFault {
  field: string;
  message: Text;
}

export type Settings = Pick<
  Config,
  | 'skillDirs'
  | 'projects'
  | 'toolPaths'
  | 'scanInterval'
  | 'cacheTtl'
  | 'notifications'
  | 'language'
  | 'updates'
>;

/** A change to an agent's files, to be read before it is made. */
export interface ChangeOffer {
  ticket: string;
  files: { path: string; diff: string; purpose: Text }[];
  notes: Text[];
}

export interface ChangeView extends Pick<Change, 'id' | 'name' | 'at' | 'skills'> {
  kind: Exclude<Change['kind'], 'connection'>;
  file?: string;
}

/** Where a key would go. */
export interface KeyOffer {
  targets: { file: string; agents: string[]; restart: Text; isLogin?: boolean }[];
  /** What it means that an agent would sign in with this key. Its targets then take the user's consent. */
  agentLogin?: Text;
  /** Where one is issued. */
  url?: string;
  warnings: Text[];
}

/** Of a key or a setting that was written. */
export interface ChangeResult {
  /** Ids in the record of changes. */
  change: string[];
  nowReady: string[];
}

export interface CliLink {
  file: string;
  installed: boolean;
  /** The login shell looks in the file's folder. */
  onPath: boolean;
}

/** The window itself. */
export interface Frame {
  language: Language;
  /** An ordinary window, since there is no tray. */
  windowed: boolean;
  visible: boolean;
  version: string;
  home: string;
  /** This copy can replace itself. */
  canUpdate: boolean;
  /** The system refused a notification. */
  cannotNotify?: boolean;
  shortcutFailure?: Failure;
}

/** What a Fix is for: all that these skills lack, or one need of theirs. */
export interface FixTarget {
  skills: string[];
  need?: string;
  /** The needs that the user has unticked, skipped or answered. */
  skipped?: string[];
}

export type Page =
  | { page: 'home'; tab?: 'attention' }
  | { page: 'settings' | 'activity' | 'failures' | 'changes' }
  | { page: 'skill' | 'run' | 'job' | 'batch' | 'tool'; id: string }
  | { page: 'undo' | 'test'; id: string; name: string }
  | { page: 'review'; steps: StepView[]; target?: FixTarget; batch?: string }
  | { page: 'questions'; target: FixTarget }
  | { page: 'choose'; agent: AgentId; ids: string[] }
  | { page: 'connect'; agent: AgentId; name: string; connect: boolean };
