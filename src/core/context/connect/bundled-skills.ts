import { join } from 'node:path';
import { OWN_MARK } from './own-files.ts';
import { asAgent } from '../inventory/layout.ts';
import { packageFile } from '../../files/package-files.ts';
import type { ScanContext } from '../../host/session.ts';
import { readText } from '../../files/read-text.ts';
import { agentHome, type AgentId } from '../../agents/agent.ts';
import { skillbarCommand, type OwnFile } from './route.ts';
import { shellLine } from '../self-command.ts';

const NAMES = ['skillbar', 'skill-health'];

// How the originals reach the CLI, from where they lie in the package.
const FROM_PACKAGE = 'node {baseDir}/../../out/cli/skillbar.cjs';

/** Copies, since OpenClaw refuses a link that leaves its folder. Each names this Skillbar by its full path. */
export function bundledSkillFiles(context: ScanContext, agent: AgentId): OwnFile[] {
  const line = shellLine(skillbarCommand(context), context.host.os);
  return NAMES.map((name) => {
    const original = asAgent(readText(packageFile('skills', name, 'SKILL.md')).text, agent);
    return {
      path: join(agentHome(agent, context.host), 'skills', name, 'SKILL.md'),
      purpose: 'skill',
      content: `${original.replace(FROM_PACKAGE, () => line)}\n<!-- ${OWN_MARK} -->\n`,
    };
  });
}
