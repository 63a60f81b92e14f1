import { AGENT_IDS } from '../../../core/agents/agent.ts';
import type { Connection } from '../../../core/context/connect/connect.ts';
import type { Monitor } from '../monitor/monitor.ts';
import type { EngineApi } from '../protocol.ts';
import { createTicketBox, outOfDate } from '../ticket.ts';

export function agentHandlers(
  monitor: Monitor,
): Pick<EngineApi, 'agents:read' | 'agents:offer' | 'agents:apply'> {
  const offers = createTicketBox<Connection>();
  return {
    'agents:read': async () => {
      const { agentStatuses } = await import('../../../core/context/connect/connect.ts');
      return agentStatuses(await monitor.latest());
    },
    'agents:offer': async ({ agent: wanted, connect }) => {
      const agent = AGENT_IDS.find((id) => id === wanted);
      if (!agent) throw outOfDate();
      const { planConnection } = await import('../../../core/context/connect/connect.ts');
      const connection = await planConnection(
        await monitor.latest(),
        agent,
        connect ? 'connect' : 'disconnect',
      );
      return { ticket: offers.issue(connection), files: connection.files, notes: connection.notes };
    },
    'agents:apply': async ({ ticket }) => {
      const { applyConnection } = await import('../../../core/context/connect/connect.ts');
      await applyConnection(await monitor.latest(), offers.redeem(ticket));
    },
  };
}
