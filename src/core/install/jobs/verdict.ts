import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { english } from '../../messages/speaker.ts';
import type { Dependency } from '../../health/report.ts';
import { abbreviateHome } from '../../text/abbreviate-home.ts';
import { toolboxFor } from '../../host/toolbox.ts';
import type { Scan } from '../../health/scanned.ts';
import { needKey } from '../../skills/need.ts';
import type { PastJob } from '../install-job.ts';
import type { Step } from '../plan.ts';
import { isFirstOnPath } from '../ways/path-way.ts';

/** `landed`: the files are there, and it is now up to the follow-ups. */
export type Verdict = Pick<PastJob, 'message' | 'newest'> & { state: 'succeeded' | 'failed' | 'landed' };

/** Success is what a new scan finds. The exit code counts only where a scan has nothing to look at. */
export function judge(step: Step, exitCode: number, scan: Scan): Verdict {
  const { task, tool, leaves } = step;
  const exited = exitCode === 0 ? undefined : `It exited with code ${exitCode}`;
  const dependencies = dependenciesOf(step, scan);
  const lacking = dependencies.find((each) => !works(each));
  const isHidden = dependencies.some(({ hiddenFromAgents }) => hiddenFromAgents);
  const isThere = leaves !== undefined && isLeft(leaves, scan);

  if (dependencies.length === 0) {
    if (task.kind === 'path' && !isFirstOnPath(scan.host, task.folder) && scan.host.os !== 'win32')
      return { state: 'failed', message: unreadLine(scan, task.profile) };
    if (exited) return { state: 'failed', message: `${exited}.` };
    if (leaves && !isThere) return { state: 'failed', message: `It ran, but left no ${leaves.command}.` };
    return { state: step.followUps.length > 0 ? 'landed' : 'succeeded', message: 'Done.' };
  }
  if (step.followUps.length > 0 && isThere && !exited && (lacking || isHidden))
    return { state: 'landed', message: `It is installed, but ${stillWrong(lacking ?? dependencies[0])}` };
  if (!lacking) return { state: 'succeeded', message: successOf(step, dependencies) };

  if (exited) return { state: 'failed', message: `${exited}, and ${stillWrong(lacking)}` };
  if (task.kind === 'path' && lacking.hides)
    return {
      state: 'failed',
      message: `The line is in place, but ${lacking.path} comes first on this PATH. Check it from a new login shell.`,
    };
  if (task.kind === 'path' && lacking.state === 'off-path')
    return { state: 'failed', message: unreadLine(scan, task.profile) };
  const { state, version, wanted, path = '' } = lacking;
  if (state !== 'wrong-version' || !version || step.via === 'profile' || step.via === 'file')
    return { state: 'failed', message: `It ran, but ${stillWrong(lacking)}` };
  if (isThere && leaves.folder && !path.startsWith(leaves.folder))
    return {
      state: 'failed',
      message: `The new ${tool} is in ${leaves.folder}, but ${path} (${version}) comes first on the PATH.`,
    };
  return {
    state: 'failed',
    message: `The newest ${tool} that this gives is ${version}, which is still not ${wanted}. Trying it again will not help.`,
    newest: { need: needKey(lacking), via: step.via, version },
  };
}

/** The verdict once the follow-ups of a step that landed have ended. */
export function judgeAgain(step: Step, scan: Scan): Verdict {
  const dependencies = dependenciesOf(step, scan);
  const lacking = dependencies.find((each) => !works(each));
  const folder = step.leaves?.folder;
  // A shell that is open keeps its PATH, with the old copy ahead, whatever the profile now says.
  if (lacking?.path && folder && !lacking.path.startsWith(folder) && lacking.state !== 'off-path') {
    const message = `The new ${step.tool} is in ${folder}, but ${lacking.path} comes first on this PATH. Check it from a new login shell.`;
    return { state: 'failed', message };
  }
  return judge({ ...step, followUps: [], leaves: undefined }, 0, scan);
}

function dependenciesOf({ needs, skills }: Step, { report }: Scan): Dependency[] {
  const paths = new Set(skills.map(({ path }) => path));
  return report.skills
    .filter(({ path }) => paths.has(path))
    .flatMap((row) => row.dependencies.filter((dependency) => needs.includes(needKey(dependency))));
}

// One that is there, with a verification that awaits the user's trust, is as far as an install can bring it.
function works({ state, path }: Dependency): boolean {
  return state === 'ok' || (state === 'unknown' && path !== undefined);
}

function isLeft({ command, folder }: NonNullable<Step['leaves']>, scan: Scan): boolean {
  const isIn = folder && ['', '.exe', '.cmd'].some((ending) => existsSync(join(folder, command + ending)));
  return isIn || toolboxFor(scan).find(command) !== undefined;
}

function successOf({ action, tool }: Step, dependencies: Dependency[]): string {
  const unsure = dependencies.find(({ state }) => state === 'unknown');
  if (unsure) return `${tool} is installed, but not checked: ${english(unsure.reason)}`;
  if (action === 'path')
    return `${[...new Set(dependencies.map(({ name }) => name))].join(', ')} can be found now.`;
  const [{ version } = {}] = dependencies;
  return `${tool}${version ? ` ${version}` : ''} is installed.`;
}

function stillWrong(dependency: Dependency | undefined): string {
  if (!dependency?.reason) return 'agents cannot find it yet.';
  const { name, state, reason } = dependency;
  return state === 'missing'
    ? `${name} is still missing.`
    : `${name} still does not work: ${english(reason)}`;
}

function unreadLine({ host }: Scan, profile: string | undefined): string {
  if (!profile) return 'The PATH is set, but only programs that start from now on get it.';
  return `The line is in ${abbreviateHome(profile, host.home)}, but a new login shell does not get it. Does that file end early, or set the PATH again?`;
}
