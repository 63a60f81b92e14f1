import tab from '@bomb.sh/tab/commander';
import type { Command } from 'commander';
import { AGENT_IDS } from '../../core/agents/agent.ts';
import { openSession } from '../../core/host/session.ts';
import { currentSnapshot } from '../../core/snapshot.ts';
import { fullName } from '../../core/text/full-name.ts';
import { write } from './output.ts';

type Offer = (value: string, description: string) => void;

// Bash expands what it is offered, and a skill's name is a stranger's text.
const PLAIN_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_.:@+-]*$/u;
const SKILL_ARGUMENT = /^(?:skills?|names?|words)$/;
const TAKES_FILE = /^--(?:dir|baseline)$/;
/** The answer that leaves a word to the shell's own completion of files. */
const FILES = ':0\n';

/** Answers the script that `completion` prints. The last of `words` is the one being typed. */
export async function complete(program: Command, words: string[]): Promise<void> {
  const [typed = '', before = ''] = words.toReversed();
  const command = program.commands.find((each) => words.slice(0, -1).includes(each.name()));
  const isValue = !typed.startsWith('-');
  if (isValue && (TAKES_FILE.test(before) || command?.name() === 'lint')) return write(FILES);

  const root = tab(program);
  const offering =
    (values: readonly string[]) =>
    (offer: Offer): void =>
      values.forEach((value) => offer(value, ''));
  const own = root.commands.get(command?.name() ?? '');
  for (const option of [root.options.get('agent'), own?.options.get('came-with')])
    if (option) option.handler = offering(AGENT_IDS);
  for (const argument of own?.arguments.values() ?? []) {
    if (argument.name.startsWith('agent')) argument.handler = offering(AGENT_IDS);
    else if (isValue && SKILL_ARGUMENT.test(argument.name) && !command?.name().match(/key|new/))
      argument.handler = offering(await skillNames(words));
  }
  root.parse(words);
}

async function skillNames(words: string[]): Promise<string[]> {
  const dirs = words.filter((_, at) => words[at - 1] === '--dir');
  const session = openSession({ caller: 'cli', cwd: process.cwd(), dirs, offline: true });
  const { subjects } = await currentSnapshot(session);
  return subjects.map(fullName).filter((name) => PLAIN_NAME.test(name));
}
