import type { Session } from './session.ts';
import type { Config } from '../store/config.ts';
import type { Env, Host } from './host.ts';
import { loginShell, type LoginShell } from './login-shell.ts';
import { joinPath, splitPath } from './search-path.ts';
import { systemFacts, type SystemFacts } from './system-facts.ts';
import { referencedVariables, withVariableNames } from './variables.ts';

// All that launchd, cron and an MCP client put on a PATH.
const SYSTEM_FOLDER = /^(\/usr(\/local)?)?\/(s?bin|games)$/;

export async function loadHost(session: Session, config: Config): Promise<Host> {
  const host = hostOrAsker(session, config);
  return typeof host === 'function' ? host() : host;
}

/** The host, where the login shell need not be started for it. Else the function that starts it. */
export function hostOrAsker(session: Session, config: Config): Host | (() => Promise<Host>) {
  const facts = systemFacts(session);
  const own = withVariableNames(session.env, facts.os);
  const referenced = Object.values(config.env).flatMap((value) => referencedVariables(value, facts));
  const shell = loginShell(session, {
    env: own,
    facts,
    ttl: config.cacheTtl,
    needsValue: (name) => session.willRun || referenced.includes(name),
  });
  const hostWith = (answer: LoginShell): Host => hostOf(session, facts, own, answer);
  return typeof shell === 'function' ? async () => hostWith(await shell()) : hostWith(shell);
}

function hostOf(session: Session, facts: SystemFacts, own: Env, answer: LoginShell): Host {
  const { variables, shell, pathSource, shellFailure, namedOnly } = answer;
  const isApp = session.caller === 'app';
  const [first, second] = isApp ? [variables, own] : [own, variables];
  const path = session.host?.path ?? [
    ...new Set([first, second].flatMap(({ PATH }) => splitPath(PATH, facts.os))),
  ];
  const blind =
    shellFailure !== undefined &&
    pathSource === 'process' &&
    (isApp || path.every((folder) => SYSTEM_FOLDER.test(folder)));
  return {
    ...facts,
    shell,
    path,
    pathSource,
    shellFailure,
    blind,
    env: { ...second, ...first, PATH: joinPath(path, facts.os) },
    namedOnly: Object.fromEntries(Object.entries(namedOnly).filter(([name]) => isApp || !(name in own))),
    ...session.host,
  };
}
