import { msg } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import { attempt, statOf } from '../../files/disk.ts';
import { lstatSync } from '../../files/witness.ts';
import { OWN_VENVS } from '../../host/python-environment.ts';
import { cannotVerify, type Kind, type Inspection } from '../inspection.ts';
import type { Finding } from '../report.ts';
import { skillPath } from '../skill-path.ts';
import { checkModule } from './node-module.ts';
import { checkScript } from './script.ts';

export const file: Kind<'file'> = { is: 'other', noun: 'file ', check };

function check(at: Inspection, { name, start, module }: Need & { kind: 'file' }): Finding | Promise<Finding> {
  const missing: Finding = { state: 'missing', reason: msg('health.notThere', { file: name }) };
  if (OWN_VENVS.includes(name) && !attempt(() => lstatSync(skillPath(at, name))))
    return { ...missing, remedy: { kind: 'venv', dir: skillPath(at, name) } };
  // Nothing is below a folder that holds only a SKILL.md.
  if (at.subject.bare && /^\w[\w-]*(?:\/\w[\w.-]*)+$/.test(name)) return missing;
  const path = skillPath(at, name);
  if (statOf(path)) {
    if (module) return checkModule(at, path, module);
    return start ? checkScript(at, path, start) : { state: 'ok', path };
  }
  const isPattern = /[*?$<{]/.test(name.replace(/^(\{baseDir\}|\$\{?HOME\}?)/, ''));
  return isPattern ? cannotVerify(name, msg('health.isPattern')) : missing;
}
