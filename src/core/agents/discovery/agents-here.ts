import type { SkillDefinition } from '../../skills/skill.ts';
import type { AgentId } from '../agent.ts';
import type { NeedsReader } from '../integrations/entry-needs.ts';
import type { Started } from '../integrations/started.ts';
import type { Environment } from '../model/environment.ts';

/** The agents as one scan found them. */
export interface AgentsHere {
  /** Those with a folder of settings or a command on the PATH, and the one that the user asks about. */
  present: AgentId[];
  /** The root of the project that the command was typed in. */
  project?: string;
  /** Skills that share an environment get the same object. Without a skill: that of the current project. */
  environmentOf: (agent: AgentId, skill?: SkillDefinition) => Environment;
  /** The servers, hooks and plugins that an agent has in a project, whether or not it is on this machine. */
  startedBy: (agent: AgentId, project?: string) => Promise<Started[]>;
  /** Those of the plugin in this folder, which need not be installed. */
  startedByPlugin: (root: string) => Promise<Started[]>;
  needsOf: NeedsReader;
  /** What an agent starts for an integration. */
  startOf: (agent: AgentId, integration: SkillDefinition) => Started | undefined;
}
