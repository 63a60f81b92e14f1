import type { ScanContext } from '../../host/session.ts';
import type { AgentId } from '../../agents/agent.ts';
import { commandHookRoute } from './command-hooks.ts';
import { openClawRoute } from './openclaw.ts';
import { openCodeRoute } from './opencode.ts';
import type { Route } from './route.ts';

export function routeOf(context: ScanContext, agent: AgentId): Route {
  if (agent === 'openclaw') return openClawRoute(context);
  if (agent === 'opencode') return openCodeRoute(context);
  return commandHookRoute(context, agent);
}
