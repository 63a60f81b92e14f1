import { basename, dirname, join } from 'node:path';
import type { AgentId } from '../../agents/agent.ts';
import type { Environment } from '../../agents/model/environment.ts';
import { isUsersOwn } from '../../files/disk.ts';
import { msg } from '../../messages/message.ts';
import { abbreviateHome } from '../../files/home-path.ts';
import type { Gap } from '../gap.ts';
import type { Fix } from '../plan.ts';
import { chainOf, makeFix, type Candidate } from './fix.ts';
import type { Machine } from './machine.ts';

/** Carries each fix on to the agents that read no shell's profile: a service, or one that an editor started. */
export function reachingService(
  machine: Machine,
  gaps: readonly Gap[],
  candidates: Candidate[],
): Candidate[] {
  const lacking = new Set<AgentId>(gaps.flatMap(({ dependency }) => dependency.lackedBy ?? []));
  const apart = [...lacking]
    .flatMap((id) => machine.agents?.environmentOf(id) ?? [])
    .filter(
      ({ service, started, path }) =>
        service ?? (started && machine.host.path.some((folder) => !path.includes(folder))),
    );
  if (apart.length === 0) return candidates;
  const { name, path, checkedAs } = gaps[0]?.dependency ?? {};
  return candidates.map((candidate) => {
    if ('refused' in candidate) return candidate;
    const { task } = candidate;
    const leaves =
      task.kind === 'path'
        ? { folder: task.folder, command: path ? basename(path) : name }
        : chainOf(candidate).findLast((part) => part.leaves)?.leaves;
    const [folder, command] = [leaves?.folder, leaves?.command ?? checkedAs?.name ?? ''];
    if (!folder) return candidate;
    const carried = apart.flatMap(
      (each) => (each.service ? serviceFix : startedFix)(machine, each, folder, command) ?? [],
    );
    const [first, ...rest] = carried.flatMap((each) => ('refused' in each ? [] : each));
    const refusal = carried.find((each) => 'refused' in each);
    // The shell has the folder already, so a line in its profile would change nothing.
    if (task.kind === 'path' && lacking.size === apart.length && machine.host.path.includes(folder))
      return first ? { ...candidate, leaves: undefined, ...first, after: rest } : (refusal ?? candidate);
    const after = first ? [...candidate.after, first, ...rest] : candidate.after;
    return { ...candidate, after, doubt: candidate.doubt ?? refusal?.refused };
  });
}

/** A link from a folder that the agent was started with, or that its hook adds. */
function startedFix(
  { host, userBin }: Machine,
  { path, started, label }: Environment,
  folder: string,
  command: string,
): Candidate | undefined {
  if (path.includes(folder)) return undefined;
  const usual = [userBin, join(host.home, 'bin'), join(host.root, 'usr/local/bin')];
  const reached = usual.find((each) => path.includes(each) && isUsersOwn(each)) ?? started?.links;
  if (!reached || host.os === 'win32')
    return {
      refused: msg('failures.startFromTerminal', { agent: label, folder: abbreviateHome(folder, host.home) }),
    };
  const task = { kind: 'link', from: join(folder, command), to: join(reached, command) } as const;
  return makeFix({ tool: command, action: 'path', via: 'file', task });
}

function serviceFix(
  { host, userBin }: Machine,
  environment: Environment,
  folder: string,
  command: string,
): Fix | undefined {
  const { service, gate = environment, label } = environment;
  // OpenClaw looks in ~/.local/bin once that exists, whatever its PATH.
  if (!service || folder === userBin || gate.path.includes(folder)) return undefined;
  const source = environment.sourceOf('PATH') ?? '';
  const base = service.layers.findLast(({ env }) => env.PATH)?.env.PATH;
  const common = { tool: abbreviateHome(folder, host.home), action: 'path', via: 'file' } as const;
  // An EnvironmentFile beats any drop-in, and launchd has none.
  if (
    base &&
    /\.(service|conf)$/.test(source) &&
    isUsersOwn(dirname(service.file)) &&
    !/[:\n]/.test(folder)
  ) {
    const file = join(`${service.file}.d`, 'zz-skillbar-path.conf');
    const notes = [msg('key.reloadService', { agent: label, service: service.name })];
    return makeFix({
      ...common,
      task: { kind: 'service-path', file, folder, base },
      notes,
      fills: [dirname(file)],
    });
  }
  const task = { kind: 'link', from: join(folder, command), to: join(userBin, command) } as const;
  return makeFix({ ...common, tool: command, task, notes: [msg('agents.restartService')] });
}
