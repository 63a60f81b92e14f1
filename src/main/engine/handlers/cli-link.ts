import { dirname } from 'node:path';
import type { ScanContext } from '../../../core/host/session.ts';
import {
  addCliLauncher,
  cliLauncherFiles,
  isCliLauncher,
  removeCliLauncher,
} from '../../../core/context/cli-launcher.ts';
import type { CliLink } from '../../../shared/views.ts';
import type { Monitor } from '../monitor/monitor.ts';
import type { EngineApi } from '../protocol.ts';

export function cliLinkHandlers(monitor: Monitor): Pick<EngineApi, 'cli:read' | 'cli:link'> {
  return {
    'cli:read': async () => linkOf(await monitor.latest()),
    'cli:link': async ({ installed }) => {
      const context = await monitor.latest();
      await (installed ? addCliLauncher : removeCliLauncher)(context);
      return linkOf(context);
    },
  };
}

async function linkOf(context: ScanContext): Promise<CliLink> {
  const file = cliLauncherFiles(context)[0]?.file ?? '';
  return {
    file,
    installed: await isCliLauncher(context, file),
    onPath: context.host.path.includes(dirname(file)),
  };
}
