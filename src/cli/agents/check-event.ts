import { AGENT_IDS } from '../../core/agents/agent.ts';
import { openSession } from '../../core/host/session.ts';
import { afterCommand } from '../../core/observe/after-command.ts';
import type { CommandPart } from '../../core/observe/command-parts.ts';
import { skillRemark } from '../../core/observe/remarks.ts';
import type { SessionLog } from '../../core/observe/session-log.ts';
import { indexSkills, loadedSkill } from '../../core/observe/skill-loaded.ts';
import type { ToolEvent } from '../../core/observe/tool-event.ts';
import type { Symptom } from '../../core/process/failure-forms.ts';
import { currentSnapshot } from '../../core/snapshot.ts';

interface Unchecked {
  parts: CommandPart[];
  /** The names or paths of the skills that are being loaded. */
  skills: string[];
  /** By `symptomKey`. */
  symptoms: Map<number, Symptom>;
  log: SessionLog;
  onLoad: (path: string) => void;
}

/** The half of the hook that is loaded only when there is something to check. */
export async function checkEvent(
  event: ToolEvent,
  { parts, skills, symptoms, log, onLoad }: Unchecked,
): Promise<string | undefined> {
  const agent = AGENT_IDS.find((id) => id === event.agent);
  if (!agent) return undefined;
  const session = openSession({ caller: 'hook', cwd: event.cwd, agent });
  const remarks: (string | undefined)[] = [];

  if (skills.length > 0) {
    const scanned = await currentSnapshot(session);
    indexSkills(scanned, agent);
    for (const row of skills.flatMap((name) => loadedSkill(scanned, agent, name) ?? [])) {
      onLoad(row.path);
      const remark = log.told.has(row.path) ? undefined : skillRemark(row);
      if (remark) log.add({ told: row.path });
      remarks.push(remark);
    }
  }
  if (symptoms.size > 0) remarks.push(await afterCommand(session, { ...event, agent, parts }, symptoms, log));
  return remarks.filter(Boolean).join('\n');
}
