import type { Text } from '../core/messages/message.ts';
import type { AgentId } from '../core/agents/agent.ts';
import type { Problem } from '../core/messages/errors.ts';
import type { Loss } from '../core/health/losses.ts';
import type { Dependency, DependencyState, Report, SkillReport, Status } from '../core/health/report.ts';
import type { PastJob } from '../core/install/install-job.ts';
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
export interface Pulse extends Pick<Config, 'language' | 'notifications' | 'updates'> {
  checking: boolean;
  attention: number;
  /** Absent until a scan has ended. */
  checkedAt?: string;
  /** Why the last scan gave no report. */
  failure?: Failure;
  firstRun: boolean;
}

export interface SkillRow {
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
}

/** A step of the plan, with all that a click on it would run. */
export interface Fix extends Pick<
  Step,
  'id' | 'tool' | 'action' | 'command' | 'needs' | 'source' | 'inInstallAll'
> {
  /** With those of the steps before and after it. */
  commands: string[];
  notes: Text[];
  needsConfirmation: boolean;
  /** Ids of the skills that need it, and of those that lack nothing else. */
  skills: string[];
  unblocks: string[];
}

/** All that the lists show. It is sent only when it changes. */
export interface Overview extends Pick<Report, 'host' | 'problems'> {
  home: string;
  agents: { id: AgentId; name: string }[];
  skills: SkillRow[];
  tools: ToolRow[];
  fixes: Fix[];
  /** Newest first. */
  losses: (Loss & { restored?: boolean })[];
}

export interface SkillDetail extends Omit<SkillReport, 'dependencies' | 'problems'> {
  dependencies: (Dependency & { need: string; confirmed: boolean })[];
  problems: readonly Problem[];
  /** Keys of the inferred needs that the user dismissed. */
  dismissed: string[];
  homepage?: string;
  version?: string;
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
  /** After a failure, the next recipe to try. */
  next?: Fix;
}

export interface RunOffer {
  /** Starts this very run. */
  ticket: string;
  preview: RunPreview;
}

export type Settings = Pick<
  Config,
  'skillDirs' | 'projects' | 'toolPaths' | 'scanInterval' | 'cacheTtl' | 'notifications' | 'language'
>;

export interface AgentView {
  agent: AgentId;
  name: string;
  found: boolean;
  connected: boolean;
  notes: Text[];
}

/** A change to an agent's files, to be read before it is made. */
export interface ChangeOffer {
  ticket: string;
  files: { path: string; diff: string; purpose: Text }[];
  notes: Text[];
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
}

export type Page =
  | { page: 'home' | 'settings' | 'activity' }
  | { page: 'skill' | 'run' | 'job' | 'tool'; id: string }
  | { page: 'confirm'; fixes: Fix[] }
  | { page: 'connect'; agent: AgentId; name: string; connect: boolean };
