import { dirname } from 'node:path';
import type { Hook } from '../../agents/model/hook.ts';
import type { ScanContext } from '../../host/session.ts';
import type { AgentId } from '../../agents/agent.ts';
import { fallbackFile } from '../inventory/records.ts';
import type { JsonDocument, Syntax } from '../../files/json-document.ts';
import { powerShellString, selfCommand, shellLine, type SelfCommand } from '../self-command.ts';
import { shellWord } from '../../text/shell-words.ts';

// Far beyond the hook's own deadline: the agent's limit is only the last resort.
export const HOOK_TIMEOUT_SECONDS = 10;

/** The files through which an agent's hook reaches this Skillbar. */
export interface Route extends Pick<Hook, 'offSwitch' | 'firstStep'> {
  settings: SettingsFile;
  /** A hook that is a folder of files, not a line of the settings. */
  hookFiles?: OwnFile[];
}

/** A file of the user's, of which Skillbar owns one entry. `add` and `remove` change nothing when they need not. */
export interface SettingsFile {
  path: string;
  syntax: Syntax;
  /** What it starts as, when there is none. */
  blank: string;
  add(document: JsonDocument): JsonDocument;
  remove(document: JsonDocument): JsonDocument;
}

export interface OwnFile {
  path: string;
  purpose: 'hook' | 'skill';
  content: string;
}

/** This Skillbar, with the settings that it has now, however the agent was started. */
export function skillbarCommand({ session }: ScanContext): SelfCommand {
  const self = selfCommand(session.env);
  // With SKILLBAR_HOME, the settings file lies directly in it; this is its absolute form.
  const home = session.env.SKILLBAR_HOME && dirname(session.places.configFile);
  return home ? { ...self, env: { ...self.env, SKILLBAR_HOME: home } } : self;
}

/** `start` runs the hook. `whole` also succeeds, with the last good inventory, when Skillbar is gone. */
export function hookLine(context: ScanContext, agent: AgentId): { start: string; whole: string } {
  const { os } = context.host;
  const start = `${shellLine(skillbarCommand(context), os)} context --hook ${agent}`;
  const fallback = fallbackFile(context.session.places, agent);
  if (os !== 'win32') {
    return { start, whole: `${start} 2>/dev/null || /bin/cat ${shellWord(fallback)} 2>/dev/null || true` };
  }
  // The pipe makes PowerShell wait for Electron, which is a windowed program.
  const read = `Get-Content -Raw -LiteralPath ${powerShellString(fallback)} -ErrorAction Ignore`;
  return {
    start,
    whole: `$said = try { ${start} | Out-String } catch { }; if ($said) { $said } else { ${read} }; exit 0`,
  };
}
