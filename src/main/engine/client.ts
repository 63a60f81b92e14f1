import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { app } from 'electron';
import type { EngineEvents, Outcome } from '../../shared/ipc.ts';
import { failureOf, valueOf } from '../../shared/outcome.ts';
import type { Pulse } from '../../shared/views.ts';
import { FIRST_PULSE, type EngineApi, type FromEngine, type ToEngine } from './protocol.ts';

export interface Engine {
  ask<Name extends keyof EngineApi>(
    method: Name,
    input: Parameters<EngineApi[Name]>[0],
  ): Promise<Awaited<ReturnType<EngineApi[Name]>>>;
  on<Name extends keyof EngineEvents>(event: Name, listener: (payload: EngineEvents[Name]) => unknown): void;
  pulse(): Pulse;
  /** Its result, or its failure, arrives as a pulse. */
  rescan(fresh: boolean): void;
}

/** Scans and jobs run on a thread of their own, so that the tray and the window never wait for a disk. */
export function startEngine(): Engine {
  const events = new EventEmitter();
  const waiting = new Map<number, (outcome: Outcome<unknown>) => void>();
  let pulse = FIRST_PULSE;
  let lastId = 0;
  events.on('pulse', (next: Pulse) => (pulse = next));

  const spawn = (): Worker =>
    // Left alone, the young generation grows to tens of megabytes and stays there.
    new Worker(join(app.getAppPath(), 'out/main/engine.cjs'), {
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
    })
      .on('message', (message: FromEngine) => {
        if ('event' in message) return void events.emit(message.event, message.payload);
        waiting.get(message.id)?.(message.outcome);
        waiting.delete(message.id);
      })
      .on('error', (error) => {
        // The next request starts another thread. Doing so at once could loop.
        worker = undefined;
        const failure = failureOf(error);
        for (const settle of waiting.values()) settle({ ok: false, failure });
        waiting.clear();
        events.emit('jobs', []);
        events.emit('pulse', { ...pulse, checking: false, failure });
      });
  let worker: Worker | undefined = spawn();

  const send = (method: ToEngine['method'], input: unknown): Promise<Outcome<unknown>> =>
    new Promise((resolve) => {
      waiting.set(++lastId, resolve);
      (worker ??= spawn()).postMessage({ id: lastId, method, input } satisfies ToEngine);
    });

  return {
    ask: async (method, input) => valueOf(await send(method, input)) as never,
    on: (event, listener) => void events.on(event, listener),
    pulse: () => pulse,
    rescan: (fresh) => void send('state:rescan', { fresh }),
  };
}
