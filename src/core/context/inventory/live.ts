import { randomUUID } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { agentHome, AGENTS, type AgentId } from '../../agents/agent.ts';
import { realPathOf } from '../../files/disk.ts';
import { expandHome } from '../../files/expand-home.ts';
import { viewFor } from '../../health/report-view.ts';
import { isLacking } from '../../health/report.ts';
import { isWhole, type Scan } from '../../health/scanned.ts';
import { shortHash } from '../../text/short-hash.ts';
import { saveRecord } from './agent-files.ts';
import { editionFile, type Edition, type Page } from './edition.ts';
import { budgetFor, HOOKED_AGENTS, hookOutput } from './hook-output.ts';
import { inventoryText } from './inventory-text.ts';
import { inProject, inventoryOf } from './inventory.ts';
import { hasLastGood, saveLastGood } from './records.ts';
import { refreshAgentFiles } from './refresh.ts';

/** Keeps each connected agent's inventory current on disk, for its hook to hand over. */
export interface LiveInventories {
  /** Runs a check, and publishes what it finds. */
  keep<Checked extends Scan>(check: () => Promise<Checked>): Promise<Checked>;
  /** Something has changed. Until a check that starts after this has ended, hooks check for themselves. */
  withdraw(): void;
}

export function createLiveInventories(): LiveInventories {
  let published: { id: string; rows: unknown; day: string } | undefined;
  let isCurrent = false;
  let withdrawals = 0;
  let server: Server | undefined;

  const listen = (socket: string): void => {
    // The system clears out old temporary files.
    if (server?.listening && (process.platform === 'win32' || existsSync(socket))) return;
    server?.close();
    if (process.platform !== 'win32') rmSync(socket, { force: true });
    // A change that was made before the question has been heard of by the next turn of the event loop.
    server = createServer((asker) => {
      asker.on('error', () => undefined);
      setImmediate(() => asker.end(isCurrent && published ? published.id : ''));
    });
    server
      .on('error', () => undefined)
      .listen(socket)
      .unref();
  };

  const publish = (scan: Scan): void => {
    const { session, report } = scan;
    const name = `skillbar-${shortHash(session.places.state)}`;
    const socket = process.platform === 'win32' ? `\\\\.\\pipe\\${name}` : join(tmpdir(), `${name}.sock`);
    const day = report.checkedAt.slice(0, 10);
    const kept = published?.rows === report.skills && published.day === day ? published : undefined;
    const { id } = (published = kept ?? { id: randomUUID(), rows: report.skills, day });
    if (!kept) refreshAgentFiles(scan);

    for (const agent of HOOKED_AGENTS.filter((each) => hasLastGood(session.places, each))) {
      const file = editionFile(session.places, agent);
      if (!kept || !existsSync(file))
        saveRecord(file, { socket, id, ...editionOf(viewFor(scan, agent), agent) });
      listen(socket);
    }
  };

  return {
    async keep(check) {
      const before = withdrawals;
      const scan = await check().catch((error: unknown) => {
        isCurrent = false;
        throw error;
      });
      isCurrent = false;
      if (!isWhole(scan) || scan.host.shellFailure) return scan;
      try {
        publish(scan);
        isCurrent = withdrawals === before;
      } catch {
        // Without it a hook is only slower.
        published = undefined;
      }
      return scan;
    },
    withdraw() {
      withdrawals++;
      isCurrent = false;
    },
  };
}

function editionOf(scan: Scan, agent: AgentId): Omit<Edition, 'socket' | 'id'> {
  const { session, host, config, report } = scan;
  const inventory = inventoryOf(scan, agent);
  saveLastGood(session.places, agent, [], inventory);

  const pageFor = (project?: string): Page => {
    const { text, leftOut } = inventoryText(inProject(inventory, project), { budget: budgetFor(agent) });
    return { project, text, leftOut, output: hookOutput(agent, text) };
  };
  const projects = new Set(inventory.skills.flatMap(({ project }) => (project ? realPathOf(project) : [])));
  const configured = config.projects.map((written) =>
    resolve(dirname(session.places.configFile), expandHome(written, host.home)),
  );
  const lacking = report.skills.flatMap(({ dependencies }) => dependencies.filter(isLacking));
  const commands = lacking.flatMap(({ kind, name, anyOf = [name] }) =>
    kind === 'python' ? ['python3', 'python'] : anyOf,
  );
  // One that the app has too is lacking because the agent drops it.
  const variables = lacking.filter(
    ({ kind, name }) => kind === 'env' && !host.env[name] && !host.namedOnly[name],
  );
  return {
    build: __BUILD_ID__,
    watched: [host.home, ...configured].map(realPathOf),
    marks: AGENTS[agent].projectMarks,
    agent,
    home: agentHome(agent, host),
    path: host.path,
    lacking: { commands: [...new Set(commands)], variables: [...new Set(variables.map(({ name }) => name))] },
    pages: [...[...projects].sort((a, b) => b.length - a.length).map(pageFor), pageFor()],
  };
}
