import { parse } from 'node:path';
import { AGENT_NAMES } from '../../../core/agents/agent.ts';
import { statOf } from '../../../core/files/disk.ts';
import { unmuteFixed } from '../../../core/health/mute.ts';
import { allRows, type Dependency } from '../../../core/health/report.ts';
import type { Scan } from '../../../core/health/scanned.ts';
import { isExecutable } from '../../../core/host/find-executable.ts';
import { typedValue } from '../../../core/install/keys/value-kind.ts';
import { SkillbarError } from '../../../core/messages/errors.ts';
import { msg } from '../../../core/messages/message.ts';
import { needKey } from '../../../core/skills/need.ts';
import { fullName } from '../../../core/text/full-name.ts';
import { emptyField } from '../../../shared/outcome.ts';
import type { Monitor } from '../monitor/monitor.ts';
import type { EngineApi } from '../protocol.ts';
import { outOfDate } from '../ticket.ts';

/** What the user supplies by hand: where a tool is, a key, an agent's setting. */
export function needHandlers(
  monitor: Monitor,
): Pick<EngineApi, 'tool:locate' | 'key:offer' | 'key:set' | 'setting:enable'> {
  /** Makes a change for a need, scans, and names the skills that it made ready. */
  const meet = async <Result>(
    need: string,
    change: (scan: Scan, dependency: Dependency) => Promise<Result>,
  ): Promise<Result & { nowReady: string[] }> => {
    const before = await monitor.latest();
    const result = await change(before, dependencyOf(before, need));
    const waiting = new Set(
      allRows(before.report)
        .filter(({ status }) => status !== 'ready')
        .map(({ path }) => path),
    );
    const after = await monitor.refresh();
    if ((await unmuteFixed(before.report, after)).length > 0) await monitor.refreshQuietly();
    const nowReady = allRows(after.report).filter(
      ({ path, status }) => status === 'ready' && waiting.has(path),
    );
    return { ...result, nowReady: [...new Set(nowReady.map(fullName))] };
  };

  return {
    'tool:locate': ({ need, path }) =>
      meet(need, async ({ host, session }, { name, anyOf, checkedAs }) => {
        if (!statOf(path)?.isFile() || !isExecutable(path, host))
          throw new SkillbarError(
            'ERR_NOT_A_PROGRAM',
            msg('window.notAProgram', { path }),
            msg('window.pickProgram'),
          );
        const command =
          anyOf?.find((each) => each === parse(path).name) ?? anyOf?.[0] ?? checkedAs?.name ?? name;
        const { editConfig } = await import('../../../core/store/config-file.ts');
        await editConfig(session.places, [{ path: ['toolPaths', command], value: path }]);
        return { command };
      }),
    'key:offer': async ({ need }) => {
      const { planKey } = await import('../../../core/install/keys/key-targets.ts');
      const scan = await monitor.latest();
      const { name } = dependencyOf(scan, need);
      const { targets, url, warnings, agentLogin } = await planKey(scan, name, { agentLogin: true });
      return {
        targets: targets.map(({ file, agents, restart, isLogin }) => ({
          file,
          isLogin,
          restart,
          agents: agents.map((id) => AGENT_NAMES[id]),
        })),
        url,
        warnings,
        agentLogin,
      };
    },
    'key:set': ({ need, value, agentLogin }) =>
      meet(need, async (scan, { name }) => {
        const { planKey } = await import('../../../core/install/keys/key-targets.ts');
        const { setKey } = await import('../../../core/install/keys/write-key.ts');
        if (!value.trim()) throw emptyField(name);
        return {
          change: await setKey(
            scan,
            await planKey(scan, name, { agentLogin }),
            typedValue(name, value, scan.host.home),
          ),
        };
      }),
    'setting:enable': ({ need }) =>
      meet(need, async (scan, { name }) => {
        const { switchOn } = await import('../../../core/install/keys/agent-setting.ts');
        const users = allRows(scan.report).filter(({ dependencies }) =>
          dependencies.some((each) => needKey(each) === need),
        );
        return {
          change: [
            await switchOn(
              scan,
              name,
              users.map((skill) => skill.name),
            ),
          ],
        };
      }),
  };
}

function dependencyOf({ report }: Scan, need: string): Dependency {
  const found = allRows(report)
    .flatMap(({ dependencies }) => dependencies)
    .find((each) => needKey(each) === need);
  if (!found) throw outOfDate();
  return found;
}
