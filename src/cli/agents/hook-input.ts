import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';

/** What the agent says of the session that is starting. */
export interface HookInput {
  /** Where the session works. Cursor starts its hooks elsewhere. */
  folder?: string;
  isCursor: boolean;
}

// An agent has written its JSON before Node has started. This is for one that writes none and leaves stdin open.
const WAIT_MS = 150;

export async function readHookInput(): Promise<HookInput> {
  const said = process.stdin.isTTY ? {} : await readObject();
  const isFolder = (path: unknown): path is string =>
    typeof path === 'string' && isAbsolute(path) && existsSync(`${path}/.`);
  return {
    folder: [said.workspace_roots, said.cwd].flat().find(isFolder),
    isCursor: 'cursor_version' in said,
  };
}

/** Cursor also runs Claude Code's hooks, and has other skills and a hook of its own. */
export function isBorrowed(agent: string, { isCursor }: HookInput): boolean {
  return agent === 'claude' && isCursor;
}

function readObject(): Promise<Record<string, unknown>> {
  return new Promise((resolve) => {
    let text = '';
    const finish = (): void => {
      clearTimeout(timer);
      process.stdin.destroy();
      try {
        resolve({ ...(JSON.parse(text.trim()) as object) });
      } catch {
        resolve({});
      }
    };
    // On a busy machine the timer may be due before the input was first polled.
    const timer = setTimeout(() => setImmediate(finish), WAIT_MS);
    process.stdin.setEncoding('utf8').on('data', (chunk: string) => (text += chunk));
    process.stdin.once('end', finish).once('error', finish);
  });
}
