import type { SkillDefinition } from '../skills/skill.ts';
import type { AgentId } from './agent.ts';
import type { Environment } from './model/environment.ts';

/** The agents as one scan found them. */
export interface AgentsHere {
  /** Those with a folder of settings or a command on the PATH, and the one that the user asks about. */
  present: AgentId[];
  /** The root of the project that the command was typed in. */
  project?: string;
  /** Skills that share an environment get the same object. Without a skill: that of the current project. */
  environmentOf: (agent: AgentId, skill?: SkillDefinition) => Environment;
  /** The folders of the plugins that an agent has switched on. */
  pluginsOf: (agent: AgentId) => string[];
  /** The settings, env files, service files and folders of drop-ins that decide all this. They need not exist. */
  files: string[];
}
