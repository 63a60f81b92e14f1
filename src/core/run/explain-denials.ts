import { relative } from 'node:path';
import { msg } from '../messages/message.ts';
import { isInside } from '../files/disk.ts';
import { abbreviateHome } from '../files/home-path.ts';
import { oneLine } from '../text/plain-text.ts';
import type { Confinement } from './confinement.ts';
import type { RunPlan } from './run-plan.ts';
import type { Explanation } from './run.ts';
import { deniedPaths, MAX_NAMED, REFUSED } from './denied-paths.ts';

const NO_NETWORK =
  /could ?n.t (?:resolve|connect)|could not (?:resolve|connect)|failed to connect|unable to (?:connect|resolve)|connection refused|network is unreachable|name resolution|name or service not known|nodename nor servname|no such host|dial tcp|fetch failed|\b(?:ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH)\b/i;
const USES_NETWORK = /\b(?:curl|wget|ssh|nc)\b|\/dev\/tcp\/|https?:\/\//;
// A shell sets these itself.
const SHELL_VARIABLE = /^(?:_|PWD|OLDPWD|SHLVL|SHELL|HOSTNAME|TERM|COLORTERM|LINES|COLUMNS)$/;

/** For a failed run: what the sandbox kept from it that its output or its text shows it to have wanted. */
export function explainDenials(plan: RunPlan, confinement: Confinement, output: string): Explanation[] {
  const { skill } = plan.picked;
  const { policy, env } = confinement;
  const { source } = plan.invocation;
  const { read, write } = deniedPaths(plan, confinement, output);
  const variables = [...new Set(`${source}\n${output}`.match(/\b[A-Z][A-Z\d_]+\b/g))]
    .filter(
      (name) =>
        Object.hasOwn(plan.tools.env, name) && !Object.hasOwn(env, name) && !SHELL_VARIABLE.test(name),
    )
    .slice(0, MAX_NAMED);
  // `curl -s` fails without a word.
  const network =
    !policy.network &&
    (NO_NETWORK.test(output) ||
      (read.length + write.length === 0 &&
        (output.trim() === '' || REFUSED.test(output)) &&
        USES_NETWORK.test(source)));

  const shown = (paths: string[]): string[] => paths.map((path) => asPermission(path, plan));
  const denials = [
    network && { what: msg('run.denied.network'), permission: 'network: true' },
    read.length > 0 && {
      what: msg('run.denied.read', { paths: oneLine(shown(read).join(', ')) }),
      permission: `read: ${yamlList(shown(read))}`,
    },
    write.length > 0 && {
      what: msg('run.denied.write', { paths: oneLine(shown(write).join(', ')) }),
      permission: `write: ${yamlList(shown(write))}`,
    },
    variables.length > 0 && {
      what: msg('run.denied.variables', { names: variables.join(', ') }),
      permission: `env: ${yamlList(variables)}`,
    },
  ].filter((denial) => denial !== false);
  if (denials.length === 0) return [];

  const parameter = plan.access.find(
    ({ grant }) => grant.from === 'parameter' && write.includes(grant.target),
  )?.grant.by;
  const file = oneLine(skill.manifest ?? skill.path);
  const all = denials
    .map(({ what }) => what)
    .reduce((first, second) => msg('run.denied.both', { first, second }));
  const permissions = oneLine(`{ ${denials.map(({ permission }) => permission).join(', ')} }`);
  const next =
    parameter && denials.length === 1
      ? msg('run.denied.giveWrite', { parameter: oneLine(parameter), file })
      : msg('run.denied.permit', { permissions, file });
  return [
    {
      code: 'ERR_SANDBOX_DENIED',
      message: msg('run.denied', { skill: oneLine(skill.name), wants: all }),
      next,
    },
  ];
}

function asPermission(path: string, { request, scan }: RunPlan): string {
  const { cwd } = request;
  const isLocal = cwd !== undefined && isInside(path, cwd) && !isInside(scan.host.home, cwd);
  return isLocal ? `./${relative(cwd, path)}` : abbreviateHome(path, scan.host.home);
}

function yamlList(items: string[]): string {
  return `[${items.map((item) => (/^[\w~./-]{2,}$/.test(item) ? item : JSON.stringify(item))).join(', ')}]`;
}
