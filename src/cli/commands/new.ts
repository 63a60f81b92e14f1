import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { messageOf, SkillbarError } from '../../core/messages/errors.ts';
import { msg } from '../../core/messages/message.ts';
import { statOf } from '../../core/files/disk.ts';
import { scaffold, SCAFFOLD_KINDS, type ScaffoldKind } from '../../core/run/scaffold.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { shellWord } from '../../core/text/shell-words.ts';
import { answer, sessionOf } from '../terminal/global-options.ts';
import { said } from '../terminal/output.ts';

const NAME = /^(?=.{1,64}$)[a-z\d]+(?:[-_][a-z\d]+)*$/;

export function register(program: Command): void {
  program
    .command('new')
    .description(said('cli.help.new'))
    .argument('<name>')
    .addOption(new Option('--kind <kind>', said('cli.help.kind')).choices(SCAFFOLD_KINDS).default('template'))
    .action((name: string, { kind }: { kind: ScaffoldKind }, command: Command) => {
      const folder = sessionOf(command).dirs[0] ?? process.cwd();
      const files = create(name, kind, folder);
      const shown = (path: string): string =>
        shellWord(relative('.', path).startsWith('..') ? path : relative('.', path) || '.');
      const made = kind === 'single-file' ? (files[0] ?? folder) : join(folder, name);
      answer(command, { name, kind, path: files[0], files }, () => [
        ...files.map((file) => msg('cli.created', { path: shown(file) })),
        msg('cli.checkIt', { path: shown(made) }),
        ...(kind === 'instructions' ? [] : [msg('cli.runIt', { name, folder: shown(folder) })]),
        msg('cli.agentsFindIt'),
      ]);
    });
}

function create(name: string, kind: ScaffoldKind, folder: string): string[] {
  if (!NAME.test(name)) {
    throw new SkillbarError(
      'ERR_USAGE',
      msg('cli.badSkillName', { name: oneLine(name, 80) }),
      msg('cli.skillNameRule'),
      2,
    );
  }
  const taken = [name, `${name}.SKILL.md`].map((entry) => resolve(folder, entry)).find(statOf);
  if (taken)
    throw new SkillbarError('ERR_SKILL_EXISTS', msg('cli.exists', { path: taken }), msg('cli.chooseAnother'));

  return scaffold(name, kind).map(([path, text]) => {
    const file = resolve(folder, path);
    try {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text, { flag: 'wx', mode: text.startsWith('#!') ? 0o777 : 0o666 });
    } catch (error) {
      throw new SkillbarError(
        'ERR_WRITE_FAILED',
        msg('cli.cannotWrite', { file, cause: messageOf(error) }),
        msg('cli.writableDir'),
      );
    }
    return file;
  });
}
