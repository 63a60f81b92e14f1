import { expect, test } from 'vitest';
import { typedValue, valueKindOf } from '../../../src/core/install/keys/value-kind.ts';

test.for([
  ['TRELLO_TOKEN', 'key'],
  ['SOMETHING', 'key'],
  ['SLACK_WEBHOOK_URL', 'key'],
  ['DATABASE_URL', 'key'],
  ['SHERPA_ONNX_MODEL_DIR', 'folder'],
  ['GOOGLE_APPLICATION_CREDENTIALS', 'file'],
  ['OBSIDIAN_VAULT_PATH', 'path'],
  ['JIRA_BASE_URL', 'url'],
  ['AWS_REGION', 'text'],
])('%s holds a %s', ([name, kind]) => {
  expect(valueKindOf(name)).toBe(kind);
});

test('a path is written in full, a key as it is, and a URL must be one', () => {
  expect(typedValue('MODEL_DIR', ' ~/models ', '/home/me')).toBe('/home/me/models');
  expect(typedValue('API_KEY', '~/abc\n', '/home/me')).toBe('~/abc');
  expect(() => typedValue('JIRA_URL', 'localhost:8080', '/home/me')).toThrow('JIRA_URL takes a URL');
});
