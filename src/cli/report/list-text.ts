import type { SkillReport } from '../../core/health/report.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { colour } from '../terminal/output.ts';
import { clip, columns, table, widthOf } from '../terminal/layout.ts';
import { causesOf, dissentOf, nameOf, tagsOfRow, reasonOf, statusLabel } from './wording.ts';

// One very long name should not push every other row's note off the screen.
const MAX_NAME_CELLS = 48;

/** One line a skill, and no other, so that it suits `grep` and `wc`. */
export function listText(skills: readonly SkillReport[]): string[] {
  const { isTTY } = process.stdout;
  const names = skills.map((row) =>
    isTTY ? clip(nameOf(row), Math.min(MAX_NAME_CELLS, columns() / 2)) : nameOf(row),
  );
  const agents = skills.map(({ verdicts }) => Object.keys(verdicts).join(','));
  const widest = (cells: string[]): number => cells.reduce((most, cell) => Math.max(most, widthOf(cell)), 0);
  const hasAgents = agents.some(Boolean);
  const taken = widest(names) + widthOf(statusLabel('unavailable')) + widest(agents) + 6;
  const room = isTTY ? columns() - taken : columns();
  return table(
    skills.map((row, index) => {
      const note = clip(
        [tagsOfRow(row), dissentOf(row) && `(${dissentOf(row)})`, noteOf(row)].filter(Boolean).join(' '),
        room,
      );
      return [
        names[index] ?? '',
        statusLabel(row.status),
        ...(hasAgents ? [agents[index] || '-'] : []),
        row.status === 'ready' ? colour.dim(note) : note,
      ];
    }),
  );
}

function noteOf(row: SkillReport): string {
  if (row.status === 'ready') return oneLine(row.description, 300);
  const causes = causesOf(row).map(reasonOf).join('; ');
  return causes || reasonOf({ reason: row.reason ?? row.problems[0]?.message });
}
