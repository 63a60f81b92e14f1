import { basename, dirname } from 'node:path';
import { AGENT_IDS, type AgentId } from '../../core/agents/agent.ts';
import type { SkillReport } from '../../core/health/report.ts';
import { openSession, type Session } from '../../core/host/session.ts';
import { afterCommand } from '../../core/observe/after-command.ts';
import type { CommandPart } from '../../core/observe/command-parts.ts';
import { skillRemark } from '../../core/observe/remarks.ts';
import type { SessionLog } from '../../core/observe/session-log.ts';
import { indexSkills, loadedSkill } from '../../core/observe/skill-loaded.ts';
import type { ToolEvent } from '../../core/observe/tool-event.ts';
import type { Symptom } from '../../core/process/failure-forms.ts';
import { currentSnapshot } from '../../core/snapshot.ts';
import type { Cache, Caches } from '../../core/store/cache.ts';

interface Unchecked {
  parts: CommandPart[];
  /** Those that are being loaded, with the path of each that is in the index. */
  skills: { name: string; path?: string }[];
  /** By `symptomKey`. */
  symptoms: Map<number, Symptom>;
  log: SessionLog;
  onLoad: (path: string) => void;
}

const ANSWER_SECONDS = 24 * 3600;

/** The half of the hook that is loaded only when there is something to check. */
export async function checkEvent(
  event: ToolEvent,
  { parts, skills, symptoms, log, onLoad }: Unchecked,
): Promise<string | undefined> {
  const agent = AGENT_IDS.find((id) => id === event.agent);
  if (!agent) return undefined;
  const session = withLastingAnswers(openSession({ caller: 'hook', cwd: event.cwd, agent }));
  const remarks: (string | undefined)[] = [];

  for (const { name, path } of skills) {
    const row =
      (path && (await checkAlone(session, agent, path))) || (await checkAmongAll(session, agent, name));
    if (!row) continue;
    onLoad(row.path);
    const remark = log.told.has(row.path) ? undefined : skillRemark(row);
    if (remark) log.add({ told: row.path });
    remarks.push(remark);
  }
  if (symptoms.size > 0) remarks.push(await afterCommand(session, { ...event, agent, parts }, symptoms, log));
  return remarks.filter(Boolean).join('\n');
}

/** Its time does not grow with the number of skills. Undefined for a skill whose verdict rests on others. */
async function checkAlone(session: Session, agent: AgentId, path: string): Promise<SkillReport | undefined> {
  if (basename(path) !== 'SKILL.md') return undefined;
  const row = loadedSkill(await currentSnapshot({ ...session, dirs: [dirname(path)] }), agent, path);
  return row?.dependencies.some(({ kind }) => kind === 'skill' || kind === 'package') ? undefined : row;
}

async function checkAmongAll(
  session: Session,
  agent: AgentId,
  name: string,
): Promise<SkillReport | undefined> {
  const snapshot = await currentSnapshot(session);
  indexSkills(snapshot, agent);
  return loadedSkill(snapshot, agent, name);
}

/** The agent waits, and a login shell may take seconds. A stored answer is void anyway once its files change. */
function withLastingAnswers(session: Session): Session {
  const { caches } = session;
  const open: Caches['open'] = <Value>(name: string, code?: string): Cache<Value> => {
    const cache = caches.open<Value>(name, code);
    const get: Cache<Value>['get'] = (key, stamp, seconds) =>
      cache.get(key, stamp, seconds && Math.max(seconds, ANSWER_SECONDS));
    return name.startsWith('login-') ? { ...cache, get } : cache;
  };
  return { ...session, caches: { ...caches, open } };
}
