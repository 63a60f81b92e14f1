import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkSubjects } from '../../../src/core/health/check/check-subjects.ts';
import { reportOf } from '../../../src/core/health/report-view.ts';
import { english } from '../../../src/core/messages/speaker.ts';
import { scan } from '../../../src/core/scan.ts';
import type { Need } from '../../../src/core/skills/need.ts';
import { has, makeMachine, statuses } from '../../support/checks.ts';

const onSkill = (name: string): Need => ({ kind: 'skill', name, required: true, origin: 'declared' });

/** Checks skills that exist only in memory. */
async function checker() {
  const machine = makeMachine();
  machine.skill('model');
  const context = await scan(machine.session({ host: { root: machine.root } }));
  return (needs: Need[][]) =>
    checkSubjects(
      needs.map((own, index) => ({
        ...context.skills[0]!,
        name: `s${index}`,
        path: `/s${index}/SKILL.md`,
        needs: own,
      })),
      context,
    ).then((results) => reportOf(results));
}

test('the cause passes up the chain', async () => {
  const machine = makeMachine();
  machine.needing('a', { skill: 'b' });
  machine.needing('b', { skill: 'c' });
  machine.needing('c', { command: 'widget' });
  machine.needing('optional', { skill: 'c', required: false });
  machine.needing('orphan', { skill: 'gone' });
  const report = await machine.report();
  expect(statuses(report)).toEqual({
    a: 'unavailable',
    b: 'unavailable',
    c: 'unavailable',
    optional: 'ready',
    orphan: 'unavailable',
  });
  expect(report.skills[0]?.dependencies[0]?.reason).toBe(
    'the skill b is unavailable: b -> c: widget is not installed',
  );

  machine.tool('widget');
  expect(statuses(await machine.report())).toMatchObject({ a: 'ready', b: 'ready' });
  machine.needing('c', { command: 'widget', verification: 'widget check' });
  expect(statuses(await machine.report())).toMatchObject({ a: 'unknown', b: 'unknown' });
});

test('a cycle is reported with its path, and what leans on it with the cause', async () => {
  const machine = makeMachine();
  for (const [name, skill] of Object.entries({ a: 'b', b: 'c', c: 'a', outside: 'b', self: 'self' }))
    machine.needing(name, { skill });
  const cycle = (path: string) => ({
    status: 'unavailable',
    problems: [{ code: 'ERR_DEP_CYCLE', message: has(path) }],
  });
  expect((await machine.report()).skills).toMatchObject([
    cycle('a -> b -> c -> a'),
    cycle('b -> c -> a -> b'),
    cycle('c -> a -> b -> c'),
    { status: 'unavailable', problems: [], dependencies: [{ reason: has('cycle: b -> c -> a -> b') }] },
    cycle('self -> self'),
  ]);
});

test('in any graph, a skill is usable just when it reaches no cycle and no missing skill', async () => {
  const check = await checker();
  const graphs = fc.array(fc.uniqueArray(fc.nat(7), { maxLength: 2 }), { minLength: 4, maxLength: 8 });
  const property = fc.asyncProperty(graphs, async (graph) => {
    const sound = (at: number, path: number[]): boolean =>
      !path.includes(at) && graph[at]?.every((to) => sound(to, [...path, at])) === true;
    const reaches = (at: number, goal: number, seen: number[]): boolean =>
      !seen.includes(at) && graph[at]?.some((to) => to === goal || reaches(to, goal, [...seen, at])) === true;
    const { skills } = await check(graph.map((targets) => targets.map((to) => onSkill(`s${to}`))));
    expect(skills.map(({ usable }) => usable)).toEqual(graph.map((_, at) => sound(at, [])));
    expect(skills.map(({ problems }) => problems.length > 0)).toEqual(
      graph.map((_, at) => reaches(at, at, [])),
    );
  });
  await fc.assert(property, { seed: 4, numRuns: 500 });
});

test('a chain and a cycle of thousands give short reasons', async () => {
  const check = await checker();
  for (const size of [5001, 5000]) {
    const report = await check(
      Array.from({ length: 5000 }, (_, index) => [onSkill(`s${(index + 1) % size}`)]),
    );
    expect(report.unavailable).toBe(5000);
    expect(english(report.skills[0]?.dependencies[0]?.reason)?.length).toBeLessThan(250);
  }
});

test('an inferred need makes a skill at-risk only when it is required and known to be lacking', async () => {
  const check = await checker();
  const inferred = { origin: 'inferred', required: true } as const;
  const { skills, attention } = await check([
    [{ ...inferred, kind: 'command', name: 'widget' }],
    [{ ...inferred, kind: 'command', name: 'widget', required: false }],
    [{ ...inferred, kind: 'file', name: '*.json' }],
    [onSkill('s0')],
  ]);
  expect(skills.map(({ status }) => status)).toEqual(['at-risk', 'ready', 'ready', 'ready']);
  expect(attention).toBe(1);
});
