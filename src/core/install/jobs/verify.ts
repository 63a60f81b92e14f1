import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { allRows, type Dependency } from '../../health/report.ts';
import type { Scan } from '../../health/scanned.ts';
import { toolboxFor } from '../../host/toolbox.ts';
import { commandFolders } from '../../host/usual-folders.ts';
import { commaList, msg, type Text } from '../../messages/message.ts';
import { needKey } from '../../skills/need.ts';
import { abbreviateHome } from '../../files/home-path.ts';
import { fullName } from '../../text/full-name.ts';
import type { PastJob } from '../install-job.ts';
import type { Step, UndoTask } from '../plan.ts';
import { isFirstOnPath } from '../fixes/path.ts';

/** `landed`: the files are there, and it is now up to the follow-ups. */
export type Verification = Pick<PastJob, 'message' | 'newest'> & { state: 'succeeded' | 'failed' | 'landed' };

/** Success is what a new scan finds. The exit code counts only where a scan has nothing to look at. */
export function verifyStep(step: Step, code: number, scan: Scan): Verification {
  const { task, tool, leaves } = step;
  const dependencies = dependenciesOf(step, scan);
  const lacking = dependencies.find((each) => !works(each));
  const isHidden = dependencies.some(({ hiddenFromAgents }) => hiddenFromAgents);
  const isThere = leaves !== undefined && isLeft(leaves, scan);

  if (dependencies.length === 0) {
    if (task.kind === 'path' && !isFirstOnPath(scan.host, task.folder) && scan.host.os !== 'win32')
      return failed(unreadLine(scan, task.profile));
    if (code !== 0) return failed(msg('install.exited', { code }));
    if (leaves && !isThere) return failed(msg('install.leftNothing', { command: leaves.command }));
    return { state: step.followUps.length > 0 ? 'landed' : 'succeeded', message: msg('install.done') };
  }
  const wrong = stillWrong(lacking ?? dependencies[0]);
  if (step.followUps.length > 0 && isThere && code === 0 && (lacking || isHidden))
    return { state: 'landed', message: msg('install.installedBut', { wrong }) };
  if (!lacking) return { state: 'succeeded', message: successOf(step, dependencies) };

  // A sign-in or a browser's download is the next plan's step, and no fault of this one.
  if (lacking.remedy?.kind === 'command' && step.via !== 'shell')
    return { state: 'succeeded', message: msg('install.installedBut', { wrong }) };

  const { state, version, wanted = '', path = '' } = lacking;
  if (code !== 0) return failed(msg('install.exitedAnd', { code, wrong }));
  if (task.kind === 'path' && lacking.hides) return failed(msg('install.lineBehind', { path }));
  if (task.kind === 'path' && state === 'off-path') return failed(unreadLine(scan, task.profile));
  if (state !== 'wrong-version' || !version || step.via === 'profile' || step.via === 'file')
    return failed(msg('install.ranBut', { wrong }));
  if (isThere && leaves.folder && !path.startsWith(leaves.folder))
    return failed(msg('install.newCopyBehind', { tool, folder: leaves.folder, old: `${path} (${version})` }));
  const newest = { need: needKey(lacking), via: step.via, version };
  return { ...failed(msg('install.newestTooOld', { tool, version, wanted })), newest };
}

/** The verification once the follow-ups of a step that landed have ended. */
export function verifyAgain(step: Step, scan: Scan): Verification {
  const lacking = dependenciesOf(step, scan).find((each) => !works(each));
  const folder = step.leaves?.folder;
  // A shell that is open keeps its PATH, with the old copy ahead, whatever the profile now says.
  if (lacking?.path && folder && !lacking.path.startsWith(folder) && lacking.state !== 'off-path')
    return failed(msg('install.newCopyBehindHere', { tool: step.tool, folder, old: lacking.path }));
  return verifyStep({ ...step, followUps: [], leaves: undefined }, 0, scan);
}

/** What a new scan still finds of the tool or library that an undo was to take away. */
export function stillFound({ needs }: UndoTask, { report, host }: Scan): Text | undefined {
  const found = allRows(report)
    .flatMap(({ dependencies }) => dependencies)
    .find((each) => each.state === 'ok' && each.path && needs.includes(needKey(each)));
  return (
    found && msg('undo.stillFound', { name: found.name, path: abbreviateHome(found.path ?? '', host.home) })
  );
}

/** The names of the step's skills that are `ready`. */
export function readyOf({ skills }: Step, { report }: Scan): string[] {
  return allRows(report)
    .filter((row) => row.status === 'ready' && skills.some(({ path }) => path === row.path))
    .map(fullName);
}

function failed(message: Text): Verification {
  return { state: 'failed', message };
}

function dependenciesOf({ needs, skills }: Step, { report }: Scan): Dependency[] {
  const paths = new Set(skills.map(({ path }) => path));
  return allRows(report)
    .filter(({ path }) => paths.has(path))
    .flatMap((row) => row.dependencies.filter((dependency) => needs.includes(needKey(dependency))));
}

// One that is there, with a verification that awaits the user's trust, is as far as an install can bring it.
function works({ state, path }: Dependency): boolean {
  return state === 'ok' || (state === 'unknown' && path !== undefined);
}

function isLeft({ command, folder }: NonNullable<Step['leaves']>, scan: Scan): boolean {
  const folders = !folder
    ? []
    : basename(folder) === 'bin'
      ? commandFolders(dirname(folder), scan.host.os)
      : [folder];
  const isIn = folders.some((each) =>
    ['', '.exe', '.cmd'].some((ending) => existsSync(join(each, command + ending))),
  );
  return isIn || toolboxFor(scan).find(command) !== undefined;
}

function successOf({ action, tool }: Step, dependencies: Dependency[]): Text {
  const reason = dependencies.find(({ state }) => state === 'unknown')?.reason;
  if (reason) return msg('install.installedUnchecked', { tool, reason });
  if (action === 'repair' || action === 'sign-in') return msg('install.worksNow', { tool });
  const [{ kind, name: first, version } = {}] = dependencies;
  // All of a package.json is installed at once, and has no one version.
  if (action === 'path' || (kind === 'node' && first !== tool))
    return msg('install.foundNow', { names: commaList([...new Set(dependencies.map(({ name }) => name))]) });
  return msg('install.installed', { tool: version ? `${tool} ${version}` : tool });
}

function stillWrong(dependency: Dependency | undefined): Text {
  if (!dependency?.reason) return msg('install.notFoundYet');
  const { name, state, reason } = dependency;
  return state === 'missing'
    ? msg('install.stillMissing', { name })
    : msg('install.stillBroken', { name, reason });
}

function unreadLine({ host }: Scan, profile: string | undefined): Text {
  return profile
    ? msg('install.lineUnread', { profile: abbreviateHome(profile, host.home) })
    : msg('install.pathForNewPrograms');
}
