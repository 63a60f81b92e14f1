import { join } from 'node:path';
import { execa } from 'execa';
import { ROOT, type makeHome } from '../home.ts';

export const TOOL_HOOK = join(ROOT, 'out/cli/skillbar-hook.cjs');

/** Stands in for Claude Code: it runs a command in bash, and shows the hook what that printed. */
export function agentSession(home: ReturnType<typeof makeHome>, session = 'one', more: object = {}) {
  const cwd = join(home.write('project/README.md', ''), '..');
  const options = { cwd, env: { ...home.env, ...more }, extendEnv: false, reject: false } as const;
  const hook = async (event: object) => {
    const input = JSON.stringify({ session_id: session, cwd, ...event });
    const { stdout } = await execa(process.execPath, [TOOL_HOOK, 'claude'], {
      ...options,
      input,
      reject: true,
    });
    return stdout && (JSON.parse(stdout).hookSpecificOutput.additionalContext as string);
  };
  const show = (command: string, error: string) =>
    hook({ hook_event_name: 'PostToolUseFailure', tool_name: 'Bash', tool_input: { command }, error });
  const exec = (command: string) => execa('/bin/bash', ['-c', command], { ...options, all: true, input: '' });
  return {
    cwd,
    exec,
    show,
    /** What the model is told after the command. */
    run: async (command: string) => show(command, (await exec(command)).all),
    load: (skill: string) =>
      hook({ hook_event_name: 'PreToolUse', tool_name: 'Skill', tool_input: { skill } }),
  };
}
