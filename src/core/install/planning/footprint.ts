import { argumentsFor, programOf, RULES, type Manager } from '../../catalog/managers/list.ts';
import type { Preview } from '../../catalog/managers/rules.ts';
import type { ScanContext } from '../../host/session.ts';
import { toolboxFor } from '../../host/toolbox.ts';
import { msg, someOf, type Text } from '../../messages/message.ts';
import { oneLine } from '../../text/plain-text.ts';
import { rulesOf } from '../calls.ts';
import type { Step } from '../plan.ts';

/** What some steps take in all, as far as their managers tell it beforehand. */
export interface Footprint {
  /** In bytes, of all but `uncounted`. */
  download?: number;
  disk?: number;
  /** The tools whose size is not known. */
  uncounted: string[];
  /** The managers that were asked and gave no answer, as apt does when two of the packages conflict. */
  unanswered?: string[];
  /** The packages that no step names. */
  alsoInstalls: string[];
  alsoUpgrades: string[];
}

const TIMEOUT_SECONDS = 30;
const MAX_NAMES = 8;

/** Asks each manager once. A manager's download is also the `size` of the first of its steps. */
export async function withFootprint(
  context: ScanContext,
  steps: Step[],
): Promise<{ steps: Step[]; footprint: Footprint }> {
  const asked = steps.filter(canPreview);
  const answers = await Promise.all(
    [...new Set(asked.map(({ via }) => via as Manager))].map(async (manager) => {
      const own = asked.filter(({ via }) => via === manager);
      const names = own.flatMap((step) =>
        step.package ? [step.package.name, ...(step.package.with ?? [])] : [],
      );
      const preview = await previewOf(context, manager, names);
      return { own, names, ...preview, unanswered: preview ? [] : [manager] };
    }),
  );
  const sized = answers.filter(({ download }) => download !== undefined);
  const total = (field: 'download' | 'disk'): number | undefined =>
    sized.length > 0 ? sized.reduce((sum, answer) => sum + (answer[field] ?? 0), 0) : undefined;
  const others = (field: 'installs' | 'upgrades'): string[] => [
    ...new Set(
      answers.flatMap((answer) => answer[field]?.filter((name) => !answer.names.includes(name)) ?? []),
    ),
  ];
  const isUncounted = (step: Step): boolean =>
    (step.action === 'install' || step.action === 'upgrade') &&
    step.via !== 'file' &&
    !sized.some(({ own }) => own.includes(step));
  return {
    steps: steps.map((step) => ({ ...step, size: sized.find(({ own }) => own[0] === step)?.download })),
    footprint: {
      download: total('download'),
      disk: total('disk'),
      uncounted: [...new Set(steps.filter(isUncounted).map(({ tool }) => tool))],
      unanswered: answers.flatMap(({ unanswered }) => unanswered),
      alsoInstalls: others('installs'),
      alsoUpgrades: others('upgrades'),
    },
  };
}

/** `size` writes a number of bytes in the reader's language. */
export function footprintText(footprint: Footprint, size: (bytes: number) => string): Text[] {
  const { download, disk = 0, uncounted, unanswered = [], alsoInstalls, alsoUpgrades } = footprint;
  const some = (all: string[]): { count: number; names: Text } => {
    const names = all.map((name) => oneLine(name, 60));
    return { count: all.length, names: someOf(names, MAX_NAMES) };
  };
  return [
    download !== undefined &&
      msg(uncounted.length > 0 ? 'install.takesAtLeast' : 'install.takes', {
        download: size(download),
        disk: size(disk),
      }),
    download !== undefined && uncounted.length > 0 && msg('install.uncounted', some(uncounted)),
    ...unanswered.map((manager) => msg('install.noPreview', { manager })),
    alsoInstalls.length > 0 && msg('install.alsoInstalls', some(alsoInstalls)),
    alsoUpgrades.length > 0 && msg('install.alsoUpgrades', some(alsoUpgrades)),
  ].filter((text) => text !== false);
}

// One unknown name would fail the whole question, and brew would add a formula's tap to answer it.
function canPreview(step: Step): boolean {
  const isCask = step.task.kind === 'command' && step.task.argv.includes('--cask');
  return (
    Boolean(rulesOf(step)?.preview) && step.package?.name.includes('/') === false && !step.doubt && !isCask
  );
}

async function previewOf(
  context: ScanContext,
  manager: Manager,
  names: string[],
): Promise<Preview | undefined> {
  const [question, toolbox] = [RULES[manager].preview, toolboxFor(context)];
  const file = toolbox.find(programOf(manager));
  if (!file || !question) return undefined;
  const { probe } = await import('../../process/probe.ts');
  const { code, stdout } = await probe({
    argv: [file, ...argumentsFor(manager, question.args, names)],
    env: { ...toolbox.env, ...question.env, LC_ALL: 'C' },
    timeoutSeconds: TIMEOUT_SECONDS,
  });
  return code === 0 ? question.read(stdout) : undefined;
}
