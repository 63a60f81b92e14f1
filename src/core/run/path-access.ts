import { resolve, sep } from 'node:path';
import { oneLine } from '../text/plain-text.ts';
import { msg } from '../messages/message.ts';
import { statOf } from '../files/disk.ts';
import type { Parameter, SkillDefinition } from '../skills/skill.ts';
import { isStream, type Bound } from './bind-values.ts';
import { declaredPath, type Access } from './grants.ts';
import { skillPath, type Origin } from './origin.ts';
import { inTemplate, parametersOf } from './parameters.ts';
import { realPath } from './sandbox/paths.ts';
import { outlineScripts, type PlacedSlot } from './template/shell-script.ts';
import { ParameterError } from './usage.ts';

const OUTPUT_NAME = /(?:^|[_-])(?:out|output|dest|destination)(?:$|[_-]|dir|file|path|folder)/i;
const INPUT_NAME = /(?:^|[_-])(?:in|input|src|source)(?:$|[_-]|dir|file|path|folder)/i;

/** Each `path` parameter's one file or folder: to read, or to write when it is an output. */
export function pathAccess(
  skill: SkillDefinition,
  bound: Bound[],
  slots: PlacedSlot[],
  origin: Origin,
): Access[] {
  return bound.flatMap((entry) => {
    if (entry.parameter.type !== 'path' || isStream(String(entry.value))) return [];
    const access = accessOf(entry, slots, origin);
    const { path = '', grant } = access;
    if (grant.kind === 'read' && !statOf(path))
      throw new ParameterError(
        entry.parameter.name,
        msg('run.parameter.absentPath', { name: oneLine(grant.by), path: oneLine(path) }),
        skill,
        { fault: msg('run.field.absentPath', { path: oneLine(path) }) },
      );
    return [access];
  });
}

/** What a run gets through the `path` parameters that the user leaves out. */
export function defaultPathAccess(skill: SkillDefinition, origin: Origin): Access[] {
  const parameters = parametersOf(skill).filter(
    (parameter) => parameter.type === 'path' && parameter.default !== undefined,
  );
  const slots =
    parameters.length > 0 ? inTemplate(skill, outlineScripts).flatMap((script) => script.slots) : [];
  return parameters.map((parameter) =>
    accessOf(
      { parameter, value: skillPath(String(parameter.default), origin), isDefault: true },
      slots,
      origin,
    ),
  );
}

function accessOf({ parameter, value, isDefault }: Bound, slots: PlacedSlot[], origin: Origin): Access {
  const path = resolve(String(value));
  const own = slots.filter(({ name }) => name === parameter.name);
  const kind = declaredOrEvident(parameter, own) ?? (statOf(path) ? 'read' : 'write');
  const isFolder = String(value).endsWith(sep) || own.some(({ after }) => after === '/');
  const shape = isFolder ? 'folder' : own.some(({ uses }) => uses.has('write-file')) ? 'file' : undefined;
  const who = { from: 'parameter', by: parameter.name } as const;
  if (!isDefault) return { grant: { kind, target: realPath(path), ...who }, path, shape, typed: true };
  // Whether it is read or written may turn on whether it exists, and that must not undo the approval.
  const { grant, key } = declaredPath(kind, String(parameter.default), who, origin);
  return { grant, path, shape, key: key?.replace(kind, 'default') };
}

function declaredOrEvident({ name, access }: Parameter, slots: PlacedSlot[]): 'read' | 'write' | undefined {
  if (access) return access;
  if (slots.some(({ uses }) => uses.has('write') || uses.has('write-file'))) return 'write';
  if (slots.length > 0 && slots.every(({ uses }) => uses.has('read'))) return 'read';
  return OUTPUT_NAME.test(name) ? 'write' : INPUT_NAME.test(name) ? 'read' : undefined;
}
