import { dirname, join, resolve } from 'node:path';
import { loosePlugin } from '../../agents/discovery/plugin-needs.ts';
import { msg } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import type { Subject } from '../../skills/skill.ts';
import { attempt } from '../../files/disk.ts';
import { existsSync, lstatSync } from '../../files/witness.ts';
import { OWN_VENVS } from '../../host/python-environment.ts';
import { cannotVerify, skillPath, type Inspection, type Kind } from '../inspection.ts';
import type { Finding } from '../report.ts';
import { checkModule } from './node-module.ts';
import { checkScript } from './script.ts';

export const file: Kind<'file'> = { is: 'other', check };

function check(at: Inspection, need: Need & { kind: 'file' }): Finding | Promise<Finding> {
  const { name, start, module, fault, linkTo, from, evidence } = need;
  const { subject } = at;
  if (from === 'project' && !subject.project) return { state: 'ok' };
  const missing: Finding = { state: 'missing', reason: msg('health.notThere', { file: name }) };
  const own = skillPath(at, name);
  if (linkTo)
    return { ...missing, reason: msg('agents.noneLoads'), remedy: { kind: 'link', from: linkTo, to: own } };
  // An agent runs a project's skill from the project's root.
  const inProject = subject.project && /^[\w.]/.test(name) ? resolve(subject.project, name) : undefined;
  const path = inProject && (from || (!existsSync(own) && existsSync(inProject))) ? inProject : own;
  if (OWN_VENVS.includes(name) && !attempt(() => lstatSync(path)))
    return { ...missing, remedy: { kind: 'venv', dir: path } };
  const shared =
    need.origin === 'inferred' &&
    name.startsWith('scripts/') &&
    (subject.bare || !existsSync(path)) &&
    inSamePlugin(at, name);
  if (shared) return { state: 'ok', path: shared };
  // Nothing is below a folder that holds only a SKILL.md.
  if (subject.bare && path === own && /^\w[\w-]*(?:\/\w[\w.-]*)+$/.test(name)) return missing;
  if (existsSync(path)) {
    if (fault) {
      const reason = msg('infer.fault', { file: name, fault, line: String(evidence?.[0]?.line ?? 1) });
      return { state: 'broken', path, reason, advice: msg('infer.faultNext') };
    }
    if (module) return checkModule(at, path, module);
    return start ? checkScript(at, path, start) : { state: 'ok', path };
  }
  const moved = movedCopy(subject, name);
  // Where no agent has the skill yet, it is still to be put in the place that it names.
  if (moved && name.startsWith('~') && Object.keys(subject.agents).length === 0)
    return { state: 'ok', path: moved };
  if (moved) return { ...missing, advice: msg('infer.movedNext', { path: moved, file: subject.path }) };
  const isPattern = /[*?$<{]/.test(name.replace(/^(\{baseDir\}|\$\{?HOME\}?)/, ''));
  return isPattern ? cannotVerify(name, msg('health.isPattern')) : missing;
}

/** The file that a path such as `~/.claude/skills/NAME/run.py` means, where the skills really are. */
function movedCopy({ dir }: Subject, written: string): string | undefined {
  const [, skill, rest] = /^[~/].*\/skills\/([^/]+)\/(.+)/.exec(written) ?? [];
  return skill && rest ? [join(dir, rest), join(dir, '..', skill, rest)].find(existsSync) : undefined;
}

/** A plugin's skills often share the scripts of one of them. */
function inSamePlugin({ subject, subjects, once }: Inspection, name: string): string | undefined {
  const parent = dirname(subject.dir);
  const siblings = once(`skills of the plugin at ${parent}`, () =>
    subject.plugin || loosePlugin(subject)
      ? subjects.filter(({ dir, bare }) => !bare && dirname(dir) === parent)
      : [],
  );
  return siblings.map(({ dir }) => join(dir, name)).find(existsSync);
}
