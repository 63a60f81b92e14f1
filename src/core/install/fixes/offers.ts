import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import debianPackages from '../../../../resources/catalog/python-debian.json';
import { addOns } from '../../catalog/abilities.ts';
import { isPackageName, programOf, RULES, type Manager } from '../../catalog/managers/list.ts';
import type { Offer, OfferQuestion } from '../../catalog/managers/rules.ts';
import { statOf } from '../../files/disk.ts';
import { fileIdentity } from '../../files/witness.ts';
import { belongsToSkill } from '../../health/inspection.ts';
import type { Machine } from './machine.ts';

interface Asker {
  question: OfferQuestion;
  /** An answer changes only with these files, so it needs no time limit. */
  stamp: string;
  ask(args: string[]): Promise<string | undefined>;
}

interface Batch {
  names: Set<string>;
  hasStarted?: boolean;
  answer: Promise<string | undefined>;
}

// Without its binary cache, which containers switch off, apt reads every list first.
const TIMEOUT_SECONDS = 30;

/** The version that a manager would install. The first question covers all that may be wanted, so it is seldom asked twice. */
export async function offerOf(machine: Machine, manager: Manager, name: string): Promise<Offer> {
  const asker = askerOf(machine, manager);
  if (!asker) return 'unknown';
  const { question, stamp } = asker;
  const cache = machine.session.caches.open<Offer>(`${manager}-offers`);
  const cached = cache.get(name, stamp);
  if (cached && (cached !== 'unknown' || cache.get(name, stamp, machine.config.cacheTtl))) return cached;

  const batches = machine.once(`${manager} batches`, (): Batch[] => []);
  let batch = batches.find(({ names, hasStarted }) => !hasStarted || names.has(name));
  if (!batch) {
    const names = new Set(batches.length === 0 ? likelyNames(machine, manager) : []);
    const next: Batch = {
      names,
      answer: setImmediate().then(() => {
        next.hasStarted = true;
        return asker.ask([...question.argv.slice(1), ...names]);
      }),
    };
    batches.push((batch = next));
  }
  batch.names.add(name);
  const answer = await batch.answer;
  const offer = answer === undefined ? 'unknown' : question.read(answer, name);
  cache.set(name, stamp, offer);
  return offer;
}

/** The packages that would bring one of these along, and these too. Undefined when the manager cannot say. */
export async function dependentsOf(
  machine: Machine,
  manager: Manager,
  names: string[],
): Promise<string[] | undefined> {
  const asker = askerOf(machine, manager);
  if (!asker) return undefined;
  const cache = machine.session.caches.open<string[]>(`${manager}-dependents`);
  const stamp = [asker.stamp, ...names].join();
  const found =
    cache.get('all', stamp) ?? (await asker.ask([...asker.question.dependents, ...names]))?.match(/^\S+$/gm);
  if (found) cache.set('all', stamp, found);
  return found ?? undefined;
}

function askerOf(machine: Machine, manager: Manager): Asker | undefined {
  return machine.once(`asker of ${manager}`, () => {
    const question = RULES[manager].offers;
    const files = question?.dependsOn(machine);
    if (!question || !files) return undefined;
    const program = join(dirname(machine.find(programOf(manager)) ?? ''), question.argv[0]);
    if (!statOf(program) || belongsToSkill(machine, program)) return undefined;
    const ask = async (args: string[]): Promise<string | undefined> => {
      const { probe } = await import('../../process/probe.ts');
      const env = { ...machine.env, LC_ALL: 'C' };
      const { code, stdout } = await probe({
        argv: [program, ...args],
        env,
        timeoutSeconds: TIMEOUT_SECONDS,
      });
      return code === 0 ? stdout : undefined;
    };
    return { question, ask, stamp: [program, ...files].map(fileIdentity).join() };
  });
}

function likelyNames({ catalog, subjects }: Machine, manager: Manager): string[] {
  const packages = [
    ...catalog.entries.flatMap(({ packages }) => packages),
    ...subjects.flatMap(({ recipes }) => recipes.filter((recipe) => recipe.kind === 'package')),
  ];
  const names = packages.flatMap((item) => (item.manager === manager ? item.name : []));
  const forDebian = manager === 'apt' ? [...Object.values(debianPackages), ...addOns()] : [];
  return [...names, ...forDebian].filter((name) => isPackageName(manager, name));
}
