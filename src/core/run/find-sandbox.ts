import { join } from 'node:path';
import { SkillbarError } from '../messages/errors.ts';
import { statOf } from '../files/disk.ts';
import { toolboxFor } from '../host/toolbox.ts';
import { probe } from '../process/probe.ts';
import type { ScanContext } from '../host/session.ts';
import { oneLine } from '../text/plain-text.ts';
import { installAdvice } from './missing-tools.ts';
import { bubblewrap } from './sandbox/bubblewrap.ts';
import type { Sandbox } from './sandbox/policy.ts';
import { discardScratch, makeScratch } from './sandbox/scratch.ts';
import { seatbelt } from './sandbox/seatbelt.ts';

const WITHOUT = 'pass --no-sandbox to give the skill all of your files, variables and network.';
const TRIAL_SECONDS = 20;

/** The system's sandbox, once it has been seen to work. Throws ERR_SANDBOX_UNAVAILABLE. */
export async function findSandbox(context: ScanContext): Promise<Sandbox> {
  const { os, arch, isRoot, root, home, container } = context.host;
  if (os === 'win32')
    throw unavailable('Skillbar has no sandbox on Windows.', `Run it under WSL, or ${WITHOUT}`);

  if (os === 'darwin') {
    const sandbox = seatbelt(join(root, 'usr/bin/sandbox-exec'));
    const failure = await trial(sandbox, home);
    if (failure === undefined) return sandbox;
    throw unavailable(
      `sandbox-exec does not work here: ${failure}`,
      `It cannot start within another sandbox, such as an agent's. Use a terminal of your own, or ${WITHOUT}`,
    );
  }

  // Not the skill's toolbox: a skill must have no say in what confines it.
  const file = toolboxFor(context).find('bwrap');
  if (!file)
    throw unavailable(
      'The sandbox needs bubblewrap (bwrap), which is not installed.',
      `${await installAdvice(context, 'bwrap')}\nOr ${WITHOUT}`,
    );
  let failure: string | undefined;
  for (const restoresSignals of [true, false]) {
    const sandbox = bubblewrap({ file, arch, isRoot, restoresSignals });
    failure = await trial(sandbox, home);
    if (failure === undefined) return sandbox;
  }
  const cure = container
    ? 'Start the container so that it may create user namespaces'
    : statOf(join(root, 'proc/sys/kernel/apparmor_restrict_unprivileged_userns'))
      ? 'Give bwrap an AppArmor profile that allows user namespaces'
      : 'Allow unprivileged user namespaces';
  throw unavailable(`bubblewrap does not work here: ${failure}`, `${cure}, or ${WITHOUT}`);
}

/** Why it failed, if it did. */
async function trial(sandbox: Sandbox, home: string): Promise<string | undefined> {
  const scratch = makeScratch();
  try {
    const policy = {
      home,
      cwd: scratch.work,
      scratch,
      network: false,
      tools: [],
      read: [],
      write: [],
      sockets: [],
    };
    const { argv } = sandbox.confine(policy, ['/bin/sh', '-c', 'echo started']);
    const result = await probe({
      argv,
      env: { PATH: '/usr/bin:/bin' },
      cwd: scratch.work,
      timeoutSeconds: TRIAL_SECONDS,
    });
    if (result.code === 0 && result.stdout === 'started\n') return undefined;
    return result.timedOut
      ? 'it did not answer'
      : oneLine(result.stderr, 300) || `it exited with ${result.code} and ran nothing`;
  } finally {
    discardScratch(scratch);
  }
}

function unavailable(cause: string, next: string): SkillbarError {
  return new SkillbarError('ERR_SANDBOX_UNAVAILABLE', cause, next);
}
