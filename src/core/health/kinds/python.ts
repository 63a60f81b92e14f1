import { dirname, join } from 'node:path';
import { msg } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import { attempt, entriesOf } from '../../files/disk.ts';
import { abbreviateHome } from '../../text/abbreviate-home.ts';
import {
  isPackagesOnly,
  pythonFor,
  pythonIn,
  pythonsIn,
  type PythonEnvironment,
} from '../../host/python-environment.ts';
import { splitPath } from '../../host/search-path.ts';
import {
  findDistribution,
  hasModule,
  readSite,
  readVenvConfig,
  venvSites,
  type Site,
} from '../../host/site-packages.ts';
import { ask } from '../programs/ask.ts';
import { reach } from '../programs/check-executable.ts';
import { absent, belongsToSkill, unknown, withWarning, type Inspection, type Kind } from '../inspection.ts';
import type { Finding } from '../report.ts';
import { withinBound } from '../version-bound.ts';

// The site folders are named even when they do not exist yet, so that the first package in one is noticed.
const SITES_SCRIPT = [
  'import sys, site',
  'user = [site.getusersitepackages()] if getattr(site, "ENABLE_USER_SITE", 0) else []',
  'system = getattr(site, "getsitepackages", list)()',
  'import json',
  'print(json.dumps(user + sys.path + system))',
].join('; ');

export const pythonPackage: Kind = { is: 'library', noun: 'Python package ', check };

async function check(at: Inspection, { name, wanted }: Need): Promise<Finding> {
  const pythons = at.once(`pythons ${at.scope} ${at.lookup.own.length}`, () => pythonsIn(at, at.lookup));
  const python = at.once(`python ${at.skill.path}`, () => pythonFor(at, at.skill, pythons));
  if (!python) return absent(at, msg('health.noPython', { name }));
  const finding = await findIn(at, python, name, wanted);
  if (finding.state === 'ok' && isPackagesOnly(python)) {
    const folder = abbreviateHome(finding.path ?? '', at.host.home);
    return withWarning(finding, msg('health.packagesOnly', { folder, name }));
  }
  if (finding.state !== 'ok' || python.source === 'path') return finding;

  const agents = at.once("agents' python", () =>
    pythonIn({ named: new Map(), folders: at.host.path }, at.host),
  );
  if (agents && (await findIn(at, agents, name, wanted)).state === 'ok') return finding;
  const interpreter = abbreviateHome(python.interpreter, at.host.home);
  return withWarning(
    { ...finding, hiddenFromAgents: true },
    msg('health.otherPython', { name, interpreter }),
  );
}

function findIn(at: Inspection, python: PythonEnvironment, name: string, wanted?: string): Promise<Finding> {
  return at.once(`python ${at.scope} ${python.interpreter} ${wanted} ${name}`, async () => {
    const path = python.venv?.dir ?? python.interpreter;
    const sites = await at.once(`sites ${at.scope} ${python.interpreter}`, () => sitesOf(at, python));
    if (!Array.isArray(sites))
      return { ...sites, path, reason: msg('health.pythonBroken', { name, reason: sites.reason ?? '' }) };
    const found = findDistribution(name, sites) ?? (hasModule(name, sites) ? {} : undefined);
    if (found) return withinBound({ state: 'ok', path, ...found }, name, wanted, 'pep440');
    const names = { name, place: abbreviateHome(path, at.host.home) };
    return {
      ...absent(at, msg(python.venv ? 'health.pythonAbsentIn' : 'health.pythonAbsentFor', names)),
      path,
    };
  });
}

/** Which folders an interpreter imports from is cached. What they hold never is. */
async function sitesOf(at: Inspection, python: PythonEnvironment): Promise<Site[] | Finding> {
  const { interpreter, venv } = python;
  if (venv && isPackagesOnly(python)) return readSites(at, venvFolders(at, venv.dir));
  const reached = await reach({ ...at, thorough: true }, interpreter, 'python3');
  if (reached.state !== 'ok') return reached;
  const fromDisk = venv && (belongsToSkill(at, venv.dir) || !readVenvConfig(venv.dir).systemSites);
  const folders = fromDisk
    ? venvFolders(at, venv.dir)
    : await ask<string[] | Finding>(at, {
        topic: 'sites',
        argv: [reached.start, '-c', SITES_SCRIPT],
        dependsOn: [...reached.dependsOn, ...(venv ? [join(venv.dir, 'pyvenv.cfg')] : [])],
        // A sitecustomize.py on it would be run.
        env: { PYTHONPATH: '' },
        read({ code, stdout, timedOut }, complaint) {
          if (timedOut) return unknown(msg('health.timedOut', { what: interpreter }));
          if (code !== 0)
            return { state: 'broken', reason: msg('health.doesNotRun', { file: interpreter, complaint }) };
          const answer: unknown = attempt((): unknown => JSON.parse(stdout.trim().split('\n').at(-1) ?? ''));
          return Array.isArray(answer)
            ? answer.filter(Boolean).map(String)
            : unknown(msg('health.noSites', { interpreter }));
        },
      });
  if (!Array.isArray(folders)) return folders ?? unknown(msg('health.inSkillFolder', { file: interpreter }));
  return readSites(at, folders);
}

function readSites(at: Inspection, folders: string[]): Site[] {
  const extra = splitPath(at.lookup.configured.PYTHONPATH ?? at.host.env.PYTHONPATH, at.host.os);
  return [...new Set([...extra, ...folders])].map((folder) =>
    at.once(`site ${folder}`, () => {
      at.reads.folders.add(folder);
      return readSite(folder);
    }),
  );
}

// pyvenv.cfg names the base interpreter. It is the skill's text, so that one is not started either.
function venvFolders({ host }: Inspection, venv: string): string[] {
  const { home, systemSites } = readVenvConfig(venv);
  const own = venvSites(venv);
  if (!home) return own;
  if (host.os === 'win32')
    return [...own, join(home, 'Lib'), ...(systemSites ? [join(home, 'Lib/site-packages')] : [])];
  const lib = join(dirname(home), 'lib');
  const system = (python: string): string[] => [
    join(host.home, '.local/lib', python, 'site-packages'),
    join(lib, python, 'site-packages'),
    join(`${lib}64`, python, 'site-packages'),
    join(dirname(home), 'local/lib', python, 'dist-packages'),
    join(lib, 'python3/dist-packages'),
  ];
  const bases = entriesOf(join(venv, 'lib')).flatMap((python) => [
    join(lib, python),
    ...(systemSites ? system(python) : []),
  ]);
  return [...own, ...bases];
}
