import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { programOf, RULES, type Manager } from '../../catalog/managers/list.ts';
import type { Offer } from '../../catalog/managers/rules.ts';
import { fileIdentity } from '../../files/file-identity.ts';
import { belongsToSkill } from '../../health/inspection.ts';
import type { Machine } from './machine.ts';

// Without its binary cache, which containers switch off, apt reads every list first.
const TIMEOUT_SECONDS = 30;

/** The version that a manager would install. Names that are asked together share one process. */
export async function offerOf(machine: Machine, manager: Manager, name: string): Promise<Offer> {
  const question = RULES[manager].offers;
  const files = question?.dependsOn(machine);
  if (!question || !files) return 'unknown';
  const [asker, ...args] = question.argv;
  const program = join(dirname(machine.find(programOf(manager)) ?? ''), asker);
  if (!existsSync(program) || belongsToSkill(machine, program)) return 'unknown';

  const cache = machine.session.caches.open<Offer>(`${manager}-offers`);
  // The answer changes only with these files, so it needs no time limit.
  const stamp = machine.once(`${manager} stamp`, () => [program, ...files].map(fileIdentity).join());
  const cached = cache.get(name, stamp);
  if (cached && (cached !== 'unknown' || cache.get(name, stamp, machine.config.cacheTtl))) return cached;

  const batch = machine.once(
    `${manager} batch`,
    (): { names: string[]; answer?: Promise<string | undefined> } => ({ names: [] }),
  );
  batch.names.push(name);
  batch.answer ??= import('../../process/probe.ts').then(async ({ probe }) => {
    await new Promise((resolve) => setImmediate(resolve));
    batch.answer = undefined;
    const { code, stdout } = await probe({
      argv: [program, ...args, ...new Set(batch.names.splice(0))],
      env: { ...machine.env, LC_ALL: 'C' },
      timeoutSeconds: TIMEOUT_SECONDS,
    });
    return code === 0 ? stdout : undefined;
  });
  const answer = await batch.answer;
  const offer = answer === undefined ? 'unknown' : question.read(answer, name);
  cache.set(name, stamp, offer);
  return offer;
}
