import { sep } from 'node:path';
import { attempt } from '../files/disk.ts';
import { readBytes } from '../files/read-text.ts';
import { bytesOf, fileIdentity, isFolder, readdirSync } from '../files/witness.ts';
import type { ScanContext } from '../host/session.ts';
import { createBreather } from '../process/breathe.ts';
import type { Subject } from '../skills/skill.ts';
import { skillSettings } from '../store/config.ts';
import { withDecisions } from './decisions.ts';
import type { Inferred } from './infer-skill.ts';

/** What was inferred, with a hash of what each of the `watched` held. */
type Analysis = Inferred & { hashes?: string[] };

// So many skills may have the same instructions and other scripts, before they take each other's place in the cache.
const MOST_VARIANTS = 4;
// Inference reads no larger file.
const MOST_BYTES = 8 * 1024 * 1024;

/**
 * The same subjects, in the same order, with the needs and recipes that they do not declare. An analysis is cached by
 * content, so it serves a copy too. `meanwhile` is started only if one has to be made, and is waited for.
 */
export async function addInferredNeeds(
  subjects: Subject[],
  { session, config, catalog }: ScanContext,
  meanwhile?: () => Promise<unknown>,
): Promise<Subject[]> {
  const cache = session.caches.open<Analysis[]>('inference', __INFERENCE_ID__);
  // The user's own tools change what counts as a command. Decisions are applied afterwards, so they are never stale.
  const tools = config.catalog.length > 0 ? JSON.stringify(config.catalog) : '';
  const breathe = createBreather();
  let inference: typeof import('./infer-skill.ts') | undefined;
  let alongside: Promise<unknown> | undefined;

  const analysisOf = async (subject: Subject, done: number): Promise<Analysis> => {
    const { path, dir, digest, bare } = subject;
    const stamp = digest ? tools : `${tools} ${subject.stamp}`;
    // A problem names the file where it lies, so such an analysis is not for copies.
    const [shared, own] = [`${digest ?? path}${bare ? '' : '+'}`, `${digest} ${bare} ${path}`];
    const holding = async (key: string): Promise<Analysis | undefined> => {
      for (const analysis of cache.get(key, stamp) ?? []) if (await holdsIn(dir, analysis)) return analysis;
      return undefined;
    };
    const known = (await holding(shared)) ?? (await holding(own));
    if (known) return known;

    alongside ??= meanwhile?.();
    session.onProgress?.({ stage: 'analysing', done, total: subjects.length });
    await breathe();
    inference ??= await import('./infer-skill.ts');
    const analysis: Analysis = inference.inferSkill(subject, catalog);
    if (analysis.watched.length > 0)
      analysis.hashes = await Promise.all(
        analysis.watched.map(([file, identity]) => hashOf(dir + sep + file, identity)),
      );
    const key = analysis.problem ? own : shared;
    // It may have been saved again since it was parsed.
    if (!digest || subject.stamp.startsWith(`${fileIdentity(path)} `))
      cache.set(key, stamp, [analysis, ...(cache.get(key, stamp) ?? [])].slice(0, MOST_VARIANTS));
    return analysis;
  };

  const result: Subject[] = [];
  for (const [done, subject] of subjects.entries()) {
    if (subject.readable === 'no' || subject.integration) {
      result.push(subject);
      continue;
    }
    const { needs, quiet = [], uses, recipes, problem } = await analysisOf(subject, done);
    result.push(
      needs.length + quiet.length + recipes.length === 0 && !uses && !problem
        ? subject
        : {
            ...subject,
            needs: subject.needs.concat(withDecisions([...needs, ...quiet], skillSettings(config, subject))),
            uses,
            recipes: subject.recipes.concat(recipes),
            problems: problem ? [...subject.problems, problem] : subject.problems,
            // What was not read may need anything.
            readable: problem ? 'partly' : subject.readable,
          },
    );
  }
  await alongside;
  return result;
}

async function holdsIn(dir: string, { watched, hashes = [] }: Analysis): Promise<boolean> {
  for (const [index, [file, was]] of watched.entries()) {
    const identity = fileIdentity(dir + sep + file);
    if (identity === was) continue;
    if (!hashes[index] || hashes[index] !== (await hashOf(dir + sep + file, identity))) return false;
  }
  return true;
}

/** Empty when it cannot be read, or no longer has that identity. */
async function hashOf(path: string, identity: string): Promise<string> {
  if (identity === 'absent') return identity;
  const content = isFolder(identity)
    ? attempt(() =>
        readdirSync(path, { withFileTypes: true })
          .map((entry) => `${entry.name}/${entry.isDirectory()}`)
          .sort()
          .join('\0'),
      )
    : bytesOf(identity) > MOST_BYTES
      ? 'large'
      : attempt(() => readBytes(path, MOST_BYTES));
  if (content === undefined || fileIdentity(path) !== identity) return '';
  return (await import('node:crypto')).createHash('sha256').update(content).digest('base64url').slice(0, 22);
}
