import { isPackagesOnly, pythonIn, type PythonEnvironment } from '../../host/python-environment.ts';
import { findDistribution, hasModule } from '../../host/site-packages.ts';
import { msg } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import { abbreviateHome } from '../../files/home-path.ts';
import { absent, ownInspection, withWarning, type Inspection, type Kind } from '../inspection.ts';
import { pythonOf, sitesOf, typesOwnVenv } from '../programs/python-sites.ts';
import type { Finding } from '../report.ts';
import { withinBound } from '../versions.ts';

export const pythonPackage: Kind = { is: 'library', check: checkOnce };

function checkOnce(at: Inspection, need: Need): Promise<Finding> {
  const python = pythonOf(at);
  const own = at.agent && pythonOf(ownInspection(at));
  const key = `python ${at.scope} ${python?.source} ${python?.interpreter} ${own?.interpreter} ${need.wanted} ${need.name}`;
  return at.once(key, () => check(at, need, python));
}

async function check(at: Inspection, need: Need, python: PythonEnvironment | undefined): Promise<Finding> {
  const { name } = need;
  const short = (path = ''): string => abbreviateHome(path, at.host.home);
  const finding = python ? await findIn(at, python, need) : absent(at, msg('health.noPython', { name }));
  if (at.agent && finding.state === 'missing') {
    const own = ownInspection(at);
    const other = pythonOf(own);
    if (!other || (await findIn(own, other, need)).state !== 'ok') return finding;
    const reason = msg('health.otherPythonHas', {
      name,
      place: short(other.interpreter),
      agent: at.agent.environment.label,
    });
    return { state: 'off-path', path: finding.path, reason };
  }
  if (!python || finding.state !== 'ok' || python.source === 'path') return finding;
  if (isPackagesOnly(python))
    return withWarning(finding, msg('health.packagesOnly', { folder: short(finding.path), name }));
  if (typesOwnVenv(at)) return finding;

  const plain = at.once(`plain python ${at.scope}`, () =>
    pythonIn({ named: new Map(), folders: at.host.path }, at.host),
  );
  if (plain && (await findIn(at, plain, need)).state === 'ok') return finding;
  const warning = msg('health.otherPython', { name, interpreter: short(python.interpreter) });
  return withWarning({ ...finding, hiddenFromAgents: true }, warning);
}

async function findIn(at: Inspection, python: PythonEnvironment, { name, wanted }: Need): Promise<Finding> {
  const path = python.venv?.dir ?? python.interpreter;
  const sites = await sitesOf(at, python);
  if (!Array.isArray(sites))
    return { ...sites, path, reason: msg('health.pythonBroken', { name, reason: sites.reason ?? '' }) };
  const found = findDistribution(name, sites) ?? (hasModule(name, sites) ? {} : undefined);
  if (found) return withinBound({ state: 'ok', path, ...found }, name, wanted, 'pep440');
  const names = { name, place: abbreviateHome(path, at.host.home) };
  return {
    ...absent(at, msg(python.venv ? 'health.pythonAbsentIn' : 'health.pythonAbsentFor', names)),
    path,
  };
}
