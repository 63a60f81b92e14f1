import { fileIdentity } from '../files/witness.ts';
import type { Env } from './host.ts';
import { splitPath } from './search-path.ts';
import type { ScanContext } from './session.ts';
import { startUpFiles } from './shells.ts';

const TIMEOUT_SECONDS = 5;

/**
 * The PATH that a login shell which is not interactive makes of these variables, as when an agent runs `bash -lc`.
 * Undefined when the shell does not say.
 */
export async function loginPath(
  { host, session, config }: ScanContext,
  env: Env,
): Promise<string[] | undefined> {
  const shell = host.shell;
  if (!shell || host.os === 'win32' || host.shellFailure || session.env.SKILLBAR_READING_SHELL)
    return undefined;
  const cache = session.caches.open<{ path?: string }>('login-path');
  const key = [shell, env.PATH, env.BASH_ENV].join('\n');
  const stamp = startUpFiles(shell, env, host).map(fileIdentity).join();
  let answer = cache.get(key, stamp, config.cacheTtl);
  if (!answer) {
    const { askShell } = await import('./ask-shell.ts');
    const said = await askShell({
      shell,
      os: host.os,
      env,
      way: 'direct',
      batch: true,
      timeoutSeconds: TIMEOUT_SECONDS,
    });
    answer = { path: said.failure === undefined ? said.variables.PATH : undefined };
    cache.set(key, stamp, answer);
  }
  return answer.path === undefined ? undefined : splitPath(answer.path, host.os);
}
