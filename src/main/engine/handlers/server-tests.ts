import { pickSubject } from '../../../core/health/pick-skill.ts';
import type { PreparedTest } from '../../../core/servers/test-server.ts';
import type { Monitor } from '../monitor/monitor.ts';
import type { EngineApi } from '../protocol.ts';
import { createTicketBox } from '../ticket.ts';

export interface ServerTests {
  handlers: Pick<EngineApi, 'test:offer' | 'test:start' | 'test:cancel'>;
  /** Settles when every server that a test started is gone. */
  stop(this: void): Promise<void>;
}

export function createServerTests(monitor: Monitor): ServerTests {
  const offers = createTicketBox<PreparedTest[]>();
  const running = new Map<AbortController, Promise<unknown>>();
  const stop = async (): Promise<void> => {
    for (const controller of running.keys()) controller.abort();
    await Promise.allSettled(running.values());
  };
  return {
    stop,
    handlers: {
      'test:offer': async ({ id }) => {
        const { prepareTests, TEST_SECONDS } = await import('../../../core/servers/test-server.ts');
        const scan = await monitor.refresh();
        const tests = prepareTests(scan, pickSubject(scan, id).skill);
        return {
          ticket: offers.issue(tests),
          seconds: TEST_SECONDS,
          starts: tests.map(({ start }) => start),
        };
      },
      'test:start': async ({ ticket }) => {
        const { runTests } = await import('../../../core/servers/test-server.ts');
        const controller = new AbortController();
        const results = runTests(offers.redeem(ticket), { signal: controller.signal });
        running.set(controller, results);
        return results.finally(() => running.delete(controller));
      },
      'test:cancel': stop,
    },
  };
}
