import { Option, type Command } from 'commander';
import { pickSkill } from '../../core/health/pick-skill.ts';
import { scan } from '../../core/scan.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { shellWord } from '../../core/text/shell-words.ts';
import { revokeTrust } from '../../core/skills/trust/trust.ts';
import { sessionOf, wantsJson } from '../terminal/global-options.ts';
import { print, printJson } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('trust')
    .description("approve a skill's own commands until it changes")
    .argument('<skill>')
    .option('--revoke', 'take the approval back')
    // It never asks, but scripts pass --yes to whatever approves.
    .addOption(new Option('--yes').hideHelp())
    .action((name: string, { revoke }: { revoke?: boolean }, command: Command) =>
      (revoke ? revokeApproval : approve)(name, command),
    );
}

async function approve(name: string, command: Command): Promise<void> {
  const [{ approveSkill }, { grantLines, verificationLines, indented }] = await Promise.all([
    import('../../core/run/approve-skill.ts'),
    import('../run/preview-text.ts'),
  ]);
  const scanned = await scan(sessionOf(command, { willRun: true }));
  const { skill } = pickSkill(scanned, name);
  const approved = await approveSkill(scanned, skill, process.cwd());
  if (wantsJson(command))
    return printJson({ skill: skill.name, path: skill.path, trusted: true, ...approved });

  const { program, grants, verifications } = approved;
  const label = oneLine(skill.name);
  print(
    `${label} is trusted until it changes. It is ${oneLine(skill.path)}.`,
    ...(program === undefined
      ? []
      : ['Program:', ...indented(program), 'Permissions:', ...grantLines(grants, scanned.host.home)]),
    ...verificationLines(verifications),
    ...(program === undefined && verifications.length === 0
      ? ['It has no program or verification of its own to run.']
      : []),
    `To take it back: skillbar trust ${shellWord(label)} --revoke`,
  );
}

async function revokeApproval(name: string, command: Command): Promise<void> {
  const scanned = await scan(sessionOf(command));
  const { skill } = pickSkill(scanned, name);
  const revoked = await revokeTrust(scanned.session.places, skill);
  if (wantsJson(command)) printJson({ skill: skill.name, path: skill.path, trusted: false, revoked });
  else print(`${oneLine(skill.name)} ${revoked ? 'is no longer trusted' : 'was not trusted'}.`);
}
