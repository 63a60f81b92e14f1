import { entriesAt, listAt, textAt, textsAt, valueAt } from '../files/data.ts';
import { shellWords } from '../text/shell-words.ts';

export interface HookCommand {
  /** As a shell would take it. */
  text: string;
  /** The keys that lead to it. */
  path: (string | number)[];
}

/** The commands of a table of hooks by event, as a skill's front matter and a plugin both write it. */
export function hookCommands(events: unknown): HookCommand[] {
  return entriesAt(events).flatMap(([event, groups]) =>
    listAt(groups).flatMap((group, groupAt) =>
      listAt(group, 'hooks').flatMap((hook, at) => {
        const command = textAt(hook, 'command');
        if (!command || textAt(hook, 'shell') === 'powershell') return [];
        // With `args` no shell is involved, and `command` is one word.
        const text = valueAt(hook, 'args') ? shellWords([command, ...textsAt(hook, 'args')]) : command;
        return { text, path: [event, groupAt, 'hooks', at, 'command'] };
      }),
    ),
  );
}
