import { realPathOf } from '../files/disk.ts';
import { msg, type Text } from '../messages/message.ts';
import type { Env, Os } from '../host/host.ts';
import { packageFile } from '../files/package-files.ts';
import { powerShellString, shellWords } from '../text/shell-words.ts';

/** How another program starts this Skillbar, with nothing looked up on a PATH. */
export interface SelfCommand {
  argv: [string, ...string[]];
  /** To add to the caller's own variables. */
  env: Env;
  /** Why these paths will not outlast this process. Nothing that holds them should then be written. */
  temporary?: Text;
}

interface Runtime {
  execPath: string;
  isElectron: boolean;
  script: string;
}

/** `env` is Skillbar's own environment: `session.env`. */
export function selfCommand(env: Env, runtime: Runtime = thisRuntime()): SelfCommand {
  const temporary = whyTemporary(env, runtime);
  return {
    argv: [lastingPath(runtime.execPath), runtime.script],
    env: runtime.isElectron ? { ELECTRON_RUN_AS_NODE: '1' } : {},
    ...(temporary && { temporary }),
  };
}

/** The command as a line to which arguments can be added: for sh, bash, zsh and fish, or on Windows for PowerShell. */
export function shellLine({ argv, env }: SelfCommand, os: Os): string {
  const variables = Object.entries(env);
  if (os === 'win32') {
    const settings = variables.map(([name, value]) => `$env:${name} = ${powerShellString(value)}; `);
    return `${settings.join('')}& ${argv.map(powerShellString).join(' ')}`;
  }
  const settings = variables.map(([name, value]) => `${name}=${value}`);
  return shellWords(settings.length > 0 ? ['/usr/bin/env', ...settings, ...argv] : argv);
}

function thisRuntime(): Runtime {
  return {
    execPath: process.execPath,
    isElectron: 'electron' in process.versions,
    script: packageFile('out', 'cli', 'skillbar.cjs'),
  };
}

function whyTemporary(env: Env, { script }: Runtime): Text | undefined {
  if (env.APPIMAGE && env.APPDIR && script.startsWith(`${env.APPDIR}/`)) {
    return msg('context.appImage');
  }
  if (script.includes('/AppTranslocation/')) {
    return msg('context.translocated');
  }
  return undefined;
}

// Homebrew deletes a version's folder when it upgrades, and keeps a link to the current one.
function lastingPath(execPath: string): string {
  const link = execPath.replace(/\/Cellar\/([^/]+)\/[^/]+\//, '/opt/$1/');
  return link !== execPath && realPathOf(link) === execPath ? link : execPath;
}
