import * as z from 'zod';
import { catalogEntrySchema } from '../catalog/schema.ts';
import { isMapping } from '../files/data.ts';
import { commaList, msg, type Message, type Text } from '../messages/message.ts';
import { DEFAULT_CONFIG, LANGUAGES, type Config, type SkillSettings } from './config.ts';

// setTimeout takes at most 2^31 ms.
const MAX_SECONDS = 2_000_000;

// Zod carries only strings, so a message travels through it as JSON.
function saying(message: Message): string {
  return JSON.stringify(message);
}

export function textOfIssue({ message }: { message: string }): Text {
  return message.startsWith('{"id"') ? (JSON.parse(message) as Message) : message;
}

const path = z.string(saying(msg('config.expectedPath'))).min(1, saying(msg('config.expectedPath')));
const text = z
  .string(saying(msg('config.expectedText')))
  .regex(/^[^\0]*$/, saying(msg('config.expectedText')));
const flag = z.preprocess(
  (value) => (typeof value === 'boolean' ? String(value) : value),
  z.stringbool({ error: saying(msg('config.expectedFlag')) }),
);

// One value where a list is meant is that list.
function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.preprocess(
    (value) => (typeof value === 'string' ? [value] : value),
    z.array(item, saying(msg('config.expectedList'))),
  );
}

function seconds(min: number): z.ZodType<number> {
  const error = saying(msg('config.expectedSeconds', { min, max: MAX_SECONDS }));
  return z.preprocess(
    (value) => (typeof value === 'string' && value.trim() !== '' ? Number(value) : value),
    z.number(error).min(min, error).max(MAX_SECONDS, error),
  );
}

// By way of a Map, since zod's records drop the name `__proto__`.
function mapOf<Value>(value: z.ZodType<Value>): z.ZodType<Record<string, Value>> {
  return z
    .preprocess(
      (written) => (isMapping(written) ? new Map(Object.entries(written)) : written),
      z.map(z.string(), value, saying(msg('config.expectedMap', { example: 'name: value' }))),
    )
    .transform((map) => Object.fromEntries(map));
}

export const skillSettingsSchema = z.object(
  {
    path: listOf(path).optional(),
    muted: flag.optional(),
    confirmed: listOf(text).optional(),
    dismissed: listOf(text).optional(),
  },
  saying(msg('config.expectedSettings')),
) satisfies z.ZodType<SkillSettings>;

export const configSchema = z.object(
  {
    skillDirs: listOf(path).default([]),
    projects: listOf(path).default([]),
    toolPaths: mapOf(path).default({}),
    env: mapOf(text).default({}),
    scanInterval: seconds(1).default(DEFAULT_CONFIG.scanInterval),
    cacheTtl: seconds(0).default(DEFAULT_CONFIG.cacheTtl),
    notifications: flag.default(DEFAULT_CONFIG.notifications),
    language: z
      .enum(LANGUAGES, saying(msg('config.expectedOneOf', { choices: commaList(LANGUAGES) })))
      .default(DEFAULT_CONFIG.language),
    shortcut: text.optional(),
    updates: flag.default(DEFAULT_CONFIG.updates),
    skills: mapOf(skillSettingsSchema).default({}),
    catalog: listOf(catalogEntrySchema).default([]),
  },
  saying(msg('config.expectedMap', { example: 'setting: value' })),
) satisfies z.ZodType<Config>;
