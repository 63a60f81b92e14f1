import { join } from 'node:path';
import type { CommandHook } from '../../agents/model/hook.ts';
import { agentHome, type AgentId } from '../../agents/agent.ts';
import type { ScanContext } from '../../host/session.ts';
import { elementsOf, nodeAt, scalarAt, type JsonDocument, type JsonPath } from '../../files/json-document.ts';
import { addToList, removeValue, setValue } from '../../files/json-edit.ts';
import {
  HOOK_TIMEOUT_SECONDS,
  hookLine,
  joinEntries,
  toolHookLine,
  type HookLine,
  type Route,
  type SettingsEntry,
} from './route.ts';

const LINE_KEYS = ['command', 'bash', 'powershell'];

export function commandHookRoute(context: ScanContext, agent: AgentId, hook: CommandHook): Route {
  const isFlat = hook.shape === 'flat';

  /** `ours` matches the line of any copy of Skillbar. */
  const entryFor = (
    event: string,
    matcher: string | undefined,
    line: HookLine,
    ours: RegExp,
  ): SettingsEntry => {
    const list = ['hooks', event];
    const entry = hook.entry(line.whole, context.host.os === 'win32', HOOK_TIMEOUT_SECONDS);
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
      return addToList(versioned, list, {
        ...(matcher && { matcher }),
        ...(isFlat ? entry : { hooks: [entry] }),
      });
    };

    const remove = (document: JsonDocument): JsonDocument => {
      const found = findLine(document);
      if (!found) return document;
      // What the user has chained to this Skillbar's line stays.
      const parts = String(scalarAt(document, found)).split(line.whole);
      if (parts.length > 1 && parts.join('').trim())
        return remove(setValue(document, found, parts.join(context.host.os === 'win32' ? '' : 'true')));
      const handler = found.slice(0, -1);
      const isWholeGroup = !isFlat && itemsOf(document, handler.slice(0, -1)).length === 1;
      return remove(removeValue(document, isWholeGroup ? handler.slice(0, -2) : handler));
    };
    return { add, remove };
  };

  const atStart = entryFor(
    isFlat ? 'sessionStart' : 'SessionStart',
    undefined,
    hookLine(context, agent),
    new RegExp(`skillbar.* context --hook ${agent}\\b`, 'i'),
  );
  const afterTools = (hook.toolEvents ?? []).map(({ event, matcher }) =>
    entryFor(event, matcher, toolHookLine(context, agent), new RegExp(`skillbar-hook\\.cjs\\S* ${agent}\\b`)),
  );
  const file = {
    path: join(agentHome(agent, context.host), hook.file),
    syntax: 'json',
    blank: '{}\n',
  } as const;
  return {
    settings: { ...file, ...joinEntries([atStart, ...afterTools]) },
    inventory: { settings: { ...file, ...atStart } },
  };
}

function itemsOf(document: JsonDocument, list: JsonPath): JsonPath[] {
  return elementsOf(nodeAt(document, list)).map((_, index) => [...list, index]);
}
