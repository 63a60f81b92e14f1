import type { AgentId } from '../agents/agent.ts';
import { isInside, realPathOf } from '../files/disk.ts';
import { viewFor } from '../health/report-view.ts';
import { isInUse, isLacking, type SkillReport } from '../health/report.ts';
import { withSkills, type PickedSkill, type Snapshot } from '../health/scanned.ts';
import { fullName } from '../text/full-name.ts';
import { saveSkillIndex, type IndexedSkill } from './skill-index.ts';
import { commandName } from './uses.ts';

/** The skill that an agent in the scan's folder loads under that name or path. */
export function loadedSkill(scan: Snapshot, agent: AgentId, name: string): SkillReport | undefined {
  const cwd = realPathOf(scan.session.cwd ?? '');
  const named = skillsOf(scan, agent).filter((picked) => namesOf(picked).includes(name));
  const near = named.find(({ skill: { project } }) => !project || isInside(cwd, realPathOf(project)));
  return (near ?? named.find(({ row }) => row.path === name))?.row;
}

export function indexSkills(scan: Snapshot, agent: AgentId): void {
  const skills = skillsOf(scan, agent).map((picked): IndexedSkill => {
    const needed = picked.row.dependencies.filter(({ required }) => required);
    const found = needed.some(isLacking) ? undefined : needed.flatMap(({ path }) => path ?? []);
    return { names: namesOf(picked), project: picked.skill.project, found };
  });
  saveSkillIndex(scan.session.places, agent, skills);
}

function skillsOf(scan: Snapshot, agent: AgentId): PickedSkill[] {
  return withSkills(viewFor(scan, agent)).filter(({ row }) => isInUse(row));
}

function namesOf({ skill }: PickedSkill): IndexedSkill['names'] {
  const { plugin } = skill;
  const names = [skill.name, commandName(skill)].flatMap((name) => [fullName({ plugin, name }), name]);
  return [skill.path, ...new Set(names)];
}
