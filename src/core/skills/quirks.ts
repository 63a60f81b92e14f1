import { agentNames, type AgentId } from '../agents/agent.ts';
import type { Problem } from '../messages/errors.ts';

/** Something about a file that Skillbar forgives and an agent may not. */
export interface Quirk {
  kind: keyof typeof QUIRKS;
  line: number;
}

interface QuirkFacts {
  cause: string;
  fix: string;
  /** Known from the agent's source or documentation. */
  refusedBy: readonly AgentId[];
  /** Closed agents for which it is likely. */
  doubtedBy?: readonly AgentId[];
}

const OPEN = ['openclaw', 'codex', 'gemini', 'opencode'] as const;
const CLOSED = ['claude', 'cursor', 'copilot'] as const;

const QUIRKS = {
  'utf-16': { cause: 'it is saved as UTF-16', fix: 'Save it as UTF-8', refusedBy: OPEN, doubtedBy: CLOSED },
  'not-utf-8': { cause: 'it is not valid UTF-8', fix: 'Save it as UTF-8', refusedBy: ['codex'] },
  bom: {
    cause: 'it starts with a byte order mark',
    fix: 'Save it as UTF-8 without one',
    refusedBy: ['codex', 'gemini'],
  },
  preamble: {
    cause: 'the front matter does not start on line 1',
    fix: 'Remove what stands above it',
    refusedBy: OPEN,
    doubtedBy: CLOSED,
  },
  'spaced-fence': { cause: 'spaces follow the opening ---', fix: 'Remove them', refusedBy: ['gemini'] },
  'odd-fence': {
    cause: 'the front matter does not stand between two bare --- lines',
    fix: 'Put one above it and one below',
    refusedBy: ['openclaw', 'codex'],
    doubtedBy: ['gemini', 'opencode', ...CLOSED],
  },
  tabs: {
    cause: 'the front matter is indented with tabs',
    fix: 'Indent with spaces',
    refusedBy: ['openclaw', 'codex', 'opencode'],
    doubtedBy: CLOSED,
  },
  'loose-description': {
    cause: 'a description is not valid YAML without quotes',
    fix: 'Quote it',
    refusedBy: [],
    doubtedBy: ['codex', ...CLOSED],
  },
  'loose-yaml': {
    cause: 'a value is not valid YAML as it is written',
    fix: 'Write it as `key: "value"`',
    refusedBy: ['openclaw'],
    doubtedBy: ['codex', 'opencode', ...CLOSED],
  },
  'repeated-key': {
    cause: 'a key is written twice',
    fix: 'Remove one',
    refusedBy: ['openclaw', 'opencode'],
    doubtedBy: ['codex', ...CLOSED],
  },
  'no-front-matter': {
    cause: 'it has no front matter',
    fix: 'Add `name` and `description` between two --- lines',
    refusedBy: [...OPEN, 'cursor', 'copilot'],
  },
  'no-name': {
    cause: 'the front matter has no `name`',
    fix: 'Add that key, in lower case',
    refusedBy: ['gemini', 'opencode'],
    doubtedBy: ['cursor', 'copilot'],
  },
  'no-description': {
    cause: 'the front matter has no `description`',
    fix: 'Add that key, in lower case',
    refusedBy: ['openclaw', 'gemini'],
    doubtedBy: ['codex', 'cursor', 'copilot'],
  },
  'file-name': {
    cause: 'on a case-sensitive disk it is not named SKILL.md',
    fix: 'Rename it',
    refusedBy: OPEN,
    doubtedBy: CLOSED,
  },
} satisfies Record<string, QuirkFacts>;

/** A warning for each quirk that one of these agents does not forgive. */
export function quirkWarnings(quirks: readonly Quirk[], file: string, agents: readonly AgentId[]): Problem[] {
  return quirks.flatMap(({ kind, line }) => {
    const { cause, fix, refusedBy, doubtedBy = [] }: QuirkFacts = QUIRKS[kind];
    const sure = agents.filter((agent) => refusedBy.includes(agent));
    const likely = agents.filter((agent) => doubtedBy.includes(agent));
    if (sure.length + likely.length === 0) return [];
    const verdict = sure.length > 0 ? `${agentNames(sure)} will refuse` : `${agentNames(likely)} may refuse`;
    return [
      {
        code: 'WARN_AGENT_REFUSES',
        severity: 'warning',
        message: `${verdict} this file: ${cause}. ${fix}.`,
        file,
        line,
      },
    ];
  });
}

export function isRefusedBy(agent: AgentId, quirks: readonly Quirk[]): boolean {
  return quirks.some(({ kind }) => (QUIRKS[kind] as QuirkFacts).refusedBy.includes(agent));
}
