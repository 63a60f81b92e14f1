import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { messageOf, SkillbarError } from '../../core/messages/errors.ts';
import { statOf } from '../../core/files/disk.ts';
import { scaffold, SCAFFOLD_KINDS, type ScaffoldKind } from '../../core/run/scaffold.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { shellWord } from '../../core/text/shell-words.ts';
import { sessionOf, wantsJson } from '../terminal/global-options.ts';
import { print, printJson } from '../terminal/output.ts';

const NAME = /^(?=.{1,64}$)[a-z\d]+(?:[-_][a-z\d]+)*$/;

export function register(program: Command): void {
  program
    .command('new')
    .description('start a skill, in the working folder or in --dir')
    .argument('<name>')
    .addOption(new Option('--kind <kind>', 'what it is made of').choices(SCAFFOLD_KINDS).default('template'))
    .action((name: string, { kind }: { kind: ScaffoldKind }, command: Command) => {
      const folder = sessionOf(command).dirs[0] ?? process.cwd();
      const files = create(name, kind, folder);
      if (wantsJson(command)) return printJson({ name, kind, path: files[0], files });

      const shown = (path: string): string =>
        shellWord(relative('.', path).startsWith('..') ? path : relative('.', path) || '.');
      print(
        ...files.map((file) => `Created ${shown(file)}`),
        `Check it: skillbar lint ${shown(kind === 'single-file' ? (files[0] ?? folder) : join(folder, name))}`,
        ...(kind === 'instructions'
          ? []
          : [`Run it:   skillbar invoke ${name} --name Ada --dir ${shown(folder)}`]),
        'Agents find it once it is in one of their folders, such as ~/.agents/skills.',
      );
    });
}

function create(name: string, kind: ScaffoldKind, folder: string): string[] {
  if (!NAME.test(name)) {
    throw new SkillbarError(
      'ERR_USAGE',
      `"${oneLine(name, 80)}" cannot name a skill.`,
      'Use up to 64 lower-case letters and digits, with hyphens between words: team-notes. --dir says where it goes.',
      2,
    );
  }
  const taken = [name, `${name}.SKILL.md`].map((entry) => resolve(folder, entry)).find(statOf);
  if (taken)
    throw new SkillbarError(
      'ERR_SKILL_EXISTS',
      `${taken} already exists.`,
      'Choose another name. Nothing was changed.',
    );

  return scaffold(name, kind).map(([path, text]) => {
    const file = resolve(folder, path);
    try {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text, { flag: 'wx', mode: text.startsWith('#!') ? 0o777 : 0o666 });
    } catch (error) {
      throw new SkillbarError(
        'ERR_WRITE_FAILED',
        `Could not write ${file}: ${messageOf(error)}`,
        'Give --dir a folder where you can write.',
      );
    }
    return file;
  });
}
