import { basename, dirname, join } from 'node:path';
import { attempt, entriesOf, statOf, textOf } from '../../files/disk.ts';
import { findExecutable } from '../../host/find-executable.ts';
import { msg } from '../../messages/message.ts';
import { byNumbers } from '../../text/number-order.ts';
import type { Inspection } from '../inspection.ts';
import type { Finding } from '../report.ts';

/** Each manager's files in a project, the strongest first. */
const VERSION_FILES: Record<string, string[]> = {
  pyenv: ['.python-version'],
  rbenv: ['.ruby-version'],
  nodenv: ['.node-version'],
  goenv: ['.go-version'],
  asdf: ['.tool-versions'],
  mise: [
    'mise.local.toml',
    '.mise.local.toml',
    'mise.toml',
    '.mise.toml',
    '.config/mise.toml',
    '.tool-versions',
  ],
};
/** mise keeps these under another name than asdf does. */
const MISE_NAMES: Record<string, string> = { nodejs: 'node', golang: 'go' };
// Anything else, such as `system`, `latest` or `path:…`, is left to the manager's own answer.
const VERSION = /^(?!system$|latest$|lts\b|stable$)\w[\w.+-]*$/;

/**
 * What a shim starts in the subject's project. Undefined where the project has no say. The files are only read: a
 * manager that is started in a project may run the project's code.
 */
export async function selectedByProject(
  at: Inspection,
  shim: string,
  manager: string,
): Promise<Finding | undefined> {
  const { subject, host } = at;
  const folder = subject.project;
  const variable = `${manager.toUpperCase()}_VERSION`;
  if (!folder || host.env[variable] || variable in host.namedOnly) return undefined;
  const root = dirname(dirname(shim));
  const command = host.os === 'win32' ? basename(shim).replace(/\.\w+$/, '') : basename(shim);

  for (const file of (VERSION_FILES[manager] ?? []).map((name) => join(folder, name))) {
    for (const [written, versions] of await selectionsIn(file)) {
      const tool = (manager === 'mise' && MISE_NAMES[written]) || written;
      if (versions.length === 0 || !/^\w[\w.-]*$/.test(tool) || !versions.every((each) => VERSION.test(each)))
        continue;
      const home = manager.endsWith('env') ? join(root, 'versions') : join(root, 'installs', tool);
      const installed = entriesOf(home).toSorted((a, b) => byNumbers(b, a));
      const programIn = (version: string): string | undefined =>
        findExecutable(
          command,
          ['bin', '.', 'go/bin'].map((below) => join(home, version, below)),
          host,
        );
      if (!manager.endsWith('env') && !installed.some(programIn)) continue;
      // asdf alone takes no prefix for the newest release that starts with it.
      const chosen = versions.flatMap(
        (version) =>
          [version, version.replace(/^(?:v|ruby-)/, '')].find((name) => installed.includes(name)) ??
          installed.find((name) => manager !== 'asdf' && name.startsWith(`${version}.`)) ??
          [],
      );
      const path = chosen.map(programIn).find(Boolean);
      if (path) return { state: 'ok', path, selectedBy: file };
      if (chosen.length > 0) return undefined;
      // Where the version is not installed, mise's shim starts the next copy on the PATH.
      const next =
        manager === 'mise' &&
        findExecutable(
          command,
          at.lookup.folders.filter((each) => each !== dirname(shim)),
          host,
        );
      if (next) return { state: 'ok', path: next };
      return {
        state: 'broken',
        reason: msg('infer.selectedAbsent', { file, tool, version: versions.join(' '), manager }),
        advice: msg('infer.selectedAbsentNext', { manager, folder, file }),
        selectedBy: file,
      };
    }
  }
  return undefined;
}

async function selectionsIn(file: string): Promise<[tool: string, versions: string[]][]> {
  const text = statOf(file) && textOf(file);
  if (!text) return [];
  if (file.endsWith('.toml')) {
    const { parse } = await import('smol-toml');
    const tools = attempt(() => parse(text).tools);
    return Object.entries(tools ?? {}).map(([tool, value]: [string, unknown]) => [
      tool,
      [value].flat().map(versionOf),
    ]);
  }
  const lines = text.split('\n').map((line) => line.replace(/#.*/, '').match(/\S+/g) ?? []);
  const tool = /^\.(\w+)-version$/.exec(basename(file))?.[1];
  return tool
    ? [[tool, lines.flatMap((words) => words[0] ?? [])]]
    : lines.map(([name = '', ...versions]) => [name, versions]);
}

/** `"20"` or `{ version = "20" }`. */
function versionOf(value: unknown): string {
  const version = typeof value === 'object' && value !== null && 'version' in value ? value.version : value;
  return typeof version === 'string' || typeof version === 'number' ? String(version) : '';
}
