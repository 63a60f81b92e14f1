import type { Command } from 'commander';
import { decideNeed } from '../../core/infer/decide.ts';
import { pickNeed } from '../../core/infer/pick-need.ts';
import { pickSubject } from '../../core/health/pick-skill.ts';
import { scan } from '../../core/scan.ts';
import { skillSettings } from '../../core/store/config.ts';
import { fullName } from '../../core/text/full-name.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { shellWords } from '../../core/text/shell-words.ts';
import { answer, sessionOf } from '../terminal/global-options.ts';
import { said } from '../terminal/output.ts';
import { LOOKS, nameOf } from '../report/wording.ts';

const DONE = { confirm: 'cli.confirmed', dismiss: 'cli.dismissed', reset: 'cli.forgotDecision' } as const;

/** `confirm` and `dismiss`, which differ only in what they record. */
export function register(program: Command, name: 'confirm' | 'dismiss'): void {
  program
    .command(name)
    .description(said(name === 'confirm' ? 'cli.help.confirm' : 'cli.help.dismiss'))
    .argument('<skill>', said('cli.help.skillName'))
    .argument('<need>', said('cli.help.need'))
    .option('--undo', said('cli.help.undo'))
    .action(async (skillName: string, written: string, { undo }: { undo?: boolean }, command: Command) => {
      const session = sessionOf(command);
      const before = await scan(session);
      const { skill } = pickSubject(before, skillName);
      const need = pickNeed(skill, skillSettings(before.config, skill), written);
      const decision = undo ? 'reset' : name;
      await decideNeed(session.places, before.config, skill, need, decision);

      const { status } = pickSubject(await scan(session), skill.path).row;
      const undoing = oneLine(shellWords(['skillbar', name, fullName(skill), need, '--undo']));
      answer(command, { skill: skill.name, need, decision, status }, () => [
        said(DONE[decision], { need: oneLine(need), skill: nameOf(skill), status: said(LOOKS[status].word) }),
        ...(undo ? [] : [said('cli.takeBack', { command: undoing })]),
      ]);
    });
}
