import { isWeak, type Invocation, type Notes } from '../notes/notes.ts';
import { AGENT_COMMANDS } from '../vocabulary/commands.ts';

/** Stand-ins, and the servers that an agent or its account brings, which no settings file lists. */
export const NO_SERVER =
  /^(?:(?:my|your|some|example|claude|ccd)(?:[_-].*)?|(?:mcp[_-]?)?server(?:[_-]?name)?|name|foo|xxx|ide|computer-use)$/i;
const TAKES_VALUE = /^-(?:[setH]|-(?:scope|env|transport|header|url|client-id|callback-port))$/;

/** Notes the server of a line such as `claude mcp add NAME`. */
export function readServerCommand(command: string, args: string[], call: Invocation, notes: Notes): void {
  if (!AGENT_COMMANDS.has(command) || args[0] !== 'mcp' || !args[1]?.startsWith('add')) return;
  const name = args.find(
    (arg, index) => index > 1 && !/^-|=/.test(arg) && !TAKES_VALUE.test(args[index - 1] ?? ''),
  );
  noteServerSetup(name ?? '', call, notes);
}

export function noteServerSetup(
  name: string,
  { role, at }: Pick<Invocation, 'role' | 'at'>,
  notes: Notes,
): void {
  if (/^[a-z][\w.-]*$/i.test(name) && !NO_SERVER.test(name))
    notes.occurrences.push({
      kind: 'mcp',
      name: name.toLowerCase(),
      role: isWeak(role) ? 'mention' : 'setup',
      at,
    });
}
