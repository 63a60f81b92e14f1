import { attempt } from '../files/disk.ts';
import { msg, type Text } from '../messages/message.ts';
import { cannotVerify } from './inspection.ts';
import type { Finding } from './report.ts';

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

/** Holds an `ok` finding against the range that the skill wants. */
export async function withinBound(
  finding: Finding,
  name: string,
  wanted: string | undefined,
  scheme: 'semver' | 'pep440' = 'semver',
): Promise<Finding> {
  if (finding.state !== 'ok' || !wanted || wanted === '*') return finding;
  const { version } = finding;
  const cannot = (why: Text): Finding => ({ ...finding, ...cannotVerify(`${name} ${wanted}`, why) });
  if (!version) return cannot(msg('health.versionUnknown'));

  const fits =
    (scheme === 'pep440' ? await inSpecifier(version, wanted) : undefined) ?? inRange(version, wanted);
  if (fits === undefined) return cannot(msg('health.incomparable', { version }));
  return fits
    ? finding
    : { ...finding, state: 'wrong-version', reason: describeMismatch(name, version, wanted) };
}

function describeMismatch(name: string, version: string, wanted: string): Text {
  const bound = (operator: string): string | undefined => {
    const written = new RegExp(`${operator}\\s*v?([^\\s,]+)`).exec(wanted)?.[1];
    return written && !wanted.includes('||') && !satisfies(version, operator + written) ? written : undefined;
  };
  const [found, min, max] = [`${name} ${version}`, bound('>='), bound('<=')];
  if (min) return msg('health.older', { found, bound: min });
  return max ? msg('health.newer', { found, bound: max }) : msg('health.outOfRange', { found, wanted });
}

async function inSpecifier(version: string, wanted: string): Promise<boolean | undefined> {
  const pep440 = await import('@renovatebot/pep440');
  // A bare list's range has semver's spaces where PEP 440 has commas.
  const specifier = wanted.replace(/(?<=[\w*])\s+(?=[<>=!~])/g, ',');
  if (!pep440.valid(version) || !pep440.validRange(specifier)) return undefined;
  // As for pip, a pre-release that is already installed counts.
  return pep440.satisfies(version, specifier, { prereleases: true });
}
