import { allRows } from '../../../core/health/report.ts';
import { abbreviateHome } from '../../../core/files/home-path.ts';
import type { Scan } from '../../../core/health/scanned.ts';
import { failureOf } from '../../../shared/outcome.ts';

/** For a bug report. It holds names, codes, versions and paths, and no free text, which could quote a secret. */
export function diagnostics(scan: Scan | { error: unknown }): string {
  const about = {
    skillbar: __VERSION__,
    electron: process.versions.electron,
    os: process.platform,
    arch: process.arch,
  };
  if ('error' in scan) return JSON.stringify({ ...about, failure: failureOf(scan.error).code }, null, 1);

  const { host, report } = scan;
  const short = (path: string | undefined): string | undefined => path && abbreviateHome(path, host.home);
  const skills = allRows(report)
    .filter(({ status }) => status !== 'ready')
    .map(({ name, path, status, agents, muted, problems, dependencies }) => ({
      name,
      path: short(path),
      status,
      agents,
      muted,
      problems: problems.map(({ code }) => code),
      dependencies: dependencies
        .filter(({ required, state }) => required && state !== 'ok')
        .map((need) =>
          [need.origin, need.kind, need.name, need.wanted, need.state, need.version, short(need.path)]
            .filter(Boolean)
            .join(' '),
        ),
    }));
  const facts = {
    ...about,
    distro: host.distro,
    container: host.container,
    shell: short(host.shell),
    pathSource: host.pathSource,
    path: host.path.map(short),
    counts: report.counts,
    problems: report.problems.map(({ code }) => code),
    skills,
  };
  return JSON.stringify(facts, null, 1);
}
