import * as z from 'zod/mini';
import type { AgentStatus } from '../core/context/connect/status.ts';
import { LANGUAGES } from '../core/store/config.ts';
import type { Text } from '../core/messages/message.ts';
import type { ServerStart, ServerTest } from '../core/servers/test-server.ts';
import type {
  ChangeOffer,
  ChangeView,
  CliLink,
  FailedNeed,
  Failure,
  FieldFault,
  Frame,
  JobView,
  KeyOffer,
  LossView,
  ChangeResult,
  Page,
  Pulse,
  RunOffer,
  Settings,
  SkillDetail,
  StepView,
} from './views.ts';

interface Channel<Input, Output> {
  input: z.ZodMiniType<Input>;
  /** Never set: it carries the type. */
  output?: Output;
}

const returns =
  <Output = void>() =>
  <Input>(input: z.ZodMiniType<Input>): Channel<Input, Output> => ({ input });

const nothing = z.undefined();
const id = z.string().check(z.minLength(1), z.maxLength(8192));
const cells = z.int().check(z.gte(1), z.lte(1000));

/** Requests that the engine answers. The window names things by id, and never sends a command. */
export const ENGINE_CHANNELS = {
  /** Sends every event again, to a window that has just loaded. */
  'state:resend': returns()(nothing),
  'state:rescan': returns()(z.strictObject({ fresh: z.boolean() })),
  'welcome:finish': returns()(nothing),
  'skill:read': returns<SkillDetail>()(z.strictObject({ id })),
  'skill:mute': returns()(z.strictObject({ ids: z.array(id), muted: z.boolean() })),
  'skill:decide': returns()(
    z.strictObject({ ids: z.array(id), need: id, decision: z.enum(['confirm', 'dismiss', 'reset']) }),
  ),
  'skill:trust': returns()(z.strictObject({ id, fingerprint: id })),
  /** Returns the id of the batch: `batch`, the one that is running, or a new one. */
  'install:start': returns<string>()(
    z.strictObject({ steps: z.array(id), confirmed: z.boolean(), batch: z.optional(id) }),
  ),
  /** What the steps take in all, as far as that is known. */
  'install:footprint': returns<Text[]>()(z.strictObject({ steps: z.array(id), language: id })),
  'tool:locate': returns<{ command: string; nowReady: string[] }>()(z.strictObject({ need: id, path: id })),
  'key:offer': returns<KeyOffer>()(z.strictObject({ need: id })),
  'key:set': returns<ChangeResult>()(
    z.strictObject({ need: id, value: z.string(), agentLogin: z.optional(z.boolean()) }),
  ),
  'setting:enable': returns<ChangeResult>()(z.strictObject({ need: id })),
  'failures:read': returns<FailedNeed[]>()(nothing),
  'failures:dismiss': returns()(z.strictObject({ id })),
  'changes:read': returns<ChangeView[]>()(nothing),
  'changes:offer': returns<Pick<StepView, 'commands' | 'warnings' | 'notes'>>()(z.strictObject({ id })),
  /** Returns the ids of the jobs. */
  'changes:undo': returns<string[]>()(z.strictObject({ ids: z.array(id) })),
  'run:offer': returns<RunOffer | FieldFault>()(
    z.strictObject({
      id,
      values: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
      args: z.array(z.string()),
    }),
  ),
  'run:start': returns<string>()(z.strictObject({ ticket: id, approved: z.boolean() })),
  'test:offer': returns<{ ticket: string; seconds: number; starts: ServerStart[] }>()(z.strictObject({ id })),
  /** Returns one result for each start that was offered. */
  'test:start': returns<ServerTest[]>()(z.strictObject({ ticket: id })),
  'test:cancel': returns()(nothing),
  /** Streams one job's output, from its start, as `output` events. With no id, stops. */
  'job:follow': returns()(z.strictObject({ id: z.optional(id) })),
  /** Sends the `jobs` event again, with those of earlier starts and of the CLI. */
  'job:history': returns()(nothing),
  'job:drawn': returns()(z.strictObject({ characters: z.int() })),
  'job:write': returns()(z.strictObject({ id, input: z.string() })),
  'job:resize': returns()(z.strictObject({ id, columns: cells, rows: cells })),
  'job:cancel': returns()(z.strictObject({ ids: z.array(id) })),
  'settings:read': returns<Settings>()(nothing),
  'settings:change': returns<Settings>()(
    z.partial(
      z.strictObject({
        scanInterval: z.number(),
        cacheTtl: z.number(),
        notifications: z.boolean(),
        updates: z.boolean(),
        shortcut: z.optional(id),
        language: z.enum(LANGUAGES),
        folder: z.strictObject({ list: z.enum(['skillDirs', 'projects']), path: id, listed: z.boolean() }),
        tool: z.strictObject({ name: id, path: z.optional(id) }),
      }),
    ),
  ),
  'agents:read': returns<AgentStatus[]>()(nothing),
  'agents:offer': returns<ChangeOffer>()(z.strictObject({ agent: id, connect: z.boolean() })),
  'agents:apply': returns()(z.strictObject({ ticket: id })),
  'cli:read': returns<CliLink>()(nothing),
  'cli:link': returns<CliLink>()(z.strictObject({ installed: z.boolean() })),
};

/** Requests that need Electron. */
export const DESKTOP_CHANNELS = {
  'window:read': returns<Frame>()(nothing),
  'window:hide': returns()(nothing),
  'app:quit': returns()(nothing),
  'login:read': returns<boolean>()(nothing),
  'login:set': returns<boolean>()(z.strictObject({ enabled: z.boolean() })),
  'shortcut:set': returns()(z.strictObject({ keys: z.optional(id) })),
  'open:link': returns()(z.strictObject({ url: z.url({ protocol: /^https$/ }) })),
  'open:skill': returns()(z.strictObject({ id })),
  'open:config': returns()(nothing),
  'pick:path': returns<string | undefined>()(z.strictObject({ kind: z.enum(['folder', 'file']) })),
  'copy:log': returns()(z.strictObject({ id })),
  'copy:diagnostics': returns()(nothing),
};

export interface EngineEvents {
  pulse: Pulse;
  /** An `Overview` as JSON, which the main thread passes on without the cost of reading it. */
  overview: string;
  jobs: JobView[];
  /** `replay` starts the job's output over. */
  output: { id: string; text: string; replay?: boolean };
  lost: LossView;
  restored: LossView;
}

export interface WindowEvents extends Omit<EngineEvents, 'lost' | 'restored'> {
  frame: Frame;
  navigate: Page;
}

export type InputOf<Entry> = Entry extends Channel<infer Input, unknown> ? Input : never;
export type OutputOf<Entry> = Entry extends Channel<unknown, infer Output> ? Output : never;
export type Handlers<Table> = {
  [Name in keyof Table]: (
    input: InputOf<Table[Name]>,
  ) => OutputOf<Table[Name]> | Promise<OutputOf<Table[Name]>>;
};

export type Channels = typeof ENGINE_CHANNELS & typeof DESKTOP_CHANNELS;

/** An error loses its fields on the way between processes, so it travels as a value. */
export type Outcome<Value> = { ok: true; value: Value } | { ok: false; failure: Failure };

/** `window.skillbar`. */
export interface Bridge {
  request<Name extends keyof Channels>(
    channel: Name,
    input: InputOf<Channels[Name]>,
  ): Promise<Outcome<OutputOf<Channels[Name]>>>;
  /** Returns what ends the subscription. */
  on<Name extends keyof WindowEvents>(
    event: Name,
    listener: (payload: WindowEvents[Name]) => void,
  ): () => void;
}
