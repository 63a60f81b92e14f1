import type { Dependency } from '../../health/report.ts';
import { msg, type Text } from '../../messages/message.ts';
import { distinct } from '../../messages/speaker.ts';
import type { Fix, Step } from '../plan.ts';

/** Why a recipe cannot work here, as a clause. */
export interface Refusal {
  refused: Text;
  /** The catalog's line that an administrator could run, when only root's rights are lacking. */
  asRoot?: string;
}

export type Candidate = Fix | Refusal;

/** Who chose a recipe. */
export type Origin = Pick<Step, 'source' | 'sourceText'>;

/** A tool to get, and the copy that is there now, if any. */
export interface ToolNeed extends Pick<Dependency, 'state' | 'path' | 'version' | 'wanted'> {
  tool: string;
  /** Absent for a package whose commands are not known. */
  command?: string;
  /** The managers that are waiting for this tool, and so cannot be used to get it. */
  waiting: string[];
}

export const CATALOG: Origin = { source: 'catalog', sourceText: msg('install.fromCatalog') };

/** What ranks the fixes. Each manager adds its own few points. */
export const COST = {
  sudo: 9,
  /** For a user whom sudo will probably refuse: behind all that can be had without it. */
  noSudo: 60,
  // Behind a system manager, which keeps a tool up to date.
  download: 12,
  prerequisite: 15,
  shell: 90,
  /** For a fix that may spoil another skill. */
  lastResort: 200,
  /** For the manager that the skill names. */
  named: -3,
  /** For the manager that installed the copy that is there. */
  owner: -50,
};

// A large plan compares each fix with many others.
const KEYS = new WeakMap<Fix['task'], string>();
const SOURCE_ORDER: Step['source'][] = ['catalog', 'skill', 'inferred'];

export function makeFix(fix: Pick<Fix, 'tool' | 'action' | 'via' | 'task'> & Partial<Fix>): Fix {
  return {
    source: 'catalog',
    sourceText: 'Skillbar',
    needsRoot: false,
    notes: [],
    before: [],
    after: [],
    cost: 0,
    ...fix,
  };
}

export function isFix(candidate: Candidate): candidate is Fix {
  return !('refused' in candidate);
}

/** Two fixes that would do the same thing have the same key. */
export function keyOf(fix: Fix): string {
  if (!KEYS.has(fix.task)) KEYS.set(fix.task, JSON.stringify(fix.task));
  return KEYS.get(fix.task) ?? '';
}

/** The fix with all that it brings along, in running order. */
export function chainOf(fix: Fix): Fix[] {
  if (fix.before.length + fix.after.length === 0) return [fix];
  return [...fix.before.flatMap(chainOf), fix, ...fix.after.flatMap(chainOf)];
}

/** What may fail comes last; before that, what only a skill names. No cost outweighs these. */
export function tierOf(fix: Fix): number {
  const doubted = chainOf(fix).some((part) => part.doubt);
  return (doubted ? SOURCE_ORDER.length : 0) + SOURCE_ORDER.indexOf(fix.source);
}

/** The distinct fixes among the candidates, best first. */
export function rank(candidates: Candidate[]): Fix[] {
  const fixes = candidates.filter(isFix).sort((a, b) => tierOf(a) - tierOf(b) || costOf(a) - costOf(b));
  if (fixes.length < 2) return fixes;
  const keys = fixes.map(keyOf);
  return fixes.filter((fix, index) => keys.indexOf(keyOf(fix)) === index);
}

function costOf(fix: Fix): number {
  // What the same manager brings goes into the same call.
  const extra = (first: Fix): number =>
    first.via === fix.via && first.package
      ? 0
      : (first.action === 'prepare' ? 0 : COST.prerequisite) + Math.max(0, costOf(first));
  return fix.before.reduce((sum, first) => sum + extra(first), fix.cost);
}

export function refusalsOf(candidates: Candidate[]): Text[] {
  return distinct(candidates.flatMap((candidate) => (isFix(candidate) ? [] : [candidate.refused])));
}

/** "a; b; c". */
export function clauses(texts: Text[]): Text {
  return texts.reduce((first, second) => msg('install.clauses', { first, second }));
}

/** A refusal that follows from another. */
export function because(lack: Text, cause: Refusal): Refusal {
  return { ...cause, refused: msg('install.because', { lack, cause: cause.refused }) };
}

/** Changes each candidate that is a fix. */
export function amend(candidates: Candidate[], change: (fix: Fix) => Partial<Fix>): Candidate[] {
  return candidates.map((candidate) =>
    isFix(candidate) ? { ...candidate, ...change(candidate) } : candidate,
  );
}

export function isCommandName(name: string): boolean {
  return /^\w[\w.+-]*$/.test(name);
}

export function rootLineOf(candidates: Candidate[]): string | undefined {
  return candidates.flatMap((candidate) => (isFix(candidate) ? [] : (candidate.asRoot ?? [])))[0];
}

/** The package of a command, for others to join it there. */
export function packageIn(argv: string[], name: string): Fix['package'] {
  const at = argv.findLastIndex((word) => word === name || word.startsWith(`${name}@`));
  return at === -1 ? { name } : { name, at };
}

export function actionFor(need: Pick<ToolNeed, 'state'>): Step['action'] {
  return need.state === 'wrong-version' ? 'upgrade' : 'install';
}
