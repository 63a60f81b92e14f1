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
import type { Route } from './route.ts';
import { routeOf } from './routes.ts';

export interface AgentStatus {
  agent: AgentId;
  name: string;
  /** It has a settings folder, or its command is on PATH. */
  found: boolean;
  connected: boolean;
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

function connectionOf(route: Route, hasRun: boolean): Pick<AgentStatus, 'connected' | 'notes'> {
  const document = readSettings(route.settings);
  const isSet = withFaults(route.settings.path, () => route.settings.add(document)) === document;
  const hooks = route.hookFiles?.map((file) => ownFileEdit(file, 'connect'));
  const connected = hooks
    ? isSet &&
      hooks.every((edit) => (typeof edit === 'object' ? edit.before !== undefined : edit === 'edited'))
    : route.settings.remove(document) !== document;
  if (!connected) return { connected, notes: [] };

  const notes = switchedOffNotes(route, document);
  if (!isSet || hooks?.some((edit) => typeof edit === 'object' && edit.before !== edit.after)) {
    notes.push(msg('context.anotherCopy'));
  }
  if (route.firstStep && !hasRun) notes.push(route.firstStep);
  return { connected, notes };
}
