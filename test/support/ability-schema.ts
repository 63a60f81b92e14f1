import * as z from 'zod';
import type { AbilityRow } from '../../src/core/catalog/abilities.ts';

const words = z.array(z.string()).min(1);
const pattern = z.string().refine((source) => Boolean(new RegExp(source)));

const base = {
  id: z.string(),
  each: z.array(z.string().regex(/^\w+$/)).optional(),
  tools: words,
  used: pattern,
  excused: pattern.optional(),
  source: z.url({ protocol: /^https$/ }),
};

const ask = z.strictObject({
  args: words,
  yes: pattern.optional(),
  no: pattern.optional(),
  network: z.boolean().optional(),
  files: words.optional(),
});

/** A row of resources/catalog/abilities.json. */
export const abilitySchema: z.ZodType<AbilityRow> = z.discriminatedUnion('lacks', [
  z.strictObject({ ...base, lacks: z.literal('option'), entry: z.string(), ask }),
  z.strictObject({ ...base, lacks: z.literal('form'), instead: z.string().optional(), ask }),
  z.strictObject({
    ...base,
    lacks: z.literal('feature'),
    entry: z.string().optional(),
    apt: z.string().optional(),
    ask,
  }),
  z.strictObject({ ...base, lacks: z.literal('sign-in'), ask, fix: words, variables: words }),
  z.strictObject({
    ...base,
    lacks: z.literal('browser'),
    driver: z.enum(['playwright', 'puppeteer']),
    browser: z.string(),
    fix: words,
  }),
  z.strictObject({
    ...base,
    lacks: z.literal('companion'),
    kind: z.enum(['command', 'python']),
    name: z.string(),
  }),
]);
