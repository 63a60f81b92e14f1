import {
  McpServer,
  ProtocolError,
  ProtocolErrorCode,
  type CallToolResult,
  type Tool as ListedTool,
} from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import pLimit from 'p-limit';
import * as z from 'zod';
import { AGENT_IDS, AGENT_NAMES, type AgentId } from '../../core/agents/agent.ts';
import type { Scan } from '../../core/health/scanned.ts';
import { messageOf, SkillbarError } from '../../core/messages/errors.ts';
import { SIGNALS } from '../../core/process/signals.ts';
import { scan } from '../../core/scan.ts';
import { renewed } from '../../core/snapshot.ts';
import type { Session } from '../../core/host/session.ts';
import { oneLine, plainText } from '../../core/text/plain-text.ts';
import { printAside } from '../terminal/output.ts';
import { REPORT_TOOLS } from './report-tools.ts';
import { skillTools } from './skill-tools.ts';
import { textResult, type Tool } from './tool.ts';

const INSTRUCTIONS =
  'Skillbar knows every agent skill on this machine, and what a broken one lacks. Call search_skills before you tell ' +
  'the user that you cannot do something. Nothing here installs software or approves a skill: only the user can.';

export function serve(session: Session): void {
  const connection = serveStdio(() => makeServer(session), {
    onerror: (error) => printAside(plainText(error.message)),
  });
  // Closing aborts the calls in flight, which ends their processes and removes their files.
  for (const signal of SIGNALS) process.once(signal, () => void connection.close());
}

// Tools are not registered once: skills, tools and trust change under a server that lives for days.
function makeServer(session: Session): McpServer {
  const mcp = new McpServer({ name: 'skillbar', version: __VERSION__ }, { instructions: INSTRUCTIONS });
  const { server } = mcp;
  server.registerCapabilities({ tools: { listChanged: true } });
  const inTurn = pLimit(1);
  const kept = new Map<string, Scan>();
  const current = (options: Pick<Session, 'agent' | 'ownEnvironment'>): Promise<Scan> =>
    inTurn(async () => {
      const key = JSON.stringify(options);
      const last = kept.get(key);
      const next = (last && (await renewed(last))) ?? (await scan({ ...session, ...options }));
      kept.set(key, next);
      return next;
    });
  const ownScan = (): Promise<Scan> => current({ agent: undefined, ownEnvironment: true });
  const scanOf = (agent = session.agent ?? agentNamed(server.getClientVersion()?.name)): Promise<Scan> =>
    current({ agent });
  let listed: string | undefined;

  server.setRequestHandler('tools/list', async () => {
    // The fixed tools stay, and a call to one of them says what is wrong.
    const runnable = await ownScan()
      .then(skillTools)
      .catch(() => []);
    const tools = offered(runnable);
    listed = JSON.stringify(tools);
    return { tools };
  });

  server.setRequestHandler('tools/call', async ({ params }, { mcpReq }) => {
    try {
      const own = await ownScan();
      const runnable = await skillTools(own);
      if (listed !== undefined && listed !== JSON.stringify(offered(runnable))) {
        listed = undefined;
        await server.sendToolListChanged();
      }
      const tool = [...REPORT_TOOLS, ...runnable].find(({ name }) => name === params.name);
      if (!tool) {
        const message = `ERR_TOOL_NOT_FOUND: There is no tool named "${oneLine(params.name, 100)}". List the tools again.`;
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
      }
      return await tool.call(params.arguments, { own, of: scanOf }, mcpReq.signal);
    } catch (error) {
      if (error instanceof ProtocolError) throw error;
      return failure(error);
    }
  });
  return mcp;
}

/** Clients go by names such as `claude-code` and `codex-mcp-client`. Claude's desktop app, `claude-ai`, is no agent. */
function agentNamed(client = ''): AgentId | undefined {
  const words = (name: string): string => `-${name.toLowerCase().replace(/\W+/g, '-')}-`;
  return AGENT_IDS.find((id) => words(client).includes(words(AGENT_NAMES[id])));
}

function offered(runnable: (Tool & { isTrusted: boolean })[]): ListedTool[] {
  return [...REPORT_TOOLS, ...runnable.filter((tool) => tool.isTrusted)].map(
    ({ name, description, input, readOnly }) => ({
      name,
      description,
      inputSchema: z.toJSONSchema(input, { io: 'input' }) as ListedTool['inputSchema'],
      annotations: { readOnlyHint: readOnly },
    }),
  );
}

function failure(error: unknown): CallToolResult {
  const text =
    error instanceof SkillbarError
      ? `${error.code}: ${error.message}\n${error.next}`
      : `ERR_UNEXPECTED: ${messageOf(error)}`;
  return textResult(plainText(text), true);
}
