import type { Scan } from '../../health/scanned.ts';
import { normalName } from '../../host/site-packages.ts';
import { sentences } from '../../messages/message.ts';
import { needKey } from '../../skills/need.ts';
import { chainOf, keyOf, tierOf } from '../fixes/fix.ts';
import type { Machine } from '../fixes/machine.ts';
import { openMachine } from '../fixes/open-machine.ts';
import { isInstallable } from '../gap.ts';
import type { Fix, Plan, Unfixable } from '../plan.ts';
import { adviceFor, homepageFor } from './advice.ts';
import { findCandidates, type Candidates } from './candidates.ts';
import { extrasOf, groupGaps, type GapGroup } from './groups.ts';
import { layOut, refOf, type Choice } from './lay-out.ts';
import { selectGaps, type Selection } from './select-gaps.ts';
import { spareLibraries } from './spare-libraries.ts';

export type { Selection };

interface Option extends Candidates {
  want: GapGroup;
}

/** Works out what to run, on this machine or on another. It changes nothing. */
export async function planInstall(
  scan: Scan,
  selection: Selection = {},
  machine: Machine = openMachine(scan, scan.skills, true),
): Promise<Plan> {
  const wants = groupGaps(machine, selectGaps(scan, selection));
  const options = await Promise.all(
    wants.map(async (want) => ({ want, ...(await findCandidates(machine, want)) })),
  );
  await joinRequirements(machine, options);
  await spareLibraries(machine, scan.report, options);
  const choices = choose(options);
  const met = new Set(choices.map(({ want }) => want));
  scan.session.caches.save();
  return {
    schema: 1,
    ...layOut(machine, choices),
    unfixable: unfixable(
      machine,
      options.filter(({ want }) => !met.has(want)),
    ),
  };
}

/** Skills that share an environment get one version of a library, which must suit them all. */
async function joinRequirements(machine: Machine, options: Option[]): Promise<void> {
  const libraries = options.filter(({ want, fixes }) => want.library && fixes.length > 0);
  const groups = groupBy(libraries, ({ want }) => {
    const { name, origin } = want.gaps[0].dependency;
    return `${normalName(name)} ${extrasOf(machine, want.gaps[0].skill, name)} ${origin} ${want.library?.python?.interpreter}`;
  });
  for (const group of groups) {
    if (group.length === 1) continue;
    const { want } = group[0];
    const [first] = want.gaps;
    const bounds = new Set(
      group.flatMap((option) => option.want.gaps[0].dependency.wanted?.split(/ *, */) ?? []),
    );
    const dependency = { ...first.dependency, wanted: [...bounds].join(',') || undefined };
    const { fixes } = await findCandidates(machine, { ...want, gaps: [{ ...first, dependency }] });
    for (const option of group) option.fixes = [...fixes.slice(0, 1), ...option.fixes];
  }
}

/** One step a tool: of equally sound fixes, a want takes the one that serves most others too. */
function choose(options: Option[]): Choice[] {
  const uses = new Map<string, number>();
  const count = (fix: Fix): void => void uses.set(keyOf(fix), (uses.get(keyOf(fix)) ?? 0) + 1);
  const prerequisites = new Set(
    options.flatMap(({ fixes }) => (fixes[0]?.before ?? []).flatMap(chainOf).map(keyOf)),
  );
  // To save a step is no reason to turn to a manager that is second best for everyone.
  const firsts = new Set(options.flatMap(({ fixes }) => fixes.slice(0, 1).map(keyOf)));
  for (const { fixes } of options) {
    const [best] = fixes;
    const soundest = fixes.filter(
      (fix) => best && tierOf(fix) === tierOf(best) && (fix.via === best.via || firsts.has(keyOf(fix))),
    );
    new Map(soundest.map((fix) => [keyOf(fix), fix])).forEach(count);
  }
  // What another step brings anyway outweighs all else, or the tool would be installed twice.
  const score = (fix: Fix): number =>
    prerequisites.has(keyOf(fix)) ? options.length + 1 : (uses.get(keyOf(fix)) ?? 0);

  const choices = options.flatMap(({ want, fixes, refusals }): Choice[] => {
    const [fix, ...others] = fixes.toSorted((a, b) => tierOf(a) - tierOf(b) || score(b) - score(a));
    return fix ? [{ want, fix, others, refusals }] : [];
  });
  // A skill with no recipe gains from another's for the same command, and two recipes need not both run.
  const soundestFirst = choices.toSorted((a, b) => tierOf(a.fix) - tierOf(b.fix));
  const byCommand = new Map(
    groupBy(soundestFirst, ({ want }) => plainCommand(want) ?? '').map((group) => [
      plainCommand(group[0].want),
      group,
    ]),
  );
  const byWant = new Map(choices.map((choice) => [choice.want, choice]));
  return options.flatMap(({ want, fixes, refusals }) => {
    const own = byWant.get(want);
    const command = plainCommand(want);
    const lead = command && byCommand.get(command)?.[0];
    if (!lead || lead === own) return own ? [own] : [];
    return [{ want, fix: lead.fix, others: [...lead.others, ...fixes], refusals }];
  });
}

/** The key of a want that any copy of one command would meet. */
function plainCommand({ gaps }: GapGroup): string | undefined {
  const { dependency } = gaps[0];
  const isPlain = dependency.kind === 'command' && dependency.state === 'missing' && !dependency.wanted;
  return isPlain ? needKey(dependency) : undefined;
}

function unfixable(machine: Machine, options: Option[]): Unfixable[] {
  const rows = options.flatMap((option) =>
    option.want.gaps.map((gap) => ({ gap, option, ...adviceFor(machine, option.want, gap, option) })),
  );
  return groupBy(rows, ({ gap, reason, why, advice }) =>
    JSON.stringify([needKey(gap.dependency), reason, why, advice]),
  )
    .map((group): Unfixable => {
      const { gap, option, reason, why, advice } = group[0];
      return {
        need: needKey(gap.dependency),
        tool: gap.dependency.name,
        skills: group.map((row) => refOf(row.gap)),
        lacks: why
          ? option.asRoot
            ? 'rights'
            : 'recipe'
          : isInstallable(gap.dependency)
            ? 'remedy'
            : 'setting',
        why: sentences(reason, why),
        advice,
        homepage: homepageFor(machine, gap, option.want),
        declared: group.some((row) => row.gap.dependency.origin === 'declared'),
      };
    })
    .sort((a, b) => Number(b.declared) - Number(a.declared) || b.skills.length - a.skills.length);
}

function groupBy<Item>(items: Item[], keyFor: (item: Item) => string): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyFor(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}
