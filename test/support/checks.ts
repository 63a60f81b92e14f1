import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import type { Said } from '../../src/core/messages/message.ts';
import { english } from '../../src/core/messages/speaker.ts';
import type { Dependency, Report } from '../../src/core/health/report.ts';
import { scan } from '../../src/core/scan.ts';
import type { SessionOptions } from '../../src/core/host/session.ts';
import { makeHome } from './home.ts';

/**
 * A home that nothing of this machine reaches: no login shell, only `bin` on its PATH, and `root` for the system's
 * fixed places. Scans run in this process.
 */
export function makeMachine() {
  const home = makeHome();
  const root = join(home.dir, 'root');
  Object.assign(home.env, { PATH: home.bin, SHELL: home.tool('nologin', 'exit 1', 'root/sbin') });

  const report = async (options: Partial<SessionOptions> = {}): Promise<Said<Report>> =>
    english(
      (
        await scan(
          home.session({ ...options, host: { root, offline: options.offline ?? false, ...options.host } }),
        )
      ).report,
    );

  return {
    ...home,
    root,
    report,
    /** A skill with a manifest's `dependencies`. */
    needing: (name: string, ...dependencies: unknown[]) => home.skill(name, { dependencies }),
    /** The first dependency of the first skill, and that skill's status. */
    async check(options: Partial<SessionOptions> = {}): Promise<Dependency & { status: string }> {
      const [row] = (await report(options)).skills;
      if (!row?.dependencies[0]) throw new Error(`No dependency was read: ${JSON.stringify(row)}`);
      return { ...row.dependencies[0], status: row.status };
    },
    /** A tool that notes each start, with its arguments, for `starts`. */
    spy: (name: string, script = 'echo 1.0.0', folder = 'bin') =>
      home.tool(name, `echo "${name} $*" >> '${home.dir}/starts'\n${script}`, folder),
    starts: () => (existsSync(join(home.dir, 'starts')) ? home.read('starts').trim().split('\n') : []),
    link(target: string, path: string) {
      mkdirSync(dirname(join(home.dir, path)), { recursive: true });
      symlinkSync(target, join(home.dir, path));
      return join(home.dir, path);
    },
  };
}

export function has(text: string) {
  return expect.stringContaining(text);
}

export function statuses({ skills }: Report) {
  return Object.fromEntries(skills.map(({ name, status }) => [name, status]));
}

/** A program of this machine. */
export function realTool(name: string) {
  const folders = ['/usr/bin', '/bin', ...(process.env.PATH ?? '').split(':'), '/usr/sbin', '/sbin'];
  return folders.map((folder) => join(folder, name)).find((file) => existsSync(file));
}
