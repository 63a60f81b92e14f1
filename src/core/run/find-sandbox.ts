import { join } from 'node:path';
import { lines, msg, type Text } from '../messages/message.ts';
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

const WITHOUT = msg('run.sandbox.without');
const TRIAL_SECONDS = 20;

/** The system's sandbox, once it has been seen to work. Throws ERR_SANDBOX_UNAVAILABLE. */
export async function findSandbox(context: ScanContext): Promise<Sandbox> {
  const { os, arch, isRoot, root, home, container } = context.host;
  if (os === 'win32')
    throw unavailable(msg('run.sandbox.notOnWindows'), msg('run.sandbox.useWsl', { without: WITHOUT }));

  if (os === 'darwin') {
    const sandbox = seatbelt(join(root, 'usr/bin/sandbox-exec'));
    const failure = await trial(sandbox, home);
    if (failure === undefined) return sandbox;
    throw unavailable(
      msg('run.sandbox.fails', { tool: sandbox.name, failure }),
      msg('run.sandbox.nested', { without: WITHOUT }),
    );
  }

  // Not the skill's toolbox: a skill must have no say in what confines it.
  const file = toolboxFor(context).find('bwrap');
  if (!file)
    throw unavailable(
      msg('run.sandbox.noBubblewrap'),
      lines([await installAdvice(context, 'bwrap'), msg('run.sandbox.or', { without: WITHOUT })]),
    );
  let failure: Text | undefined;
  for (const restoresSignals of [true, false]) {
    const sandbox = bubblewrap({ file, arch, isRoot, restoresSignals });
    failure = await trial(sandbox, home);
    if (failure === undefined) return sandbox;
  }
  const hasAppArmor = statOf(join(root, 'proc/sys/kernel/apparmor_restrict_unprivileged_userns'));
  const cure = container ? 'container' : hasAppArmor ? 'appArmor' : 'namespaces';
  throw unavailable(
    msg('run.sandbox.fails', { tool: 'bubblewrap', failure: failure ?? '' }),
    msg(`run.sandbox.${cure}`, { without: WITHOUT }),
  );
}

/** Why it failed, if it did. */
async function trial(sandbox: Sandbox, home: string): Promise<Text | undefined> {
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
      ? msg('run.sandbox.silent')
      : oneLine(result.stderr, 300) || msg('run.sandbox.ranNothing', { code: result.code });
  } finally {
    discardScratch(scratch);
  }
}

function unavailable(cause: Text, next: Text): SkillbarError {
  return new SkillbarError('ERR_SANDBOX_UNAVAILABLE', cause, next);
}
