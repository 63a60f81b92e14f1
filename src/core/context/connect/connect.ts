import { createHash } from 'node:crypto';
import { readsFile } from '../inventory/hook-output.ts';
import { msg, type Text } from '../../messages/message.ts';
import { messageOf, SkillbarError } from '../../messages/errors.ts';
import type { Scan } from '../../health/scanned.ts';
import type { ScanContext } from '../../host/session.ts';
import { AGENT_NAMES, type AgentId } from '../../agents/agent.ts';
import { writeInstructions } from '../inventory/refresh.ts';
import { inventoryOf } from '../inventory/inventory.ts';
import { forgetAgent, saveLastGood } from '../inventory/records.ts';
import { bundledSkillFiles } from './bundled-skills.ts';
import { ownFileEdit, readSettings, settingsEdit, type Action, type FileEdit } from './file-edits.ts';
import { parseDocument } from '../../files/json-document.ts';
import type { Route } from './route.ts';
import { routeOf } from './routes.ts';
import { selfCommand } from '../self-command.ts';
import { diffOf, masked } from './settings-diff.ts';
import { switchedOffNotes } from './status.ts';
import { fileChanged, recordedEdits, writeEdits } from './write-edits.ts';

export { agentStatuses, type AgentStatus } from './status.ts';

/** What connecting or disconnecting would do. Safe to show: it holds none of the values in the user's files. */
export interface Connection {
  agent: AgentId;
  action: Action;
  /** Empty when there is nothing to do. */
  files: FileChange[];
  notes: Text[];
}

export interface FileChange {
  path: string;
  kind: 'create' | 'edit' | 'delete';
  purpose: FileEdit['purpose'];
  /** Unified, with `…` for the user's own values and comments. */
  diff: string;
  /** Of the file as it is and as it will be. */
  stamp: string;
}

/** Reads, and writes nothing. Throws ERR_AGENT_CONFIG_INVALID for a file that cannot be parsed. */
export async function planConnection(
  context: ScanContext,
  agent: AgentId,
  action: Action,
): Promise<Connection> {
  const { route, edits, notes } = await prepare(context, agent, action);
  const files = edits.map((edit): FileChange => {
    const { path, purpose, before, after } = edit;
    const kind = before === undefined ? 'create' : after === undefined ? 'delete' : 'edit';
    const diff = purpose === 'settings' ? settingsDiff(route, edit) : diffOf(before, after);
    return { path, kind, purpose, diff, stamp: stampOf(edit) };
  });
  return { agent, action, files, notes };
}

/** Makes the change, if it is still exactly the one that was shown; else throws ERR_FILE_CHANGED. */
export async function applyConnection(scan: Scan, shown: Connection): Promise<void> {
  const { agent, action } = shown;
  const { edits } = await prepare(scan, agent, action);
  const differs =
    edits.find((edit) => !shown.files.some((file) => file.stamp === stampOf(edit))) ??
    shown.files.find((file) => !edits.some((edit) => edit.path === file.path));
  if (differs) throw fileChanged(differs.path);

  if (action === 'connect') prime(scan, agent);
  await writeEdits(scan, agent, action, edits);
  if (action === 'disconnect') forgetAgent(scan.session.places, agent);
}

async function prepare(
  context: ScanContext,
  agent: AgentId,
  action: Action,
): Promise<{ route: Route; edits: FileEdit[]; notes: Text[] }> {
  const { temporary } = selfCommand(context.session.env);
  if (temporary && action === 'connect') {
    throw new SkillbarError(
      'ERR_TEMPORARY_LOCATION',
      msg('context.wouldNotFind', { agent: AGENT_NAMES[agent] }),
      temporary,
    );
  }
  const route = routeOf(context, agent);
  const edits = [settingsEdit(route.settings, action, await recordedEdits(context, agent))];
  const isConnecting = action === 'connect';
  const notes = isConnecting ? switchedOffNotes(route, readSettings(route.settings)) : [];
  for (const file of [...(route.hookFiles ?? []), ...bundledSkillFiles(context, agent)]) {
    const edit = ownFileEdit(file, action);
    if (typeof edit === 'object') edits.push(edit);
    else if (edit === 'edited') notes.push(msg('context.edited', { path: file.path }));
    else if (isConnecting && file.purpose === 'skill') notes.push(msg('context.yours', { path: file.path }));
    else if (isConnecting) {
      throw new SkillbarError(
        'ERR_FILE_IN_THE_WAY',
        msg('context.notOurs', { path: file.path }),
        msg('context.moveIt'),
      );
    }
  }
  if (isConnecting && route.firstStep) notes.push(route.firstStep);
  return {
    route,
    // The settings go last: an agent that watches them must find the hook's files in place.
    edits: edits
      .filter((edit) => edit.before !== edit.after)
      .sort((a, b) => Number(a.purpose === 'settings') - Number(b.purpose === 'settings')),
    notes,
  };
}

// So that there is an inventory to serve even if the first session's scan fails.
function prime(scan: Scan, agent: AgentId): void {
  const { places, dirs } = scan.session;
  try {
    if (readsFile(agent)) writeInstructions(scan, agent);
    else if (!scan.host.blind) saveLastGood(places, agent, dirs, inventoryOf(scan, agent));
  } catch (error) {
    throw new SkillbarError(
      'ERR_WRITE_FAILED',
      msg('context.cannotWrite', { cause: messageOf(error) }),
      msg('context.makeWritable', { path: places.state }),
    );
  }
}

function settingsDiff({ settings }: Route, { before, after }: FileEdit): string {
  const { text, tokens } = settings.add(parseDocument(settings.blank, settings.syntax));
  const ours = new Set(tokens.map(({ loc }) => text.slice(loc.start.offset, loc.end.offset)));
  const isOurs = (source: string): boolean => ours.has(source);
  return diffOf(masked(before, isOurs), masked(after, isOurs));
}

function stampOf({ path, before, after }: FileEdit): string {
  return createHash('sha256')
    .update(JSON.stringify([path, before, after]))
    .digest('hex');
}
