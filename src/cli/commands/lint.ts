import { isAbsolute, relative, resolve } from 'node:path';
import type { Command } from 'commander';
import { english } from '../../core/messages/speaker.ts';
import { lintPath, type LintReport } from '../../core/lint/lint-path.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { sessionOf, wantsJson } from '../terminal/global-options.ts';
import { colour, print, printJson } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('lint')
    .description("find a skill's faults, and the needs that it does not declare")
    .argument('<path>', "a skill's file or folder, or a folder of skills")
    .option('--fix', 'write the undeclared needs into the front matter')
    .action(async (path: string, { fix = false }: { fix?: boolean }, command: Command) => {
      const report = await lintPath(resolve(path), sessionOf(command), { fix });
      if (wantsJson(command)) printJson(report);
      else print(linesOf(report, path, fix).join('\n'));
      if (report.errors > 0) process.exitCode = 1;
    });
}

function linesOf(
  { skills, errors, warnings, problems, fixed }: LintReport,
  path: string,
  fix: boolean,
): string[] {
  const isFixable = !fix && problems.some(({ code }) => code === 'WARN_UNDECLARED_NEED');
  return [
    ...fixed.map(
      ({ file, needs }) =>
        `${shown(file)}: ${colour.green('declared')} ${needs.map(({ name }) => name).join(', ')}`,
    ),
    ...problems.map(({ file = path, line, severity, code, message }) => {
      const label = (severity === 'error' ? colour.red : colour.yellow)(`${severity} ${code}`);
      return `${shown(file)}${line === undefined ? '' : `:${line}`}: ${label}: ${oneLine(english(message))}`;
    }),
    `Skills: ${skills} | Errors: ${errors} | Warnings: ${warnings}${fix ? ` | Fixed: ${fixed.length}` : ''}`,
    ...(isFixable
      ? ['Add --fix to declare the needs, or drop a wrong one with `skillbar dismiss SKILL NEED`.']
      : []),
  ];
}

function shown(file: string): string {
  const near = relative('', file);
  return oneLine(near === '' || near.startsWith('..') || isAbsolute(near) ? file : near);
}
