import type { ENGINE_CHANNELS, EngineEvents, Handlers, Outcome } from '../../shared/ipc.ts';
import type { Pulse } from '../../shared/views.ts';

/** What the main thread may ask of the engine: all that the window may, and a few things of its own. */
export interface EngineApi extends Handlers<typeof ENGINE_CHANNELS> {
  isFirstRun(input: undefined): Promise<boolean>;
  configFile(input: undefined): string;
  diagnostics(input: undefined): Promise<string>;
  /** As plain text. */
  jobLog(input: { id: string }): string;
  /** Cancels every job, and settles when their processes are gone. */
  stop(input: undefined): Promise<void>;
}

export interface ToEngine {
  id: number;
  method: keyof EngineApi;
  input: unknown;
}

export type FromEngine =
  | { id: number; outcome: Outcome<unknown> }
  | { event: keyof EngineEvents; payload: EngineEvents[keyof EngineEvents] };

export type Emit = <Name extends keyof EngineEvents>(event: Name, payload: EngineEvents[Name]) => void;

export const FIRST_PULSE: Pulse = {
  checking: true,
  attention: 0,
  isSevere: false,
  updates: false,
  firstRun: false,
  language: 'system',
  notifications: true,
};
