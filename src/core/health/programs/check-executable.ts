import { basename, dirname } from 'node:path';
import { msg } from '../../messages/message.ts';
import { realPathOf } from '../../files/disk.ts';
import { venvOf } from '../../host/python-environment.ts';
import { readVenvConfig } from '../../host/site-packages.ts';
import { stubAt } from '../../host/stubs.ts';
import type { Need } from '../../skills/need.ts';
import { askVersion, otherProgram, type VersionAnswer } from './ask-version.ts';
import { executableFault, interpretersOf } from './executable-faults.ts';
import { belongsToSkill, unknown, type Inspection } from '../inspection.ts';
import type { Finding } from '../report.ts';
import { lostLibrary } from './shared-libraries.ts';
import { resolveShim, shimAt } from './shims.ts';
import { withinBound } from '../versions.ts';

export interface CommandWish {
  name: string;
  wanted?: string;
  /** The skill set a bound or `<tool> --version` itself, which is what lets a tool outside the catalog be started. */
  asksVersion?: boolean;
  inferred?: boolean;
}

const PLAIN_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.+@-]*$/u;
// Some systems' versions of these act whatever the flag.
const NEVER_STARTED = new Set(['halt', 'init', 'killall5', 'poweroff', 'reboot', 'shutdown', 'telinit']);

/** Whether one file works as the command, and its version. */
export async function checkExecutable(
  at: Inspection,
  file: string,
  wish: CommandWish,
): Promise<VersionAnswer> {
  const { name, wanted } = wish;
  const reached = await reach(at, file, name);
  if (reached.state !== 'ok') return { ...reached, path: file };

  const venv = /^python[\d.]*$/.test(name) ? venvOf(dirname(file)) : undefined;
  const entry = at.catalog.byCommand(name);
  const { start, dependsOn, selectedBy } = reached;
  // A guess with no bound is not worth a process: the disk tells nearly as much.
  const isWorthIt = !wish.inferred || wanted || entry?.namesake?.command === name;
  const args = at.thorough && isWorthIt ? versionArguments(at, wish) : undefined;
  // A probe would show this too. The app and the hooks rest on a probe's answer for long, so they also look for themselves.
  const lost = at.thorough && (!args || at.session.caller !== 'cli') && (await lostLibrary(at, start));
  if (lost) return { ...lost, path: file };
  const answer: VersionAnswer | undefined =
    venv && belongsToSkill(at, file)
      ? { state: 'ok', version: readVenvConfig(venv.dir).version }
      : args && (await askVersion(at, { command: name, file: start, args, entry, dependsOn }));
  if (answer) {
    const finding = await withinBound({ ...answer, path: file }, name, wanted);
    if (finding.state !== 'wrong-version' || !selectedBy) return finding;
    const reason = msg('infer.selectedBy', { reason: finding.reason ?? '', file: selectedBy });
    const advice = msg('infer.selectedByNext', { wanted: wanted ?? '', file: selectedBy });
    return { ...finding, reason, advice, selectedBy };
  }
  if (!wanted && !wish.asksVersion) return { state: 'ok', path: file };

  const why = msg(args ? 'health.runsSkillCode' : 'health.notStarted');
  return { ...unknown(msg('health.versionUnasked', { name, why })), path: file };
}

export function wishOf({ name, wanted, origin }: Need, command: string = name): CommandWish {
  const inferred = origin === 'inferred';
  return { name: command, wanted, inferred, asksVersion: wanted !== undefined && !inferred };
}

/** The only arguments with which a scan may start this tool, if any. */
export function versionArguments(
  { catalog }: Inspection,
  { name, asksVersion }: CommandWish,
): string[] | undefined {
  if (!PLAIN_NAME.test(name) || NEVER_STARTED.has(name.toLowerCase())) return undefined;
  // Where the disk ignores case, `Firefox` finds firefox.
  const entry = catalog.byCommand(name) ?? catalog.byCommand(name.toLowerCase());
  if (entry) return entry.probe?.args;
  return asksVersion ? ['--version'] : undefined;
}

type Reached =
  | (Finding & { state: Exclude<Finding['state'], 'ok'> })
  | { state: 'ok'; start: string; dependsOn: string[]; selectedBy?: string };

/** Follows stubs and shims to what would really run, without starting the tool. `start` is what may be started. */
export function reach(at: Inspection, file: string, name: string): Promise<Reached> {
  return at.once(`reach ${at.scope} ${at.thorough} ${name} ${file}`, () => follow(at, file, name));
}

async function follow(at: Inspection, file: string, name: string): Promise<Reached> {
  const stub = stubAt(file, at.host);
  if (stub?.kind === 'empty') return { state: 'broken', reason: stub.reason, advice: stub.advice };
  const start = stub?.target ?? file;
  const fault = executableFault(at, start);
  if (fault) return { state: 'broken', ...fault };

  const entry = at.catalog.byCommand(name);
  const otherPath = entry?.namesake?.command === name ? entry.namesake.path : undefined;
  if (entry && otherPath && new RegExp(otherPath).test(realPathOf(start)))
    return { ...otherProgram(file, entry), state: 'broken' };

  const dependsOn: string[] = [];
  let selected = start;
  let selectedBy: string | undefined;
  for (const program of [start, ...interpretersOf(at, start)]) {
    const lacking = program === start ? undefined : stubAt(program, at.host);
    if (lacking?.kind === 'empty') {
      const reason = msg('health.needsBroken', { file, program: basename(program), reason: lacking.reason });
      return { state: 'broken', reason, advice: lacking.advice };
    }
    const shim = at.thorough ? shimAt(at, program) : undefined;
    if (!shim) continue;
    const { state, path = program, ...rest } = await resolveShim(at, program, shim);
    if (state !== 'ok') return { state, ...rest };
    const behind = executableFault(at, path);
    if (behind)
      return {
        state: 'broken',
        reason: msg('health.shimOfBroken', { file: program, manager: shim.manager, reason: behind.reason }),
      };
    dependsOn.push(path, ...shim.selection);
    // The shim would work all this out again, which takes pyenv a tenth of a second.
    if (program === start) [selected, selectedBy] = [path, rest.selectedBy];
  }
  return { state: 'ok', start: selected, dependsOn, selectedBy };
}
