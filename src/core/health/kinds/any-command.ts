import { commaList, msg } from '../../messages/message.ts';
import { absent, type Kind } from '../inspection.ts';
import { wishOf } from '../programs/check-executable.ts';
import { checkCommand, closedGate } from '../programs/find-command.ts';
import type { Finding } from '../report.ts';

export const anyCommand: Kind<'any-command'> = {
  is: 'tool',
  noun: '',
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
