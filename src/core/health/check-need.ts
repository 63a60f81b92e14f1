import { messageOf } from '../messages/errors.ts';
import type { Need } from '../skills/need.ts';
import type { Skill } from '../skills/skill.ts';
import type { VersionAnswer } from './ask-version.ts';
import { checkAnyCommand, checkCommand } from './check-command.ts';
import { wishOf } from './check-executable.ts';
import { checkFile } from './check-file.ts';
import { checkMcp } from './check-mcp.ts';
import { checkNode } from './check-node.ts';
import { checkPackage } from './check-package.ts';
import { checkPython } from './check-python.ts';
import { checkSetting, checkVariable } from './check-variable.ts';
import { checkVerified } from './check-verification.ts';
import { unknown, withWarning, type Finding, type Inspection } from './inspection.ts';
import type { Dependency } from './report.ts';

// The requirements that OpenClaw's `always` waives.
const WAIVED_BY_ALWAYS = new Set(['command', 'any-command', 'env', 'config']);

/** What was found, or will be. Skills that need the same tool get the same promise. */
export type Answer = VersionAnswer | Promise<VersionAnswer>;

export function askAbout(at: Inspection, need: Need): Answer {
  try {
    return find(at, need);
  } catch (error) {
    return Promise.reject(error);
  }
}

/** The dependency that an answer makes of a need. */
export function judgeNeed(skill: Skill, need: Need, result: PromiseSettledResult<VersionAnswer>): Dependency {
  // One odd name must not cost the whole report.
  const answer: VersionAnswer =
    result.status === 'fulfilled'
      ? result.value
      : unknown(`cannot verify ${need.name}: ${messageOf(result.reason)}`);
  const finding: VersionAnswer = answer.refusal === undefined ? answer : { ...answer, refusal: undefined };
  const isWaived =
    skill.always === true && need.required && finding.state !== 'ok' && WAIVED_BY_ALWAYS.has(need.kind);
  if (!isWaived) return dependencyOf(need, finding);
  const warning = `the skill is marked \`always\`, so it is offered without ${need.name}`;
  return dependencyOf({ ...need, required: false }, withWarning(finding, warning));
}

export function dependencyOf(need: Need, finding: Finding): Dependency {
  const { kind, name, origin, wanted, evidence } = need;
  // A name from a bare list is reported as what it turned out to be.
  const sorted = kind === 'package' && !need.manager && finding.checkedAs?.name === name;
  return {
    kind: (sorted && finding.checkedAs?.kind) || kind,
    name,
    anyOf: kind === 'any-command' ? need.anyOf : undefined,
    manager: kind === 'package' ? need.manager : undefined,
    // A guess that cannot even be checked is no ground for doubting the skill.
    required: need.required && !(origin === 'inferred' && finding.state === 'unknown'),
    origin,
    wanted,
    ...finding,
    evidence,
  };
}

function find(at: Inspection, need: Need): Promise<Finding> | Finding {
  const { name, wanted } = need;
  switch (need.kind) {
    case 'command':
      return need.verification ? checkVerified(at, need, need.verification) : checkCommand(at, wishOf(need));
    case 'any-command':
      return checkAnyCommand(
        at,
        need.anyOf.map((each) => wishOf(need, each)),
      );
    case 'package':
      return checkPackage(at, need);
    case 'python':
      return checkPython(at, name, wanted);
    case 'node':
      return checkNode(at, name, wanted, need.origin === 'inferred');
    case 'env':
      return checkVariable(at, name);
    case 'config':
      return checkSetting(at, name);
    case 'file':
      return checkFile(at, name);
    case 'mcp':
      return checkMcp(at, name);
    case 'skill':
      // Settled by `settleSkills`, once every skill's own needs are known.
      return { state: 'ok' };
  }
}
