import { basename, join } from 'node:path';
import { AGENT_NAMES } from '../../agents/agent.ts';
import { findSkills } from '../../agents/discovery/find-skills.ts';
import { textOf } from '../../files/disk.ts';
import type { Host } from '../../host/host.ts';
import { loadHost } from '../../host/load-host.ts';
import type { ScanContext } from '../../host/session.ts';
import { startUpFiles } from '../../host/shells.ts';
import { variableName } from '../../host/variables.ts';
import { msg, type Text } from '../../messages/message.ts';
import { abbreviateHome } from '../../files/home-path.ts';
import type { KeyPlan, KeyTarget } from './key-targets.ts';

/** Reads each agent's environment anew. Returns why, for each target whose agents would not get this very value. */
export async function checkKey(
  context: ScanContext,
  { name, targets, skills }: KeyPlan,
  value: string,
): Promise<Map<KeyTarget, Text>> {
  const { [name]: _inherited, ...rest } = context.session.env;
  // A new login does not have what this terminal inherited from the last one.
  const env = targets.some(({ profile }) => profile) ? rest : context.session.env;
  const session = { ...context.session, env, willRun: true };
  const host = await loadHost(session, context.config);
  const found = await findSkills({ ...context, session, host });
  const key = variableName(name, host.os);
  const short = (path: string): string => abbreviateHome(path, host.home);

  const causeFor = ({ file, profile, agents }: KeyTarget): Text | undefined => {
    const exporter = exportingFile(host, name);
    // Bash reads it again in every terminal, long after the profile.
    const isRerun = exporter === join(host.home, '.bashrc') && basename(host.shell ?? '') === 'bash';
    if (profile && (isRerun || host.env[key] !== value)) {
      return exporter
        ? msg('key.overridden', { name, file: short(exporter), agent: msg('key.yourShell') })
        : msg('key.profileUnread', { profile: short(profile) });
    }
    for (const id of agents) {
      const agent = AGENT_NAMES[id];
      const users = found.skills.filter((skill) => skills.includes(skill.name) && skill.agents[id]);
      const wrong = [undefined, ...users]
        .map((skill) => found.agents.environmentOf(id, skill))
        .find((environment) => environment.env[key] !== value);
      if (!wrong) continue;
      const source = wrong.sourceOf(key) ?? (wrong.env[key] === undefined ? undefined : exporter);
      if (wrong.keyFile?.hiddenBy) return msg('key.hidden', { agent, file: short(wrong.keyFile.hiddenBy) });
      if (source && source !== file) return msg('key.overridden', { name, file: short(source), agent });
      if (!source && wrong.env[key] !== undefined) return msg('key.inherited', { name, agent });
      return wrong.withheld(name) ?? msg('key.unread', { name, file: short(file), agent });
    }
    return undefined;
  };
  return new Map(
    targets.flatMap((target) => {
      const cause = causeFor(target);
      return cause ? [[target, cause]] : [];
    }),
  );
}

/** The user's start-up file that sets the variable. */
function exportingFile(host: Host, name: string): string | undefined {
  const line = new RegExp(
    `^[ \\t]*(?:export[ \\t]+${name}=|set[ \\t]+-\\w*x\\w*[ \\t]+${name}\\s)(?!.* # added by Skillbar$)`,
    'm',
  );
  return startUpFiles(host.shell ?? 'sh', host.env, host).findLast((file) => line.test(textOf(file) ?? ''));
}
