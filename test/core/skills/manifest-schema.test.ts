import { expect, test } from 'vitest';
import * as z from 'zod';
import { manifestSchema } from '../../../src/core/skills/manifest-schema.ts';

test('resources/skill.schema.json is current; `npm run schema` writes it', async () => {
  const schema = z.toJSONSchema(manifestSchema(), { target: 'draft-7' });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    '../../../resources/skill.schema.json',
  );
});

test('the schema takes a good manifest and refuses a misspelt key', () => {
  const dependency = { command: 'sqlite3', min_version: '3.35', install: { macos: 'brew install sqlite3' } };
  expect(manifestSchema().safeParse({ name: 'notes', dependencies: [dependency, 'jq'] }).success).toBe(true);
  expect(manifestSchema().safeParse({ dependencies: [{ comand: 'jq' }] }).success).toBe(false);
});
