import { dirname, join } from 'node:path';
import type { Ability } from '../../catalog/abilities.ts';
import { entriesAt, listAt, textAt } from '../../files/data.ts';
import { entriesOf, jsonOf, realPathOf, statOf, textOf } from '../../files/disk.ts';
import type { Host } from '../../host/host.ts';
import { msg } from '../../messages/message.ts';
import { abbreviateHome } from '../../files/home-path.ts';
import { oneLine } from '../../text/plain-text.ts';

import { belongsToSkill, type Inspection } from '../inspection.ts';
import { firstExecutable } from '../programs/copies.ts';
import { pythonOf, sitesOf } from '../programs/python-sites.ts';
import type { Finding } from '../report.ts';
import type { Tool } from './questions.ts';

type Browser = Extract<Ability, { lacks: 'browser' }>;

/** The build of a browser that one version of a driver starts. */
interface Build {
  version: string;
  /** Where the driver keeps its builds, and which entry there is this one. */
  folder: string;
  isIt(entry: string): boolean;
  /** The driver's own command line. */
  program: [string, ...string[]];
}

/** Read from the driver's files. Undefined when the build is there, or they do not tell. */
export async function lostBrowser(
  at: Inspection,
  ability: Browser,
  tool: Tool,
): Promise<Finding | undefined> {
  const { browser, driver, fix } = ability;
  const build = await (driver === 'playwright'
    ? playwrightBuild(at, browser, tool)
    : puppeteerBuild(at, browser, tool));
  if (!build) return undefined;
  if (entriesOf(build.folder).some((entry) => build.isIt(entry))) return undefined;
  const argv: Build['program'] = [...build.program, ...fix];
  // Whatever `node_modules` holds came with the skill, its plugin or its project.
  const ofSkill = tool.kind === 'node' || belongsToSkill(at, tool.path) || undefined;
  const names = { name: tool.name, browser, version: oneLine(build.version, 40) };
  return {
    state: 'missing',
    reason: msg('health.noBrowser', { ...names, folder: abbreviateHome(build.folder, at.host.home) }),

    remedy: { kind: 'command', purpose: 'download', argv, ofSkill },
  };
}

async function playwrightBuild(at: Inspection, browser: string, tool: Tool): Promise<Build | undefined> {
  const python = tool.kind === 'python' ? pythonOf(at) : undefined;
  const sites = python && (await sitesOf(at, python));
  const core = Array.isArray(sites)
    ? sites.map(({ folder }) => join(folder, 'playwright/driver/package')).find(statOf)
    : packageNear(tool.path, 'playwright-core');
  if (!core) return undefined;
  // A headless Chromium is a build of its own. Either will do, since one command fetches both.
  const builds = listAt(jsonOf(join(core, 'browsers.json')), 'browsers').filter((each) =>
    [browser, `${browser}-headless-shell`].includes(textAt(each, 'name') ?? ''),
  );
  const revisions = builds.flatMap((each) => [
    textAt(each, 'revision'),
    ...entriesAt(each, 'revisionOverrides').map(([, revision]) => textAt(revision)),
  ]);
  const [version] = revisions;
  if (!version) return undefined;
  const chosen = at.host.env.PLAYWRIGHT_BROWSERS_PATH;
  return {
    version,
    folder:
      chosen === '0' ? join(core, '.local-browsers') : chosen || join(cacheFolder(at.host), 'ms-playwright'),
    isIt: (entry) => entry.startsWith(browser) && revisions.includes(entry.split('-').at(-1)),
    program: python ? [python.interpreter, '-m', 'playwright'] : [nodeOf(at), join(core, 'cli.js')],
  };
}

function puppeteerBuild(at: Inspection, browser: string, { path }: Tool): Build | undefined {
  const { env, home } = at.host;
  const core = packageNear(path, 'puppeteer-core');
  // Its own settings may name any browser and any folder, and they may be code.
  const hasSettings = [at.subject.dir, home]
    .flatMap(entriesOf)
    .some((name) => /^\.?puppeteer(rc|\.config)/.test(name));
  if (!core || env.PUPPETEER_EXECUTABLE_PATH || hasSettings) return undefined;
  const revisions =
    textOf(join(core, 'lib/cjs/puppeteer/revisions.js')) ?? textOf(join(core, 'lib/puppeteer/revisions.js'));
  const version = new RegExp(`\\b${browser}: *['"]([\\d.]+)`).exec(revisions ?? '')?.[1];
  const manifest = jsonOf(join(path, 'package.json'));
  const program = textAt(manifest, 'bin') ?? textAt(manifest, 'bin', 'puppeteer');
  if (!version || !program) return undefined;
  return {
    version,
    folder: join(env.PUPPETEER_CACHE_DIR || join(home, '.cache/puppeteer'), browser),
    isIt: (entry) => entry.endsWith(`-${version}`),
    program: [nodeOf(at), join(path, program)],
  };
}

/** A package as Node finds it from a file or folder. */
function packageNear(path: string, name: string): string | undefined {
  for (let folder = realPathOf(path); folder !== dirname(folder); folder = dirname(folder)) {
    const found = join(folder, 'node_modules', name);
    if (statOf(found)) return found;
  }
  return undefined;
}

function cacheFolder({ os, env, home }: Host): string {
  if (os === 'darwin') return join(home, 'Library/Caches');
  return os === 'win32'
    ? env.LOCALAPPDATA || join(home, 'AppData/Local')
    : env.XDG_CACHE_HOME || join(home, '.cache');
}

function nodeOf(at: Inspection): string {
  return firstExecutable(at, 'node') ?? 'node';
}
