import type { Problem } from '../messages/errors.ts';
import type { Env } from '../host/host.ts';
import type { Launch } from '../process/job.ts';
import type { PickedSkill, Scan } from '../health/scanned.ts';
import type { Access } from './grants.ts';
import type { RunRequest } from './run.ts';
import type { RunTools } from './run-tools.ts';
import type { Sandbox } from './sandbox/policy.ts';
import type { PlacedSlot } from './template/shell-script.ts';

/** A skill's program with its values, not yet confined. */
export interface Invocation {
  /** The skill, and not the user, named a program that takes approval. */
  isSkillsChoice?: boolean;
  argv: Launch['argv'];
  /** Holds the values. */
  env: Env;
  shown: string;
  /** The program's text, which names the tools and variables that it uses. */
  source: string;
  /** Where a template puts each value. */
  slots: PlacedSlot[];
  warnings: Problem[];
}

/** A run that has passed its checks. */
export interface RunPlan {
  scan: Scan;
  picked: PickedSkill;
  request: RunRequest;
  tools: RunTools;
  invocation: Invocation;
  access: Access[];
  sandbox?: Sandbox;
  runsSkillCode: boolean;
}
