import { dirname, join, resolve } from 'node:path';
import { readdirSync } from 'node:fs';
import { agentViews, projectAt } from '../agents/discovery/agent-views.ts';
import { openSettings } from '../agents/formats/settings-file.ts';
import { agentEntries } from '../agents/discovery/agent-entries.ts';
import { loadCatalog } from '../catalog/load-catalog.ts';
import { attempt, entriesOf, realPathOf, statOf } from '../files/disk.ts';
import { expandHome } from '../files/home-path.ts';
import { isLacking } from '../health/report.ts';
import { loadHost } from '../host/load-host.ts';
import { pythonIn } from '../host/python-environment.ts';
import type { Session } from '../host/session.ts';
import type { Symptom } from '../process/failure-forms.ts';
import { newSubject } from '../skills/blank.ts';
import { readConfig } from '../store/config.ts';
import { shortHash } from '../text/short-hash.ts';
import { checkFailure, type FailureContext } from './check-failure.ts';
import { onlyReads } from './command-parts.ts';
import { recordFailure } from './failure-log.ts';
import { ownersOf } from './owners.ts';
import { failureLine, failureRemark, MANAGED_PYTHON } from './remarks.ts';
import { mayBeTypedSecret } from './secret-names.ts';
import type { SessionLog } from './session-log.ts';
import { dropSkillIndex } from './skill-index.ts';
import { suspectsOf, type Command } from './suspects.ts';

const MAX_LINES = 5;

/** Checks what a command's output says was lacking, and records what really is. Returns what to tell the agent. */
export async function afterCommand(
  session: Session,
  command: Command,
  symptoms: ReadonlyMap<number, Symptom>,
  log: SessionLog,
): Promise<string | undefined> {
  const { agent, parts } = command;
  const context = await openContext(session, command);
  const lines: string[] = [];
  const tell = async (subject: string, line: () => string | Promise<string>): Promise<void> => {
    if (log.told.has(subject) || lines.length >= MAX_LINES) return;
    lines.push(await line());
    log.add({ told: subject });
  };

  for (const [key, symptom] of symptoms) {
    if (symptom.kind === 'managed-python' && isPythonManaged(context, command))
      await tell(symptom.kind, () => MANAGED_PYTHON);
    const isQuoted = parts.every((part) => onlyReads(part) && part.program !== symptom.name);
    for (const suspect of suspectsOf(symptom, command, context)) {
      const failure = { ...suspect, agent };
      const { found } = await checkFailure(context, failure);
      if (!isLacking(found) || (suspect.ability && !found.ability)) continue;
      const owners = isQuoted ? [] : ownersOf(suspect, symptom, command, log.loaded);
      const { kind, name } = suspect;
      const isKnown = owners.length > 0 || found.state !== 'missing' || context.catalog.byCommand(name);
      const isDoubted = kind === 'command' && !isKnown && mayBeTypedSecret(name, command);
      if (!isQuoted && !isDoubted)
        log.add({ recorded: [key, recordFailure(session.places, failure, owners)] });
      if (owners.length > 0) dropSkillIndex(session.places, agent);
      // Three digits are enough to say it once, and too few to give the word away.
      await tell(isDoubted ? String(shortHash(name) % 1000) : Object.values(suspect).join(' '), () =>
        failureLine(context, failure, found, owners[0]?.path),
      );
    }
  }
  session.caches.save();
  return lines.length > 0 ? failureRemark(lines) : undefined;
}

/** The machine and the agent's environment. No skill is read, so the time does not grow with their number. */
async function openContext(session: Session, { agent }: Command): Promise<FailureContext> {
  const { config } = await readConfig(session.places, session.caches);
  const host = await loadHost(session, config);
  const context = { session, config, host, catalog: loadCatalog(config) };
  const settings = openSettings();
  const views = await agentViews(context, [], settings);
  const view = views.find((each) => each.agent === agent) as (typeof views)[number];
  const roots = [
    ...views.flatMap((each) => each.roots.map(({ dir }) => dir)),
    ...config.skillDirs.map((dir) => resolve(dirname(session.places.configFile), expandHome(dir, host.home))),
  ];
  return {
    ...context,
    subjects: skillFolders(roots).map((dir) => newSubject({ format: 'folder', path: dir, dir })),
    agents: {
      present: [agent],
      project: session.cwd && projectAt(session.cwd, host.home)?.root,
      environmentOf: () => view.environmentOf(),
      ...agentEntries(views, settings, context),
      startOf: () => undefined,
    },
  };
}

/** The folders of skills, and those that a link in one of them leads to. */
function skillFolders(roots: string[]): string[] {
  return [...new Set(roots)].flatMap((root) =>
    (attempt(() => readdirSync(root, { withFileTypes: true })) ?? [])
      .filter((entry) => entry.isSymbolicLink())
      .map(({ name }) => join(root, name))
      .concat(root)
      .map(realPathOf),
  );
}

/** By the mark of PEP 668, which lies in the standard library's folder. */
function isPythonManaged({ agents, host }: FailureContext, { agent, parts }: Command): boolean {
  const typed = parts
    .map(({ words: [first = ''] }) => first)
    .filter((word) => /^\/.*\/(?:pip|python)[\d.]*$/.test(word));
  const python = pythonIn({ named: new Map(), folders: agents.environmentOf(agent).path }, host);
  return [...typed, ...(python && !python.venv ? [python.interpreter] : [])].some((program) => {
    const lib = resolve(realPathOf(program), '../../lib');
    return [lib, `${lib}64`].some((folder) =>
      entriesOf(folder).some(
        (name) => name.startsWith('python3') && statOf(join(folder, name, 'EXTERNALLY-MANAGED')),
      ),
    );
  });
}
