import { setImmediate } from 'node:timers/promises';
import { loadCatalog } from './catalog/load-catalog.ts';
import { answerTo } from './files/witness.ts';
import { withUsedTools } from './health/abilities/abilities.ts';
import { reportFor } from './health/agent-view.ts';
import { checkSkills } from './health/rows/check-skills.ts';
import { startSurvey } from './health/inspection.ts';
import { withoutForeignNeeds } from './health/rows/markers.ts';
import type { Scan } from './health/scanned.ts';
import { loadHost } from './host/load-host.ts';
import { addInferredNeeds } from './infer/add-inferred-needs.ts';
import { withFixes } from './install/planning/add-fixes.ts';
import type { ScanContext, Session } from './host/session.ts';
import { findSkills, readNamed } from './agents/discovery/find-skills.ts';
import { addPluginNeeds } from './agents/plugins/plugin-needs.ts';
import type { Skill } from './skills/skill.ts';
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
  const { skills, report, reads } = await check(
    await addPluginNeeds(await addInferredNeeds(found.skills, context, askAhead), context),
    context,
    fixes,
  );
  const problems = [...report.problems, ...settings.problems, ...found.problems, ...session.caches.save()];
  return { ...context, skills, report: { ...report, problems }, reads, folders: found.folders };
}

async function check(
  all: Skill[],
  context: ScanContext & Pick<Scan, 'agents'>,
  fixes: boolean,
): Promise<Pick<Scan, 'skills' | 'report' | 'reads'>> {
  const {
    session,
    agents: { present },
  } = context;
  const agent = session.ownEnvironment ? undefined : present.find((id) => id === session.agent);
  const skills = withoutForeignNeeds(all, context).map((skill) => withUsedTools(skill, context.config));
  const survey = startSurvey(context, skills);
  const agents = agent ? [agent] : session.ownEnvironment || session.dirs.length > 0 ? [] : present;
  const checked = await checkSkills(skills, survey, agents);
  const report = agent ? reportFor(checked, agent) : checked;
  return { skills, report: fixes ? await withFixes(report, skills, survey) : report, reads: survey.reads };
}
