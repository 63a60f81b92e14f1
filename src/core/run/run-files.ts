import { join } from 'node:path';
import { isInside } from '../files/disk.ts';
import { KINDS } from '../health/kinds/kinds.ts';
import type { RunPlan } from './run-plan.ts';
import { realPath } from './sandbox/paths.ts';
import { toolFiles } from './sandbox/tool-files.ts';
import type { ToolFiles } from './sandbox/tool-layouts.ts';

/** What a run may read with no permission: the skill's own files, its tools and its packages. */
export function runFiles({ scan, picked, tools, invocation }: RunPlan, system: readonly string[]): ToolFiles {
  const { skill, row } = picked;
  const { os, home } = scan.host;
  const commands = row.dependencies.filter(({ kind }) => KINDS[kind].is === 'tool');
  const usesPython = skill.needs.some(({ kind }) => kind === 'python' || kind === 'package');
  const programs = [
    invocation.argv[0],
    ...commands.map(({ path }) => path),
    usesPython ? tools.python : undefined,
  ];
  const text = [invocation.source, ...commands.flatMap(({ name, anyOf = [] }) => [name, ...anyOf])].join(
    '\n',
  );

  // A single file shares its folder with others, and a folder that holds the home folder is nobody's own.
  const hasFolder = skill.format !== 'single-file' && !isInside(realPath(home), realPath(skill.dir));
  const own = hasFolder
    ? [skill.dir]
    : skill.program?.kind === 'entrypoint'
      ? [join(skill.dir, skill.program.file)]
      : [];

  const search = { ...tools, os, home, system, untrusted: own[0] ?? skill.path };
  const { files, variables } = toolFiles(
    programs.filter((file) => file !== undefined),
    text,
    search,
  );
  const packages = row.dependencies.flatMap(({ kind, path = '' }) =>
    kind === 'node' ? (/^.*?\/node_modules(?=\/)/.exec(path) ?? []) : [],
  );
  return { files: [...own, ...files, ...packages], variables };
}
