import { expect, test } from 'vitest';
import { parametersOf } from '../../../src/core/run/parameters.ts';
import { templateProblems } from '../../../src/core/run/template-problems.ts';
import { lintSkills } from '../../../src/core/lint/lint-skills.ts';
import { makeRunHome } from '../../support/runs.ts';

async function definitionOf(script: string, parameters: object[] = []) {
  const home = makeRunHome();
  const file = home.template('sample', script, { parameters });
  const [skill] = (await lintSkills(file)).skills;
  return { skill: skill!, lines: home.read(file).split('\n') };
}

test.for<[string, string]>([
  ['echo {{#each v}}{{/each}}', 'ERR_TEMPLATE_INVALID'],
  ['echo {{#if v}}a{{/unless}}', 'ERR_TEMPLATE_INVALID'],
  ['echo {{ v | upper }}', 'ERR_TEMPLATE_INVALID'],
  ['echo {{ v.constructor }}', 'ERR_TEMPLATE_INVALID'],
  ['echo {{lookup v "x"}}', 'ERR_TEMPLATE_INVALID'],
  ['cat <<{{v}}', 'ERR_TEMPLATE_INVALID'],
  ['echo {{ typo }}', 'WARN_PARAMETER_UNDECLARED'],
  ['eval {{v}}', 'WARN_VALUE_EXECUTED'],
  ['echo "{{v}}', 'WARN_SHELL_SYNTAX'],
])('%s is %s, on its line', async ([script, code]) => {
  const { skill, lines } = await definitionOf(`true\n${script}`, [{ name: 'v' }]);
  expect(templateProblems(skill)).toMatchObject([{ code, line: lines.indexOf(script) + 1 }]);
});

test('a number in arithmetic and an enum as the command are no faults', async () => {
  const { skill } = await definitionOf('{{tool}} $(( {{n}} + 1 ))', [
    { name: 'n', type: 'number' },
    { name: 'tool', type: 'enum', values: ['echo'] },
  ]);
  expect(templateProblems(skill)).toEqual([]);
});

test('a template implies the parameters that it does not declare', async () => {
  const { skill } = await definitionOf(
    'echo {{a}} {{ b | default("x") }} {{#if c}}-c{{/if}} {{#if d}}{{d}}{{/if}} {baseDir}',
  );
  expect(parametersOf(skill)).toEqual([
    { name: 'a', type: 'string', required: true },
    { name: 'b', type: 'string', required: false, default: 'x' },
    { name: 'c', type: 'boolean', required: false },
    { name: 'd', type: 'string', required: false },
  ]);
});
