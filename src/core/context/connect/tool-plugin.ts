import { join } from 'node:path';
import { agentHome, type AgentId } from '../../agents/agent.ts';
import { elementsOf, nodeAt, scalarAt, type JsonDocument } from '../../files/json-document.ts';
import { addToList, removeValue, setValue } from '../../files/json-edit.ts';
import type { ScanContext } from '../../host/session.ts';
import { OWN_MARK } from './own-files.ts';
import { HOOK_TIMEOUT_SECONDS, toolHookCommand, type OwnFile, type SettingsEntry } from './route.ts';

// OpenClaw's hooks see no tool's result. Only a plugin does.

const ID = 'skillbar';
const ENTRY = ['plugins', 'entries', ID];
const ALLOWED = ['plugins', 'allow'];

const MANIFEST = {
  id: ID,
  name: 'Skillbar',
  description: `Tells the agent why a command failed, and the fix. ${OWN_MARK}`,
  activation: { onStartup: true },
  contracts: { agentToolResultMiddleware: ['openclaw'] },
  configSchema: { type: 'object', additionalProperties: false },
};

export const pluginEntry: SettingsEntry = {
  add(document) {
    const isOn = scalarAt(document, [...ENTRY, 'enabled']) === true;
    const enabled = isOn ? document : setValue(document, [...ENTRY, 'enabled'], true);
    // An empty list allows every plugin.
    const allowed = allowedIn(enabled);
    return allowed.length === 0 || allowed.includes(ID) ? enabled : addToList(enabled, ALLOWED, ID);
  },
  remove(document) {
    const allowed = allowedIn(document);
    const isAmongOthers = allowed.includes(ID) && allowed.length > 1;
    return removeValue(
      isAmongOthers ? removeValue(document, [...ALLOWED, allowed.indexOf(ID)]) : document,
      ENTRY,
    );
  },
};

export function pluginFiles(context: ScanContext, agent: AgentId): OwnFile[] {
  const folder = join(agentHome(agent, context.host), 'extensions', ID);
  const manifest = `${JSON.stringify(MANIFEST, null, 2)}\n`;
  return [
    { path: join(folder, 'index.mjs'), purpose: 'hook', content: pluginSource(context, agent) },
    { path: join(folder, 'openclaw.plugin.json'), purpose: 'hook', content: manifest },
  ];
}

function allowedIn(document: JsonDocument): unknown[] {
  return elementsOf(nodeAt(document, ALLOWED)).map((_, index) => scalarAt(document, [...ALLOWED, index]));
}

function pluginSource(context: ScanContext, agent: AgentId): string {
  const { argv, env } = toolHookCommand(context);
  return `// ${OWN_MARK}
import { execFile } from 'node:child_process';

const [program, ...args] = ${JSON.stringify([...argv, agent])};
const env = ${JSON.stringify(env)};

export default {
  id: '${ID}',
  register(api) {
    api.registerAgentToolResultMiddleware((event, context) => addRemark(event, context).catch(() => {}), {
      runtimes: ['openclaw'],
    });
  },
};

async function addRemark({ toolName, args: given, cwd, result }, { sessionId, sessionKey }) {
  const file = toolName === 'read' && String(given.path ?? given.file_path);
  if (toolName !== 'exec' && !(file && file.endsWith('SKILL.md'))) return;
  const { additionalContext: text } = await ask({
    session_id: sessionId ?? sessionKey,
    cwd: result.details?.cwd ?? cwd,
    ...(file
      ? { tool_name: 'Skill', tool_input: { skill: file } }
      : { tool_input: { command: given.command }, tool_response: result.details?.aggregated }),
  });
  if (text) return { result: { ...result, content: [...result.content, { type: 'text', text }] } };
}

async function ask(event) {
  const options = { env: { ...process.env, ...env }, timeout: ${HOOK_TIMEOUT_SECONDS * 1000}, killSignal: 'SIGKILL', windowsHide: true };
  const reply = await new Promise((resolve) => {
    const child = execFile(program, args, options, (_, text) => resolve(text));
    child.stdin.on('error', () => {}).end(JSON.stringify(event));
  });
  return JSON.parse(reply || '{}');
}
`;
}
