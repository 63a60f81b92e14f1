import { basename, dirname, join } from 'node:path';
import type { AgentId } from '../../agents/agent.ts';
import type { Environment } from '../../agents/model/environment.ts';
import { isUsersOwn } from '../../files/disk.ts';
import { msg } from '../../messages/message.ts';
import { abbreviateHome } from '../../text/abbreviate-home.ts';
import type { Gap } from '../gap.ts';
import type { Fix } from '../plan.ts';
import { amend, chainOf, makeFix, type Candidate } from './fix.ts';
import type { Machine } from './machine.ts';

/** Carries each fix on to an agent that runs as a service, which reads no shell's profile. */
export function reachingService(
  machine: Machine,
  gaps: readonly Gap[],
  candidates: Candidate[],
): Candidate[] {
  const lacking = new Set<AgentId>(gaps.flatMap(({ dependency }) => dependency.lackedBy ?? []));
  const environment = [...lacking]
    .map((id) => machine.agents?.environmentOf(id))
    .find((each) => each?.service);
  if (!environment) return candidates;
  const { name, path, checkedAs } = gaps[0]?.dependency ?? {};
  return amend(candidates, (fix) => {
    const { task } = fix;
    const leaves =
      task.kind === 'path'
        ? { folder: task.folder, command: path ? basename(path) : name }
        : chainOf(fix).findLast((part) => part.leaves)?.leaves;
    const forService =
      leaves?.folder &&
      serviceFix(machine, environment, leaves.folder, leaves.command ?? checkedAs?.name ?? '');
    if (!forService) return {};
    const isOnlyService =
      task.kind === 'path' && lacking.size === 1 && machine.host.path.includes(task.folder);
    return isOnlyService ? { leaves: undefined, ...forService } : { after: [...fix.after, forService] };
  });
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
