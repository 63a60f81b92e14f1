import { setImmediate } from 'node:timers/promises';
import type { AgentId } from './agents/agent.ts';
import { findSkills, readNamed } from './agents/discovery/find-skills.ts';
import { addPluginNeeds } from './agents/discovery/plugin-needs.ts';
import { loadCatalog } from './catalog/load-catalog.ts';
import { compact, fileIdentity, witness } from './files/witness.ts';
import { withUsedTools } from './health/abilities/abilities.ts';
import { checkSubjects } from './health/check/check-subjects.ts';
import { withoutForeignNeeds } from './health/check/local-needs.ts';
import { namesOf } from './health/check/settle-skills.ts';
import { checkContext, type CheckContext } from './health/inspection.ts';
import type { Result, Results } from './health/results.ts';
import { snapshotOf, type Scan } from './health/scanned.ts';
import { readSnapshot, storeSnapshot } from './health/stored-snapshot.ts';
import { loadHost } from './host/load-host.ts';
import type { Session } from './host/session.ts';
import { addInferredNeeds } from './infer/add-inferred-needs.ts';
import { askManagerAhead, withFixes } from './install/planning/add-fixes.ts';
import { addObservedNeeds } from './observe/observed-needs.ts';
import { withUses } from './observe/uses.ts';
import type { Subject } from './skills/skill.ts';
import { readConfig } from './store/config.ts';

export type { Scan };

export interface ScanOptions {
  /** With false, a dependency need not have its `install` or the planner's advice. */
  fixes?: boolean;
  /** Called early, with the declared needs alone, when skills have yet to be analysed. */
  onDeclared?: (scan: Scan) => Promise<void>;
}

/** Discover, analyse, check, plan. The last three are taken from the stored snapshot while that holds. */
export async function scan(session: Session, { fixes = true, onDeclared }: ScanOptions = {}): Promise<Scan> {
  const { places, caches } = session;
  const startedAt = Date.now();
  const configIdentity = fileIdentity(places.configFile);
  const settings = await readConfig(places, caches);
  const { config } = settings;
  // The host is compared as a whole, so what it is made from stays out of the record.
  const loading = loadHost(session, config);

  return witness(async (reads) => {
    reads.contents[places.configFile] = configIdentity;
    // A host that is not there at once is waiting for the login shell, which leaves time to read.
    const named = (await Promise.race([loading, setImmediate()])) ? undefined : await readNamed(session);
    const known = { session, config, host: await loading, catalog: loadCatalog(config) };
    const found = await findSkills(known, named);
    const context = { ...known, agents: found.agents };

    const stored = await readSnapshot(context);
    if (stored) {
      const problems = [...stored.results.problems, ...caches.save()];
      return snapshotOf(context, withUses({ ...stored.results, problems }, context), stored.reads);
    }

    const shared = checkContext(context, found.skills);
    // Programs answer while inference runs.
    const meanwhile = async (): Promise<void> => {
      const declared = await (onDeclared
        ? check(found.skills, checkContext(context, found.skills))
        : check(found.skills.flatMap(withDeclaredCommands), shared));
      if (fixes) await askManagerAhead(declared, shared);
      await onDeclared?.(snapshotOf(context, declared, reads));
    };
    const subjects = await analyse(found.skills, shared, meanwhile);
    const final = { ...shared, subjects };
    session.onProgress?.({ stage: 'checking', done: 0, total: subjects.length });
    const checked = await check(subjects, final);
    const planned = fixes ? await withFixes(checked, final) : checked;
    const results = { ...planned, problems: [...planned.problems, ...settings.problems, ...found.problems] };
    compact(reads);
    if (fixes && reads.expiresAt > Date.now()) storeSnapshot(context, results, reads, startedAt);
    return snapshotOf(
      context,
      withUses({ ...results, problems: [...results.problems, ...caches.save()] }, context),
      reads,
    );
  }).finally(() => session.onProgress?.(undefined));
}

/** The same subjects, with all that they need on this machine. One that will not be loaded keeps to what it declares. */
async function analyse(
  all: Subject[],
  context: CheckContext,
  meanwhile: () => Promise<unknown>,
): Promise<Subject[]> {
  const asked = askedAgent(context);
  const isWanted = ({ loadState, agents }: Subject): boolean =>
    asked
      ? agents[asked] !== undefined && agents[asked].kind !== 'shadowed'
      : loadState.kind !== 'shadowed' || Object.values(agents).some((its) => its?.kind === 'active');
  const inferred = await addInferredNeeds(all.filter(isWanted), context, meanwhile);
  const analysed = new Map(
    (await addPluginNeeds(inferred, context)).map((subject) => [subject.path, subject]),
  );
  const subjects = addObservedNeeds(
    all.map((subject) => analysed.get(subject.path) ?? subject),
    context,
  );
  return withoutForeignNeeds(subjects, context).map((subject) => withUsedTools(subject, context.config));
}

async function check(subjects: Subject[], context: CheckContext): Promise<Results> {
  const { session, agents } = context;
  const agent = askedAgent(context);
  if (!agent)
    return checkSubjects(
      subjects,
      context,
      session.ownEnvironment || session.dirs.length > 0 ? [] : agents?.present,
    );

  // Another agent's skill matters only where one of this agent's asks for it by name.
  const own = subjects.filter((subject) => subject.agents[agent]);
  const named = new Set(
    own.flatMap(({ needs }) =>
      needs.flatMap(({ kind, name }) => (kind === 'skill' || kind === 'package' ? name.toLowerCase() : [])),
    ),
  );
  const wanted = subjects.filter(
    (subject) => subject.agents[agent] || namesOf(subject).some((name) => named.has(name)),
  );
  const results = await checkSubjects(wanted, context, [agent]);
  const others = subjects
    .filter((subject) => !subject.agents[agent])
    .map((subject): Result => ({ subject, muted: false, checks: [{ findings: [] }] }));
  return {
    ...results,
    agent,
    subjects: [...results.subjects.filter(({ subject }) => subject.agents[agent]), ...others],
  };
}

function askedAgent({ session, agents }: CheckContext): AgentId | undefined {
  return session.ownEnvironment ? undefined : agents?.present.find((id) => id === session.agent);
}

/** What is found of these does not depend on a subject's other needs, so it goes into the table for good. */
function withDeclaredCommands(subject: Subject): Subject | [] {
  const needs = subject.needs.filter((need) => need.kind === 'command' && !need.verification && !need.marker);
  return needs.length > 0 ? { ...subject, needs } : [];
}
