import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { extract } from 'tar';
import { expect, test } from 'vitest';
import { scoreOf } from '../../../scripts/inference/report.mjs';
import { lintSkills } from '../../../src/core/lint/lint-skills.ts';
import { makeHome } from '../../support/home.ts';
import { findingsOf } from '../../support/inferred.ts';
import { needs, sharedFile } from '../../support/needs.ts';

test('precision and recall on the labelled skills stay above their floors', async (context) => {
  const [file, labelsFile] = ['skills.tar.gz', 'labels.json'].map((name) => sharedFile(`corpus/${name}`));
  needs(context, file && labelsFile, 'the corpus in ../shared');
  const labels = JSON.parse(readFileSync(labelsFile!, 'utf8'));
  const home = makeHome();
  extract({
    file: file!,
    cwd: home.dir,
    sync: true,
    filter: (path) => path.split('/').some((part) => part in labels),
  });
  const { skills } = await lintSkills(home.skills);
  const reported = new Map(skills.map((skill) => [basename(skill.dir), findingsOf(skill).needs]));

  const { found, wrong, required, missed } = scoreOf(labels, reported);
  expect(1 - wrong.length / found).toBeGreaterThanOrEqual(0.97);
  expect(1 - missed.length / required).toBeGreaterThanOrEqual(0.88);
});
