import { setImmediate } from 'node:timers/promises';
import type { AgentId } from './agents/agent.ts';
import { findSkills, readNamed } from './agents/discovery/find-skills.ts';
import { addPluginNeeds } from './agents/discovery/plugin-needs.ts';
import { loadCatalog } from './catalog/load-catalog.ts';
import { compact, fileIdentity, witness, type Reads } from './files/witness.ts';
import { withUsedTools } from './health/abilities/abilities.ts';
import { checkSubjects } from './health/check/check-subjects.ts';
import { withoutForeignNeeds } from './health/check/local-needs.ts';
import { namesOf } from './health/check/settle-skills.ts';
import { checkContext, type CheckContext } from './health/inspection.ts';
import type { Results } from './health/results.ts';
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

/**
 * Discover, analyse, check, plan. The last three are taken from the stored snapshot while that holds.
 * `onDeclared` is called early, with the declared needs alone, when skills have yet to be analysed.
 */
export async function scan(session: Session, onDeclared?: (early: Scan) => Promise<void>): Promise<Scan> {
  const { places, caches } = session;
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

    const finish = (results: Results, read: Reads): Scan => {
      const problems = [...results.problems, ...caches.save()];
      return snapshotOf(context, withUses({ ...results, problems }, context), read);
    };
    const stored = await readSnapshot(context);
    if (stored) {
      const programs = new Map(found.skills.map(({ path, program }) => [path, program]));
      for (const { subject } of stored.results.subjects) subject.program = programs.get(subject.path);
      return finish(stored.results, stored.reads);
    }

    const early = checkContext(context, found.skills);
    // Programs answer while inference runs.
    const subjects = await analyse(early, async () => {
      await askManagerAhead(early);
      const declared = await (onDeclared
        ? check(found.skills, checkContext(context, found.skills))
        : check(found.skills.flatMap(withDeclaredCommands), early));
      await onDeclared?.(snapshotOf(context, declared, reads));
    });
    session.onProgress?.({ stage: 'checking', done: 0, total: subjects.length });
    const shared = { ...early, subjects };
    const planned = await withFixes(await check(subjects, shared), shared);
    const results = { ...planned, problems: [...planned.problems, ...settings.problems, ...found.problems] };
    compact(reads);
    if (reads.expiresAt > Date.now()) storeSnapshot(context, results, reads);
    return finish(results, reads);
  }).finally(() => session.onProgress?.(undefined));
}

/** The same subjects, with all that they need on this machine. One that will not be loaded keeps to what it declares. */
async function analyse(context: CheckContext, meanwhile: () => Promise<void>): Promise<Subject[]> {
  const asked = askedAgent(context);
  const isWanted = ({ loadState, agents }: Subject): boolean =>
    asked
      ? agents[asked] !== undefined && agents[asked].kind !== 'shadowed'
      : loadState.kind !== 'shadowed' || Object.values(agents).some((its) => its?.kind === 'active');
  const inferred = await addInferredNeeds(context.subjects.filter(isWanted), context, meanwhile);
  const byPath = new Map((await addPluginNeeds(inferred, context)).map((each) => [each.path, each]));
  const analysed = context.subjects.map((subject) => byPath.get(subject.path) ?? subject);
  const subjects = withoutForeignNeeds(addObservedNeeds(analysed, context), context);
  return subjects.map((subject) => withUsedTools(subject, context.config));
}

async function check(subjects: Subject[], context: CheckContext): Promise<Results> {
  const { ownEnvironment, dirs } = context.session;
  const agent = askedAgent(context);
  const agents = ownEnvironment || dirs.length > 0 ? [] : context.agents?.present;
  if (!agent) return checkSubjects(subjects, context, agents);

  // Another agent's skill matters only where one of this agent's asks for it by name.
  const needs = subjects.flatMap((subject) => (subject.agents[agent] ? subject.needs : []));
  const named = new Set(needs.flatMap(({ kind, name }) => (kind === 'skill' ? name.toLowerCase() : [])));
  const isWanted = (each: Subject): boolean =>
    agent in each.agents || namesOf(each).some((name) => named.has(name));
  return { ...(await checkSubjects(subjects, context, [agent], isWanted)), agent };
}

function askedAgent({ session, agents }: CheckContext): AgentId | undefined {
  return session.ownEnvironment ? undefined : agents?.present.find((id) => id === session.agent);
}

/** What is found of these does not depend on a subject's other needs, so it goes into the table for good. */
function withDeclaredCommands(subject: Subject): Subject | [] {
  const needs = subject.needs.filter((need) => need.kind === 'command' && !need.verification && !need.marker);
  return needs.length > 0 ? { ...subject, needs } : [];
}
