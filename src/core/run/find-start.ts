import { basename, isAbsolute, resolve } from 'node:path';
import { msg, type Text } from '../messages/message.ts';
import { interpreterOf, shebangOf } from '../process/shebang.ts';
import { isExecutable } from '../host/find-executable.ts';
import { SkillbarError } from '../messages/errors.ts';
import { isInside, statOf } from '../files/disk.ts';
import type { Launch } from '../process/job.ts';
import type { Host } from '../host/host.ts';
import type { ScanContext } from '../host/session.ts';
import type { Program, Skill } from '../skills/skill.ts';
import { oneLine } from '../text/plain-text.ts';
import { missingCommand } from './missing-tools.ts';
import type { RunTools } from './run-tools.ts';
import { realPath, textHead } from './sandbox/paths.ts';

export interface Start {
  /** A template's shell, an entrypoint's interpreter and script, or an executable. */
  argv: Launch['argv'];
  source: string;
}

/** What starts the skill's program. */
export async function findStart(
  context: ScanContext,
  skill: Skill,
  program: Program,
  tools: RunTools,
): Promise<Start> {
  const locate = async ([name, ...args]: Launch['argv'], mayUseSh: boolean): Promise<Launch['argv']> => {
    const find = (wanted: string): string | undefined => interpreterFile(wanted, tools, context.host);
    const file = find(name) ?? (name === 'bash' && mayUseSh ? find('sh') : undefined);
    if (file) return [file, ...args];
    const names = { skill: oneLine(skill.name), command: oneLine(basename(name), 100) };
    throw await missingCommand(context, basename(name), msg('run.start.noInterpreter', names));
  };

  if (program.kind === 'template') {
    const shebang = shebangOf(program.source.trimStart())?.argv;
    const shell = shebang ?? [program.language === 'zsh' ? 'zsh' : 'bash'];
    const language = basename(shell[0]);
    if (!/^(?:ba|da|z|k)?sh$/.test(language))
      throw new SkillbarError(
        'ERR_TEMPLATE_INVALID',
        msg('run.start.notPosix', { file: skill.path, line: program.line, language: oneLine(language, 40) }),
        msg('run.start.useEntrypoint'),
      );
    return { argv: await locate(shell, !shebang), source: program.source };
  }

  const file = entrypointFile(skill, program.file);
  const source = textHead(file);
  const interpreter = interpreterOf(file, source);
  if (interpreter) return { argv: [...(await locate(interpreter, !shebangOf(source))), file], source };
  const isBatch = context.host.os === 'win32' && /\.(?:cmd|bat)$/i.test(file);
  if (isExecutable(file, context.host))
    return { argv: source && !isBatch ? [...(await locate(['sh'], false)), file] : [file], source };
  throw entrypointError(
    skill,
    msg('run.start.unknownKind', { file: oneLine(file) }),
    msg('run.start.giveShebang'),
  );
}

function interpreterFile(name: string, { find, python }: RunTools, host: Host): string | undefined {
  // The Python in which the skill's packages were checked, wherever its author's was.
  if (/^(?:\/usr(?:\/local)?\/bin\/)?python3?$/.test(name)) return python;
  if (isAbsolute(name) && isExecutable(name, host)) return name;
  const isOwnNode = basename(name) === 'node' && !process.versions.electron;
  return (
    find(basename(name)) ??
    (isOwnNode ? process.execPath : name === 'sh' && isExecutable('/bin/sh', host) ? '/bin/sh' : undefined)
  );
}

function entrypointFile(skill: Skill, written: string): string {
  const file = resolve(skill.dir, written.replace(/^\{baseDir\}\//, ''));
  if (!statOf(file)?.isFile())
    throw entrypointError(
      skill,
      msg('run.start.notFile', { file: oneLine(file) }),
      msg('run.start.mendEntrypoint'),
    );
  if (!isInside(realPath(file), realPath(skill.dir)))
    throw entrypointError(skill, msg('run.start.leadsOut', { file: oneLine(file) }), msg('run.start.moveIn'));
  return file;
}

function entrypointError(skill: Skill, cause: Text, next: Text): SkillbarError {
  return new SkillbarError(
    'ERR_ENTRYPOINT_INVALID',
    msg('run.start.entrypoint', { skill: oneLine(skill.name), cause }),
    next,
  );
}
