import { basename, dirname, extname, isAbsolute, join, resolve } from 'node:path';
import type { Catalog } from '../../catalog/catalog.ts';
import { textAt } from '../../files/data.ts';
import { isInside, jsonOf, textOf } from '../../files/disk.ts';
import { expandHome } from '../../files/home-path.ts';
import { fileIdentity } from '../../files/witness.ts';
import type { Env } from '../../host/host.ts';
import { inferSkill } from '../../infer/infer-skill.ts';
import { distributionOf, STANDARD_MODULES } from '../../infer/vocabulary/python.ts';
import { readHead, shebangOf } from '../../process/shebang.ts';
import type { Need } from '../../skills/need.ts';
import type { AbilityUse } from '../../skills/skill.ts';
import { blankSkill } from '../../skills/blank.ts';
import { oneLine } from '../../text/plain-text.ts';
import { shellWord } from '../../text/shell-words.ts';
import { OWN_SCRIPT, scriptOf, unwrapped } from './script-of.ts';
import { commandsIn } from './shell-commands.ts';

/** What an agent starts. `command` may hold secrets. */
export interface Start {
  /** A shell line, a program with its arguments, or a file that the agent imports. */
  command: string | string[] | { module: string };
  /** Where relative paths start from, if that is known. */
  cwd?: string;
  pluginRoot?: string;
  home: string;
  /** The variables that stand for folders. */
  places: Env;
  isServer: boolean;
}

/** All that is kept of a start: names and paths, and none of its arguments. Every path is absolute. */
export interface StartNeeds {
  /** Those without evidence are named by the settings themselves. */
  needs: Need[];
  uses: AbilityUse[];
  /** The first script that it starts, and the first program. */
  script?: string;
  program?: string;
  /** The folder of an interpreter that is named by its path. */
  interpreterDir?: string;
  /** The root of the script's package. */
  dir?: string;
  /** A script that is named from a working folder which is not known. */
  relative?: string;
  /** A plugin's file that is named as if the plugin's folder were the working folder. */
  fromPlugin?: string;
  watched: [path: string, identity: string][];
}

const MAX_NESTING = 3;
const SYSTEM_FOLDER = /^\/(?:usr\/)?s?bin$/;
const HAS_VERSIONS = /^(?:node|python3|bun|deno)$/;
const HOLDS_PACKAGES = /[\\/](?:node_modules|\.?venv)[\\/]/;

/** Reads a command, and the scripts that it starts, for what they need. Nothing is run. */
export function readStart(start: Start, catalog: Catalog): StartNeeds {
  const found: StartNeeds = { needs: [], uses: [], watched: [] };
  const { command, home, places, pluginRoot, isServer } = start;
  const exists = (path: string): boolean => {
    const identity = fileIdentity(path);
    found.watched.push([path, identity]);
    return identity !== 'absent';
  };
  const declare = (need: Pick<Need, 'kind' | 'name'> & Partial<Need>): void =>
    void found.needs.push({ required: true, origin: 'declared', ...need, name: oneLine(need.name) } as Need);

  /** As a skill's hook is read, from the folder `dir`. */
  const infer = (text: string, dir: string): Pick<StartNeeds, 'needs' | 'uses'> => {
    const path = join(dir, '-');
    const skill = blankSkill({ format: 'single-file', path, dir, fileName: '-' });
    const {
      needs,
      quiet = [],
      uses = [],
      watched,
    } = inferSkill({ ...skill, stamp: '', hints: [{ key: 'hooks', text, line: 1 }] }, catalog);
    found.watched.push(
      ...watched.map(([file, identity]): [string, string] => [resolve(dir, file), identity]),
    );
    const placed = <Seen extends { file: string }>(seen: Seen): Seen => ({
      ...seen,
      file: resolve(dir, seen.file),
    });
    return {
      needs: [...needs, ...quiet]
        .filter(({ required }) => required)
        .map((need) => {
          // The line itself may hold a token.
          const evidence = need.evidence?.filter(({ file }) => file !== '-').map(placed);
          const name = need.kind === 'file' ? resolve(dir, need.name) : need.name;
          return { ...need, name, evidence: evidence?.length ? evidence : undefined };
        }),
      uses: uses
        .filter(({ evidence }) => evidence.file !== '-')
        .map((use) => ({ ...use, evidence: placed(use.evidence) })),
    };
  };

  const readScript = (script: string, runner?: string): void => {
    const dir = dirname(script);
    found.dir ??= dir;
    // Skillbar's own files are bundled.
    if (OWN_SCRIPT.test(basename(script)) || !exists(script)) return;
    const word = `{baseDir}/${basename(script)}`;
    const launcher = runner === 'uv' ? 'uv run' : runner;
    const { needs, uses } = infer(`${launcher ?? ''} ${word.includes(' ') ? shellWord(word) : word}`, dir);
    const shebang = runner ? undefined : shebangOf(readHead(script).toString());
    const hasOwnPython = shebang && !shebang.searched && !SYSTEM_FOLDER.test(dirname(shebang.argv[0]));
    // A script that a shell script starts may be given an environment of its own.
    const isLibraryKnown = ({ kind, name, evidence = [] }: Need): boolean =>
      kind === 'node'
        ? !/\.(?:ba|z)?sh$/.test(script)
        : !hasOwnPython &&
          !/\.(?:ba|z)?sh$/.test(script) &&
          (catalog.isPythonPackage(name) ||
            !evidence.some(
              ({ file }) => textOf(file)?.includes('sys.path') || isOwnModule(name, file, exists),
            ));
    found.needs.push(
      ...needs.filter((need) =>
        need.kind === 'python' || need.kind === 'node'
          ? isLibraryKnown(need)
          : need.kind === 'env' && !isServer
            ? // A hook's helpers mostly serve options, and do without their keys.
              need.evidence?.some(({ file }) => file === script)
            : need.evidence !== undefined || need.kind === 'file',
      ),
    );
    found.uses.push(...uses);

    const manifest = /\.[cm]?[jt]s$/.test(script) ? packageAbove(dir, pluginRoot ?? home, exists) : undefined;
    if (!manifest) return;
    if (found.dir === dir) found.dir = dirname(manifest);
    const engines = textAt(jsonOf(manifest), 'engines', 'node');
    const floor = isServer && runner === 'node' && /^>= *(\d+(?:\.\d+){0,2})$/.exec(engines ?? '')?.[1];
    const evidence = [{ file: manifest, line: 1, text: `node >=${floor}` }];
    if (floor) declare({ kind: 'command', name: 'node', origin: 'inferred', wanted: `>=${floor}`, evidence });
  };

  const pathOf = (word: string, cwd: string | undefined): string | undefined => {
    if (/[$`*]|\{env:|%\w+%/.test(word)) return undefined;
    // A plugin's first hook fills that folder.
    if (places.CLAUDE_PLUGIN_DATA && isInside(word, places.CLAUDE_PLUGIN_DATA)) return undefined;
    if (isAbsolute(word)) return resolve(word);
    if (pluginRoot && isServer && cwd === undefined && /\w/.test(word) && exists(resolve(pluginRoot, word))) {
      found.fromPlugin ??= oneLine(word, 80);
      return resolve(pluginRoot, word);
    }
    if (cwd === undefined && isServer && !pluginRoot) found.relative ??= oneLine(basename(word), 80);
    return cwd === undefined ? undefined : resolve(cwd, word);
  };

  const readArgv = (words: string[], cwd: string | undefined, isSure: boolean, depth: number): void => {
    const argv = unwrapped(words);
    const [written = ''] = argv;
    const call = scriptOf(argv);
    const isPath = /[\\/]/.test(written);
    const program = isPath ? pathOf(written, cwd) : undefined;
    const isOwnScript =
      program !== undefined &&
      !call &&
      !HOLDS_PACKAGES.test(program) &&
      (/^\.(?!exe$)[a-z]+$/.test(extname(program)) ||
        [pluginRoot, start.cwd].some((root) => root && isInside(program, root)));
    if (isPath && !call) found.script ??= basename(written);
    found.program ??= basename(written);
    if (program && (isSure || exists(program))) {
      declare(
        isOwnScript ? { kind: 'file', name: program, start: 'directly' } : { kind: 'command', name: program },
      );
      if (isOwnScript) readScript(program);
      if (call && HAS_VERSIONS.test(call.runner)) found.interpreterDir ??= dirname(program);
    } else if (!isPath && depth === 0 && !/[$%]|\{env:/.test(written))
      declare({ kind: 'command', name: written });
    if (!call) return;

    const { runner, folder, line, module } = call;
    const from = folder === undefined ? cwd : pathOf(folder, cwd);
    if (folder !== undefined && from && isSure) declare({ kind: 'file', name: from });
    if (line !== undefined && depth < MAX_NESTING) readLine(line, cwd, depth + 1);
    const [top = ''] = module?.split('.') ?? [];
    const isInstalled =
      /^\w+$/.test(top) && !STANDARD_MODULES.has(top) && !(cwd && isOwnModule(top, join(cwd, '-'), exists));
    if (isInstalled && isSure)
      declare({ kind: 'python', name: distributionOf(top), origin: 'inferred', onlyImported: true });
    if (call.script === undefined) return;
    found.script ??= basename(call.script);
    const script = pathOf(call.script, from);
    if (!script) return;
    // Only Electron looks inside an archive of its own. Node adds an ending, or finds a folder's main file.
    const file = script.replace(/(?<=\.asar)[\\/].*/, '');
    if (isSure && !(runner === 'node' && exists(`${file}.js`))) declare({ kind: 'file', name: file });
    if (file === script) readScript(script, runner);
  };

  const readLine = (line: string, cwd: string | undefined, depth: number): void => {
    const named = infer(line, join(home, '-'));
    const commands = commandsIn(line);
    const byPath = commands
      .map(({ argv }) => unwrapped(argv))
      .filter(([word = '']) => word.includes('/'))
      .map((argv) => scriptOf(argv)?.runner);
    found.needs.push(
      ...named.needs.filter(
        ({ kind, name }) =>
          kind !== 'file' &&
          !byPath.includes(name) &&
          !(kind === 'env' && /_(?:DIR|ROOT|DATA)$|^CLAUDE_/.test(name)),
      ),
    );
    const known: Env = { ...places, HOME: home };
    const expand = (word: string): string =>
      expandHome(word, home).replace(
        /\$\{(\w+|\/)(?::?-[^{}]*)?\}|\$(\w+)/g,
        (whole, braced?: string, bare?: string) => {
          const name = braced ?? bare ?? '';
          return Object.hasOwn(known, name) ? (known[name] ?? whole) : whole;
        },
      );
    let here = cwd;
    for (const { argv, isSure } of commands) {
      const words = argv.map(expand);
      if (words[0] === 'cd') here = pathOf(words[1] ?? home, here);
      else readArgv(words, here, isSure, depth);
    }
  };

  if (typeof command === 'string') readLine(command, start.cwd, 1);
  else if (Array.isArray(command)) readArgv(command, start.cwd, true, 0);
  else {
    declare({ kind: 'file', name: command.module });
    if (extname(command.module)) readScript(command.module, 'tsx');
  }
  // Where the line itself chooses the folders of libraries, what they hold is not known.
  const choosesLibraries = /\b(?:PYTHON|NODE_)PATH=|\bactivate\b/.test(JSON.stringify(command));
  return {
    ...found,
    needs: found.needs.filter(({ kind }) => !choosesLibraries || !/^(?:python|node)$/.test(kind)),
  };
}

/** Whether Python finds a module of that name beside this file, or in the folder above. */
function isOwnModule(name: string, file: string, exists: (path: string) => boolean): boolean {
  const module = name.replaceAll('-', '_');
  return [dirname(file), dirname(dirname(file))].some(
    (dir) => exists(join(dir, `${module}.py`)) || exists(join(dir, module, '__init__.py')),
  );
}

/** The nearest package.json, up to the folder `top` or three folders above. */
function packageAbove(
  dir: string,
  top: string,
  exists: (path: string) => boolean,
  steps = 3,
): string | undefined {
  const manifest = join(dir, 'package.json');
  if (exists(manifest)) return manifest;
  return dir === top || steps === 0 ? undefined : packageAbove(dirname(dir), top, exists, steps - 1);
}
