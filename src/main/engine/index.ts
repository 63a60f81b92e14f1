import { parentPort } from 'node:worker_threads';
import { openSession } from '../../core/host/session.ts';
import { outcomeOf } from '../../shared/outcome.ts';
import { agentHandlers } from './agent-handlers.ts';
import { cliLinkHandlers } from './cli-link.ts';
import { diagnostics } from './diagnostics.ts';
import { createJobs } from './jobs/jobs.ts';
import { createMonitor } from './monitor.ts';
import type { Emit, EngineApi, FromEngine, ToEngine } from './protocol.ts';
import { settingsHandlers } from './settings-handlers.ts';
import { skillHandlers } from './skill-handlers.ts';
import { finishWelcome, isFirstRun } from './welcome.ts';

const post = (message: FromEngine): void => parentPort?.postMessage(message);
const emit: Emit = (event, payload) => post({ event, payload });

const session = openSession({ caller: 'app', willRun: true });
const monitor = createMonitor(session, emit, () => jobs.isInstalling());
const jobs = createJobs(session.places, monitor, emit);

const api: EngineApi = {
  ...skillHandlers(monitor),
  ...settingsHandlers(session.places, monitor),
  ...agentHandlers(monitor),
  ...cliLinkHandlers(monitor),
  ...jobs.handlers,
  'state:resend': () => {
    monitor.resend();
    jobs.resend();
  },
  'state:rescan': ({ fresh }) => monitor.refreshQuietly(fresh),
  'welcome:finish': ({ mute }) => finishWelcome(monitor, mute),
  isFirstRun: () => isFirstRun(session.places),
  configFile: () => session.places.configFile,
  diagnostics: async () => diagnostics(await monitor.latest().catch((error: unknown) => ({ error }))),
  stop: jobs.stop,
};

parentPort?.on('message', ({ id, method, input }: ToEngine) => {
  void outcomeOf((): unknown => api[method](input as never)).then((outcome) => post({ id, outcome }));
});
