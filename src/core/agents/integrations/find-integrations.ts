import { basename, dirname } from 'node:path';
import { isInside, realPathOf } from '../../files/disk.ts';
import { groupBy } from '../../text/group-by.ts';
import type { ScanContext } from '../../host/session.ts';
import { withDecisions } from '../../infer/decisions.ts';
import type { Problem } from '../../messages/errors.ts';
import { msg } from '../../messages/message.ts';
import { needKey, type Need } from '../../skills/need.ts';
import type { Integration, LoadState, Subject } from '../../skills/skill.ts';
import { newSubject } from '../../skills/blank.ts';
import { skillSettings } from '../../store/config.ts';
import { oneLine } from '../../text/plain-text.ts';
import type { AgentId } from '../agent.ts';
import { isOwnPiece } from './own-pieces.ts';
import type { Entry } from '../model/entry.ts';
import type { Environment } from '../model/environment.ts';
import { seenFrom, type EntryNeeds, type NeedsReader } from './entry-needs.ts';
import { OWN_SCRIPT } from './script-of.ts';
import type { Started } from './started.ts';

export interface Integrations {
  subjects: Subject[];
  /** By a subject's `path`: what each of its agents starts, and in which environment. */
  starts: Map<string, Partial<Record<AgentId, Started & { environment: Environment }>>>;
}

interface Part extends Started, EntryNeeds {
  kind: Integration['kind'];
  name: string;
  loadState: LoadState;
}

const RANKS = { active: 0, refused: 1, disabled: 2, shadowed: 3 };
const MAX_NAME = 100;

/**
 * One subject for each server, hook and plugin, whichever agents start it. A plugin's hooks and language servers are
 * checked as the plugin, unless it has just one skill, which stands for it.
 */
export async function findIntegrations(
  all: Started[],
  skillCount: (pluginRoot: string) => number,
  needsOf: NeedsReader,
  { config }: ScanContext,
): Promise<Integrations> {
  const parts: Part[] = [];
  for (const started of all) {
    const { entry, starter } = started;
    const skills = kindOf(entry) === 'plugin' && entry.plugin ? skillCount(entry.plugin.root) : 0;
    // Each of a plugin's skills already says that it is switched off, or lacks another plugin.
    if (entry.indirect || skills === 1 || (skills > 1 && (entry.type === 'plugin' || entry.off))) continue;
    const found = await needsOf(entry, starter);
    parts.push({
      ...started,
      ...found,
      kind: kindOf(entry),
      name: nameOf(entry, found),
      loadState: loadStateOf(started, found),
    });
  }

  const withRows = parts.filter((each) => hasRow(each, parts));
  const groups = groupBy(withRows, ({ kind, name, entry, loadState, starter }) => {
    // What one agent passes over must not hide behind another agent's healthy entry.
    const apart = loadState.kind === 'refused' && kind !== 'plugin' ? starter.agent : '';
    return [kind, name, entry.plugin?.name, entry.project, apart].join('\0');
  });
  const starts: Integrations['starts'] = new Map();
  const subjects = [...groups.values()].map((group) => {
    group.sort((a, b) => RANKS[a.loadState.kind] - RANKS[b.loadState.kind]);
    const subject = subjectOf(group);
    while (starts.has(subject.path)) subject.path += '#';
    starts.set(
      subject.path,
      Object.fromEntries(group.toReversed().map((part) => [part.starter.agent, part])),
    );
    const inferred = subject.needs.filter(({ origin }) => origin === 'inferred');
    const declared = subject.needs.filter(({ origin }) => origin !== 'inferred');
    return { ...subject, needs: [...declared, ...withDecisions(inferred, skillSettings(config, subject))] };
  });
  return { subjects, starts };
}

function kindOf(entry: Entry): Integration['kind'] {
  if (entry.type === 'server') return 'mcp-server';
  if (entry.plugin || entry.type === 'plugin') return 'plugin';
  return 'kind' in entry ? entry.kind : 'hook';
}

/** A hook has no name, and its line may hold a token. Hooks that start the same script or program are one. */
function nameOf(entry: Entry, { script, program: first, needs }: EntryNeeds): string {
  if (entry.plugin && entry.type !== 'server') return oneLine(entry.plugin.name, MAX_NAME);
  if (entry.name !== undefined) return oneLine(entry.name, MAX_NAME);
  if (OWN_SCRIPT.test(script ?? '')) return 'skillbar-hook';
  // A line often starts with `echo` or `cd`.
  const program = needs.find(({ kind }) => kind === 'command')?.name ?? first ?? '';
  const isPlain = (word = ''): boolean => /^[\p{L}\p{N}_][\p{L}\p{N}_. +-]{0,60}$/u.test(word);
  if (script && isPlain(script)) return script.includes('.') ? script : `${script}-hook`;
  return `${isPlain(program) ? program : oneLine('event' in entry ? entry.event : '', MAX_NAME)}-hook`;
}

function loadStateOf({ entry: { off, pending }, winner }: Started, { fault }: EntryNeeds): LoadState {
  // An entry that its agent skips is never offered for approval.
  if (off && !(pending && fault)) return { kind: 'disabled', reason: off };
  if (winner) return { kind: 'shadowed', winner };
  return fault ? { kind: 'refused', reason: fault } : { kind: 'active' };
}

function hasRow({ entry, kind, name, starter, loadState }: Part, parts: Part[]): boolean {
  const others = (): Part[] =>
    parts.filter((other) => other.entry !== entry && other.starter.agent === starter.agent);
  // A copy in the wrong place does no harm once the server is in the right one.
  if (entry.type === 'server' && entry.ignored)
    return !others().some((other) => other.kind === kind && other.name === name && !other.entry.ignored);
  if (entry.type !== 'plugin' || !entry.plugin || entry.needs.length > 0 || loadState.kind !== 'active')
    return true;
  // A plugin that is nothing but servers has their rows.
  return !others().some(
    (other) => other.kind === 'mcp-server' && other.entry.plugin?.root === entry.plugin?.root,
  );
}

/** `parts` have the best standing first. */
function subjectOf(parts: [Part, ...Part[]]): Subject {
  const [first] = parts;
  const { entry, kind, name } = first;
  const dir = realPathOf(parts.find((part) => part.dir)?.dir ?? entry.plugin?.root ?? dirname(entry.file));
  const agents: Subject['agents'] = {};
  for (const { starter, loadState } of parts)
    if (!agents[starter.agent] || (kind === 'plugin' && loadState.kind === 'refused'))
      agents[starter.agent] = loadState;
  const active = parts
    .filter(({ loadState }) => /^(?:active|refused)$/.test(loadState.kind))
    .map((part) => seenFrom(dir, part));
  const loading = new Set(active.map(({ starter }) => starter.agent));

  const needs = new Map<string, Need & { agents: string[] }>();
  for (const { starter, needs: own } of active) {
    for (const need of own) {
      const key = JSON.stringify({ ...need, evidence: undefined, quiet: undefined });
      const known = needs.get(key) ?? { ...need, agents: [] };
      if (!known.agents.includes(starter.agent)) known.agents.push(starter.agent);
      needs.set(key, known);
    }
  }
  const shown = new Set<string>();
  const relative = active.find((part) => part.relative);
  return newSubject({
    name,
    description: descriptionOf(parts),
    // One file may hold the servers of many projects.
    path: [entry.file, entry.project && !isInside(entry.file, entry.project) ? entry.project : [], name]
      .flat()
      .join('#'),
    dir,
    integration: {
      kind,
      file: entry.file,
      isLocalServer: kind === 'mcp-server' && parts.some(({ program }) => program),
    },
    own: parts.every(isOwn) || undefined,
    agents,
    loadState: first.loadState.kind === 'refused' ? { kind: 'active' } : first.loadState,
    project: entry.project,
    plugin: kind === 'plugin' ? undefined : entry.plugin,
    needs: [...needs.values()].map((need) => {
      // The same file or program under a stricter test is shown only if it fails.
      const quiet = need.quiet ?? (shown.has(`${needKey(need)} ${need.agents.join()}`) || undefined);
      if (!quiet) shown.add(`${needKey(need)} ${need.agents.join()}`);
      return { ...need, quiet, agents: need.agents.length === loading.size ? undefined : need.agents };
    }),
    uses: active.flatMap(({ uses }) => uses),
    readable: relative ? 'partly' : 'yes',
    problems: relative ? [relativeProblem(relative)] : [],
  });
}

function isOwn({ entry, script = '', program, name }: Part): boolean {
  if (entry.type === 'module') return isOwnPiece(name, entry.file);
  return OWN_SCRIPT.test(script) || program === 'skillbar';
}

/** A plugin's own words, a hook's events, or a server's program. */
function descriptionOf(parts: Part[]): string {
  const words = parts.flatMap(({ entry, kind, program }) => {
    if (entry.type === 'plugin') return entry.description;
    if (kind === 'plugin') return [];
    return entry.type === 'hook' ? entry.event : (program ?? []);
  });
  return oneLine([...new Set(words)].join(', '), 300);
}

function relativeProblem({ entry: { file }, relative = '' }: Part): Problem {
  const message = msg('integrations.relativePath', { name: basename(relative), file });
  return { code: 'WARN_RELATIVE_PATH', severity: 'warning', message, file };
}
