import type { Session } from './session.ts';
import { openCaches, type Caches } from '../store/cache.ts';
import { fileIdentity } from '../files/witness.ts';
import type { ShellWay } from './ask-shell.ts';
import type { Env, Host } from './host.ts';
import { findLoginShell, startUpFiles } from './shells.ts';
import { shortHash } from '../text/short-hash.ts';
import type { SystemFacts } from './system-facts.ts';
import { isLocationVariable, kindOfValue } from './variables.ts';

export interface LoginShell extends Pick<Host, 'shell' | 'pathSource' | 'shellFailure' | 'namedOnly'> {
  /** What it sets or changes, as far as the values are at hand. */
  variables: Env;
}

/** All that is stored of an answer: no value but those of locations. */
interface Stored extends Omit<LoginShell, 'shell'> {
  askedAt: number;
}

interface Request {
  env: Env;
  facts: SystemFacts;
  ttl: number;
  /** Whether the value of this variable is needed, and not only its name. */
  needsValue(name: string): boolean;
}

// nvm and Oh My Zsh take two or three seconds on a slow disk. Nobody waits on the app, so it can be more patient.
const TIMEOUT_SECONDS = { cli: 5, hook: 5, app: 8 };
// The answer depends on the caller's variables. Callers share this many entries, so that the file stays small.
const SLOTS = 32;

// The values, for as long as the session lives and the stored answer counts.
const inMemory = new WeakMap<Caches, { askedAt: number; variables: Env }>();

/** The answer, where the shell need not be started for it. Else the function that asks. */
export function loginShell(session: Session, request: Request): LoginShell | (() => Promise<LoginShell>) {
  const { env, facts, ttl } = request;
  const shell = session.host?.shell ?? findLoginShell(env, facts);
  // A start-up file that calls Skillbar must not start another shell.
  if (!shell || env.SKILLBAR_READING_SHELL) return { pathSource: 'process', variables: {}, namedOnly: {} };

  // Claude Code gives each kind of hook other variables of its own, and its hooks should share one answer.
  const inherited = Object.keys(env)
    .filter((name) => !name.startsWith('CLAUDE_') || isLocationVariable(name))
    .sort()
    .map((name) => (isLocationVariable(name) ? `${name}=${env[name]}` : `${name}${env[name] ? '' : '='}`));
  const caller = [shell, facts.home, ...inherited].join('\n');
  const slot = String(shortHash(caller) % SLOTS);
  const filesStamp = (): string => [shell, ...startUpFiles(shell, env, facts)].map(fileIdentity).join();

  const cache = session.caches.open<Stored>('login-shell');
  const stored = cache.get(slot, caller + filesStamp(), ttl);
  const held = inMemory.get(session.caches);
  if (stored && held?.askedAt === stored.askedAt)
    return { ...stored, shell, variables: held.variables, namedOnly: {} };
  if (
    stored &&
    (stored.shellFailure || !Object.keys(stored.namedOnly).some((name) => request.needsValue(name)))
  )
    return { ...stored, shell };

  return async () => {
    const before = filesStamp();
    const answer = await ask(session, shell, request, before);
    // fish writes one of its own start-up files the first time that it runs.
    cache.set(slot, caller + (shell.endsWith('fish') ? filesStamp() : before), answer.stored);
    if (!answer.variables) return { ...answer.stored, shell };
    inMemory.set(session.caches, { askedAt: answer.stored.askedAt, variables: answer.variables });
    return { shell, pathSource: 'login-shell', variables: answer.variables, namedOnly: {} };
  };
}

/** What outlives `--fresh` and the time to live, since it is needed just when the shell cannot be asked. */
interface History extends Partial<Pick<Stored, 'variables' | 'namedOnly'>> {
  /** The start-up files for which `way` holds. */
  files?: string;
  way?: ShellWay;
}

async function ask(
  session: Session,
  shell: string,
  { env, facts }: Request,
  files: string,
): Promise<{ stored: Stored; variables?: Env }> {
  const lasting = openCaches(session.places.cache, false);
  const histories = lasting.open<History>('last-good-shell');
  const history = histories.get(shell, facts.home) ?? {};

  const { askShell } = await import('./ask-shell.ts');
  const timeoutSeconds = TIMEOUT_SECONDS[session.caller];
  const usual = history.files === files ? history.way : undefined;
  // The app asks again all day, and shell-env takes a whole Node of its own.
  const way = usual && session.caller === 'app' ? 'direct' : usual;
  const answer = await askShell({ shell, os: facts.os, env, timeoutSeconds, way });
  const known = answer.failure === undefined ? withoutSecrets(answer.variables) : history;
  histories.set(shell, facts.home, { ...known, files, way: answer.way });
  // A failure here is also one of the session's caches, which report it.
  lasting.save();

  const stored = { variables: known.variables ?? {}, namedOnly: known.namedOnly ?? {}, askedAt: Date.now() };
  if (answer.failure === undefined)
    return { stored: { ...stored, pathSource: 'login-shell' }, variables: answer.variables };
  return {
    stored: {
      ...stored,
      pathSource: known.variables ? 'last-good' : 'process',
      shellFailure: answer.failure,
    },
  };
}

function withoutSecrets(all: Env): Pick<Stored, 'variables' | 'namedOnly'> {
  const variables: Record<string, string> = {};
  const namedOnly: Record<string, 'set' | 'placeholder'> = {};
  for (const [name, value] of Object.entries(all)) {
    const kind = kindOfValue(value);
    if (isLocationVariable(name)) variables[name] = value;
    else if (kind) namedOnly[name] = kind;
  }
  return { variables, namedOnly };
}
