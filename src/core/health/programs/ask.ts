import { msg, type Text } from '../../messages/message.ts';
import type { Env } from '../../host/host.ts';
import { loadHost } from '../../host/load-host.ts';
import { lookupFor } from '../../host/lookup.ts';
import { joinPath } from '../../host/search-path.ts';
import { isLocationVariable } from '../../host/variables.ts';
import type { ProbeResult } from '../../process/probe.ts';
import type { ScanContext } from '../../host/session.ts';
import { fileIdentity } from '../../files/file-identity.ts';
import { oneLine } from '../../text/plain-text.ts';
import { interpretersOf } from './executable-faults.ts';
import { belongsToSkill, type Inspection, type Survey } from '../inspection.ts';

export interface Question<Answer> {
  /** Tells apart two questions that read the same output differently. */
  topic: string;
  argv: [string, ...string[]];
  /** The files, besides the program, whose change makes a stored answer void. */
  dependsOn?: readonly string[];
  env?: Env;
  timeoutSeconds?: number;
  /** What to keep of the output, which is never stored itself. `complaint` is its gist, free of secrets. */
  read(result: ProbeResult, complaint: Text): Answer;
}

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
 * Undefined when that would run something from a skill's folder.
 */
export function ask<Answer>(at: Inspection, question: Question<Answer>): Promise<Answer | undefined> {
  const { topic, argv, dependsOn = [], timeoutSeconds } = question;
  const key = [topic, at.scope, ...argv].join('\0');
  return at.once(`ask ${key}`, async () => {
    const started = [argv[0], ...interpretersOf(at, argv[0])];
    if (started.some((file) => belongsToSkill(at, file))) return undefined;
    const cache = at.session.caches.open<Answer>('answers');
    const stamp =
      [...started, ...dependsOn, at.session.places.configFile].map(fileIdentity).join() + choices(at);
    const stored = cache.get(key, stamp, at.config.cacheTtl);
    if (stored !== undefined) return stored;

    const context = await withValues(at);
    const folders = at.lookup.folders.filter((folder) => !belongsToSkill(at, folder));
    const variables = { ...context.host.env, ...lookupFor(context).configured };
    const env = { ...variables, ...QUIET, ...question.env, PATH: joinPath(folders, at.host.os) };
    const { probe } = await import('../../process/probe.ts');
    const result = await probe({ argv, env, timeoutSeconds });
    const answer = question.read(result, complaintOf(result, variables));
    cache.set(key, stamp, answer);
    return answer;
  });
}

/** The context with the login shell's values, which the cache does not hold. */
export function withValues(survey: Survey): Promise<ScanContext> {
  const { session, config, host, catalog } = survey;
  return survey.once('values', async () => {
    const lacksValues = Object.keys(host.namedOnly).length > 0;
    return {
      session,
      config,
      catalog,
      host: lacksValues ? await loadHost({ ...session, willRun: true }, config) : host,
    };
  });
}

// PYENV_VERSION, JAVA_HOME and their like choose what a launcher starts.
function choices({ once, host }: Survey): string {
  return once('choices', () =>
    Object.keys(host.env)
      .filter((name) => name !== 'PATH' && isLocationVariable(name))
      .sort()
      .map((name) => host.env[name])
      .join(),
  );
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
