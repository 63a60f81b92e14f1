import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ScanContext } from '../../host/session.ts';
import { readText } from '../../files/read-text.ts';
import { instructionsFile } from '../inventory/records.ts';
import { agentHome } from '../../agents/locations.ts';
import { elementsOf, nodeAt, scalarAt, type JsonDocument, type JsonPath } from '../../files/json-document.ts';
import { addToList, removeValue, setValue } from '../../files/json-edit.ts';
import type { Route } from './route.ts';

// OpenCode merges these, and the first that has a list of instructions replaces the others' lists.
const CONFIG_FILES = ['opencode.jsonc', 'opencode.json', 'config.json'];

export function openCodeRoute({ host, session }: ScanContext): Route {
  const home = agentHome('opencode', host);
  const present = CONFIG_FILES.map((name) => join(home, name)).filter((file) => existsSync(file));
  const inventory = instructionsFile(session.places);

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
      path: present.find(hasInstructions) ?? present[0] ?? join(home, 'opencode.json'),
      syntax: 'jsonc',
      // OpenCode would add this line itself.
      blank: '{\n  "$schema": "https://opencode.ai/config.json"\n}\n',
      add(document) {
        const found = find(document);
        if (!found) return addToList(document, ['instructions'], inventory);
        return scalarAt(document, found) === inventory ? document : setValue(document, found, inventory);
      },
      remove,
    },
    firstStep:
      'OpenCode reads the inventory from a file, which the app and the skillbar command keep up to date.',
  };
}

function hasInstructions(file: string): boolean {
  try {
    return /^(?!\s*\/\/).*"instructions"\s*:/m.test(readText(file).text);
  } catch {
    return false;
  }
}
