import { oneLine } from '../../text/plain-text.ts';
import { exampleSchema, parameterSchema, permissionsSchema } from '../manifest-schema.ts';
import type { Example, Parameter, ParameterValue, Permissions } from '../skill.ts';
import { isMapping } from '../../files/data.ts';
import {
  child,
  entriesOf,
  itemsOf,
  quoted,
  report,
  textOf,
  textsOf,
  type Field,
  type FindingKind,
} from './field.ts';
import { flagOf, readObject } from './read-object.ts';

const LENIENCY = {
  keys: { enum: ['values', 'choices', 'options'], forbid: ['forbidden', 'deny'] },
  words: {
    str: 'string',
    text: 'string',
    int: 'number',
    integer: 'number',
    float: 'number',
    bool: 'boolean',
    file: 'path',
    directory: 'path',
    choice: 'enum',
  },
};

/** A list of parameters, a mapping by name, or a JSON Schema object. */
export function readParameters(field: Field | undefined): Parameter[] {
  const properties = child(field, 'properties');
  const required = properties ? textsOf(child(field, 'required')) : [];
  const byName = isMapping(field?.value) && textOf(child(field, 'name')) === undefined;
  const entries = byName
    ? entriesOf(properties ?? field).map(([name, inner]) => withName(name, inner))
    : itemsOf(field).map((item) => (isMapping(item.value) ? item : { ...item, value: { name: item.value } }));

  const parameters: Parameter[] = [];
  const taken = new Set<string>();
  for (const entry of entries) {
    const parameter = readParameter(entry);
    if (!parameter) continue;
    const { name } = parameter;
    parameter.required ||= required.includes(name);
    const flags = [name, ...(parameter.aliases ?? [])];
    const twice = flags.find((flag) => taken.has(flag));
    if (twice) report(entry, 'unreadable', 'skills.parameterTwice', { name: quoted(twice) });
    else parameters.push(parameter);
    for (const flag of flags) taken.add(flag);
  }
  return parameters;
}

export function readExamples(field: Field | undefined): Example[] {
  return itemsOf(field).flatMap((item) => {
    const { input = textOf(item), args = {} } = child(item, 'input')
      ? readObject(item, exampleSchema(), { fault: 'advice' })
      : {};
    return input === undefined ? [] : [{ input: String(input), args }];
  });
}

/** `fault` is what a bad value does: other tools give `permissions` other meanings, which matter only to a program. */
export function readPermissions(field: Field | undefined, fault: FindingKind): Permissions {
  if (field && !isMapping(field.value)) report(field, fault, 'skills.expectedPermissions');
  const valid = field ? readObject(field, permissionsSchema(), { fault }) : {};
  const list = (key: 'read' | 'write' | 'env'): string[] =>
    valid[key] === undefined ? [] : textsOf(child(field, key));
  return { network: valid.network ?? false, read: list('read'), write: list('write'), env: list('env') };
}

function withName(name: string, field: Field): Field {
  const text = textOf(field);
  const brief = parameterSchema().shape.type.safeParse(text).success ? { type: text } : { description: text };
  return { ...field, value: { ...(isMapping(field.value) ? field.value : text ? brief : {}), name } };
}

function readParameter(field: Field): Parameter | undefined {
  const entry = readObject(field, parameterSchema(), LENIENCY);
  if (entry.name === undefined) {
    if (!child(field, 'name')) report(field, 'unreadable', 'skills.namelessParameter');
    return undefined;
  }
  const values = entry.enum?.map(String);
  const implied =
    typeof entry.default === 'number' ? 'number' : typeof entry.default === 'boolean' ? 'boolean' : 'string';
  const type = values ? 'enum' : (entry.type ?? implied);
  if (type === 'enum' && !values) report(field, 'unreadable', 'skills.emptyEnum');

  const description = entry.description === undefined ? undefined : String(entry.description).trim();
  const { name, required = false, access, aliases } = entry;
  const parameter: Parameter = { name, type, required, description, values, access, aliases };
  if (entry.forbid !== undefined) parameter.forbid = textsOf(child(field, 'forbid', ...LENIENCY.keys.forbid));
  // An empty string is a default too.
  const written =
    entry.default ??
    entriesOf(field).find(([key, { value }]) => /^default$/i.test(key) && value === '')?.[1].value;
  if (written === undefined) return parameter;
  parameter.default = typed(written as ParameterValue, parameter);
  if (parameter.default === undefined && written !== '') {
    const at = child(field, 'default') ?? field;
    if (values) report(at, 'unreadable', 'skills.expectedOneOf', { values: oneLine(values.join(', '), 280) });
    else report(at, 'unreadable', 'skills.expectedType', { type });
  }
  return parameter;
}

function typed(value: ParameterValue, { type, values }: Parameter): ParameterValue | undefined {
  const text = String(value);
  if (type === 'boolean') return flagOf(value);
  if (type === 'number')
    return text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : undefined;
  return !values || values.includes(text) ? text : undefined;
}
