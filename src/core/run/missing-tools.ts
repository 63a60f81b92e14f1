import { english } from '../messages/speaker.ts';
import { SkillbarError } from '../messages/errors.ts';
import { checkSkills } from '../health/rows/check-skills.ts';
import type { Dependency } from '../health/report.ts';
import { withFixes } from '../install/planning/add-fixes.ts';
import type { ScanContext } from '../host/session.ts';
import type { Need } from '../skills/need.ts';
import type { Skill } from '../skills/skill.ts';
import { fromStored } from '../skills/stored-skill.ts';
import { oneLine } from '../text/plain-text.ts';
import { shellWord } from '../text/shell-words.ts';
import { visibleText } from './visible-text.ts';

/** ERR_DEP_MISSING or ERR_DEP_VERSION_MISMATCH, with the dependencies as data. */
export class LackingError extends SkillbarError {
  readonly dependencies: Dependency[];

  constructor(skill: string, dependencies: Dependency[], next: string) {
    const lines = dependencies.flatMap((dependency) => [
      `  ${reasonOf(dependency)}`,
      ...(fixOf(dependency) ? [`    ${fixOf(dependency)}`] : []),
    ]);
    const isOutdated = dependencies.every(({ state }) => state === 'wrong-version');
    super(
      isOutdated ? 'ERR_DEP_VERSION_MISMATCH' : 'ERR_DEP_MISSING',
      [`${skill} cannot run ${isOutdated ? 'with what is installed' : 'yet'}:`, ...lines].join('\n'),
      next,
    );
    this.dependencies = dependencies;
  }
}

export function lackingError(skill: string, dependencies: Dependency[]): LackingError {
  const next = dependencies.some(({ install }) => install)
    ? `Run \`skillbar install-missing ${shellWord(skill)}\`, or add --install.`
    : `\`skillbar status ${shellWord(skill)}\` shows all that it needs.`;
  return new LackingError(skill, dependencies, next);
}

export function reasonOf({ name, state, reason = state }: Dependency): string {
  return oneLine(english(reason).split(' ').includes(name) ? english(reason) : `${name}: ${english(reason)}`);
}

export function fixOf({ install, installSource = 'catalog', advice, homepage }: Dependency): string {
  const shown = visibleText(install ?? '').trim();
  if (install) return `Install${installSource === 'catalog' ? '' : " (the skill's own choice)"}: ${shown}`;
  return oneLine(english(advice) ?? (homepage ? `See ${homepage}` : ''));
}

/** For a command that a run needs and that no declaration covers. */
export async function missingCommand(
  context: ScanContext,
  command: string,
  why: string,
): Promise<SkillbarError> {
  return new SkillbarError(
    'ERR_DEP_MISSING',
    `${why} ${oneLine(command, 100)}, which was not found.`,
    await installAdvice(context, command),
    127,
  );
}

export async function installAdvice(context: ScanContext, command: string): Promise<string> {
  const skills = [standIn(command)];
  const report = await withFixes(await checkSkills(skills, context), skills, context);
  const dependency = report.skills[0]?.dependencies[0];
  const state =
    dependency?.state === 'off-path' || dependency?.state === 'broken'
      ? `${oneLine(english(dependency.reason) ?? '')}. `
      : '';
  return `${state}${(dependency && fixOf(dependency)) || 'Install it, or give its place under `toolPaths` in config.yaml.'}`;
}

/** A skill that needs one command, so that it gets the same verdict and fix as a declared one. */
function standIn(command: string): Skill {
  const needs: Need[] = [{ kind: 'command', name: command, required: true, origin: 'declared' }];
  const definition = fromStored(
    { name: '', description: '', readable: 'yes', needs },
    { format: 'single-file', path: '', dir: '', fileName: '' },
  );
  return { ...definition, agents: {}, standing: { kind: 'active' }, bundled: false, stamp: '' };
}
