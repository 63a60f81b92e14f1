/** `*` stands for any text. No regular expression: one made from a stranger's project could run for hours. */
export function matchesWildcard(name: string, pattern: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const last = rest.pop();
  if (last === undefined) return name === pattern;
  let at = name.startsWith(first) ? first.length : Infinity;
  for (const part of rest) at = name.includes(part, at) ? name.indexOf(part, at) + part.length : Infinity;
  return name.length - last.length >= at && name.endsWith(last);
}
