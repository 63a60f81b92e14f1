import { setImmediate } from 'node:timers/promises';
import { loadCatalog } from './catalog/load-catalog.ts';
import { answerTo } from './files/witness.ts';
import { withUsedTools } from './health/abilities/abilities.ts';
import { checkSubjects } from './health/check/check-subjects.ts';
import { withoutForeignNeeds } from './health/check/local-needs.ts';
import { checkContext } from './health/inspection.ts';
import { reportOf } from './health/report-view.ts';
import type { Scan } from './health/scanned.ts';
import { loadHost } from './host/load-host.ts';
import { addInferredNeeds } from './infer/add-inferred-needs.ts';
import { withFixes } from './install/planning/add-fixes.ts';
import type { ScanContext, Session } from './host/session.ts';
import { findSkills, readNamed } from './agents/discovery/find-skills.ts';
import { addPluginNeeds } from './agents/plugins/plugin-needs.ts';
import type { Subject } from './skills/skill.ts';
import { readConfig } from './store/config.ts';

export type { Scan };

/** Discover, parse, infer, check, report. Without `fixes`, no dependency has its `install` or the planner's advice. */
export async function scan(session: Session, { fixes = true } = {}): Promise<Scan> {
  const settings = await readConfig(session.places, session.caches);
  const { config } = settings;
  const host = answerTo(() => loadHost(session, config));
  // A host that is not there at once is waiting for the login shell, which leaves time to read.
  const named = (await Promise.race([host, setImmediate()])) ? undefined : await readNamed(session);
  const known: ScanContext = { session, config, host: await host, catalog: loadCatalog(config) };

  const found = await findSkills(known, named);
  const context = { ...known, agents: found.agents };
  // Checking the declared needs fills the cache with programs' answers, and those programs run while inference does.
  const askAhead = async (): Promise<void> => {
    if (config.cacheTtl > 0) await check(found.skills, context, fixes);
  };
  const analysed = await addPluginNeeds(await addInferredNeeds(found.skills, context, askAhead), context);
  const { subjects, results: checked, reads } = await check(analysed, context, fixes);
  const problems = [...checked.problems, ...settings.problems, ...found.problems, ...session.caches.save()];
  const results = { ...checked, problems };
  const skills = subjects.filter(({ integration }) => !integration);
  return { ...context, subjects, skills, results, report: reportOf(results), reads, folders: found.folders };
}

async function check(
  all: Subject[],
  context: ScanContext & Pick<Scan, 'agents'>,
  fixes: boolean,
): Promise<Pick<Scan, 'subjects' | 'results' | 'reads'>> {
  const {
    session,
    agents: { present },
  } = context;
  const agent = session.ownEnvironment ? undefined : present.find((id) => id === session.agent);
  const subjects = withoutForeignNeeds(all, context).map((subject) => withUsedTools(subject, context.config));
  const shared = checkContext(context, subjects);
  const agents = agent ? [agent] : session.ownEnvironment || session.dirs.length > 0 ? [] : present;
  const checked = await checkSubjects(subjects, shared, agents);
  const results = {
    ...checked,
    agent,
    subjects: checked.subjects.filter(({ subject }) => !agent || subject.agents[agent]),
  };
  return { subjects, results: fixes ? await withFixes(results, shared) : results, reads: shared.reads };
}
