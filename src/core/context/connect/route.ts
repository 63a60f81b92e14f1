import { dirname, join } from 'node:path';
import type { Hook } from '../../agents/model/hook.ts';
import type { ScanContext } from '../../host/session.ts';
import type { AgentId } from '../../agents/agent.ts';
import { fallbackFile } from '../inventory/records.ts';
import type { JsonDocument, Syntax } from '../../files/json-document.ts';
import { selfCommand, shellLine, type SelfCommand } from '../self-command.ts';
import { powerShellString, shellWord } from '../../text/shell-words.ts';

// Far beyond the hook's own deadline: the agent's limit is only the last resort.
export const HOOK_TIMEOUT_SECONDS = 10;

/** The files through which an agent's hook reaches this Skillbar. */
export interface Route extends Pick<Hook, 'offSwitch' | 'firstStep'> {
  settings: SettingsFile;
  /** A hook that is a folder of files, not a line of the settings. */
  hookFiles?: OwnFile[];
  /** The part that gives the inventory, where there is more. Earlier releases wrote only that. */
  inventory?: Pick<Route, 'settings' | 'hookFiles'>;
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

export type SettingsEntry = Pick<SettingsFile, 'add' | 'remove'>;

/** `start` runs a hook. `whole` also succeeds when Skillbar is gone. */
export interface HookLine {
  start: string;
  whole: string;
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

export function joinEntries(entries: SettingsEntry[]): SettingsEntry {
  return {
    add: (document) => entries.reduce((edited, entry) => entry.add(edited), document),
    remove: (document) => entries.reduceRight((edited, entry) => entry.remove(edited), document),
  };
}

/** The small program that runs after each of an agent's commands. */
export function toolHookCommand(context: ScanContext): SelfCommand {
  const self = skillbarCommand(context);
  const [runtime, script = ''] = self.argv;
  return { ...self, argv: [runtime, join(dirname(script), 'skillbar-hook.cjs')] };
}

/** It always exits 0, since an agent takes some other codes as an order to block the tool. */
export function toolHookLine(context: ScanContext, agent: AgentId): HookLine {
  const { os } = context.host;
  const start = `${shellLine(toolHookCommand(context), os)} ${agent}`;
  const whole =
    os === 'win32'
      ? `try { ${start} 2>$null | Write-Output } catch { }; exit 0`
      : `${start} 2>/dev/null || true`;
  return { start, whole };
}

/** The hook at the start of a session. When Skillbar is gone, it prints the last good inventory. */
export function hookLine(context: ScanContext, agent: AgentId): HookLine {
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
