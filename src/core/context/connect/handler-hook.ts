import { join } from 'node:path';
import { OWN_MARK } from './own-files.ts';
import type { HandlerHook } from '../../agents/model/hook.ts';
import { agentHome, type AgentId } from '../../agents/agent.ts';
import { entriesAt, valueAt } from '../../files/data.ts';
import type { ScanContext } from '../../host/session.ts';
import { fallbackFile } from '../inventory/records.ts';
import { scalarAt, type JsonDocument } from '../../files/json-document.ts';
import { removeValue, setValue } from '../../files/json-edit.ts';
import { HOOK_TIMEOUT_SECONDS, joinEntries, skillbarCommand, type Route } from './route.ts';
import { pluginEntry, pluginFiles } from './tool-plugin.ts';

const INTERNAL = ['hooks', 'internal'];
const ENTRY = [...INTERNAL, 'entries', 'skillbar'];

const HOOK_MD = `---
name: skillbar
description: "Tells the agent every skill that it has, and what a broken one lacks"
metadata: { "openclaw": { "events": ["agent:bootstrap"] } }
---

${OWN_MARK}
`;

export function handlerRoute(context: ScanContext, agent: AgentId, hook: HandlerHook): Route {
  const folder = join(agentHome(agent, context.host), 'hooks', 'skillbar');
  const { file, data } = hook.config(context.host);
  // With hooks on and none named, OpenClaw loads all that it finds. Naming ours would switch the others off.
  const loadsAll =
    valueAt(data, ...INTERNAL, 'enabled') === true && entriesAt(data, ...INTERNAL, 'entries').length === 0;
  const isSelected = (document: JsonDocument): boolean =>
    loadsAll || scalarAt(document, [...ENTRY, 'enabled']) === true;
  const inventory = {
    settings: {
      path: file,
      syntax: 'json5',
      blank: '{}\n',
      add: (document) => (isSelected(document) ? document : setValue(document, [...ENTRY, 'enabled'], true)),
      remove: (document) => removeValue(document, ENTRY),
    },
    hookFiles: [
      { path: join(folder, 'HOOK.md'), purpose: 'hook', content: HOOK_MD },
      { path: join(folder, 'handler.js'), purpose: 'hook', content: handlerSource(context, agent) },
    ],
  } satisfies Route;
  return {
    settings: { ...inventory.settings, ...joinEntries([inventory.settings, pluginEntry]) },
    hookFiles: [...inventory.hookFiles, ...pluginFiles(context, agent)],
    inventory,
  };
}

function handlerSource(context: ScanContext, agent: AgentId): string {
  const { argv, env } = skillbarCommand(context);
  return `// ${OWN_MARK}
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';

const [program, ...args] = ${JSON.stringify([...argv, 'context', '--hook', agent])};
const env = ${JSON.stringify(env)};
const fallback = ${JSON.stringify(fallbackFile(context.session.places, agent))};

export default async function addInventory({ context }) {
  const content = await ask(context.workspaceDir).catch(() => readFile(fallback, 'utf8').catch(() => ''));
  if (!content) return;
  const inventory = { name: 'SKILLBAR.md', path: 'SKILLBAR.md', missing: false, content };
  context.bootstrapFiles = [...context.bootstrapFiles, inventory];
}

function ask(cwd) {
  const options = { env: { ...process.env, ...env }, timeout: ${HOOK_TIMEOUT_SECONDS * 1000}, killSignal: 'SIGKILL', windowsHide: true };
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, options, (error, text) => (error ? reject(error) : resolve(text)));
    child.stdin.on('error', () => {}).end(JSON.stringify({ cwd }));
  });
}
`;
}
