import { AGENT_NAMES, type AgentId } from '../agents/agent.ts';
import { attempt } from '../files/disk.ts';
import { allOf, commaList, msg, oneOf, sentences } from '../messages/message.ts';
import { SkillbarError } from '../messages/errors.ts';
import type { Integration, Skill } from '../skills/skill.ts';
import { fullName, settingsName } from '../text/full-name.ts';
import { loosely, nearestNames } from '../text/nearest-names.ts';
import { isBroken, needsAttention, type Report } from './report.ts';
import { withSkills, withSubjects, type PickedSkill, type Scan } from './scanned.ts';

/** The skill that a user means by a name or a path. Of several with that name, the one that is in use. */
export function pickSkill({ skills, report }: Pick<Scan, 'skills' | 'report'>, name: string): PickedSkill {
  return pickAmong(withSkills({ skills, report }), skills, report, name);
}

/** The same among integrations too. Where a skill and a server share a name, `kind` decides, or `KIND/NAME`, or else which is broken. */
export function pickSubject(
  { subjects, report }: Pick<Scan, 'subjects' | 'report'>,
  name: string,
  kind?: Integration['kind'],
): PickedSkill {
  const all = withSubjects({ subjects, report });
  const among = (rows: PickedSkill[]): PickedSkill => pickAmong(rows, subjects, report, name, kind);
  if (kind) return attempt(() => among(all.filter(({ row }) => row.kind === kind))) ?? among(all);
  const rank = ({ row }: PickedSkill): number => Number(!isBroken(row)) + Number(!needsAttention(row));
  const picked = among(all);
  const namesakes = all.filter(
    ({ row }) =>
      fullName(row) === fullName(picked.row) &&
      (row.kind === picked.row.kind ? row.kind !== undefined : !name.includes(`${picked.row.kind}/`)),
  );
  return picked.skill.path === name
    ? picked
    : ([picked, ...namesakes].sort((a, b) => rank(a) - rank(b))[0] ?? picked);
}

function pickAmong(
  all: PickedSkill[],
  skills: readonly Skill[],
  report: Report,
  name: string,
  kind?: Integration['kind'],
): PickedSkill {
  const tests: ((skill: Skill) => boolean)[] = [
    (skill) => !skill.bundled && [fullName(skill), settingsName(skill), skill.path].includes(name),
    (skill) => skill.name === name || skill.path === name,
    (skill) => [fullName(skill), skill.name].some((each) => loosely(each) === loosely(name)),
  ];
  for (const test of tests) {
    const matches = all.filter(({ skill }) => test(skill));
    const active = matches.filter(({ skill }) => skill.loadState.kind === 'active');
    const names = [...new Set(active.map(({ skill }) => fullName(skill)))];
    if (names.length > 1 && active.some(({ skill }) => skill.plugin)) {
      const next = msg('health.nameOne', { names: oneOf(names) });
      throw new SkillbarError('ERR_NAME_AMBIGUOUS', msg('health.severalSkills', { name }), next);
    }
    const picked = active[0] ?? matches[0];
    if (picked) return picked;
  }

  const elsewhere = skills.filter((skill) => tests.some((test) => test(skill)));
  if (report.agent && elsewhere.length > 0) {
    const others = [...new Set(elsewhere.flatMap(({ agents }) => Object.keys(agents) as AgentId[]))];
    throw new SkillbarError(
      'ERR_SKILL_NOT_FOUND',
      msg('health.notThisAgents', { name, agent: AGENT_NAMES[report.agent] }),
      sentences(
        others.length > 0 &&
          msg('health.otherAgentsHave', { agents: allOf(others.map((id) => AGENT_NAMES[id])) }),
        msg('health.withoutAgent'),
      ),
    );
  }
  const nearest = nearestNames(
    name,
    all.map(({ skill }) => (name.includes(':') ? fullName(skill) : skill.name)),
  );
  throw new SkillbarError(
    'ERR_SKILL_NOT_FOUND',
    msg(kind === 'mcp-server' ? 'integrations.noSuchServer' : 'health.noSuchSkill', { name }),
    sentences(
      nearest.length > 0 && msg('health.didYouMean', { names: commaList(nearest) }),
      msg('health.seeList'),
    ),
  );
}
