// How often the built CLI is wrong about public skills, against model-made labels.
// Usage: node scripts/inference/measure.mjs CHECKOUTS LIST [--errors]
// CHECKOUTS holds each repository of the list at its commit, in a folder named OWNER+NAME.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { rowsOnBareMachine } from './bare-machine.mjs';
import { KINDS, keyOf, share } from './report.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { errors: { type: 'boolean' } },
});
const [checkouts, list] = positionals;
if (!list) throw new Error('Give the folder of checkouts and the list of skills.');

const skills = readFileSync(list, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const folders = skills.map(({ repository, commit, folder }) => {
  const path = join(checkouts, repository.replace('/', '+'), folder);
  if (!existsSync(path)) throw new Error(`${path} is missing. Check out ${repository} at ${commit} there.`);
  return realpathSync(path);
});
const keysOf = (labels) =>
  new Set(labels.map((label) => keyOf({ kind: label.split(':')[0], name: label.replace(/^\w+:/, '') })));
const isScored = (key) => KINDS.includes(key.split(':')[0]);

const tally = { alarms: [], ready: [], found: [], required: [] };
for (const [index, row] of rowsOnBareMachine(folders).entries()) {
  const { repository, folder, verdict, required, allowed } = skills[index];
  const note = (figure, isWrong, what) =>
    tally[figure].push({
      isWrong,
      isArguable: verdict === 'arguable',
      text: `${repository} ${folder} ${what}`,
    });
  const right = keysOf([...required, ...allowed]);
  const needs = row.dependencies.filter((need) => need.required);
  const found = new Set(needs.map(keyOf));
  const lacking = needs.filter(({ state }) => state !== 'ok');
  // A choice is right if one of its commands is.
  const isRight = (need) =>
    [need, ...(need.anyOf ?? []).map((name) => ({ kind: 'command', name }))].some((each) =>
      right.has(keyOf(each)),
    );

  if (row.status === 'ready') note('ready', verdict === 'fails', required.join(' '));
  else note('alarms', verdict === 'works' || !lacking.some(isRight), lacking.map(keyOf).join(' '));
  for (const key of new Set(needs.filter(({ origin }) => origin === 'inferred').map(keyOf)))
    if (isScored(key)) note('found', !right.has(key), key);
  for (const key of keysOf(required)) if (isScored(key)) note('required', !found.has(key), key);
}

const wrongOf = (figure) => tally[figure].filter(({ isWrong }) => isWrong).map(({ text }) => text);
if (values.errors) for (const figure in tally) console.log(figure, wrongOf(figure));
for (const [figure, title] of [
  ['alarms', 'Alarms'],
  ['ready', 'Ready'],
]) {
  const arguable = tally[figure].filter(({ isWrong, isArguable }) => isArguable && !isWrong).length;
  console.log(
    `${title}: ${wrongOf(figure).length} wrong and ${arguable} arguable of ${tally[figure].length}`,
  );
}
for (const [figure, title] of [
  ['found', 'Precision'],
  ['required', 'Recall'],
])
  console.log(`${title}: ${share(tally[figure].length - wrongOf(figure).length, tally[figure].length)}`);
