import { msg, type Text } from '../../messages/message.ts';
import type { Env } from '../../host/host.ts';
import { loadHost } from '../../host/load-host.ts';
import { lookupFor } from '../../host/lookup.ts';
import { joinPath } from '../../host/search-path.ts';
import { isLocationVariable } from '../../host/variables.ts';
import type { ProbeResult } from '../../process/probe.ts';
import type { ScanContext } from '../../host/session.ts';
import { answerTo, fileIdentity, noteExpiry } from '../../files/witness.ts';
import { isInside } from '../../files/disk.ts';
import { shortHash } from '../../text/short-hash.ts';
import { locationsIn, variablesFor } from '../agent-context.ts';
import { interpretersOf, launchedBy } from './executable-faults.ts';
import { oneLine } from '../../text/plain-text.ts';
import { belongsToSkill, type Inspection } from '../inspection.ts';

export interface Question<Answer> {
  /** Tells apart two questions that read the same output differently. */
  topic: string;
  argv: [string, ...string[]];
  /** The files, besides the program, whose change makes a stored answer void. */
  dependsOn?: readonly string[];
  /** The program that it is about, when that is not the one that is started. */
  about?: string;
  /** False for a stored answer that the disk shows to be out of date. */
  holds?(answer: Answer): boolean;
  /** True for an answer that stays the same while those files do. The app and the hooks then do not ask again at `cacheTtl`. */
  isSteady?(answer: Answer): boolean;
  /** It is asked at most hourly. Offline, its last answer stands. */
  needsNetwork?: boolean;
  env?: Env;
  timeoutSeconds?: number;
  /** What to keep of the output, which is never stored itself. `complaint` is its gist, free of secrets. */
  read(result: ProbeResult, complaint: Text): Answer;
}

const HOUR = 3600;
// What no file shows, such as a module that a script has lost, is noticed in the end.
const STEADY_SECONDS = 24 * HOUR;

// A version check must not become a download, a prompt or a report home.
const QUIET: Env = {
  NO_COLOR: '1',
  GOTOOLCHAIN: 'local',
  COREPACK_ENABLE_NETWORK: '0',
  RUSTUP_AUTO_INSTALL: '0',
  MISE_NOT_FOUND_AUTO_INSTALL: 'false',
  HOMEBREW_NO_AUTO_UPDATE: '1',
  HOMEBREW_NO_ANALYTICS: '1',
  NO_UPDATE_NOTIFIER: '1',
  GH_NO_UPDATE_NOTIFIER: '1',
  CHECKPOINT_DISABLE: '1',
  PYTHONDONTWRITEBYTECODE: '1',
};

/**
 * The one way in which a scan starts a program of its own accord: in an empty folder, at most once in `cacheTtl`.
 * Undefined when that would run something from a skill's folder, or needs the network and there is none.
 */
export function ask<Answer>(at: Inspection, question: Question<Answer>): Promise<Answer | undefined> {
  const { topic, argv, about = argv[0], dependsOn = [], timeoutSeconds } = question;
  const { session, config, lookup, host, agent } = at;
  // Environments that differ in nothing that could matter to the program share its answer.
  const place = at.once(`place ${at.scope}`, () => shortHash(lookup.folders.join() + locationsIn(host.env)));
  const key = [topic, place, ...argv].join('\0');
  const isBarred = (path: string): boolean =>
    belongsToSkill(at, path) || agent?.foreign.some((folder) => isInside(path, folder)) === true;
  const answerOf = async (): Promise<Answer | undefined> => {
    const started = [about, ...interpretersOf(at, about)];
    if (started.some(isBarred)) return undefined;
    const cache = session.caches.open<Answer>('answers');
    const launched = launchedBy(at, about);
    const files = [
      ...started,
      ...dependsOn,
      ...(launched === 'unknown' ? [] : launched),
      session.places.configFile,
    ];
    const stamp = files.map(fileIdentity).join();
    if (question.needsNetwork && host.offline) return cache.get(key, stamp);
    const mayRest = session.caller !== 'cli' && config.cacheTtl > 0 && launched !== 'unknown';
    const old = mayRest ? cache.get(key, stamp, STEADY_SECONDS) : undefined;
    const stored =
      old !== undefined && question.isSteady?.(old)
        ? old
        : cache.get(key, stamp, question.needsNetwork ? HOUR : config.cacheTtl);
    if (stored !== undefined && question.holds?.(stored) !== false) return stored;

    const context = await withValues(at);
    const folders = lookup.folders.filter((folder) => !isBarred(folder));
    const variables = agent
      ? variablesFor(agent, context.host)
      : { ...context.host.env, ...lookupFor(context).configured };
    const env = { ...variables, ...QUIET, ...question.env, PATH: joinPath(folders, host.os) };
    const { probe } = await import('../../process/probe.ts');
    const result = await probe({ argv, env, timeoutSeconds });
    const answer = question.read(result, complaintOf(result, variables));
    cache.set(key, stamp, answer);
    // A snapshot must rest on the same files as a cached answer does.
    if (question.holds?.(answer) === false) noteExpiry(Date.now());
    return answer;
  };
  return at.once(`ask ${key}`, () => answerTo(answerOf));
}

/** The context with the login shell's values, which the cache does not hold. */
export function withValues(at: Inspection): Promise<ScanContext> {
  const shared = at.shared ?? at;
  const { session, config, host, catalog } = shared;
  return shared.once('values', async () => {
    const lacksValues = Object.keys(host.namedOnly).length > 0;
    return {
      session,
      config,
      catalog,
      host: lacksValues ? await loadHost({ ...session, willRun: true }, config) : host,
    };
  });
}

function complaintOf({ stdout, stderr, code, signal, startError }: ProbeResult, variables: Env): Text {
  if (startError) return msg('health.cannotStart', { code: startError });
  const lines = (stderr.trim() || stdout).split('\n').filter((line) => line.trim());
  // A stack trace has its cause in the middle or at the end.
  let gist = lines.find((line) => /^\w*Error\b/.test(line)) ?? lines[0];
  if (!gist) return signal ? msg('health.crashes', { signal }) : msg('health.exits', { code: String(code) });
  for (const [name, value] of Object.entries(variables)) {
    const isPlain =
      value.length < 8 || isLocationVariable(name) || /^(HOME|PWD|OLDPWD|SHELL|TMPDIR|_)$/.test(name);
    if (!isPlain)
      for (const part of value.split('\n')) if (part.length >= 8) gist = gist.replaceAll(part, `$${name}`);
  }
  return oneLine(gist, 200);
}
