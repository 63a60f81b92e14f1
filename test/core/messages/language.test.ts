import { expect, test } from 'vitest';
import { chooseLanguage } from '../../../src/core/messages/languages.ts';

test.for([
  [['zh-Hans-CN', 'en'], 'zh-CN'],
  [['ja_JP.UTF-8'], 'ja'],
  [['de-DE', 'ja', 'en'], 'ja'],
  [['en-GB', 'ja'], 'en'],
  [['jam', 'fr'], 'en'],
  [[], 'en'],
] as const)('a system that prefers %j gets %s', ([preferred, language]) => {
  expect(chooseLanguage('system', preferred)).toBe(language);
});

test('the setting wins over the system', () => {
  expect(chooseLanguage('ja', ['en-US'])).toBe('ja');
});
