// Precision and recall of inference against labelled skills.
// Usage: node scripts/inference/score.mjs SKILLS_FOLDER LABELS_JSON [--errors]
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { requiredNeeds, scoreOf, share } from './report.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { errors: { type: 'boolean' } },
});
const [folder, labelsFile] = positionals;
if (!labelsFile) throw new Error('Give the folder of skills and the file of labels.');

const labels = JSON.parse(readFileSync(labelsFile, 'utf8'));
const reported = requiredNeeds((skills) => {
  for (const name of Object.keys(labels)) cpSync(join(folder, name), join(skills, name), { recursive: true });
});
const { found, wrong, required, missed } = scoreOf(labels, reported);
if (values.errors) console.log({ wrong, missed });
console.log(`Skills: ${Object.keys(labels).length}`);
console.log(`Precision: ${share(found - wrong.length, found)}`);
console.log(`Recall: ${share(required - missed.length, required)}`);
