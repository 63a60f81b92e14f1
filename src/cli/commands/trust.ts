import { Option, type Command } from 'commander';
import { pickSkill } from '../../core/health/pick-skill.ts';
import { approveSkill } from '../../core/run/approve-skill.ts';
import { scan } from '../../core/scan.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { shellWord } from '../../core/text/shell-words.ts';
import { revokeTrust } from '../../core/skills/trust/trust.ts';
import { grantLines, indented, verificationLines } from '../run/preview-text.ts';
import { answer, sessionOf } from '../terminal/global-options.ts';
import { said } from '../terminal/output.ts';

export function register(program: Command): void {
  program
    .command('trust')
    .description(said('cli.help.trust'))
    .argument('<skill>')
    .option('--revoke', said('cli.help.revoke'))
    // It never asks, but scripts pass --yes to whatever approves.
    .addOption(new Option('--yes').hideHelp())
    .action((name: string, { revoke }: { revoke?: boolean }, command: Command) =>
      (revoke ? revokeApproval : approve)(name, command),
    );
}

async function approve(name: string, command: Command): Promise<void> {
  const scanned = await scan(sessionOf(command, { willRun: true }));
  const { skill } = pickSkill(scanned, name);
  const approved = await approveSkill(scanned, skill, process.cwd());
  const { program, grants, verifications } = approved;
  const label = oneLine(skill.name);
  answer(command, { skill: skill.name, path: skill.path, trusted: true, ...approved }, () => [
    said('cli.trusted', { skill: label, path: oneLine(skill.path) }),
    ...(program === undefined
      ? []
      : [
          said('cli.program'),
          ...indented(program),
          said('cli.permissions'),
          ...grantLines(grants, scanned.host.home),
        ]),
    ...verificationLines(verifications),
    ...(program === undefined && verifications.length === 0 ? [said('cli.nothingToTrust')] : []),
    said('cli.takeBack', { command: `skillbar trust ${shellWord(label)} --revoke` }),
  ]);
}

async function revokeApproval(name: string, command: Command): Promise<void> {
  const scanned = await scan(sessionOf(command));
  const { skill } = pickSkill(scanned, name);
  const revoked = await revokeTrust(scanned.session.places, skill);
  answer(command, { skill: skill.name, path: skill.path, trusted: false, revoked }, () => [
    said(revoked ? 'cli.noLongerTrusted' : 'cli.wasNotTrusted', { skill: oneLine(skill.name) }),
  ]);
}
