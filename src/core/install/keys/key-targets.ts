import { basename, dirname } from 'node:path';
import { AGENTS, type AgentId } from '../../agents/agent.ts';
import { realPathOf, statOf, textOf } from '../../files/disk.ts';
import { isInUse } from '../../health/report.ts';
import type { Scan } from '../../health/scanned.ts';
import { toolboxFor } from '../../host/toolbox.ts';
import { SkillbarError } from '../../messages/errors.ts';
import { msg, type Text } from '../../messages/message.ts';
import { distinct } from '../../messages/speaker.ts';
import { probe } from '../../process/probe.ts';
import { abbreviateHome } from '../../text/abbreviate-home.ts';
import type { KeyTask } from '../plan.ts';
import { profileOf, waitsForLogin } from '../fixes/path.ts';
import { KEY_EDITORS } from './key-text.ts';

export interface KeyTarget extends Pick<KeyTask, 'file' | 'syntax'> {
  /** Empty when it is only for the user's own shell. */
  agents: AgentId[];
  /** The file has a value already. */
  replaces: boolean;
  /** What the user must do before they have the key. */
  restart: Text;
}

/** Where a key goes, and what to read first. It holds no value. */
export interface KeyPlan {
  name: string;
  targets: KeyTarget[];
  /** The names of the skills that need it. */
  skills: string[];
  warnings: Text[];
  /** The page that issues it. */
  url?: string;
}

/** The files of the agents that lack it, and those that hold it already, so that no old value stays in use. */
export async function planKey(scan: Scan, name: string): Promise<KeyPlan> {
  const uses = scan.report.skills.filter(isInUse).flatMap((row) => {
    const dependency = row.dependencies.find((each) => each.kind === 'env' && each.name === name);
    return dependency ? [{ row, dependency }] : [];
  });
  const { agent } = scan.session;
  // No agent stands for the user's own shell.
  const usersOf = (agents: readonly string[]): (AgentId | undefined)[] =>
    agents.length > 0 ? (agents as AgentId[]) : [undefined];
  const all = uses.flatMap(({ row }) => usersOf(Object.keys(row.verdicts)));
  const lacking = uses.flatMap(({ dependency }) =>
    dependency.state === 'ok' ? [] : usersOf(dependency.lackedBy ?? []),
  );
  const holding = heldBy(scan, name, all).flatMap(({ agents }) => usersOf(agents));
  const users = agent
    ? [agent as AgentId]
    : lacking.length + holding.length > 0
      ? [...lacking, ...holding]
      : all;
  if (users.length === 0)
    throw new SkillbarError('ERR_KEY_NOT_NEEDED', msg('key.notNeeded', { name }), msg('key.nameAnAgent'));

  const warnings: Text[] = [];
  const served = [...new Set(users)].filter((user) => {
    const { withheld, keyFile } = (user && scan.agents.environmentOf(user)) ?? {};
    const obstacle = withheld?.(name) ?? (placeOf(scan, user) ? undefined : msg('key.noFile', { name }));
    if (obstacle) warnings.push(obstacle);
    else if (user && keyFile?.hiddenBy)
      warnings.push(msg('key.hidden', { agent: AGENTS[user].name, file: keyFile.hiddenBy }));
    return !obstacle;
  });
  const targets = targetsOf(scan, name, served);
  for (const { file } of targets)
    if (await isTracked(scan, file))
      warnings.push(msg('key.tracked', { file: abbreviateHome(file, scan.host.home) }));
  const skills = [...new Set(uses.map(({ row }) => row.name))];
  return { name, targets, skills, warnings: distinct(warnings), url: scan.catalog.keyPage(name) };
}

/** The files that `unset-key` would take it out of. */
export function heldBy(scan: Scan, name: string, users: readonly (AgentId | undefined)[]): KeyTarget[] {
  return targetsOf(scan, name, [...new Set(users)]).filter(({ replaces }) => replaces);
}

function targetsOf(scan: Scan, name: string, users: readonly (AgentId | undefined)[]): KeyTarget[] {
  const byFile = new Map<string, KeyTarget>();
  for (const user of users) {
    const place = placeOf(scan, user);
    if (!place) continue;
    const text = textOf(place.file) ?? '';
    const replaces = (KEY_EDITORS[place.syntax](text, name) ?? text) !== text;
    const agents = [...(byFile.get(place.file)?.agents ?? []), ...(user ? [user] : [])];
    byFile.set(place.file, { ...place, agents, replaces });
  }
  return [...byFile.values()];
}

/** An agent with no file of its own has only what the shell exports. */
function placeOf(
  { agents, host }: Scan,
  user: AgentId | undefined,
): Omit<KeyTarget, 'agents' | 'replaces'> | undefined {
  const own = user && agents.environmentOf(user).keyFile;
  if (own) return { file: own.path, syntax: own.syntax, restart: own.restart };
  const file = profileOf(host);
  if (!file || file.endsWith('cshrc')) return undefined;
  return {
    file,
    syntax: file.endsWith('.fish') ? 'fish' : 'sh',
    restart: msg(waitsForLogin(host) ? 'key.logInAgain' : 'key.newTerminal'),
  };
}

async function isTracked(scan: Scan, path: string): Promise<boolean> {
  const toolbox = toolboxFor(scan);
  const [git, file] = [toolbox.find('git'), realPathOf(path)];
  if (!git || !statOf(file)) return false;
  const asked = [
    '-C',
    dirname(file),
    '-c',
    'core.fsmonitor=false',
    'ls-files',
    '--error-unmatch',
    '--',
    basename(file),
  ];
  return (await probe({ argv: [git, ...asked], env: toolbox.env })).code === 0;
}
