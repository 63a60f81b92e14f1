import { parentPort } from 'node:worker_threads';
import { openSession } from '../core/host/session.ts';
import { outcomeOf } from '../shared/outcome.ts';
import { agentHandlers } from './engine/handlers/agents.ts';
import { cliLinkHandlers } from './engine/handlers/cli-link.ts';
import { diagnostics } from './engine/handlers/diagnostics.ts';
import { failureHandlers } from './engine/handlers/failures.ts';
import { createJobs } from './engine/jobs/jobs.ts';
import { createMonitor } from './engine/monitor/monitor.ts';
import type { Emit, EngineApi, FromEngine, ToEngine } from './engine/protocol.ts';
import { needHandlers } from './engine/handlers/needs.ts';
import { settingsHandlers } from './engine/handlers/settings.ts';
import { createServerTests } from './engine/handlers/server-tests.ts';
import { skillHandlers } from './engine/handlers/skills.ts';
import { finishWelcome, isFirstRun } from './engine/monitor/welcome.ts';

const post = (message: FromEngine): void => parentPort?.postMessage(message);
const emit: Emit = (event, payload) => post({ event, payload });

const session = openSession({ caller: 'app', willRun: true });
const monitor = createMonitor(session, emit, () => jobs.isInstalling());
const jobs = createJobs(session.places, monitor, emit);
const tests = createServerTests(monitor);

const api: EngineApi = {
  ...skillHandlers(monitor),
  ...settingsHandlers(session.places, monitor),
  ...needHandlers(monitor),
  ...agentHandlers(monitor),
  ...failureHandlers(monitor),
  ...cliLinkHandlers(monitor),
  ...jobs.handlers,
  ...tests.handlers,
  'state:resend': async () => {
    await monitor.resend();
    jobs.resend();
  },
  'state:rescan': ({ fresh }) => monitor.refreshQuietly(fresh),
  'welcome:finish': () => finishWelcome(session.places).finally(() => monitor.refreshQuietly()),
  isFirstRun: () => isFirstRun(session.places),
  configFile: () => session.places.configFile,
  diagnostics: async () => diagnostics(await monitor.latest().catch((error: unknown) => ({ error }))),
  jobLog: ({ id }) => jobs.logOf(id),
  stop: () => Promise.all([jobs.stop(), tests.stop()]).then(() => undefined),
};

// After the first scan, which has then asked the login shell. A journal that is damaged says so when it is used.
const recovered = monitor
  .latest()
  .then(async () => (await import('../core/migration/recover.ts')).recover(session))
  .catch(() => undefined);
const USES_JOURNAL = /^(changes:|key:|install:start|setting:enable|agents:(offer|apply))/;

parentPort?.on('message', ({ id, method, input }: ToEngine) => {
  const call = (): unknown => api[method](input as never);
  void outcomeOf(USES_JOURNAL.test(method) ? () => recovered.then(call) : call).then((outcome) =>
    post({ id, outcome }),
  );
});
