import { join } from 'node:path';
import type { CommandHook } from '../../agents/model/hook.ts';
import { agentHome, type AgentId } from '../../agents/agent.ts';
import type { ScanContext } from '../../host/session.ts';
import { elementsOf, nodeAt, scalarAt, type JsonDocument, type JsonPath } from '../../files/json-document.ts';
import { addToList, removeValue, setValue } from '../../files/json-edit.ts';
import { HOOK_TIMEOUT_SECONDS, hookLine, type Route } from './route.ts';

const LINE_KEYS = ['command', 'bash', 'powershell'];

export function commandHookRoute(context: ScanContext, agent: AgentId, hook: CommandHook): Route {
  const isFlat = hook.shape === 'flat';
  const list = ['hooks', isFlat ? 'sessionStart' : 'SessionStart'];
  const line = hookLine(context, agent);
  const entry = hook.entry(line.whole, context.host.os === 'win32', HOOK_TIMEOUT_SECONDS);
  const ours = new RegExp(`skillbar.* context --hook ${agent}\\b`, 'i');

  const findLine = (document: JsonDocument): JsonPath | undefined =>
    itemsOf(document, list)
      .flatMap((item) => (isFlat ? [item] : itemsOf(document, [...item, 'hooks'])))
      .flatMap((handler) => LINE_KEYS.map((key) => [...handler, key]))
      .find((path) => ours.test(String(scalarAt(document, path))));

  const add = (document: JsonDocument): JsonDocument => {
    const found = findLine(document);
    // Flags that the user has added to this Skillbar's line, such as --budget, stay.
    if (found) {
      return String(scalarAt(document, found)).includes(line.start)
        ? document
        : setValue(document, found, line.whole);
    }
    const versioned =
      isFlat && !nodeAt(document, ['version']) ? setValue(document, ['version'], 1) : document;
    return addToList(versioned, list, isFlat ? entry : { hooks: [entry] });
  };

  const remove = (document: JsonDocument): JsonDocument => {
    const handler = findLine(document)?.slice(0, -1);
    if (!handler) return document;
    const isWholeGroup = !isFlat && itemsOf(document, handler.slice(0, -1)).length === 1;
    return remove(removeValue(document, isWholeGroup ? handler.slice(0, -2) : handler));
  };

  const path = join(agentHome(agent, context.host), hook.file);
  return { settings: { path, syntax: 'json', blank: '{}\n', add, remove } };
}

function itemsOf(document: JsonDocument, list: JsonPath): JsonPath[] {
  return elementsOf(nodeAt(document, list)).map((_, index) => [...list, index]);
}
