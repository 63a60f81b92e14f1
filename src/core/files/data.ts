// Looks into parsed JSON, YAML or TOML of any shape.

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(data: unknown, ...path: string[]): unknown {
  let value = data;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return value;
}

export function textAt(data: unknown, ...path: string[]): string | undefined {
  const value = valueAt(data, ...path);
  return typeof value === 'string' && value.trim() !== '' ? value : undefined;
}

/** A list's strings, or one string. */
export function textsAt(data: unknown, ...path: string[]): string[] {
  return listAt(data, ...path).flatMap((item) => textAt(item) ?? []);
}

export function listAt(data: unknown, ...path: string[]): unknown[] {
  return [valueAt(data, ...path) ?? []].flat();
}

export function entriesAt(data: unknown, ...path: string[]): [string, unknown][] {
  const value = valueAt(data, ...path);
  return isMapping(value) ? Object.entries(value) : [];
}
