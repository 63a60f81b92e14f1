import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { AGENTS, type AgentId } from '../agents/agent.ts';
import { entriesAt, valueAt } from '../files/data.ts';
import { attempt } from '../files/disk.ts';
import type { Results, Usage } from '../health/results.ts';
import type { ScanContext } from '../host/session.ts';
import type { Subject } from '../skills/skill.ts';
import { fullName } from '../text/full-name.ts';
import { logFolder, readLines } from './logs.ts';

// These files change all day and decide no verdict, so they are read past the witness, and laid over a snapshot.

type Counts = Partial<Record<string, { count: number; at: number }>>;

/** The results with how often each skill was used, by the hooks' count and by Claude Code's own. */
export function withUses(
  results: Results,
  { session, host }: Pick<ScanContext, 'session' | 'host'>,
): Results {
  if (session.caller === 'hook') return results;
  const byPath = new Map<string, Counts>();
  const folder = logFolder(session.places, 'uses');
  for (const log of attempt(() => readdirSync(folder)) ?? []) {
    for (const { path, agent, at } of readLines<{ path: string; agent: AgentId; at: number }>(
      join(folder, log),
    )) {
      if (!path || !agent || !isTime(at)) continue;
      const counts = byPath.get(path) ?? {};
      counts[agent] = { count: (counts[agent]?.count ?? 0) + 1, at };
      byPath.set(path, counts);
    }
  }

  const ofClaude = results.subjects.flatMap(({ subject }) =>
    subject.agents.claude?.kind === 'active' && !subject.integration ? subject : [],
  );
  const state = join(host.env.CLAUDE_CONFIG_DIR ? AGENTS.claude.home(host) : host.home, '.claude.json');
  const data = ofClaude.length > 0 && attempt((): unknown => JSON.parse(readFileSync(state, 'utf8')));
  const own = new Map(entriesAt(data, 'skillUsage'));
  for (const subject of own.size > 0 ? ofClaude : []) {
    const usage = own.get(fullName({ ...subject, name: commandName(subject) }));
    const [count, at] = [valueAt(usage, 'usageCount'), valueAt(usage, 'lastUsedAt')];
    if (typeof count !== 'number' || !isTime(at)) continue;
    // The hook has counted the same uses, since it was connected.
    const { claude = { count, at }, ...others } = byPath.get(subject.path) ?? {};
    byPath.set(subject.path, {
      ...others,
      claude: { count: Math.max(count, claude.count), at: Math.max(at, claude.at) },
    });
  }
  return {
    ...results,
    uses: Object.fromEntries([...byPath].map(([path, counts]) => [path, usageOf(counts)])),
  };
}

/** Claude Code goes by the name of the skill's folder, and the other agents by the front matter's. */
export function commandName({ format, path, dir }: Subject): string {
  return format === 'single-file' ? basename(path, '.md') : basename(dir);
}

function usageOf(counts: Counts): Usage {
  const all = Object.values(counts).flatMap((each) => each ?? []);
  const uses = all.reduce((sum, { count }) => sum + count, 0);
  return { uses, lastUsedAt: new Date(Math.max(...all.map(({ at }) => at))).toISOString() };
}

function isTime(value: unknown): value is number {
  return typeof value === 'number' && !Number.isNaN(new Date(value).getTime());
}
