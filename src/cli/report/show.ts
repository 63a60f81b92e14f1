import type { Command } from 'commander';
import { abbreviateHome } from '../../core/text/abbreviate-home.ts';
import type { Scan } from '../../core/scan.ts';
import { wantsJson } from '../terminal/global-options.ts';
import { print, printJson, printProblems } from '../terminal/output.ts';

/** Prints a view of a scan. `text` is a function, so that `--json` loads none of the layout. */
export async function show(
  command: Command,
  { report, host }: Scan,
  json: unknown,
  text: (shorten: (path: string) => string) => Promise<string[]>,
): Promise<void> {
  if (wantsJson(command)) printJson(json);
  else {
    const lines = await text((path) => abbreviateHome(path, host.home));
    if (lines.length > 0) print(lines.join('\n'));
  }
  printProblems(report.problems);
}
