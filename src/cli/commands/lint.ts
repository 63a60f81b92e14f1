import { isAbsolute, relative, resolve } from 'node:path';
import type { Command } from 'commander';

import { lintPaths, type LintReport } from '../../core/lint/lint-path.ts';
import { allOf, msg, type Text } from '../../core/messages/message.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { sessionOf, wantsJson } from '../terminal/global-options.ts';
import { colour, print, printJson, said, sayLine } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('lint')
    .description(said('skills.lintHelp'))
    .argument('<paths...>', said('skills.lintPathHelp'))
    .option('--fix', said('skills.lintFixHelp'))
    .action(async (paths: string[], { fix = false }: { fix?: boolean }, command: Command) => {
      const report = await lintPaths(
        paths.map((path) => resolve(path)),
        sessionOf(command),
        { fix },
      );
      if (wantsJson(command)) printJson(report);
      else print(linesOf(report, paths.join(' '), fix).join('\n'));
      if (report.errors > 0) process.exitCode = 1;
    });
}

function linesOf(
  { skills, errors, warnings, problems, fixed, mendable }: LintReport,
  path: string,
  fix: boolean,
): string[] {
  const isFixable = !fix && problems.some(({ code }) => code === 'WARN_UNDECLARED_NEED');
  const totals = said('skills.lintTotals', { skills, errors, warnings });
  return [
    ...fixed.flatMap(({ file, needs, mended }) => [
      ...(mended.length > 0
        ? [`${shown(file)}: ${colour.green(said('skills.mended'))} ${sayLine(mendsOf(mended))}`]
        : []),
      ...(needs.length > 0
        ? [
            `${shown(file)}: ${colour.green(said('skills.declared'))} ${needs.map(({ name }) => name).join(', ')}`,
          ]
        : []),
    ]),
    ...problems.map(({ file = path, line, severity, code, message }) => {
      const label = (severity === 'error' ? colour.red : colour.yellow)(`${severity} ${code}`);
      return `${shown(file)}${line === undefined ? '' : `:${line}`}: ${label}: ${sayLine(message)}`;
    }),
    fix ? said('skills.lintFixed', { totals, fixed: fixed.length }) : totals,
    ...(isFixable ? [said('skills.lintFixHint')] : []),
    ...(mendable.length > 0 ? [said('skills.lintMendHint', { mends: mendsOf(mendable) })] : []),
  ];
}

function mendsOf(kinds: LintReport['mendable']): Text {
  return allOf(kinds.map((kind) => msg('skills.mend', { kind })));
}

function shown(file: string): string {
  const near = relative('', file);
  return oneLine(near === '' || near.startsWith('..') || isAbsolute(near) ? file : near);
}
