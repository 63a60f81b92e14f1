import type { CallToolResult } from '@modelcontextprotocol/server';
import * as z from 'zod';
import type { AgentId } from '../../core/agents/agent.ts';
import type { Scan } from '../../core/health/scanned.ts';
import { SkillbarError } from '../../core/messages/errors.ts';

/** The scans that are made for one call. */
export interface Scans {
  /** In Skillbar's own environment, where its runs take place. */
  own: Scan;
  /** As this agent finds things, or else the client, if that is an agent. */
  of(agent?: AgentId): Promise<Scan>;
}

export interface Tool {
  name: string;
  description: string;
  input: z.ZodType;
  readOnly: boolean;
  call(input: unknown, scans: Scans, signal: AbortSignal): Promise<CallToolResult>;
}

interface Definition<Input> extends Omit<Tool, 'input' | 'call'> {
  input: z.ZodType<Input>;
  call(input: Input, scans: Scans, signal: AbortSignal): CallToolResult | Promise<CallToolResult>;
}

/** A tool whose `call` is given only input that its schema accepts. */
export function defineTool<Input>(definition: Definition<Input>): Tool {
  return {
    ...definition,
    async call(input, scans, signal) {
      const parsed = definition.input.safeParse(withoutNulls(input ?? {}));
      if (parsed.success) return definition.call(parsed.data, scans, signal);
      throw new SkillbarError(
        'ERR_USAGE',
        z.prettifyError(parsed.error),
        'Call it again with input that fits its schema.',
      );
    },
  };
}

// Models often send null for an optional field that they mean to leave out.
function withoutNulls(input: unknown): unknown {
  if (typeof input !== 'object' || input === null) return input;
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
}

export function textResult(text: string, isError = false): CallToolResult {
  return { content: [{ type: 'text', text }], isError };
}

export function dataResult(data: Record<string, unknown>): CallToolResult {
  return { ...textResult(JSON.stringify(data)), structuredContent: data };
}
