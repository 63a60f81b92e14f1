import * as z from 'zod';
import { readText } from '../files/read-text.ts';
import { messageOf, SkillbarError } from '../messages/errors.ts';
import { msg, type Text } from '../messages/message.ts';
import { fullName } from '../text/full-name.ts';
import { oneLine } from '../text/plain-text.ts';
import { isInUse, STATUSES, type Report, type SkillReport, type Status } from './report.ts';

const dependencySchema = z.object({
  kind: z.string(),
  name: z.string(),
  required: z.boolean(),
  state: z.string(),
  version: z.string().optional(),
});
const rowSchema = z.object({
  name: z.string(),
  status: z.enum(STATUSES),
  dependencies: z.array(dependencySchema),
});
const reportSchema = z.object({
  schema: z.literal(1),
  checkedAt: z.string().optional(),
  host: z.object({ os: z.string(), arch: z.string() }),
  skills: z.array(rowSchema),
  integrations: z.array(rowSchema.extend({ kind: z.string(), plugin: z.string().optional() })).optional(),
});

export type Baseline = z.infer<typeof reportSchema>;
type Row = { status: Status; name: string; dependencies: readonly z.infer<typeof dependencySchema>[] };

/** How a need stood. Absent where the skill did not require it. */
export interface NeedState {
  state: string;
  version?: string;
}

export interface Change {
  skill: string;
  /** Only for an integration. */
  kind?: string;
  /** Only `worse` fails a strict check. */
  change: 'worse' | 'better' | 'different';
  /** Absent for a skill that is new, or gone. */
  was?: Status;
  now?: Status;
  needs: { need: string; was?: NeedState; now?: NeedState }[];
}

// A report of 20,000 skills, indented.
const MAX_BYTES = 256 * 1024 * 1024;
// The other statuses say that the skill is not meant to run here, which is neither better nor worse.
const BADNESS: Partial<Record<Status, number>> = {
  ready: 0,
  unknown: 0,
  'at-risk': 1,
  unavailable: 2,
  invalid: 3,
};

export function readBaseline(file: string): Baseline {
  const refusal = (why: Text): SkillbarError =>
    new SkillbarError(
      'ERR_BASELINE_INVALID',
      msg('cli.baseline.unusable', { file, why }),
      msg('cli.baseline.makeOne'),
      2,
    );
  let data: unknown;
  try {
    data = JSON.parse(readText(file, MAX_BYTES).text);
  } catch (error) {
    // The parser's message quotes the file, which may hold anything.
    throw refusal(error instanceof SyntaxError ? msg('cli.baseline.notJson') : messageOf(error));
  }
  const { data: baseline, error } = reportSchema.safeParse(data);
  if (baseline) return baseline;
  throw refusal(
    msg('cli.baseline.notReport', { field: oneLine(error.issues[0]?.path.join('.') || 'schema') }),
  );
}

/** By the names of skills and needs, so that the two may come from different machines. */
export function changesSince(baseline: Baseline, report: Report): Change[] {
  const { integrations = [] } = baseline;
  const kinds = new Set([...integrations, ...report.integrations].map(({ kind }) => kind));
  const ofKind = <Each extends Row & { kind?: string; plugin?: string }>(
    rows: readonly Each[],
    kind?: string,
  ): Each[] => rows.filter((row) => row.kind === kind).map((row) => ({ ...row, name: fullName(row) }));
  return [
    ...changesAmong(baseline.skills, report.skills),
    ...[...kinds].flatMap((kind) =>
      changesAmong(ofKind(integrations, kind), ofKind(report.integrations, kind)).map((change) => ({
        ...change,
        kind,
        // A report from before integrations were checked says nothing of how they stood.
        change: baseline.integrations ? change.change : 'different',
      })),
    ),
  ];
}

function changesAmong(earlier: readonly Row[], later: readonly SkillReport[]): Change[] {
  const [before, after] = [byName(earlier), byName(later)];
  return [...new Set([...after.keys(), ...before.keys()])].sort().flatMap((skill): Change[] => {
    const [was, now] = [before.get(skill), after.get(skill)];
    const needs = was && now && isInUse(was) && isInUse(now) ? changedNeeds(was, now) : [];
    if (was?.status === now?.status && needs.length === 0) return [];
    return [{ skill, change: changeOf(was, now, needs), was: was?.status, now: now?.status, needs }];
  });
}

function changeOf(
  was: Row | undefined,
  now: SkillReport | undefined,
  needs: Change['needs'],
): Change['change'] {
  // A new skill may be at risk, as it may under a plain --strict.
  const [from, to] = [was ? BADNESS[was.status] : 1, now && BADNESS[now.status]];
  if (from === undefined || to === undefined) return 'different';
  const lost = needs.some((need) => lacks(need.now) && !lacks(need.was));
  if (to > from || (to === from && lost)) return now?.muted || now?.example ? 'different' : 'worse';
  const gained = needs.some((need) => lacks(need.was) && need.now?.state === 'ok');
  return was && now?.status !== 'unknown' && (to < from || gained) ? 'better' : 'different';
}

function lacks(need: NeedState | undefined): boolean {
  return need !== undefined && need.state !== 'ok' && need.state !== 'unknown';
}

function changedNeeds(was: Row, now: Row): Change['needs'] {
  const [before, after] = [needsOf(was), needsOf(now)];
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((need) => ({ need, was: before.get(need), now: after.get(need) }))
    .filter((need) => need.was?.state !== need.now?.state || need.was?.version !== need.now?.version);
}

function needsOf({ dependencies }: Row): Map<string, NeedState> {
  const required = dependencies.filter((dependency) => dependency.required);
  return new Map(required.map(({ kind, name, state, version }) => [`${kind}:${name}`, { state, version }]));
}

/** Of several copies, the one that fares worst stands for the name. */
function byName<Each extends Row>(rows: readonly Each[]): Map<string, Each> {
  const badness = ({ status }: Row): number => BADNESS[status] ?? -1;
  return new Map(rows.toSorted((a, b) => badness(a) - badness(b)).map((row) => [row.name, row]));
}
