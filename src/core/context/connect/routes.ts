import { AGENTS, type AgentId } from '../../agents/agent.ts';
import type { ScanContext } from '../../host/session.ts';
import { SkillbarError } from '../../messages/errors.ts';
import { msg } from '../../messages/message.ts';
import { commandHookRoute } from './command-hook.ts';
import { handlerRoute } from './handler-hook.ts';
import { instructionsRoute } from './instructions-hook.ts';
import type { Route } from './route.ts';

export function routeOf(context: ScanContext, agent: AgentId): Route {
  const { name, hook } = AGENTS[agent];
  switch (hook?.kind) {
    case 'command':
      return { ...hook, ...commandHookRoute(context, agent, hook) };
    case 'handler':
      return { ...hook, ...handlerRoute(context, agent, hook) };
    case 'instructions':
      return { ...hook, ...instructionsRoute(context, agent, hook) };
    case undefined:
      throw new SkillbarError(
        'ERR_AGENT_NO_HOOK',
        msg('context.noHook', { name }),
        msg('context.useMcp', { agent }),
        2,
      );
  }
}
