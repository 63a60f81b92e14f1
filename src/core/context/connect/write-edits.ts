import { rmdirSync } from 'node:fs';
import { dirname, sep } from 'node:path';
import { agentHome, type AgentId } from '../../agents/agent.ts';
import { editFile } from '../../files/edit-file.ts';
import type { ScanContext } from '../../host/session.ts';
import type { TextEffect } from '../../install/journal/effect.ts';
import { forgetChange, listChanges, type Change } from '../../install/journal/journal.ts';
import { recordChange } from '../../install/journal/recording.ts';
import { textEffect } from '../../install/journal/text-edits.ts';
import { SkillbarError } from '../../messages/errors.ts';
import { msg } from '../../messages/message.ts';
import type { Action, FileEdit } from './file-edits.ts';

/** How the journal lists an agent that is connected. */
export function connectionChange(agent: AgentId): Omit<Change, 'effects'> {
  return { id: `connection ${agent}`, name: agent, kind: 'connection', skills: [], needs: [] };
}

/** The edits that connected an agent, oldest first. */
export async function recordedEdits({ session }: ScanContext, agent: AgentId): Promise<TextEffect[]> {
  const change = (await listChanges(session.places)).find(({ id }) => id === connectionChange(agent).id);
  return change?.effects.filter((effect) => effect.kind === 'text') ?? [];
}

/** Writes every edit through the journal, or none. Folders left empty below the agent's own are removed. */
export async function writeEdits(
  context: ScanContext,
  agent: AgentId,
  action: Action,
  edits: readonly FileEdit[],
): Promise<void> {
  const change = connectionChange(agent);
  await recordChange(context, change, async (recording) => {
    // What a disconnect takes out of the settings may hold the user's values. It comes last, so is never taken back.
    const recorded = edits.filter(({ purpose }) => action === 'connect' || purpose !== 'settings');
    const effects = recorded.map(({ path, before, after }) => textEffect(path, before, after));
    if (edits.length > 0) await recording.add(effects, [], { edits: edits.map(({ path }) => path) });
    for (const { path, before, after } of edits) {
      await editFile(path, (text) => {
        if (text !== before) throw fileChanged(path);
        return after;
      });
      if (after === undefined) removeEmptyFolders(dirname(path), agentHome(agent, context.host));
    }
  });
  if (action === 'disconnect') await forgetChange(context.session.places, change.id);
}

export function fileChanged(path: string): SkillbarError {
  return new SkillbarError('ERR_FILE_CHANGED', msg('context.changed', { path }), msg('context.tryAgain'));
}

function removeEmptyFolders(from: string, home: string): void {
  try {
    for (let folder = from; folder.startsWith(home + sep); folder = dirname(folder)) rmdirSync(folder);
  } catch {
    // It holds something else.
  }
}
