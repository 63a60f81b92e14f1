import type { Command } from 'commander';
import { listChanges, neededBy, type Change } from '../../core/install/journal/journal.ts';
import { msg, type Text } from '../../core/messages/message.ts';
import { scan } from '../../core/scan.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { namesOf } from '../install/plan-text.ts';
import { sessionOf, wantsJson } from '../terminal/global-options.ts';
import { table } from '../terminal/layout.ts';
import { print, printJson, said, say } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('installed')
    .description(said('install.helpInstalled'))
    .action(async (_options: unknown, command: Command) => {
      const { session, report } = await scan(sessionOf(command));
      const changes = (await listChanges(session.places)).map((change) => ({
        ...change,
        effects: undefined,
        neededBy: neededBy(report, change),
      }));
      if (wantsJson(command)) return printJson({ changes });
      const rows = changes.map((change) => [
        oneLine(change.name, 60),
        change.kind,
        change.at?.slice(0, 10) ?? '',
        say(useOf(change)),
      ]);
      // A key is one change for each file that holds it.
      print(...(rows.length > 0 ? new Set(table(rows)) : [msg('install.noChanges')]));
    });
}

function useOf({
  kind,
  needs,
  skills,
  neededBy: now,
}: Omit<Change, 'effects'> & { neededBy: string[] }): Text {
  const list = (names: string[]): Text => namesOf(names.map((name) => ({ name })));
  if (now.length > 0) return msg('install.neededBy', { skills: list(now) });
  if (kind === 'connection') return '';
  if (needs.length === 0) return msg('install.servesOthers');
  return skills.length > 0 ? msg('install.wasFor', { skills: list(skills) }) : '';
}
