import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { InstructionsHook } from '../../agents/model/hook.ts';
import { agentHome, type AgentId } from '../../agents/agent.ts';
import { textOf } from '../../files/disk.ts';
import type { ScanContext } from '../../host/session.ts';
import { instructionsFile } from '../inventory/records.ts';
import { elementsOf, nodeAt, scalarAt, type JsonDocument, type JsonPath } from '../../files/json-document.ts';
import { addToList, removeValue, setValue } from '../../files/json-edit.ts';
import type { Route } from './route.ts';

export function instructionsRoute(
  { host, session }: ScanContext,
  agent: AgentId,
  hook: InstructionsHook,
): Route {
  const home = agentHome(agent, host);
  const present = hook.files.map((name) => join(home, name)).filter((file) => existsSync(file));
  const inventory = instructionsFile(session.places, agent);

  const find = (document: JsonDocument): JsonPath | undefined => {
    const index = elementsOf(nodeAt(document, ['instructions'])).findIndex(
      (node) => node.type === 'String' && node.value.endsWith(basename(inventory)),
    );
    return index === -1 ? undefined : ['instructions', index];
  };
  const remove = (document: JsonDocument): JsonDocument => {
    const found = find(document);
    return found ? remove(removeValue(document, found)) : document;
  };

  return {
    settings: {
      path: present.find(hasInstructions) ?? present[0] ?? join(home, `${agent}.json`),
      syntax: 'jsonc',
      blank: hook.blank,
      add(document) {
        const found = find(document);
        if (!found) return addToList(document, ['instructions'], inventory);
        return scalarAt(document, found) === inventory ? document : setValue(document, found, inventory);
      },
      remove,
    },
  };
}

function hasInstructions(file: string): boolean {
  return /^(?!\s*\/\/).*"instructions"\s*:/m.test(textOf(file) ?? '');
}
