import { AGENT_NAMES, type AgentId } from '../../agents/agent.ts';
import { keyIn, type KeySyntax } from '../../agents/formats/key-files.ts';
import { realPathOf, textOf } from '../../files/disk.ts';
import { isInUse } from '../../health/report.ts';
import { withSubjects, type Scan } from '../../health/scanned.ts';
import { shellKeyFile } from '../../host/shells.ts';
import { kindOfValue } from '../../host/variables.ts';
import { SkillbarError, type ErrorCode } from '../../messages/errors.ts';
import { allOf, msg, sentences, type Text } from '../../messages/message.ts';
import { distinct } from '../../messages/speaker.ts';
import { abbreviateHome } from '../../files/home-path.ts';
import { shellWords } from '../../text/shell-words.ts';
import { profileOf, waitsForLogin } from '../fixes/path.ts';
import type { KeyEffect } from '../journal/effect.ts';
import { readJournal } from '../journal/journal.ts';
import { holdsKey } from '../journal/undo-effects.ts';
import { signingInWith } from './agent-login.ts';
import { exposuresOf, type Exposure } from './git.ts';

/** An agent, or with none the user's own shell. */
type Reader = AgentId | undefined;

export interface KeyTarget {
  file: string;
  syntax: KeySyntax;
  /** The shell's profile that reads the file. */
  profile?: string;
  /** Empty when it is only for the user's own shell. */
  agents: AgentId[];
  /** The file has a value already. */
  replaces: boolean;
  /** That value is not the one that Skillbar wrote. */
  isUsers: boolean;
  /** An agent that reads the file would sign in with the key. */
  isLogin?: boolean;
  /** What the user must do before they have the key. */
  restart: Text;
}

/** Where a key goes, and what to read first. It holds no value. */
export interface KeyPlan {
  name: string;
  targets: KeyTarget[];
  /** The names of the skills that need it. */
  skills: string[];
  /** Why an agent is left out. */
  warnings: Text[];
  /** The code for a plan with no target. */
  refusal?: ErrorCode;
  /** What it means that an agent would sign in with this key. */
  agentLogin?: Text;
  /** The page that issues it. */
  url?: string;
}

/** The files of the agents that lack it, and those that have Skillbar's earlier value, so that this is not left in use. */
export async function planKey(scan: Scan, name: string, { agentLogin = false } = {}): Promise<KeyPlan> {
  const uses = withSubjects(scan)
    .filter(({ row }) => isInUse(row))
    .flatMap(({ skill, row }) => {
      const dependency = row.dependencies.find((each) => each.kind === 'env' && each.name === name);
      return dependency ? [{ skill, row, dependency }] : [];
    });
  const named = scan.session.agent as Reader;
  const readersOf = (agents: readonly string[]): Reader[] =>
    agents.length > 0 ? (agents as AgentId[]) : [undefined];
  const all = [...new Set(uses.flatMap(({ row }) => readersOf(Object.keys(row.verdicts))))];
  const written = await writtenKeys(scan, name);
  const earlier = named ? [] : ownTargets(scan, name, written);
  if (!named && all.length + earlier.length === 0)
    throw new SkillbarError('ERR_KEY_NOT_NEEDED', msg('key.notNeeded', { name }), msg('key.nameAnAgent'));

  const lacking = uses.flatMap(({ dependency }) =>
    dependency.state === 'ok' ? [] : readersOf(dependency.lackedBy ?? []),
  );
  const isOurs = (reader: Reader): boolean => {
    const place = placeOf(scan, reader);
    return [place?.file, place?.profile].some((file) => file && isWritten(file, written));
  };
  const isOpen = (reader: Reader): boolean =>
    lacking.includes(reader) || isOurs(reader) || hasPlaceholder(scan, reader, name);

  const warnings: Text[] = [];
  const refusals: ErrorCode[] = [];
  const leaveOut = (code: ErrorCode, why: Text): false => {
    refusals.push(code);
    warnings.push(why);
    return false;
  };
  const hasOwn = (reader: Reader): false =>
    leaveOut(
      'ERR_KEY_EXISTS',
      reader
        ? msg('key.hasOwn', { agent: AGENT_NAMES[reader], id: reader, name })
        : msg('key.shellHasOwn', { name }),
    );
  // A server gets other variables than its agent's commands do.
  const whyWithheld = (agent: AgentId): Text | undefined => {
    const users = uses.flatMap(({ skill }) => (skill.agents[agent] ? [skill.integration && skill] : []));
    const reasons = (users.length > 0 ? users : [undefined]).map((user) =>
      scan.agents.environmentOf(agent, user).withheld(name),
    );
    return reasons.every(Boolean) ? reasons[0] : undefined;
  };
  const readers = (named ? [named] : all).filter((reader) => {
    const withheld = reader && whyWithheld(reader);
    if (withheld) return leaveOut('ERR_KEY_WITHHELD', withheld);
    if (!placeOf(scan, reader)) return leaveOut('ERR_KEY_WITHHELD', msg('key.noFile', { name }));
    return named || isOpen(reader) || hasOwn(reader);
  });

  // Every agent that is started from a shell gets what the shell exports.
  const signingIn = ({ profile, agents }: KeyTarget): AgentId[] =>
    signingInWith(name, profile ? [...new Set([...agents, ...scan.agents.present])] : agents);
  const needed = targetsOf(scan, name, readers, written).filter(
    ({ isUsers, agents }) => named || !isUsers || hasOwn(agents[0]),
  );
  const possible = [...needed, ...earlier.filter(({ file }) => !needed.some((each) => each.file === file))];
  // Skillbar's own value is there only because this was allowed before.
  const isLogin = (target: KeyTarget): boolean =>
    signingIn(target).length > 0 && !(target.replaces && !target.isUsers && isOurs(target.agents[0]));
  const logins = [...new Set(possible.filter(isLogin).flatMap(signingIn))].map((id) => AGENT_NAMES[id]);
  const login = logins.length > 0 ? msg('key.agentLogin', { agents: allOf(logins), name }) : undefined;
  if (login && !agentLogin) {
    refusals.unshift('ERR_KEY_AGENT_LOGIN');
    warnings.unshift(sentences(login, msg('key.agentLogin.next')));
  }
  const targets = possible
    .map((target) => ({ ...target, isLogin: isLogin(target) }))
    .filter((target) => agentLogin || !target.isLogin);

  for (const { file } of targets) {
    const tracking = (await exposuresOf(scan, file)).find(({ isTracked }) => isTracked);
    if (tracking) throw inGit(scan, file, tracking);
  }
  return {
    name,
    targets,
    skills: [...new Set(uses.map(({ row }) => row.name))],
    warnings: distinct(warnings),
    refusal: targets.length === 0 ? refusals[0] : undefined,
    agentLogin: login,
    url: scan.catalog.keyPage(name),
  };
}

/** The files that hold it, of the agent that is named or else of all. */
export async function heldBy(scan: Scan, name: string): Promise<KeyTarget[]> {
  const named = scan.session.agent as Reader;
  const written = await writtenKeys(scan, name);
  const targets = targetsOf(scan, name, named ? [named] : [...scan.agents.present, undefined], written);
  // An earlier release wrote the key into the profile itself.
  const inProfiles = targets.flatMap(({ profile, ...target }) =>
    profile ? [{ ...target, ...valueIn({ ...target, file: profile }, name, written), file: profile }] : [],
  );
  const all = [...(named ? [] : ownTargets(scan, name, written)), ...targets, ...inProfiles];
  return [...new Map(all.map((target) => [target.file, target])).values()].filter(
    ({ file, isUsers }) => isUsers || isWritten(file, written),
  );
}

/** The files with Skillbar's value, also where no skill needs it now, and those of an earlier shell or agent's folder. */
function ownTargets(scan: Scan, name: string, written: KeyEffect[]): KeyTarget[] {
  const known = targetsOf(scan, name, [...scan.agents.present, undefined], written);
  return [...new Map(written.map(({ path, syntax }) => [path, syntax]))].flatMap(([file, syntax]) => {
    const isProfile = (syntax === 'sh' || syntax === 'fish') && file !== shellKeyFile(scan.host.home, syntax);
    if (isProfile || !isWritten(file, written)) return [];
    const restart = msg('key.newTerminal');
    return (
      known.find((each) => each.file === file) ?? {
        file,
        syntax,
        agents: [],
        replaces: true,
        isUsers: false,
        restart,
      }
    );
  });
}

/** Whether a file has Skillbar's value. Two agents' files may be links to one. */
function isWritten(file: string, written: KeyEffect[]): boolean {
  return written.some((effect) => realPathOf(effect.path) === realPathOf(file) && holdsKey(effect));
}

/** Also those that another command is writing now. */
export async function writtenKeys({ session }: Pick<Scan, 'session'>, name?: string): Promise<KeyEffect[]> {
  const { changes, open } = await readJournal(session.places);
  return [...changes, ...open.map(({ change }) => change)]
    .flatMap(({ effects }) => effects)
    .filter((effect): effect is KeyEffect => effect.kind === 'key' && effect.name === (name ?? effect.name));
}

export function inGit({ host }: Scan, file: string, { isTracked, options, path }: Exposure): SkillbarError {
  const names = { file: abbreviateHome(file, host.home) };
  const command = shellWords([
    'git',
    '-C',
    options[1]?.replace(/^.*?=/, '') ?? '',
    ...options,
    'rm',
    '--cached',
    path,
  ]);
  return isTracked
    ? new SkillbarError('ERR_KEY_IN_GIT', msg('key.tracked', names), msg('key.tracked.next', { command }))
    : new SkillbarError('ERR_KEY_IN_GIT', msg('key.unignored', names), msg('key.unignored.next'));
}

function targetsOf(scan: Scan, name: string, readers: readonly Reader[], written: KeyEffect[]): KeyTarget[] {
  const byFile = new Map<string, KeyTarget>();
  for (const reader of readers) {
    const place = placeOf(scan, reader);
    if (!place) continue;
    const agents = [...(byFile.get(place.file)?.agents ?? []), ...(reader ? [reader] : [])];
    byFile.set(place.file, { ...place, agents, ...valueIn(place, name, written) });
  }
  return [...byFile.values()];
}

export function valueIn(
  { file, syntax }: Pick<KeyTarget, 'file' | 'syntax'>,
  name: string,
  written: KeyEffect[],
): Pick<KeyTarget, 'replaces' | 'isUsers'> {
  const value = keyIn(syntax, textOf(file) ?? '', name);
  return {
    replaces: value !== undefined,
    isUsers: kindOfValue(value) === 'set' && !isWritten(file, written),
  };
}

function hasPlaceholder({ agents, host }: Scan, reader: Reader, name: string): boolean {
  const { env, namedOnly } = reader ? agents.environmentOf(reader) : host;
  return (namedOnly[name] ?? kindOfValue(env[name])) === 'placeholder';
}

/** An agent with no file of its own has only what the shell exports. */
function placeOf(
  { agents, host }: Scan,
  reader: Reader,
): Pick<KeyTarget, 'file' | 'syntax' | 'profile' | 'restart'> | undefined {
  const own = reader && agents.environmentOf(reader).keyFile;
  if (own) return { file: own.path, syntax: own.syntax, restart: own.restart };
  const profile = profileOf(host);
  if (!profile || profile.endsWith('cshrc')) return undefined;
  const syntax = profile.endsWith('.fish') ? 'fish' : 'sh';
  const restart = msg(waitsForLogin(host) ? 'key.logInAgain' : 'key.newTerminal');
  return { file: shellKeyFile(host.home, syntax), syntax, profile, restart };
}
