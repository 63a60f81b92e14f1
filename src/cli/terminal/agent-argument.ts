import { nearestNames } from '../../core/text/nearest-names.ts';
import { AGENT_IDS, AGENT_NAMES, type AgentId } from '../../core/agents/agent.ts';
import { SkillbarError } from '../../core/messages/errors.ts';
import { msg, sentences } from '../../core/messages/message.ts';

/** Takes an agent's id or its full name: `claude`, `claude-code`, `Claude Code`. */
export function parseAgent(typed: string): AgentId {
  const squeeze = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
  const agent = AGENT_IDS.find((id) => [id, squeeze(AGENT_NAMES[id])].includes(squeeze(typed)));
  if (agent) return agent;
  const [nearest] = nearestNames(typed, AGENT_IDS);
  throw new SkillbarError(
    'ERR_AGENT_UNKNOWN',
    msg('cli.unknownAgent', { typed }),
    sentences(
      nearest && msg('cli.didYouMean', { nearest }),
      msg('cli.agentsAre', { agents: AGENT_IDS.join(', ') }),
    ),
    2,
  );
}
