import { join } from 'node:path';
import { gitBash } from '../../host/git-bash.ts';
import type { Host } from '../../host/host.ts';
import { interpreterOf, readHead } from '../../process/shebang.ts';
import type { Skill } from '../../skills/skill.ts';

/** Every other system has a shell. On Windows a template or a shell script needs Git Bash, which `invoke` finds off the PATH. */
export function withWindowsShell(skill: Skill, host: Host): Skill {
  const { program, dir, needs } = skill;
  if (host.os !== 'win32' || !program || gitBash(host)) return skill;
  const file = program.kind === 'entrypoint' && join(dir, program.file);
  const [shell = ''] = file ? (interpreterOf(file, readHead(file).toString()) ?? []) : ['bash'];
  if (!/(?:^|\/)(?:ba)?sh$/.test(shell)) return skill;
  if (needs.some(({ name, origin }) => name === 'bash' && origin === 'declared')) return skill;
  const others = needs.filter(({ kind, name }) => kind !== 'command' || name !== 'bash');
  return {
    ...skill,
    needs: [...others, { kind: 'command', name: 'bash', required: true, origin: 'declared' }],
  };
}
