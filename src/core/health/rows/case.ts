import type { AgentId } from '../../agents/agent.ts';
import type { Skill } from '../../skills/skill.ts';
import type { Dependency, Verdict } from '../report.ts';

/** One skill before one agent, or with no `agent` in Skillbar's own environment. Rows are made from these. */
export interface Case {
  skill: Skill;
  agent?: AgentId;
  /** The verdict, when it is one that no dependency can change. */
  fixed?: Verdict;
  /** One for each need. Empty for an agent that does not load the skill. */
  dependencies: Dependency[];
  /** "a -> b -> a", once `settleSkills` has found one. */
  cycle?: string;
}
