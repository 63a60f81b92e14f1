import { dirname, join } from 'node:path';

import { msg } from '../../messages/message.ts';
import { attempt, entriesOf, statOf } from '../../files/disk.ts';
import type { Need } from '../../skills/need.ts';
import { isStoreStub } from '../../host/stubs.ts';
import {
  isPackagesOnly,
  pythonFor,
  pythonIn,
  pythonsIn,
  OWN_VENVS,
  ownVenv,
  skillsVenv,
  venvOf,
  type PythonEnvironment,
} from '../../host/python-environment.ts';
import { splitPath } from '../../host/search-path.ts';
import { readSite, readVenvConfig, venvSites, withLinkedSites, type Site } from '../../host/site-packages.ts';
import { expandFolders } from '../../host/usual-folders.ts';
import { ask } from './ask.ts';
import { reach } from './check-executable.ts';
import { belongsToSkill, unknown, type Inspection } from '../inspection.ts';
import type { Finding } from '../report.ts';
import { firstExecutable } from './copies.ts';
import { launchedBy } from './executable-faults.ts';

// The site folders are named even when they do not exist yet, so that the first package in one is noticed.
const SITES_SCRIPT = [
  'import sys, site',
  'user = [site.getusersitepackages()] if getattr(site, "ENABLE_USER_SITE", 0) else []',
  'system = getattr(site, "getsitepackages", list)()',
  'import json',
  'print(json.dumps(user + sys.path + system))',
].join('; ');

// A new .pth file in one of these adds a folder.
const USER_SITES = ['~/.local/lib/*/site-packages', '~/Library/Python/*/lib/python/site-packages'];

/** The Python that the skill's commands get. An agent knows nothing of one that only Skillbar's runs use. */
export function pythonOf(at: Inspection): PythonEnvironment | undefined {
  const { subject, scope, lookup, host, agent } = at;
  return at.once(`python of ${scope} ${subject.path}`, () => {
    const ofProject = projectVenv(at);
    if (ofProject) return ofProject;
    if (!agent)
      return pythonFor(
        at,
        subject,
        at.once(`pythons ${scope} ${lookup.own.length}`, () => pythonsIn(at, lookup)),
      );
    const types = (name: string): boolean =>
      subject.needs.some((need) => need.kind === 'command' && need.name === name && need.required);
    const typed = types('python') && !types('python3') ? firstExecutable(at, 'python') : undefined;
    if (typed && !isStoreStub(typed, host) && !startsPython3(at, typed))
      return ownVenv(subject, host) ?? { source: 'path', interpreter: typed, venv: venvOf(dirname(typed)) };
    return ownVenv(subject, host) ?? at.once(`plain python ${scope}`, () => pythonIn(lookup, host));
  });
}

/** Both names then share one set of libraries, and one environment of Skillbar's. */
function startsPython3(at: Inspection, file: string): boolean {
  const launched = launchedBy(at, file);
  return launched.length === 1 && launched[0] === firstExecutable(at, 'python3');
}

/** Its examples start its own environment, so an agent needs no other Python. */
export function typesOwnVenv({ subject }: Inspection): boolean {
  return subject.needs.some(
    (need) => isVenv(need) && (need.from !== 'project' || subject.project !== undefined),
  );
}

/** The environment that a project's skill starts by a path from the project's root. */
export function projectVenv({ subject, host }: Inspection): PythonEnvironment | undefined {
  const { project, needs } = subject;
  const typed = project && needs.filter(isVenv).find(({ from }) => from);
  const dir = typed && join(project, typed.name);
  return dir && statOf(dir) ? skillsVenv(dir, host) : undefined;
}

function isVenv(need: Need): need is Need & { kind: 'file' } {
  return need.kind === 'file' && OWN_VENVS.includes(need.name);
}

/** Which folders an interpreter imports from is cached. What they hold never is. */
export function sitesOf(at: Inspection, python: PythonEnvironment): Promise<Site[] | Finding> {
  return at.once(`sites ${at.scope} ${python.interpreter}`, () => findSites(at, python));
}

async function findSites(at: Inspection, python: PythonEnvironment): Promise<Site[] | Finding> {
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
        dependsOn: [
          ...reached.dependsOn,
          ...(venv ? [join(venv.dir, 'pyvenv.cfg')] : []),
          ...USER_SITES.flatMap((pattern) => expandFolders(pattern, at.host)),
        ],
        // A sitecustomize.py on it would be run.
        env: { PYTHONPATH: '' },
        isSteady: Array.isArray,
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
  return readSites(at, venv ? folders : withLinkedSites(folders, at.session.places.data));
}

function readSites(at: Inspection, folders: string[]): Site[] {
  const extra = splitPath(at.lookup.configured.PYTHONPATH ?? at.host.env.PYTHONPATH, at.host.os);
  return [...new Set([...extra, ...folders])].map((folder) =>
    at.once(`site ${folder}`, () => readSite(folder)),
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
