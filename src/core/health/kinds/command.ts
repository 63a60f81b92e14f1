import { dirname } from 'node:path';
import { AGENTS, BROUGHT_COMMANDS } from '../../agents/agent.ts';
import { commaList, msg } from '../../messages/message.ts';
import type { Need } from '../../skills/need.ts';
import { absent, type Inspection, type Kind } from '../inspection.ts';
import type { Finding } from '../report.ts';
import { wishOf } from '../programs/check-executable.ts';
import { checkCommand, closedGate } from '../programs/find-command.ts';
import { checkVerified } from '../programs/verification.ts';

export const command: Kind<'command'> = {
  is: 'tool',
  waivedByAlways: true,
  check(at, need) {
    const found = need.verification
      ? checkVerified(at, need, need.verification)
      : checkCommand(at, wishOf(need));
    if (isBrought(at, need))
      return found.then((own) =>
        own.state === 'missing' || own.state === 'off-path' ? { state: 'ok' } : own,
      );
    const file = at.agent?.environment.ownPath;
    return file ? found.then((own) => offOwnPath(own, need.name, file)) : found;
  },
  gate: (at, { name }, gate, found) => closedGate(at, [name], gate, found),
};

function isBrought({ agent, subject }: Inspection, { name, evidence = [] }: Need): boolean {
  const where =
    agent && BROUGHT_COMMANDS.has(name) && !subject.integration && AGENTS[agent.id].brings?.[name];
  return where === 'path' || (where === 'shell' && evidence.every(({ file }) => /\.md$/i.test(file)));
}

/** No line in a profile reaches a server that has a PATH of its own. */
function offOwnPath(found: Finding, name: string, file: string): Finding {
  if (found.state !== 'off-path' || !found.path) return found;
  const folder = dirname(found.path);
  const advice = msg('integrations.offOwnPathNext', { folder });
  return { state: 'broken', reason: msg('integrations.offOwnPath', { name, folder, file }), advice };
}

export const anyCommand: Kind<'any-command'> = {
  is: 'tool',
  waivedByAlways: true,
  gate: (at, { anyOf }, gate, found) => closedGate(at, anyOf, gate, found),
  /** The first that works, else the one that is nearest to working. */
  async check(at, need) {
    const findings: Finding[] = [];
    for (const name of need.anyOf) {
      const finding: Finding = {
        ...(await checkCommand(at, wishOf(need, name))),
        checkedAs: { kind: 'command', name },
      };
      if (finding.state === 'ok' && !finding.hiddenFromAgents) return finding;
      findings.push(finding);
    }
    const [nearest] = ['ok', 'unknown', 'off-path', 'wrong-version', 'broken'].flatMap(
      (wanted) => findings.find(({ state }) => state === wanted) ?? [],
    );
    return nearest ?? absent(at, msg('health.noneInstalled', { names: commaList(need.anyOf) }));
  },
};
