import { expect, test } from 'vitest';
import { NO_FILTER, withQuery } from '../../src/renderer/state/filter.ts';
import { fixesFor, questionsFor } from '../../src/renderer/state/fixes.ts';
import { indexOverview } from '../../src/renderer/state/inventory.ts';
import { listing } from '../../src/renderer/state/listing.ts';

const skill = (name: string, lacks: string[], more = {}) => ({
  id: name,
  name,
  description: '',
  status: lacks.length > 0 ? 'unavailable' : 'ready',
  muted: false,
  agents: ['codex', 'openclaw'],
  needs: lacks,
  lacks,
  ...more,
});
const tool = (need: string, remedy?: string) => ({
  need,
  name: need.split(':')[1],
  state: 'missing',
  remedy,
});
const step = (name: string, skills: string[], action = 'install') => ({
  id: `${action} ${name}`,
  tool: name,
  action,
  needs: [`command:${name}`],
  skills,
});

function inventory(losses: object[] = []) {
  const overview = {
    skills: [
      skill('weather', ['command:curl'], { cameWith: 'openclaw' }),
      skill('github', ['command:gh'], { byAgent: { codex: { status: 'ready', lacks: [] } } }),
      skill('trello', ['command:jq', 'command:op', 'env:TRELLO_TOKEN']),
      skill('notion', ['env:NOTION_KEY'], { status: 'at-risk', lastUsedAt: '2026-01-01' }),
      skill('private', ['command:inhouse', 'skill:github']),
      skill('quiet', ['command:inhouse'], { muted: true }),
      skill('plain', []),
      skill('windows', [], { status: 'unsupported' }),
      skill('sample', [], { example: true }),
    ],
    tools: [
      ...['gh', 'jq', 'op', 'curl', 'inhouse'].map((name) => tool(`command:${name}`, 'locate')),
      ...['TRELLO_TOKEN', 'NOTION_KEY'].map((name) => tool(`env:${name}`, 'variable')),
      { ...tool('skill:github'), kind: 'skill' },
    ],
    steps: [step('op', ['trello'], 'sign-in'), step('jq', ['trello']), step('gh', ['github'])],
    losses,
  };
  return indexOverview(overview as never);
}

const listed = (filter = {}, losses: object[] = [], opened = []) =>
  listing(inventory(losses), { ...NO_FILTER, ...filter }, opened).items.map(({ key }) => key);

test("what is used leads, then the rest of the user's skills, and what came with an agent is folded", () => {
  expect(listed()).toEqual(['notion', 'github', 'private', 'trello', 'openclaw']);
  expect(listed({}, [], ['openclaw']).slice(-2)).toEqual(['openclaw', 'weather']);
});

test('a recent loss leads, even of a skill that came with an agent', () => {
  const loss = { need: 'command:curl', at: '2025-01-01' };
  expect(listed({}, [loss])).toEqual(['weather', 'notion', 'github', 'private', 'trello']);
  expect(listed({}, [{ ...loss, restored: true }])[0]).toBe('notion');
});

test("no count holds Skillbar's examples, or a skill that no agent loads", () => {
  expect(listing(inventory(), NO_FILTER).counts).toEqual({ attention: 5, working: 1, muted: 1 });
  expect(listed({ tab: 'working' })).toEqual(['plain', 'unused', 'examples']);
});

test("the agent filter shows that agent's verdicts", () => {
  expect(listed({ agent: 'codex', tab: 'working' })).toContain('github');
  expect(listed({ agent: 'codex' })).not.toContain('github');
  expect(listed({ agent: 'openclaw' })).toContain('github');
});

test('a fix covers the skills that a skill builds on', () => {
  const { steps, tools } = fixesFor(inventory(), { skills: ['private'] });
  expect([steps.map(({ id }) => id), tools.map(({ name }) => name)]).toEqual([['install gh'], ['inhouse']]);
});

test('sign-ins and keys are asked for last, and nothing that was tried or unticked is asked again', () => {
  const asked = (skipped: string[], jobs: object[] = []) =>
    questionsFor(inventory(), { skills: ['trello', 'private'], skipped }, jobs as never).map(
      (question) => question.step?.id ?? question.tool?.name,
    );
  expect(asked([])).toEqual(['install jq', 'install gh', 'sign-in op', 'TRELLO_TOKEN']);
  expect(asked(['command:gh'], [{ subject: 'jq', state: 'failed' }])).toEqual(['sign-in op', 'TRELLO_TOKEN']);
});

test.for([
  ['githbu', ['github', 'skill:github', 'private']],
  ['wether', ['weather']],
  ['trelllo', ['trello', 'env:TRELLO_TOKEN']],
  ['nation', ['notion', 'env:NOTION_KEY']],
  ['tokn', ['env:TRELLO_TOKEN', 'trello']],
  ['ＰＬＡ', ['plain']],
  ['jx', []],
  ['zebra', []],
] as const)('a search for %s finds %j', ([query, found]) => {
  expect(listed({ query, tab: 'all' })).toEqual(found);
});

test('clearing a search returns to the tab that it left', () => {
  const searching = withQuery(withQuery({ ...NO_FILTER, tab: 'muted' }, 'g'), 'gh');
  expect(searching.tab).toBe('all');
  expect(withQuery(searching, '').tab).toBe('muted');
});
