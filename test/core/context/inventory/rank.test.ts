import { expect, test } from 'vitest';
import { rank } from '../../../../src/core/context/inventory/rank.ts';
import { entry, lacking } from '../../../support/agents/inventory.ts';

const SKILLS = [
  entry('writer', {
    description: 'Use this when you can help the user to write a letter, and keep a note of it',
  }),
  entry('apple-notes', { description: 'Manage Apple Notes from the terminal' }),
  entry('team', { description: 'Shared things', capabilities: ['search_meetings'] }),
  entry('scale_app', { description: '调整部署的副本数', examples: ['扩容网站'] }),
  entry('tenki', { description: '明日の天気予報を調べてください' }),
  entry('calendar', { description: 'カレンダーに予定を追加する' }),
  entry('pictures', { description: '把PDF转成图片' }),
  lacking('issues', 'gh'),
];

test.for([
  ['can you read my notes?', 'apple-notes'],
  ['find a meeting', 'team'],
  ['writing letters', 'writer'],
  ['帮我扩容一下', 'scale_app'],
  ['副本', 'scale_app'],
  ['今日の天気は？', 'tenki'],
  ['ｶﾚﾝﾀﾞｰを見てください', 'calendar'],
  ['pdf', 'pictures'],
  ['图', 'pictures'],
  ['gh: command not found', 'issues'],
  ['calen', 'calendar'],
] as const)('"%s" finds %s', ([query, name]) => {
  const [best] = rank(SKILLS, query);
  expect(best?.name).toBe(name);
  expect(best?.score).toBeGreaterThan(0);
});

test.for(['can you juggle', '(*[', ''])('"%s" matches nothing, and loses no skill', (query) => {
  expect(rank(SKILLS, query).map(({ score }) => score)).toEqual(SKILLS.map(() => 0));
});
