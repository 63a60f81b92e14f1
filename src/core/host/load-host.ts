import type { Session } from './session.ts';
import type { Config } from '../store/config.ts';
import type { Host } from './host.ts';
import { loginShell } from './login-shell.ts';
import { joinPath, splitPath } from './search-path.ts';
import { systemFacts } from './system-facts.ts';
import { referencedVariables, withVariableNames } from './variables.ts';

// All that launchd, cron and an MCP client put on a PATH.
const SYSTEM_FOLDER = /^(\/usr(\/local)?)?\/(s?bin|games)$/;

export async function loadHost(session: Session, config: Config): Promise<Host> {
  const facts = systemFacts(session);
  const own = withVariableNames(session.env, facts.os);
  const referenced = Object.values(config.env).flatMap((value) => referencedVariables(value, facts));
  const { variables, shell, pathSource, shellFailure, namedOnly } = await loginShell(session, {
    env: own,
    facts,
    ttl: config.cacheTtl,
    needsValue: (name) => session.willRun || referenced.includes(name),
  });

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
