import type { CallToolResult } from '@modelcontextprotocol/server';
import * as z from 'zod';
import type { Scan } from '../../core/health/scanned.ts';
import { SkillbarError } from '../../core/messages/errors.ts';

export interface Tool {
  name: string;
  description: string;
  input: z.ZodType;
  readOnly: boolean;
  /** `scan` was made for this call. */
  call(input: unknown, scan: Scan, signal: AbortSignal): Promise<CallToolResult>;
}

interface Definition<Input> extends Omit<Tool, 'input' | 'call'> {
  input: z.ZodType<Input>;
  call(input: Input, scan: Scan, signal: AbortSignal): CallToolResult | Promise<CallToolResult>;
}

/** A tool whose `call` is given only input that its schema accepts. */
export function defineTool<Input>(definition: Definition<Input>): Tool {
  return {
    ...definition,
    async call(input, scan, signal) {
      const parsed = definition.input.safeParse(withoutNulls(input ?? {}));
      if (parsed.success) return definition.call(parsed.data, scan, signal);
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
