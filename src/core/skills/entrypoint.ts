import { basename, isAbsolute, join } from 'node:path';
import { existsSync } from '../files/witness.ts';
import type { Problem } from '../messages/errors.ts';
import { msg } from '../messages/message.ts';
import { interpreterOf, readHead } from '../process/shebang.ts';
import { oneLine } from '../text/plain-text.ts';
import type { SkillDefinition } from './skill.ts';

// `invoke` has a stand-in for each of these, so they are left to inference.
const REPLACEABLE = /^(sh|bash|node|python3?)$/;

/** Adds that the entrypoint is absent, or the need for its interpreter. Never cached: the file changes by itself. */
export function addEntrypoint(skill: SkillDefinition, severity: Problem['severity']): SkillDefinition {
  const { program, problems, needs } = skill;
  if (program?.kind !== 'entrypoint') return skill;
  const file = join(skill.dir, program.file);
  if (!existsSync(file)) {
    const code = `${severity === 'error' ? 'ERR' : 'WARN'}_ENTRYPOINT_MISSING`;
    const message = msg('skills.entrypointMissing', { file: oneLine(program.file) });
    return { ...skill, problems: [...problems, { code, severity, message, ...program.declaredAt }] };
  }
  const [interpreter] = interpreterOf(file, readHead(file).toString()) ?? [];
  if (!interpreter || (isAbsolute(interpreter) && existsSync(interpreter))) return skill;
  const name = oneLine(basename(interpreter));
  if (REPLACEABLE.test(name) || needs.some((need) => need.kind === 'command' && need.name === name))
    return skill;
  return { ...skill, needs: [...needs, { kind: 'command', name, required: true, origin: 'declared' }] };
}
