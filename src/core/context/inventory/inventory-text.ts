import { STATUSES } from '../../health/report.ts';
import type { Inventory, InventorySkill } from './inventory.ts';
import {
  integrationLines,
  layOut,
  leftOutLine,
  LONGEST_ABOUT,
  rowOf,
  totalsLine,
  type Detail,
} from './layout.ts';
import { rank } from './rank.ts';

export const DEFAULT_BUDGET = 8000;

export interface TextOptions {
  budget?: number;
  query?: string;
  /** A line of Skillbar's own under the totals. */
  notice?: string;
  /** The notice says that the inventory is old, which even the shortest text must tell. */
  stale?: boolean;
}

export interface InventoryText {
  /** At most `budget` characters, the last newline included. */
  text: string;
  /** How many skills it does not name. */
  leftOut: number;
}

const MAX_LEADING = 10;
// A description cut shorter than this says nothing.
const SHORTEST_ABOUT = 24;

/** The most that can be said within the budget. Every name comes first, then gaps and fixes, then descriptions. */
export function inventoryText(inventory: Inventory, options: TextOptions = {}): InventoryText {
  const { budget = DEFAULT_BUDGET, query, notice, stale } = options;
  const ranked = query?.trim() ? rank(byImportance(inventory.skills), query) : undefined;
  const rows = (ranked ?? byImportance(inventory.skills)).map((skill) => rowOf(skill, inventory.agent));
  const matches = Math.min(MAX_LEADING, ranked?.filter((skill) => skill.score > 0).length ?? 0);
  const heading = [
    notice ?? (ranked && matches === 0 ? 'No skill matches the query.' : undefined),
    ...integrationLines(inventory, budget / 4),
  ]
    .filter(Boolean)
    .join('\n');
  const all = rows.length;

  let detail: Detail = {
    named: all,
    leading: 0,
    notes: 0,
    hints: 0,
    advice: 0,
    commas: 0,
    notedAbout: 0,
    plainAbout: 0,
  };
  const fits = (change: Partial<Detail>, room = budget): boolean =>
    layOut(inventory, rows, { ...detail, ...change }, heading).length <= room;
  const halfOfRoom = (): number => (budget + layOut(inventory, rows, detail, heading).length) / 2;
  const grow = (
    low: number,
    high: number,
    change: (amount: number) => Partial<Detail>,
    room?: number,
  ): void => {
    const amount = largest(low, high, (tried) => fits(change(tried), room));
    if (amount !== undefined) detail = { ...detail, ...change(amount) };
  };

  if (fits({})) {
    grow(1, matches, (leading) => ({ leading }));
    // When not every gap and fix has room, the fixes get half of what there is, and the other gaps a word each.
    if (!fits({ notes: all })) {
      grow(1, all, (notes) => ({ notes }), halfOfRoom());
      grow(1, all, (hints) => ({ hints }));
    }
    grow(detail.notes, all, (notes) => ({ notes }));
    grow(1, 2, (advice) => ({ advice }));
    grow(1, 1, (commas) => ({ commas }));
    // While a fix waits for room, none goes to descriptions.
    if (detail.notes === all) {
      grow(SHORTEST_ABOUT, 80, (notedAbout) => ({ notedAbout }));
      grow(SHORTEST_ABOUT, LONGEST_ABOUT, (length) => ({
        plainAbout: length,
        notedAbout: Math.max(length, detail.notedAbout),
      }));
    }
  } else {
    detail = { ...detail, named: 0, commas: 1 };
    if (!fits({})) return { text: lastResort(inventory, budget, stale), leftOut: all };
    // Names must be left out anyway, so what the agent can act on takes up to half of the room.
    const half = halfOfRoom();
    grow(1, Math.min(1, matches), (leading) => ({ leading, named: leading }));
    grow(2, matches, (leading) => ({ leading, named: leading }), half);
    grow(1, 1, (notes) => ({ notes, named: detail.leading + notes }));
    grow(2, all, (notes) => ({ notes, named: detail.leading + notes }), half);
    grow(1, 2, (advice) => ({ advice }), half + budget / 10);
    grow(detail.named, all, (named) => ({ named }));
  }
  return { text: layOut(inventory, rows, detail, heading), leftOut: Math.max(0, all - detail.named) };
}

// An agent hides or forgets exactly the skills that cannot run, and a fix is what it can pass on.
function byImportance(skills: readonly InventorySkill[]): InventorySkill[] {
  const weight = ({ status, gaps, toolPaths }: InventorySkill): number =>
    STATUSES.indexOf(status) * 2 + (toolPaths.length > 0 || gaps.some((gap) => gap.fix) ? 0 : 1);
  return skills.toSorted((a, b) => weight(a) - weight(b));
}

function largest(low: number, high: number, holds: (amount: number) => boolean): number | undefined {
  if (low > high) return undefined;
  if (holds(high)) return high;
  let found: number | undefined;
  for (let from = low, to = high - 1; from <= to;) {
    const middle = (from + to) >> 1;
    if (holds(middle)) [found, from] = [middle, middle + 1];
    else to = middle - 1;
  }
  return found;
}

function lastResort(inventory: Inventory, budget: number, stale = false): string {
  const mark = stale ? 'STALE. ' : '';
  const choices = [
    `${totalsLine(inventory)}\n${mark}${leftOutLine(inventory.total)}\n`,
    `${totalsLine(inventory)}\n${mark}${inventory.total} left out: skillbar context --json\n`,
    `${mark}${inventory.total} left out: skillbar context --json\n`,
    `${mark}${inventory.total} left out\n`,
  ];
  return choices.find((text) => text.length <= budget) ?? '';
}
