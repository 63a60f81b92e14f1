import { msg } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import { statOf } from '../../files/disk.ts';
import { cannotVerify, type Kind, type Inspection } from '../inspection.ts';
import type { Finding } from '../report.ts';
import { skillPath } from '../skill-path.ts';
import { checkModule } from './node-module.ts';
import { checkScript } from './script.ts';

export const file: Kind<'file'> = { is: 'other', noun: 'file ', check };

function check(at: Inspection, { name, start, module }: Need & { kind: 'file' }): Finding | Promise<Finding> {
  const missing: Finding = { state: 'missing', reason: msg('health.notThere', { file: name }) };
  // Nothing is below a folder that holds only a SKILL.md.
  if (at.skill.bare && /^\w[\w-]*(?:\/\w[\w.-]*)+$/.test(name)) return missing;
  const path = skillPath(at, name);
  if (statOf(path) && module) return checkModule(at, path, module);
  if (statOf(path)) return start ? checkScript(at, path, start) : { state: 'ok', path };
  const isPattern = /[*?$<{]/.test(name.replace(/^(\{baseDir\}|\$\{?HOME\}?)/, ''));
  return isPattern ? cannotVerify(name, msg('health.isPattern')) : missing;
}
