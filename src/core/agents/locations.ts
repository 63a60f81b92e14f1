import { join, resolve } from 'node:path';
import { expandHome } from '../files/expand-home.ts';
import type { Host } from '../host/host.ts';
import type { AgentId } from './agent.ts';

/** The folder that holds an agent's settings. */
export function agentHome(agent: AgentId, host: Host): string {
  const { env, home } = host;
  const named = (variable: string): string | undefined =>
    env[variable] ? userPath(env[variable], host) : undefined;
  switch (agent) {
    case 'openclaw': {
      const profile = /^(default)?$/i.test(env.OPENCLAW_PROFILE ?? '') ? '' : `-${env.OPENCLAW_PROFILE}`;
      return named('OPENCLAW_STATE_DIR') ?? join(named('OPENCLAW_HOME') ?? home, `.openclaw${profile}`);
    }
    case 'claude':
      return named('CLAUDE_CONFIG_DIR') ?? join(home, '.claude');
    case 'codex':
      return named('CODEX_HOME') ?? join(home, '.codex');
    case 'gemini':
      return join(named('GEMINI_CLI_HOME') ?? home, '.gemini');
    case 'cursor':
      return join(home, '.cursor');
    case 'opencode':
      return join(named('XDG_CONFIG_HOME') ?? join(home, '.config'), 'opencode');
    case 'copilot':
      return named('COPILOT_HOME') ?? join(home, '.copilot');
  }
}

/** A path from an agent's settings or variables. */
export function userPath(written: string, { home }: Host, base: string = home): string {
  return resolve(base, expandHome(written.trim(), home));
}

const CLAUDE_MANAGED: Record<Host['os'], string> = {
  linux: 'etc/claude-code',
  darwin: 'Library/Application Support/ClaudeCode',
  win32: 'Program Files/ClaudeCode',
};

/** Where an administrator keeps Claude Code's settings. */
export function claudeManagedFolder({ root, os }: Pick<Host, 'root' | 'os'>): string {
  return join(root, CLAUDE_MANAGED[os]);
}
