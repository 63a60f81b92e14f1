import { basename, extname, isAbsolute, resolve } from 'node:path';
import { SkillbarError } from '../messages/errors.ts';
import { isInside, statOf } from '../files/disk.ts';
import type { Launch } from '../process/job.ts';
import type { ScanContext } from '../host/session.ts';
import type { Program, Skill } from '../skills/skill.ts';
import { oneLine } from '../text/plain-text.ts';
import { missingCommand } from './missing-tools.ts';
import type { RunTools } from './run-tools.ts';
import { isExecutable, realPath } from './sandbox/paths.ts';
import { readHead, shebangOf } from './shebang.ts';

export interface Start {
  /** A template's shell, an entrypoint's interpreter and script, or an executable. */
  argv: Launch['argv'];
  source: string;
}

const BY_EXTENSION: Record<string, Launch['argv']> = {
  '.js': ['node'],
  '.mjs': ['node'],
  '.cjs': ['node'],
  '.ts': ['node'],
  '.py': ['python3'],
  '.sh': ['bash'],
  '.bash': ['bash'],
  '.zsh': ['zsh'],
  '.rb': ['ruby'],
  '.pl': ['perl'],
  '.php': ['php'],
  '.ps1': ['pwsh', '-NoProfile', '-File'],
};

/** What starts the skill's program. */
export async function findStart(
  context: ScanContext,
  skill: Skill,
  program: Program,
  tools: RunTools,
): Promise<Start> {
  const locate = async ([name, ...args]: Launch['argv'], mayUseSh: boolean): Promise<Launch['argv']> => {
    const file =
      interpreterFile(name, tools) ??
      (name === 'bash' && mayUseSh ? interpreterFile('sh', tools) : undefined);
    if (!file) throw await missingCommand(context, basename(name), `${oneLine(skill.name)} is run by`);
    return [file, ...args];
  };

  if (program.kind === 'template') {
    const shebang = shebangOf(program.source.trimStart());
    const shell = shebang ?? [program.language === 'zsh' ? 'zsh' : 'bash'];
    const language = basename(shell[0]);
    if (!/^(?:ba|da|z|k)?sh$/.test(language))
      throw new SkillbarError(
        'ERR_TEMPLATE_INVALID',
        `${skill.path}:${program.line}: a template must be for a POSIX shell, not ${oneLine(language, 40)}.`,
        'Put the program in a file of its own, and name that as the `entrypoint`.',
      );
    return { argv: await locate(shell, !shebang), source: program.source };
  }

  const file = entrypointFile(skill, program.file);
  const source = readHead(file);
  const shebang = shebangOf(source);
  const interpreter = shebang ?? BY_EXTENSION[extname(file).toLowerCase()];
  if (interpreter) return { argv: [...(await locate(interpreter, !shebang)), file], source };
  if (context.host.os === 'win32' || isExecutable(file))
    return { argv: source ? [...(await locate(['sh'], false)), file] : [file], source };
  throw entrypointError(
    skill,
    `${file} is not executable, and neither a #! line nor its name says what runs it.`,
    'Give it a #! line, or the execute bit.',
  );
}

function interpreterFile(name: string, { find, python }: RunTools): string | undefined {
  // The Python in which the skill's packages were checked, wherever its author's was.
  if (/^(?:\/usr(?:\/local)?\/bin\/)?python3?$/.test(name)) return python;
  if (isAbsolute(name) && isExecutable(name)) return name;
  const isOwnNode = basename(name) === 'node' && !process.versions.electron;
  return (
    find(basename(name)) ??
    (isOwnNode ? process.execPath : name === 'sh' && isExecutable('/bin/sh') ? '/bin/sh' : undefined)
  );
}

function entrypointFile(skill: Skill, written: string): string {
  const file = resolve(skill.dir, written.replace(/^\{baseDir\}\//, ''));
  if (!statOf(file)?.isFile())
    throw entrypointError(
      skill,
      `${file} is not a file.`,
      "Mend `entrypoint`, which is relative to the skill's folder.",
    );
  if (!isInside(realPath(file), realPath(skill.dir)))
    throw entrypointError(
      skill,
      `${file} leads out of the skill's folder.`,
      'Move the program into that folder.',
    );
  return file;
}

function entrypointError(skill: Skill, cause: string, next: string): SkillbarError {
  return new SkillbarError(
    'ERR_ENTRYPOINT_INVALID',
    oneLine(`The entrypoint of ${skill.name} cannot be run: ${cause}`),
    next,
  );
}
