import { join, relative, sep } from 'node:path';
import { readSamples } from './scripts/read-samples.ts';
import { keptEvidence } from './weigh/evidence.ts';
import { msg, type Text } from '../messages/message.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { messageOf, type Problem } from '../messages/errors.ts';
import type { Need } from '../skills/need.ts';
import type { Recipe } from '../skills/recipe.ts';
import type { SkillDefinition, AbilityUse } from '../skills/skill.ts';
import { readBody } from './markdown/read-body.ts';
import { readPages } from './markdown/read-pages.ts';
import { readHints } from './markdown/read-hints.ts';
import { isWeak, MAX_NOTES, readCode, type Code, type Notes } from './notes/notes.ts';
import { LANGUAGES } from './languages/languages.ts';
import { shell } from './languages/shell.ts';
import { readDotEnv } from './scripts/manifests.ts';
import { readScripts } from './scripts/read-scripts.ts';
import {
  MAX_READS,
  MAX_SCRIPT_BYTES,
  openSkillFiles,
  type InferredSkill,
  type SkillFiles,
} from './notes/skill-files.ts';
import { absentFiles } from './weigh/absent-files.ts';
import { ownVenvOf } from './weigh/own-venv.ts';
import { recipesOf } from './weigh/recipes.ts';
import { purposeOf } from './scripts/purpose.ts';
import { undeclared } from './weigh/undeclared.ts';
import { weighOccurrences } from './weigh/weigh-occurrences.ts';

export interface Inferred {
  /** Only what the skill does not declare, the required ones first. */
  needs: Need[];
  /** What is taken for granted, and reported only when it fails. */
  quiet?: Need[];
  uses?: AbilityUse[];
  recipes: Recipe[];
  problem?: Problem;
  /** Each file and folder that they rest on, relative to the skill's folder, with its identity. */
  watched: [path: string, identity: string][];
}

const MAX_INSTALLS = 100;
const MAX_MARKDOWN_BYTES = 8 * 1024 * 1024;

/** Reads a skill's text and scripts for what it leans on. Runs nothing, and does not look at the machine. */
export function inferSkill(skill: InferredSkill, catalog: Catalog): Inferred {
  const files = openSkillFiles(skill);
  try {
    // A copy, since a slice of a file's text keeps all of it in memory.
    return JSON.parse(
      JSON.stringify({ ...readSkill(skill, files, catalog), watched: [...files.watched] }),
    ) as Inferred;
  } catch (error) {
    // One stranger's text must not stop the scan of the others.
    const problem = failure(msg('infer.failed', { cause: messageOf(error) }), skill.path);
    return { needs: [], recipes: [], problem, watched: [...files.watched] };
  }
}

function failure(message: Text, file: string, line?: number): Problem {
  return { code: 'WARN_INFERENCE_FAILED', severity: 'warning', message, file, line };
}

function readSkill(skill: SkillDefinition, files: SkillFiles, catalog: Catalog): Omit<Inferred, 'watched'> {
  const own = (path: string): string => relative(skill.dir, path).replaceAll(sep, '/');
  const file = own(skill.markdown?.path ?? skill.path);
  const text = files.read(file, MAX_MARKDOWN_BYTES) ?? '';
  const notes: Notes = {
    catalog,
    files,
    languages: LANGUAGES,
    instructions: text,
    occurrences: [],
    references: [],
    installs: [],
    samples: [],
    imported: [],
    absentImports: [],
    fileChecks: [],
    paths: new Map(),
    steps: new Map(),
    typedInPages: [],
    unread: [],
    ownCommands: new Set(),
    subcommands: new Set(),
    ownVariables: new Set(),
    created: new Set(),
    leavesFolder: false,
    entersVenv: false,
    venvs: [],
    madeExecutable: new Set(),
  };

  readHints(skill, { file, text }, notes);
  const { program } = skill;
  if (program?.kind === 'template') {
    readCode(shell, { file, text: program.source, line: program.line, role: 'certain' }, notes);
  } else if (program) {
    const { file: holder = skill.path, line = 1 } = program.declaredAt ?? {};
    const at = { file: own(holder), line, text: `entrypoint: ${program.file}` };
    notes.references.push({ path: `{baseDir}/${program.file}`, use: 'run', role: 'certain', at });
  }
  const body = skill.markdown
    ? readBody(skill, { file, text }, notes)
    : { sampleLines: 0, shellLines: 0, settingLines: 0, lines: 0 };
  notes.installs.splice(MAX_INSTALLS);
  notes.references.splice(MAX_NOTES);
  // What Python samples import helps to tell what the skill is about. JavaScript is mostly for the user's project.
  const imported = readSamples(
    notes.samples.filter(({ runner }) => runner !== 'node'),
    notes,
  );
  const purpose = purposeOf(skill, body, notes);
  const paged = skill.markdown ? readPages(file, purpose, notes) : [];
  notes.samples.push(...paged);
  const isRun = ({ text: sample }: Code): boolean => purpose.runsSamples || /['"]\.\//.test(sample);
  imported.push(
    ...readSamples(
      notes.samples.filter((sample) =>
        sample.runner === 'node' ? isRun(sample.code) : paged.includes(sample),
      ),
      notes,
    ),
  );
  const scripts = readScripts(skill, purpose, imported, notes);
  notes.installs.splice(MAX_INSTALLS);
  const [dropped] = notes.occurrences.splice(2 * MAX_NOTES);
  if (dropped && !isWeak(dropped.role)) notes.unread.push({ ...dropped.at, limit: 'count' });
  readDotEnv(notes);
  const recipes = recipesOf(skill, notes);

  const { needs: found, granted, uses } = weighOccurrences(notes, purpose, scripts, recipes, skill.needs);
  const { needs, stricter } = undeclared([...found, ...absentFiles(scripts.absent)], skill, catalog);
  const starts = [...scripts.starts, ...notes.fileChecks].map((need) => ({
    ...need,
    evidence: need.evidence?.map((at) => keptEvidence(at, need.name)),
  }));
  const quiet = [...stricter, ...granted, ...starts, ...ownVenvOf(skill, scripts, notes)].map((need) => ({
    ...need,
    quiet: true,
  }));
  const [unread = files.isPastLimit() ? ({ file, line: 1, limit: 'count' } as const) : undefined] =
    notes.unread;
  const refusals = {
    size: msg('infer.tooLarge', { kilobytes: MAX_SCRIPT_BYTES / 1024 }),
    depth: msg('infer.tooDeep'),
    count: msg('infer.tooMany', { files: MAX_READS, findings: MAX_NOTES }),
  };
  const problem = unread && failure(refusals[unread.limit], join(skill.dir, unread.file), unread.line);
  return {
    needs,
    quiet: quiet.length > 0 ? quiet : undefined,
    uses: uses.length > 0 ? uses : undefined,
    recipes,
    problem,
  };
}
