import { msg, type Text } from '../messages/message.ts';
import { cannotVerify } from './inspection.ts';
import type { Finding } from './report.ts';
import { inRange, satisfies } from './versions.ts';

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
