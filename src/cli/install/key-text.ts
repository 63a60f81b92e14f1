import { AGENTS } from '../../core/agents/agent.ts';
import type { KeyTarget } from '../../core/install/keys/key-targets.ts';
import { allOf, msg } from '../../core/messages/message.ts';
import { abbreviateHome } from '../../core/files/home-path.ts';
import { sayLine } from '../terminal/output.ts';

export function targetLine({ file, agents }: KeyTarget, home: string, replaces = false): string {
  const readers = agents.length > 0 ? allOf(agents.map((id) => AGENTS[id].name)) : msg('key.yourShell');
  return `  ${sayLine(msg(replaces ? 'key.targetReplaced' : 'key.target', { file: abbreviateHome(file, home), readers }))}`;
}
