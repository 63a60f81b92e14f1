import { plainText } from '../../../core/text/plain-text.ts';
import { hasEnded } from '../../../core/install/install-job.ts';
import type { Places } from '../../../core/store/places.ts';
import type { Monitor } from '../monitor/monitor.ts';
import type { Emit, EngineApi } from '../protocol.ts';
import { createInstalls } from './installs.ts';
import type { JobListener, JobSource } from './job-source.ts';
import { createRuns } from './runs.ts';

export interface Jobs {
  handlers: Pick<EngineApi, Extract<keyof EngineApi, `${'job' | 'install' | 'changes' | 'run'}:${string}`>>;
  isInstalling(): boolean;
  logOf(id: string): string;
  resend(): void;
  stop(this: void): Promise<void>;
}

// Past this much output that the window has not drawn, the program is paused until it catches up.
const MOST_UNDRAWN = 200_000;

/** All jobs as one list, and the stream of the one that the window shows. */
export function createJobs(places: Places, monitor: Monitor, emit: Emit): Jobs {
  let followed: string | undefined;
  let undrawn = 0;

  const listener: JobListener = {
    onChange() {
      emit(
        'jobs',
        sources.flatMap((source) => source.views()).sort((a, b) => b.queuedAt.localeCompare(a.queuedAt)),
      );
    },
    onOutput(id, text) {
      if (id !== followed) return;
      emit('output', { id, text });
      undrawn += text.length;
      if (undrawn > MOST_UNDRAWN) sourceOf(id).pause(id);
    },
  };
  const installs = createInstalls(places, monitor, listener);
  const runs = createRuns(monitor, listener);
  const sources: JobSource[] = [installs, runs];
  const sourceOf = (id: string): JobSource => (runs.has(id) ? runs : installs);
  const resend = (): Promise<void> => installs.loadHistory().then(() => listener.onChange());

  return {
    handlers: {
      ...installs.handlers,
      'run:offer': runs.offer,
      'run:start': runs.start,
      'job:follow': ({ id }) => {
        if (followed) sourceOf(followed).resume(followed);
        followed = id;
        undrawn = 0;
        if (id) emit('output', { id, text: sourceOf(id).replay(id), replay: true });
      },
      'job:history': resend,
      'job:drawn': ({ characters }) => {
        undrawn = Math.max(0, undrawn - characters);
        if (followed && undrawn < MOST_UNDRAWN / 4) sourceOf(followed).resume(followed);
      },
      'job:write': ({ id, input }) => sourceOf(id).write(id, input),
      'job:resize': ({ id, columns, rows }) => sourceOf(id).resize(id, columns, rows),
      'job:cancel': ({ ids }) => ids.forEach((id) => sourceOf(id).cancel(id)),
    },
    isInstalling: () => installs.views().some((job) => !hasEnded(job)),
    logOf: (id) => plainText(sourceOf(id).replay(id)),
    // With the history, so that a failure stays marked on its row after a restart.
    resend: () => void resend(),
    async stop() {
      for (const source of sources) source.cancelAll();
      await Promise.all(sources.map((source) => source.idle()));
    },
  };
}
