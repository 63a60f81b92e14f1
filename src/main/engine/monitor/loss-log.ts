import { setTimeout as sleep } from 'node:timers/promises';
import { AGENT_NAMES, type AgentId } from '../../../core/agents/agent.ts';
import { sentences } from '../../../core/messages/message.ts';
import type { Problem } from '../../../core/messages/errors.ts';
import { findLosses, worksAgain, type Loss, type Working } from '../../../core/health/losses.ts';
import type { Scan } from '../../../core/health/scanned.ts';
import type { Places } from '../../../core/store/places.ts';
import { readState, updateState, type StateFile } from '../../../core/store/state.ts';
import { failureOf } from '../../../shared/outcome.ts';
import type { LossView } from '../../../shared/views.ts';
import type { Emit } from '../protocol.ts';
import { isOwnUndo, suppliedBy, type Supplied } from './own-undo.ts';

interface Memory {
  working: Working;
  losses: LossView[];
  supplied?: Supplied;
}

export interface LossLog {
  /** Tells of each tool that went away or came back since the last scan, even one before a restart. Returns the newest scan. */
  settle(first: Scan, scan: () => Promise<Scan>): Promise<Scan>;
  losses(): LossView[];
  problems(): Problem[];
}

// An upgrade removes a tool just before it puts the new one there. This leaves room to tell of a loss within 2 s.
const SETTLE_MS = 1000;
const MOST_ROUNDS = 3;
const MOST_LOSSES = 50;

const LOSSES: StateFile<Memory> = {
  name: 'losses',
  version: 1,
  empty: { working: {}, losses: [] },
  schema: (z) =>
    z.object({
      working: z.record(z.string(), z.record(z.string(), z.string())),
      supplied: z
        .record(z.string(), z.object({ needs: z.array(z.string()), skills: z.array(z.string()) }))
        .optional(),
      losses: z.array(
        z.object({
          need: z.string(),
          tool: z.string(),
          state: z.enum(['missing', 'wrong-version', 'broken', 'off-path']),
          version: z.string().optional(),
          skills: z.array(z.string()),
          agents: z.array(z.string().transform((id) => id as AgentId)).optional(),
          observed: z.boolean().optional(),
          at: z.string(),
          restored: z.boolean().optional(),
        }),
      ),
    }),
};

export function createLossLog(places: Places, emit: Emit): LossLog {
  let memory: Memory | undefined;
  let saved = '';
  let problems: Problem[] = [];

  const warn = (error: unknown): void => {
    const { code, message, next } = failureOf(error);
    problems = [{ code, severity: 'warning', message: sentences(message, next) }];
  };

  const save = async (value: Memory): Promise<void> => {
    const text = JSON.stringify(value);
    if (text === saved) return;
    await updateState(places, LOSSES, () => value);
    saved = text;
    problems = [];
  };

  return {
    losses: () => memory?.losses.map(viewOf) ?? [],
    problems: () => problems,
    async settle(first, scan) {
      // A file that cannot be read is reported when the save meets it, below.
      const before = memory ?? (await readState(places, LOSSES).catch(() => LOSSES.empty));
      const { result, working, losses: found } = await scanUntilSettled(first, scan, before.working);
      const supplied = await suppliedBy(result).catch(() => before.supplied ?? {});
      const isUndo = (loss: LossView): boolean =>
        !loss.restored && isOwnUndo(loss, before.supplied ?? {}, supplied);
      const losses = found.filter((loss) => !isUndo(loss));
      // The CLI records an undo only after the tool has gone, so its loss may have been told already.
      const restored = before.losses.filter(
        (loss) => isUndo(loss) || (!loss.restored && worksAgain(loss, result.report)),
      );
      const earlier = before.losses
        .filter((loss) => !isUndo(loss))
        .map((loss) => (restored.includes(loss) ? { ...loss, restored: true } : loss));
      memory = { working, supplied, losses: [...losses, ...earlier].slice(0, MOST_LOSSES) };

      await save(memory).catch(warn);
      for (const loss of restored) emit('restored', viewOf(loss));
      for (const loss of losses) emit('lost', viewOf(loss));
      return result;
    },
  };
}

function viewOf(loss: LossView): LossView {
  return { ...loss, agentNames: loss.agents?.map((id) => AGENT_NAMES[id]) };
}

/** Scans again, after a pause, until every loss has been seen twice. */
async function scanUntilSettled(
  first: Scan,
  scan: () => Promise<Scan>,
  before: Working,
): Promise<{ result: Scan; working: Working; losses: Loss[] }> {
  let seen = new Set<string>();
  for (let round = 1; ; round++) {
    const result = round === 1 ? first : await scan();
    const found = findLosses(before, result.report);
    if (round === MOST_ROUNDS || found.losses.every(({ tool }) => seen.has(tool)))
      return { result, ...found };
    seen = new Set(found.losses.map(({ tool }) => tool));
    await sleep(Math.min(SETTLE_MS, Date.parse(result.report.checkedAt) + SETTLE_MS - Date.now()));
  }
}
