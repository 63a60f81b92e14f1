import { join } from 'node:path';
import type { ScanContext } from '../../host/session.ts';
import { agentHome } from '../../agents/locations.ts';
import { elementsOf, nodeAt, scalarAt, type JsonDocument, type JsonPath } from '../../files/json-document.ts';
import { addToList, removeValue, setValue } from '../../files/json-edit.ts';
import { HOOK_TIMEOUT_SECONDS as SECONDS, hookLine, type Route } from './route.ts';

/** An agent that runs a shell line from its settings when a session starts. */
interface CommandHook extends Pick<Route, 'offSwitch' | 'firstStep'> {
  file: string;
  /** `grouped`: `SessionStart` lists groups of hooks. `flat`: `sessionStart` lists hooks, in a file with a `version`. */
  shape: 'grouped' | 'flat';
  entry(line: string, isWindows: boolean): Record<string, string | number>;
}

const HOOKS = {
  claude: {
    file: 'settings.json',
    shape: 'grouped',
    entry: (command, isWindows) => ({
      type: 'command',
      command,
      timeout: SECONDS,
      ...(isWindows && { shell: 'powershell' }),
    }),
    offSwitch: { path: ['disableAllHooks'], value: true },
  },
  codex: {
    file: 'hooks.json',
    shape: 'grouped',
    // By default Codex cuts the middle out of a long context, as one in Chinese is. The budget bounds ours.
    entry: (command) => ({ type: 'command', command, timeout: SECONDS, additionalContextLimit: 0 }),
    firstStep: 'Codex must be told to trust the hook: type /hooks in Codex, and approve it.',
  },
  gemini: {
    file: 'settings.json',
    shape: 'grouped',
    entry: (command) => ({ name: 'skillbar', type: 'command', command, timeout: SECONDS * 1000 }),
    offSwitch: { path: ['hooksConfig', 'enabled'], value: false },
  },
  cursor: { file: 'hooks.json', shape: 'flat', entry: (command) => ({ command, timeout: SECONDS }) },
  copilot: {
    file: join('hooks', 'skillbar.json'),
    shape: 'flat',
    entry: (line, isWindows) => ({
      type: 'command',
      [isWindows ? 'powershell' : 'bash']: line,
      timeoutSec: SECONDS,
    }),
  },
} satisfies Record<string, CommandHook>;

const LINE_KEYS = ['command', 'bash', 'powershell'];

export function commandHookRoute(context: ScanContext, agent: keyof typeof HOOKS): Route {
  const hook: CommandHook = HOOKS[agent];
  const isFlat = hook.shape === 'flat';
  const list = ['hooks', isFlat ? 'sessionStart' : 'SessionStart'];
  const line = hookLine(context, agent);
  const entry = hook.entry(line.whole, context.host.os === 'win32');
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
  return {
    settings: { path, syntax: 'json', blank: '{}\n', add, remove },
    offSwitch: hook.offSwitch,
    firstStep: hook.firstStep,
  };
}

function itemsOf(document: JsonDocument, list: JsonPath): JsonPath[] {
  return elementsOf(nodeAt(document, list)).map((_, index) => [...list, index]);
}
