import type { Permissions } from '../catalog/catalog.ts';
import type { Problem } from '../messages/errors.ts';
import type { Text } from '../messages/message.ts';
import type { Evidence, Need } from './need.ts';
import type { Recipe } from './recipe.ts';

export type ParameterValue = string | number | boolean;

export interface Parameter {
  name: string;
  type: 'string' | 'number' | 'boolean' | 'path' | 'enum';
  required: boolean;
  description?: string;
  default?: ParameterValue;
  /** The choices of an `enum`. */
  values?: string[];
  /** Other names for its flag. */
  aliases?: string[];
  /** Values that are refused. */
  forbid?: string[];
  /** What the sandbox lets the skill do at a `path`. */
  access?: 'read' | 'write';
}

export interface Example {
  input: string;
  args: Record<string, ParameterValue>;
}

export type { Permissions };

export type Program =
  /** `line` is where `source` starts in the skill's file. */
  | { kind: 'template'; source: string; language: string; line: number }
  /** `file` is relative to the skill's folder. */
  | { kind: 'entrypoint'; file: string; declaredAt?: { file: string; line: number } };

/** A front-matter value that inference reads. */
export interface Hint {
  /** A `hooks` hint is one shell command, which the agent runs by itself. */
  key: 'compatibility' | 'allowed-tools' | 'hooks';
  text: string;
  line: number;
}

/** All that a skill's own files say, whatever their format. Plain data that does not depend on the machine. */
export interface SkillDefinition {
  name: string;
  description: string;
  format: 'folder' | 'manifest' | 'single-file';
  /** The real path of the main file, and the skill's id. */
  path: string;
  /** `{baseDir}`. A single-file skill shares it with its neighbours. */
  dir: string;
  /** The manifest's path, alone or beside a SKILL.md. */
  manifest?: string;
  /** The Markdown file, and the line (from 1) on which its body starts. */
  markdown?: { path: string; bodyLine: number };
  version?: string;
  author?: string;
  homepage?: string;
  capabilities: string[];
  examples: Example[];
  /** As Node spells them, and `wsl`. Empty for any. */
  os: string[];
  arch: string[];
  /** OpenClaw's `always`, `skillKey` and `primaryEnv`. */
  always?: boolean;
  key?: string;
  primaryEnv?: string;
  /** Its agents/openai.yaml keeps it from Codex's model until the user names it. */
  explicitOnly?: boolean;
  needs: Need[];
  recipes: Recipe[];
  hints: Hint[];
  program?: Program;
  parameters: Parameter[];
  permissions: Permissions;
  problems: Problem[];
  /** `partly`: a declaration could not be read, so the skill is never `ready`. `no`: it is `invalid`. */
  readable: 'yes' | 'partly' | 'no';
}

export type LoadState =
  /** `unlisted`: the agent loads it, and keeps it from its model until the user names it. */
  | { kind: 'active'; unlisted?: true }
  /** The agent does not load it. Never a skill's overall `loadState`. */
  | { kind: 'refused'; reason: Text; line?: number }
  | { kind: 'disabled'; reason: Text }
  /** `winner` is the path of the skill that takes the name. */
  | { kind: 'shadowed'; winner: string };

/** A package of skills, hooks and servers that an agent has installed. */
export interface Plugin {
  name: string;
  root: string;
}

/** An ability of a tool or library, by the catalog's id, that the skill uses. */
export interface AbilityUse {
  kind: 'command' | 'python' | 'node';
  name: string;
  ability: string;
  evidence: Evidence;
}

/** Something besides a skill that an agent starts. */
export interface Integration {
  kind: 'mcp-server' | 'hook' | 'plugin';
  /** The settings file or manifest that names it. */
  file: string;
  /** It is a server that an agent starts on this machine, so `test` can too. */
  isLocalServer?: boolean;
}

/** A subject that is no integration. */
export type Skill = Subject;

/** Something that an agent loads, where it was found: a skill, or an integration described in a skill's terms. */
export interface Subject extends SkillDefinition {
  integration?: Integration;
  /** By id, every agent that looks where it lies, and what each makes of it. Empty for a folder of Skillbar's own. */
  agents: Partial<Record<string, LoadState>>;
  /** The best of those states. */
  loadState: LoadState;
  /** Its folder holds a SKILL.md and nothing else: no venv, `node_modules` or `.env`. */
  bare?: boolean;
  /** Changes whenever one of the files that define it does. */
  stamp: string;
  /** A hash of what those files say, and of the folder's name. Copies of a skill have the same. */
  digest?: string;
  uses?: AbilityUse[];
  /** It ships with Skillbar. */
  bundled: boolean;
  /** It is a piece of Skillbar that an agent was given, such as its hook. */
  own?: true;
  /** The id of the agent that it ships with. */
  cameWith?: string;
  /** The project whose folders hold it. */
  project?: string;
  plugin?: Plugin;
}
