import { expect, test } from 'vitest';
import { english } from '../../src/core/messages/speaker.ts';
import { whomItHelps } from '../../src/renderer/parts/todo-words.ts';
import { NO_FILTER, withQuery } from '../../src/renderer/state/filter.ts';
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
const fix = (name: string, skills: string[], unblocks: string[]) => ({
  id: `install ${name}`,
  tool: name,
  action: 'install',
  needs: [`command:${name}`],
  skills,
  unblocks,
});

function listed(filter = {}, losses: object[] = []) {
  const overview = {
    skills: [
      skill('github', ['command:gh'], { byAgent: { codex: { status: 'ready', lacks: [] } } }),
      skill('trello', ['command:jq', 'env:TRELLO_TOKEN']),
      skill('notion', ['env:NOTION_KEY']),
      skill('unsure', ['env:OTHER_KEY'], { unverified: true }),
      skill('harvey', ['file:a.py', 'file:b.py']),
      skill('private', ['command:inhouse']),
      skill('sample', ['command:gh'], { example: true }),
    ],
    tools: [
      ...['gh', 'jq', 'inhouse'].map((name) => tool(`command:${name}`, 'locate')),
      ...['TRELLO_TOKEN', 'NOTION_KEY', 'OTHER_KEY'].map((name) => tool(`env:${name}`, 'key')),
      ...['a.py', 'b.py'].map((name) => tool(`file:${name}`)),
    ],
    fixes: [fix('jq', ['trello'], []), fix('gh', ['github', 'sample'], ['github', 'sample'])],
    losses,
  };
  return listing(indexOverview(overview as never), { ...NO_FILTER, ...filter }).items.map((item) =>
    item.kind === 'todo' ? `${item.todo.title}: ${english(whomItHelps(item.todo))}` : item.key,
  );
}

test('what to do is grouped, and promises only the skills that will then be ready', () => {
  expect(listed()).toEqual([
    'install',
    'gh: Unblocks github',
    'jq: One of 2 things that trello needs',
    'key',
    'NOTION_KEY: Unblocks notion',
    'TRELLO_TOKEN: One of 2 things that trello needs',
    'OTHER_KEY: Needed by unsure',
    'locate',
    'inhouse: Needed by private',
    'stuck',
    expect.stringMatching(/^harvey/),
  ]);
});

test('a recent loss leads, with its group', () => {
  expect(listed({}, [{ need: 'env:OTHER_KEY' }]).slice(0, 2)).toEqual(['key', 'OTHER_KEY: Needed by unsure']);
  expect(listed({}, [{ need: 'env:OTHER_KEY', restored: true }])[0]).toBe('install');
});

test("the agent filter shows that agent's verdicts", () => {
  expect(listed({ agent: 'codex', tab: 'ready' })).toEqual(['github']);
  expect(listed({ agent: 'codex' }).join()).not.toContain('gh:');
  expect(listed({ agent: 'openclaw', tab: 'ready' })).toEqual([]);
});

test.for([
  ['githbu', ['github']],
  ['gitub', ['github']],
  ['trelllo', ['trello']],
  ['nation', ['notion']],
  ['tokn', ['trello']],
  ['ＮＯＴ', ['notion']],
  ['jx', []],
  ['zebra', []],
] as const)('a search for %s finds %j', ([query, found]) => {
  expect(listed({ query, tab: 'all' })).toEqual(found);
});

test('clearing a search returns to the tab that it left', () => {
  const searching = withQuery(withQuery({ ...NO_FILTER, tab: 'at-risk' }, 'g'), 'gh');
  expect(searching.tab).toBe('all');
  expect(withQuery(searching, '').tab).toBe('at-risk');
});
