import type { Dependency } from '../../health/report.ts';
import { msg, type Text } from '../../messages/message.ts';
import { distinct } from '../../messages/speaker.ts';
import type { Deed, Step } from '../plan.ts';

/** A step before it has a place in a plan: a tree, with what must come before it and after it. */
export interface Way extends Deed {
  before: Way[];
  after: Way[];
  /** Lower is better. */
  cost: number;
}

/** Why a recipe cannot work here, as a clause. */
export interface Refusal {
  refused: Text;
  /** The catalog's line that an administrator could run, when only root's rights are lacking. */
  asRoot?: string;
}

export type Attempt = Way | Refusal;

/** Who chose a recipe. */
export type Origin = Pick<Step, 'source' | 'sourceText'>;

/** A tool to get, and the copy that is there now, if any. */
export interface Goal extends Pick<Dependency, 'state' | 'path' | 'version' | 'wanted'> {
  tool: string;
  /** Absent for a package whose commands are not known. */
  command?: string;
  /** The managers that are waiting for this tool, and so cannot be used to get it. */
  waiting: string[];
  /** The need was only inferred. */
  guessed?: boolean;
}

export const CATALOG: Origin = { source: 'catalog', sourceText: msg('install.fromCatalog') };

/** What ranks the ways. Each manager adds its own few points. */
export const COST = {
  sudo: 9,
  /** For a user whom sudo will probably refuse: behind all that can be had without it. */
  noSudo: 60,
  // Behind a system manager, which keeps a tool up to date.
  download: 12,
  prerequisite: 15,
  shell: 90,
  /** For the manager that the skill names. */
  named: -3,
  /** For the manager that installed the copy that is there. */
  owner: -50,
};

const SOURCE_ORDER: Step['source'][] = ['catalog', 'skill', 'inferred'];

export function makeWay(way: Pick<Way, 'tool' | 'action' | 'via' | 'task'> & Partial<Way>): Way {
  return {
    source: 'catalog',
    sourceText: 'Skillbar',
    needsRoot: false,
    notes: [],
    before: [],
    after: [],
    cost: 0,
    ...way,
  };
}

export function isWay(attempt: Attempt): attempt is Way {
  return !('refused' in attempt);
}

/** Two ways that would do the same thing have the same key. */
export function keyOf(way: Way): string {
  return JSON.stringify(way.task);
}

/** The way with all that it brings along, in running order. */
export function chainOf(way: Way): Way[] {
  if (way.before.length + way.after.length === 0) return [way];
  return [...way.before.flatMap(chainOf), way, ...way.after.flatMap(chainOf)];
}

/** What may fail comes last; before that, what only a skill names. No cost outweighs these. */
export function tierOf(way: Way): number {
  const doubted = chainOf(way).some((part) => part.doubt);
  return (doubted ? SOURCE_ORDER.length : 0) + SOURCE_ORDER.indexOf(way.source);
}

/** The distinct ways among the attempts, best first. */
export function rank(attempts: Attempt[]): Way[] {
  const ways = attempts.filter(isWay).sort((a, b) => tierOf(a) - tierOf(b) || costOf(a) - costOf(b));
  if (ways.length < 2) return ways;
  const keys = ways.map(keyOf);
  return ways.filter((way, index) => keys.indexOf(keyOf(way)) === index);
}

function costOf(way: Way): number {
  // What the same manager brings goes into the same call.
  const extra = (first: Way): number =>
    first.via === way.via && first.package
      ? 0
      : (first.action === 'prepare' ? 0 : COST.prerequisite) + Math.max(0, costOf(first));
  return way.before.reduce((sum, first) => sum + extra(first), way.cost);
}

export function refusalsOf(attempts: Attempt[]): Text[] {
  return distinct(attempts.flatMap((attempt) => (isWay(attempt) ? [] : [attempt.refused])));
}

/** "a; b; c". */
export function clauses(texts: Text[]): Text {
  return texts.reduce((first, second) => msg('install.clauses', { first, second }));
}

/** A refusal that follows from another. */
export function because(lack: Text, cause: Refusal): Refusal {
  return { ...cause, refused: msg('install.because', { lack, cause: cause.refused }) };
}

/** Changes each attempt that is a way. */
export function amend(attempts: Attempt[], change: (way: Way) => Partial<Way>): Attempt[] {
  return attempts.map((attempt) => (isWay(attempt) ? { ...attempt, ...change(attempt) } : attempt));
}

export function isCommandName(name: string): boolean {
  return /^\w[\w.+-]*$/.test(name);
}

export function rootLineOf(attempts: Attempt[]): string | undefined {
  return attempts.flatMap((attempt) => (isWay(attempt) ? [] : (attempt.asRoot ?? [])))[0];
}

/** The package of a command, for others to join it there. */
export function packageIn(argv: string[], name: string): Way['package'] {
  const at = argv.findLastIndex((word) => word === name || word.startsWith(`${name}@`));
  return at === -1 ? { name } : { name, at };
}

export function actionFor(goal: Pick<Goal, 'state'>): Step['action'] {
  return goal.state === 'wrong-version' ? 'upgrade' : 'install';
}
