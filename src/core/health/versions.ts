import { attempt } from '../files/disk.ts';

// One comparison with a version that semver cannot hold: >=3.3a, <=120.0.6099.109, >=2024-08-06.
const COMPARISON = /^(>=|<=|>|<|!=|==?)?v?(\d+(?:[.-]\d+)*(?:[a-z]\d*)?)$/;

/** Whether a version, as a tool prints it, lies in a range. False for a range that cannot be read. */
export function satisfies(version: string, wanted: string): boolean {
  return inRange(version, wanted) === true;
}

/** As `satisfies`, but undefined when the version or the range cannot be read. */
export function inRange(version: string, wanted: string): boolean | undefined {
  const have = partsOf(version);
  if (have.length === 0) return undefined;
  const verdicts = wanted.split('||').map((alternative) => {
    const terms = alternative
      .replace(/([<>=~^!])\s+/g, '$1')
      .split(/[\s,]+/)
      .filter(Boolean);
    const comparisons = terms.map((term) => COMPARISON.exec(term));
    if (comparisons.every((match) => match !== null)) {
      return comparisons.every(([, operator = '=', bound = '']) => holds(have, operator, partsOf(bound)));
    }
    const [major = 0, minor = 0, patch = 0] = have.map(Math.floor);
    // `~=1.4` is PEP 440's, and leaves only the last part free.
    const range = terms
      .join(' ')
      .replace(/~=(\d+)\.(\d+)(?![.\d])/g, '>=$1.$2 $1.x')
      .replaceAll('~=', '~')
      .replaceAll('==', '=');
    // Loaded here, since few bounds come this far and it compiles a hundred patterns.
    const Range = require('semver/classes/range.js') as typeof import('semver/classes/range.js');
    return attempt(() => new Range(range, { includePrerelease: true }).test(`${major}.${minor}.${patch}`));
  });
  return verdicts.includes(true) || (verdicts.includes(undefined) ? undefined : false);
}

// A bound is compared in the parts that it has, so `<=3.35` takes 3.35.5, as in semver.
function holds(have: number[], operator: string, bound: number[]): boolean {
  const differences = bound.map((part, index) => {
    const own = have[index] ?? 0;
    return (Number.isInteger(part) ? Math.floor(own) : own) - part;
  });
  const order = Math.sign(differences.find((difference) => difference !== 0) ?? 0);
  if (operator === '!=') return order !== 0;
  return operator.includes(order === 0 ? '=' : order < 0 ? '<' : '>');
}

/** The numbers of a version. A closing letter, as in tmux's 3.3a, is a fraction of the last. */
function partsOf(version: string): number[] {
  const [, date, numbers = '', letter] =
    /(\d{4}-\d\d-\d\d)|(\d+(?:\.\d+)*)([a-z](?![a-z\d]))?/.exec(version) ?? [];
  const parts = (date ?? numbers).split(/[.-]/).filter(Boolean).map(Number);
  if (letter) parts.push((parts.pop() ?? 0) + parseInt(letter, 36) / 100);
  return parts;
}
