import { relative, sep } from 'node:path';
import type { Catalog } from '../catalog/catalog.ts';
import { messageOf, type Problem } from '../messages/errors.ts';
import type { Need } from '../skills/need.ts';
import type { Recipe } from '../skills/recipe.ts';
import type { SkillDefinition } from '../skills/skill.ts';
import { readBody } from './markdown/read-body.ts';
import { readHints } from './markdown/read-hints.ts';
import { MAX_NOTES, type Notes } from './notes.ts';
import { readScripts } from './scripts/read-scripts.ts';
import { readDotEnv } from './scripts/variable-reads.ts';
import { readShell } from './shell/read-shell.ts';
import { openSkillFiles, type InferredSkill, type SkillFiles } from './skill-files.ts';
import { absentFiles } from './weigh/absent-files.ts';
import { recipesOf } from './weigh/recipes.ts';
import { subjectOf } from './weigh/subject.ts';
import { undeclared } from './weigh/undeclared.ts';
import { weighSightings } from './weigh/weigh-sightings.ts';

export interface Findings {
  /** Only what the skill does not declare, the required ones first. */
  needs: Need[];
  recipes: Recipe[];
  problem?: Problem;
  /** Each file and folder that they rest on, relative to the skill's folder, with its identity. */
  watched: [path: string, identity: string][];
}

const MAX_INSTALLS = 100;
const MAX_MARKDOWN_BYTES = 8 * 1024 * 1024;

/** Reads a skill's text and scripts for what it leans on. Runs nothing, and does not look at the machine. */
export function inferSkill(skill: InferredSkill, catalog: Catalog): Findings {
  const files = openSkillFiles(skill);
  try {
    const { needs, recipes } = readSkill(skill, files, catalog);
    return { needs, recipes, watched: [...files.watched] };
  } catch (error) {
    // A stranger's text, such as shell nested past the stack, must not stop the scan of the others.
    const message = `Its undeclared needs could not be worked out: ${messageOf(error)}`;
    const problem: Problem = {
      code: 'WARN_INFERENCE_FAILED',
      severity: 'warning',
      message,
      file: skill.path,
    };
    return { needs: [], recipes: [], problem, watched: [...files.watched] };
  }
}

function readSkill(
  skill: SkillDefinition,
  files: SkillFiles,
  catalog: Catalog,
): Pick<Findings, 'needs' | 'recipes'> {
  const own = (path: string): string =>
    (path.startsWith(skill.dir + sep)
      ? path.slice(skill.dir.length + 1)
      : relative(skill.dir, path)
    ).replaceAll(sep, '/');
  const file = own(skill.markdown?.path ?? skill.path);
  const text = files.read(file, MAX_MARKDOWN_BYTES) ?? '';
  const notes: Notes = {
    catalog,
    files,
    instructions: text,
    sightings: [],
    references: [],
    installs: [],
    ownCommands: new Set(),
    subcommands: new Set(),
    ownVariables: new Set(),
    created: new Set(),
    leavesFolder: false,
  };
  const manifest = skill.manifest === undefined ? undefined : own(skill.manifest);
  const manifestText = manifest === undefined ? '' : (files.read(manifest) ?? '');

  readHints(skill, { file, text }, notes);
  const { program } = skill;
  if (program?.kind === 'template') {
    readShell({ file, text: program.source, line: program.line, role: 'certain' }, notes);
  } else if (program) {
    const [holder, lines] =
      manifest && /^entrypoint/m.test(manifestText) ? [manifest, manifestText] : [file, text];
    const line = lines.split('\n').findIndex((candidate) => candidate.startsWith('entrypoint')) + 1;
    const at = { file: holder, line: line || 1, text: `entrypoint: ${program.file}` };
    notes.references.push({ path: `{baseDir}/${program.file}`, use: 'run', role: 'certain', at });
  }
  const body = skill.markdown ? readBody(skill, { file, text }, notes) : { sampleLines: 0, shellLines: 0 };
  notes.installs.splice(MAX_INSTALLS);
  notes.references.splice(MAX_NOTES);
  const subject = subjectOf(skill, body, notes);
  const scripts = readScripts(skill, subject, notes);
  notes.installs.splice(MAX_INSTALLS);
  notes.sightings.splice(2 * MAX_NOTES);
  readDotEnv(notes);
  const recipes = recipesOf(skill, notes);

  const needs = [...weighSightings(notes, subject, scripts, recipes), ...absentFiles(scripts.absent)];
  return { needs: undeclared(needs, skill, catalog), recipes };
}
