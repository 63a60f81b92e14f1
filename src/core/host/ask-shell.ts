import { basename } from 'node:path';
import { causeOf } from '../messages/errors.ts';
import { msg, type Text } from '../messages/message.ts';
import { packageFile } from '../files/package-files.ts';
import { probe, type ProbeResult } from '../process/probe.ts';
import { attempt } from '../files/disk.ts';
import type { Env, Os } from './host.ts';
import { registryVariables } from './registry.ts';
import { isLocationVariable } from './variables.ts';

/** How a shell can be asked, given its start-up files: `direct` when shell-env fails on them or misreads them. */
export type ShellWay = 'shell-env' | 'direct';

export type ShellAnswer = { way: ShellWay } & ({ variables: Env; failure?: undefined } | { failure: Text });

export interface ShellQuestion {
  shell: string;
  os: Os;
  env: Env;
  /** From the last answer on the same start-up files. */
  way?: ShellWay;
  /** It is asked as a script would start it, and not as a terminal would. */
  batch?: boolean;
  timeoutSeconds: number;
}

// shell-env also waits for background jobs, so it gets less time than the probe that follows it.
const SHELL_ENV_SECONDS = 2.5;

// Oh My Zsh would otherwise offer an update or start tmux.
const QUIET = {
  SKILLBAR_READING_SHELL: '1',
  DISABLE_AUTO_UPDATE: 'true',
  ZSH_TMUX_AUTOSTARTED: 'true',
  ZSH_TMUX_AUTOSTART: 'false',
};

// These describe the shell that was asked, and no other process.
const SHELLS_OWN = new Set([
  ...Object.keys(QUIET),
  ...'_ PWD OLDPWD SHLVL PS1 LOGNAME USER __CF_USER_TEXT_ENCODING'.split(' '),
]);

/** The variables that a login shell sets or changes. */
export async function askShell(question: ShellQuestion): Promise<ShellAnswer> {
  // shell-env would cut a value with several lines into variables that do not exist.
  const env = Object.fromEntries(Object.entries(question.env).filter(([, value]) => !value.includes('\n')));
  const changed = (all: Env): Env =>
    Object.fromEntries(
      Object.entries(all).filter(
        ([name, value]) => name === 'PATH' || (value !== env[name] && !SHELLS_OWN.has(name)),
      ),
    );

  if (question.os === 'win32')
    return registryVariables(env).then(
      (all) => ({ way: 'direct', variables: changed(all) }),
      (error: unknown) => ({ way: 'direct', failure: causeOf(error) }),
    );

  const given = changed((question.way !== 'direct' && (await throughShellEnv(question.shell, env))) || {});
  // Any variable but a location may be cut short, or be a line of another. So a shell that sets others is asked
  // directly too, once for each state of its start-up files, and again when a name looks like such a line.
  const isSure = (name: string): boolean =>
    question.way === 'shell-env' ? /^\w+$/.test(name) : isLocationVariable(name);
  if (given.PATH && Object.keys(given).every(isSure)) return { way: 'shell-env', variables: given };

  const marker = `skillbar${Math.random().toString(36).slice(2)}`;
  let failure: Text = '';
  for (const args of argumentLists(question, marker).slice(question.batch ? -1 : 0)) {
    const { shell, timeoutSeconds } = question;
    const result = await probe({ argv: [shell, ...args], env: { ...env, ...QUIET }, timeoutSeconds });
    const all = parseVariables(result.stdout, marker);
    if (all.PATH) {
      const isCut = Object.values(all).some((value) => value.includes('\n'));
      return { way: given.PATH && !isCut ? 'shell-env' : 'direct', variables: changed(all) };
    }
    failure = describeFailure(result, question);
    if (result.timedOut) break;
  }
  return { way: 'direct', failure };
}

async function throughShellEnv(shell: string, env: Env): Promise<Env | undefined> {
  const { stdout } = await probe({
    argv: [process.execPath, packageFile('out/cli/shell-env.cjs'), shell],
    env: { ...env, ...QUIET, ELECTRON_RUN_AS_NODE: '1' },
    timeoutSeconds: SHELL_ENV_SECONDS,
  });
  return attempt(() => JSON.parse(stdout) as Env);
}

function argumentLists({ shell }: ShellQuestion, marker: string): string[][] {
  // Every shell can start sh with one quoted argument, whatever its own syntax.
  const command = `/bin/sh -c 'printf ${marker}; /usr/bin/env -0; printf ${marker}'`;
  // csh takes -l only as its sole flag.
  if (/^t?csh$/.test(basename(shell))) return [['-ic', command]];
  // The second is for start-up files that `exec` tmux or another shell when they are interactive.
  return [
    ['-i', '-l', '-c', command],
    ['-l', '-c', command],
  ];
}

function parseVariables(output: string, marker: string): Env {
  const parts = output.split(marker);
  const pairs = parts.length < 3 ? [] : parts.slice(1, -1).join(marker).split('\0');
  return Object.fromEntries(
    pairs.flatMap((pair) => {
      const at = pair.indexOf('=');
      return at > 0 ? [[pair.slice(0, at), pair.slice(at + 1)]] : [];
    }),
  );
}

// What the shell printed stays out of this: with `set -x` it holds every secret.
function describeFailure(result: ProbeResult, { shell, timeoutSeconds }: ShellQuestion): Text {
  if (result.timedOut) return msg('host.shell.timedOut', { shell, seconds: timeoutSeconds });
  if (result.startError) return msg('host.shell.notStarted', { shell, code: result.startError });
  return msg('host.shell.ended', { shell, code: result.code });
}
