import type { Os } from '../../host/host.ts';
import type { Problem } from '../../messages/errors.ts';
import { allOf, msg, type Text } from '../../messages/message.ts';
import type { SkillFiles } from '../../skills/skill-files.ts';
import { AGENT_IDS, AGENT_NAMES, AGENTS, type AgentId } from '../agent.ts';

/** What the agents make of a skill's own file, wherever it lies. It is cached with the skill. */
export interface LoaderResult {
  refusals: Refusal[];
  /** It has `disable-model-invocation`. */
  isManual?: boolean;
  /** The first line that starts a script through `SKILL_DIR_VARIABLE`, with no other way to it. */
  skillDirLine?: number;
}

export interface Refusal {
  agents: AgentId[];
  /** The rule that it breaks, and what would mend it. */
  reason: Text;
  line: number;
}

export const SKILL_DIR_VARIABLE = 'CLAUDE_SKILL_DIR';

const RUN = AGENT_IDS.filter((agent) => AGENTS[agent].loader);

/** With that of its file's name, which the usual disks of macOS and Windows forgive. */
export function refusalsOn(os: Os, files: SkillFiles, result: LoaderResult | undefined): Refusal[] {
  const refusals = result?.refusals ?? [];
  if (os !== 'linux' || files.format !== 'folder' || files.fileName === 'SKILL.md') return refusals;
  return [{ agents: RUN, reason: msg('agents.refuses.fileName'), line: 1 }, ...refusals];
}

/** A warning for each refusal by one of these agents. */
export function refusalWarnings(
  refusals: Refusal[],
  file: string,
  among: readonly AgentId[] = RUN,
): Problem[] {
  return refusals.flatMap(({ agents, reason, line }) => {
    const some = agents.filter((agent) => among.includes(agent));
    const message = msg('agents.willRefuse', { agents: namesOf(some), reason });
    return some.length > 0 ? { code: 'WARN_AGENT_REFUSES', severity: 'warning', message, file, line } : [];
  });
}

export function namesOf(agents: readonly AgentId[]): Text {
  return allOf(agents.map((agent) => AGENT_NAMES[agent]));
}
