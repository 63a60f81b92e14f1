import { basename, dirname, join } from 'node:path';
import { gapSentences, gapsOf } from '../context/inventory/gaps.ts';
import { nameLabel, needLabel, pathLabel } from '../context/inventory/quote.ts';
import { valueAt } from '../files/data.ts';
import { jsonOf } from '../files/disk.ts';
import { isLacking, type Dependency, type SkillReport } from '../health/report.ts';
import { findExecutable } from '../host/find-executable.ts';
import { otherNames } from '../host/lookup.ts';
import { ownVenv } from '../host/python-environment.ts';
import { readHead, shebangOf } from '../process/shebang.ts';
import { fullName } from '../text/full-name.ts';
import { checkFailure, type FailureContext } from './check-failure.ts';
import type { Failure } from './failure-log.ts';

// What an agent is told. It is in English, and holds no word of a skill or an output but names and paths.

const ASK_FIRST = 'Skillbar has installed nothing. Ask the user before you install anything.';

export const MANAGED_PYTHON =
  'pip refused because the system manages this Python. Do not use --break-system-packages. ' +
  'A virtual environment works: `python3 -m venv .venv`, then `.venv/bin/pip install`.';

/** Commands that do the same as the one that is missing, with the same arguments. */
const ALTERNATIVES: Record<string, string[]> = {
  python: ['python3', 'py'],
  python3: ['python', 'py'],
  pip: ['pip3'],
  pip3: ['pip'],
  node: ['nodejs'],
  timeout: ['gtimeout'],
  magick: ['convert'],
  convert: ['magick'],
  soffice: ['libreoffice'],
  libreoffice: ['soffice'],
};

export function failureRemark(lines: string[]): string {
  return [
    'Skillbar checked this failure on the machine:',
    ...lines.map((line) => `- ${line}`),
    ASK_FIRST,
  ].join('\n');
}

/** Undefined for a skill that lacks nothing. */
export function skillRemark(row: SkillReport): string | undefined {
  const name = fullName(row);
  const sentences = gapSentences(name, gapsOf(name, row.dependencies.filter(isLacking)));
  if (sentences.length === 0) return undefined;
  const verdict = row.status === 'unavailable' ? 'cannot work as it is' : 'is likely to fail';
  return `Skillbar checked the skill ${nameLabel(name)}, which ${verdict}: ${sentences.join(' ')}\n${ASK_FIRST}`;
}

/** The cause, what works right now, and the fix. `skill` is the path of the SKILL.md of one that needs it. */
export async function failureLine(
  context: FailureContext,
  failure: Failure,
  found: Dependency,
  skill?: string,
): Promise<string> {
  const [gap] = gapsOf(failure.kind === 'file' ? basename(found.name) : found.name, [found]);
  const shebang = found.kind === 'file' ? shebangOf(readHead(failure.name, 400).toString()) : undefined;
  const cause = found.kind === 'file' ? scriptFault(failure.name, found, shebang?.argv[0]) : gap?.summary;
  const where = failure.folder && !found.ability ? ` in ${pathLabel(failure.folder)}` : '';
  const now = await worksNow(context, failure, found, skill);
  const fix = gap?.fix;
  const isUnknown = !now && found.state === 'missing' && !found.ability;
  const remedy = fix
    ? `Fix, for the user to approve: \`${fix}\`.`
    : isUnknown && 'Skillbar knows no package for it. Do not guess one from the name.';
  return [`${cause}${where}.`, now, remedy].filter(Boolean).join(' ');
}

function scriptFault(file: string, { remedy }: Dependency, interpreter: string | undefined): string {
  if (remedy?.kind === 'executable') return `${pathLabel(file)} lacks its execute bit`;
  if (remedy?.kind === 'line-ends') return `${pathLabel(file)} has Windows line ends`;
  return interpreter
    ? `${pathLabel(file)} names the interpreter ${pathLabel(interpreter)}, which does not work here`
    : `${pathLabel(file)} cannot be started here`;
}

async function worksNow(
  context: FailureContext,
  failure: Failure,
  { kind, name, state, hides, remedy, ability }: Dependency,
  skill?: string,
): Promise<string | undefined> {
  const { host, agents, session } = context;
  const onPath = (names: string[]): string | undefined =>
    names.find((each) => findExecutable(each, agents.environmentOf(failure.agent).path, host));
  if (ability) return undefined;

  if (kind === 'command') {
    const other = onPath([
      ...(Object.hasOwn(ALTERNATIVES, name) ? (ALTERNATIVES[name] ?? []) : []),
      ...otherNames(context, name),
    ]);
    if (other) return `\`${other}\` is there, and works now.`;
    if (hides) return `The copy at ${pathLabel(hides.path)} works now.`;
    return state === 'off-path' ? 'It works now by that path.' : undefined;
  }
  if (kind === 'file' && remedy?.kind !== 'line-ends') {
    const named = basename(shebangOf(readHead(failure.name, 400).toString())?.argv[0] ?? '');
    const interpreter = onPath(named === 'python' ? ['python3'] : [named]);
    return interpreter && `It works now as an argument of \`${needLabel(interpreter)}\`.`;
  }
  if (kind === 'node' && failure.folder) {
    const manifest = jsonOf(join(failure.folder, 'package.json'));
    const isListed = ['dependencies', 'devDependencies'].some((key) => valueAt(manifest, key, name));
    return isListed ? "Its package.json lists it, so that folder's packages are not installed." : undefined;
  }
  for (const folder of kind === 'python' ? [skill && dirname(skill), session.cwd] : []) {
    const python = folder && folder !== failure.folder && ownVenv({ name, dir: folder, needs: [] }, host);
    if (python && (await checkFailure(context, { ...failure, folder })).found.state === 'ok')
      return `${pathLabel(python.interpreter)} has it, and works now.`;
  }
  return undefined;
}
