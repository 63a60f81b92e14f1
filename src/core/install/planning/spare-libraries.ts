import { isInUse, type Report } from '../../health/report.ts';
import { satisfies } from '../../health/versions.ts';
import type { Machine } from '../fixes/machine.ts';
import { offerOf } from '../fixes/offers.ts';
import { debianPackageOf } from '../fixes/python.ts';
import { isPythonLibrary } from '../gap.ts';
import type { Candidates } from './candidates.ts';
import type { GapGroup } from './groups.ts';
import { fetchedBy } from './sizes.ts';

// Past this many, apt is not asked about each, and all are taken to bring an old copy along.
const MAX_QUESTIONS = 12;

/**
 * Drops a library's Debian package where that would bring along one that is too old for some skill, since the system's
 * copy comes first. So python3-reportlab brings Pillow 9, which hides the Pillow 10 that comes from PyPI.
 */
export async function spareLibraries(
  machine: Machine,
  { skills }: Report,
  options: (Candidates & { want: GapGroup })[],
): Promise<void> {
  const libraries = options.filter(
    ({ want, fixes }) => want.library && fixes.length > 1 && fixes.some(({ via }) => via === 'apt'),
  );
  if (libraries.length === 0) return;
  const planned = new Set(
    options.flatMap(({ want, fixes }) =>
      fixes.length > 0 ? want.gaps.map(({ dependency }) => dependency) : [],
    ),
  );
  const bounded = skills
    .filter(isInUse)
    .flatMap(({ dependencies }) =>
      dependencies.filter(
        (each) =>
          each.required && each.wanted && isPythonLibrary(each) && (each.state === 'ok' || planned.has(each)),
      ),
    );
  const tooOld = new Set<string>();
  await Promise.all(
    bounded.map(async ({ name, wanted = '' }) => {
      const debian = debianPackageOf(name);
      const offer = debian && (await offerOf(machine, 'apt', debian));
      if (debian && typeof offer === 'object' && !satisfies(offer.version, wanted)) tooOld.add(debian);
    }),
  );
  if (tooOld.size === 0) return;
  await Promise.all(
    libraries.map(async (option) => {
      const fix = option.fixes.find(({ via }) => via === 'apt');
      const fetched = fix && libraries.length <= MAX_QUESTIONS ? await fetchedBy(machine, fix) : undefined;
      if (fetched?.some(({ name }) => tooOld.has(name)) ?? true)
        option.fixes = option.fixes.filter(({ via }) => via !== 'apt');
    }),
  );
}
