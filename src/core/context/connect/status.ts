import { existsSync } from 'node:fs';
import { HOOKED_AGENTS } from '../inventory/hook-output.ts';
import { msg, type Text } from '../../messages/message.ts';
import { causeOf } from '../../messages/errors.ts';
import { toolboxFor } from '../../host/toolbox.ts';
import type { ScanContext } from '../../host/session.ts';
import { AGENT_NAMES, agentHome, type AgentId } from '../../agents/agent.ts';
import { readGiven } from '../inventory/records.ts';
import { ownFileEdit, readSettings, withFaults } from './file-edits.ts';
import { scalarAt, type JsonDocument } from '../../files/json-document.ts';
import { packageFile } from '../../files/package-files.ts';
import type { Route } from './route.ts';
import { routeOf } from './routes.ts';

export interface AgentStatus {
  agent: AgentId;
  name: string;
  /** It has a settings folder, or its command is on PATH. */
  found: boolean;
  connected: boolean;
  /** An earlier release connected it, and to connect it again adds the hooks for commands and skills. */
  canUpdate?: true;
  /** Sentences for the user: a step that is still to be taken, or why the hook will not run. */
  notes: Text[];
  lastGivenAt?: string;
}

export function agentStatuses(context: ScanContext): AgentStatus[] {
  const { host, session } = context;
  const toolbox = toolboxFor(context);
  return HOOKED_AGENTS.map((agent) => {
    const lastGivenAt = readGiven(session.places, agent)?.givenAt;
    const found = existsSync(agentHome(agent, host)) || toolbox.find(agent) !== undefined;
    const status = { agent, name: AGENT_NAMES[agent], found, lastGivenAt };
    try {
      return { ...status, ...connectionOf(routeOf(context, agent), lastGivenAt !== undefined) };
    } catch (error) {
      return { ...status, connected: false, notes: [causeOf(error)] };
    }
  });
}

export function switchedOffNotes({ offSwitch, settings }: Route, document: JsonDocument): Text[] {
  if (!offSwitch || scalarAt(document, offSwitch.path) !== offSwitch.value) return [];
  return [
    msg('context.hooksOff', {
      setting: offSwitch.path.join('.'),
      value: String(offSwitch.value),
      path: settings.path,
    }),
  ];
}

function connectionOf(route: Route, hasRun: boolean): Pick<AgentStatus, 'connected' | 'canUpdate' | 'notes'> {
  const document = readSettings(route.settings);
  const state = stateOf(route.inventory ?? route, document);
  if (state === 'absent') return { connected: false, notes: [] };

  const notes = switchedOffNotes(route, document);
  const canUpdate =
    state === 'current' ? stateOf(route, document) !== 'current' : hasOnlyInventory(route, document);
  const script = JSON.stringify(packageFile('out', 'cli', 'skillbar.cjs')).slice(1, -1);
  if (state === 'other' && !document.text.includes(script)) notes.push(msg('context.anotherCopy'));
  else if (canUpdate) notes.push(msg('failures.connectAgain'));
  if (route.firstStep && !hasRun) notes.push(route.firstStep);
  return { connected: true, ...(canUpdate && { canUpdate }), notes };
}

/** Whichever copy wrote it: the app and the command line start the same hook in different ways. */
function hasOnlyInventory({ inventory, settings }: Route, document: JsonDocument): boolean {
  if (!inventory) return false;
  const [without, current] = [inventory.settings.remove(document), inventory.settings.add(document)];
  return settings.remove(without) === without && settings.add(current) !== current;
}

/** `other`: it is there, but not as this Skillbar would write it. */
function stateOf({ settings, hookFiles }: Route, document: JsonDocument): 'absent' | 'other' | 'current' {
  const isSet = withFaults(settings.path, () => settings.add(document)) === document;
  const hooks = hookFiles?.map((file) => ownFileEdit(file, 'connect'));
  const isThere = hooks
    ? isSet &&
      hooks.every((edit) => (typeof edit === 'object' ? edit.before !== undefined : edit === 'edited'))
    : settings.remove(document) !== document;
  if (!isThere) return 'absent';
  return !isSet || hooks?.some((edit) => typeof edit === 'object' && edit.before !== edit.after)
    ? 'other'
    : 'current';
}
