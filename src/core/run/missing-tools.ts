import { lines, msg, sentences, type Text } from '../messages/message.ts';
import { SkillbarError } from '../messages/errors.ts';
import type { Dependency } from '../health/report.ts';
import { checkOne } from '../install/planning/add-fixes.ts';
import type { ScanContext } from '../host/session.ts';
import type { Need } from '../skills/need.ts';
import { newSubject } from '../skills/blank.ts';
import { oneLine } from '../text/plain-text.ts';
import { visibleText } from '../text/visible-text.ts';
import { shellWord } from '../text/shell-words.ts';

/** ERR_DEP_MISSING or ERR_DEP_VERSION_MISMATCH, with the dependencies as data. */
export class LackingError extends SkillbarError {
  readonly dependencies: Dependency[];

  constructor(skill: string, dependencies: Dependency[], next: Text) {
    const rows = dependencies.flatMap((dependency) => {
      const fix = fixOf(dependency);
      return [indented(reasonOf(dependency)), ...(fix ? [indented(indented(fix))] : [])];
    });
    const isOutdated = dependencies.every(({ state }) => state === 'wrong-version');
    const heading = msg(isOutdated ? 'run.lack.outdated' : 'run.lack.notYet', { skill });
    super(isOutdated ? 'ERR_DEP_VERSION_MISMATCH' : 'ERR_DEP_MISSING', lines([heading, ...rows]), next);
    this.dependencies = dependencies;
  }
}

export function lackingError(skill: string, dependencies: Dependency[]): LackingError {
  const next = dependencies.some(({ install }) => install)
    ? msg('run.lack.installMissing', { skill: shellWord(skill) })
    : msg('run.lack.status', { skill: shellWord(skill) });
  return new LackingError(skill, dependencies, next);
}

/** With the dependency's name before it, unless the reason gives that. */
export function reasonOf({ name, state, reason = state }: Dependency): Text {
  return namesIt(reason, name) ? reason : msg('common.labelled', { subject: oneLine(name), detail: reason });
}

export function fixOf({
  install,
  installSource = 'catalog',
  advice,
  homepage,
}: Dependency): Text | undefined {
  if (!install) return advice ?? (homepage && msg('run.lack.see', { homepage: oneLine(homepage) }));
  const command = visibleText(install).trim();
  return msg(installSource === 'catalog' ? 'run.lack.install' : 'run.lack.installOwnChoice', { command });
}

/** For a command that a run needs and that no declaration covers. */
export async function missingCommand(
  context: ScanContext,
  command: string,
  cause: Text,
): Promise<SkillbarError> {
  return new SkillbarError('ERR_DEP_MISSING', cause, await installAdvice(context, command), 127);
}

export async function installAdvice(context: ScanContext, command: string): Promise<Text> {
  // It gets the same verdict and fix as a declared command.
  const needs: Need[] = [{ kind: 'command', name: command, required: true, origin: 'declared' }];
  const [dependency] = (await checkOne(context, newSubject({ needs }))).dependencies;
  const isThere = dependency?.state === 'off-path' || dependency?.state === 'broken';
  return sentences(
    isThere && msg('run.sentence', { text: dependency.reason ?? '' }),
    (dependency && fixOf(dependency)) || msg('run.lack.installOrConfigure'),
  );
}

function indented(text: Text): Text {
  return msg('run.indented', { text });
}

function namesIt(value: unknown, name: string): boolean {
  if (typeof value === 'string') return value.split(' ').includes(name);
  return (
    typeof value === 'object' && value !== null && Object.values(value).some((part) => namesIt(part, name))
  );
}
