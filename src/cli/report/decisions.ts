import type { Command } from 'commander';
import { decideNeed } from '../../core/infer/decide.ts';
import { pickNeed } from '../../core/infer/pick-need.ts';
import { pickSkill } from '../../core/health/pick-skill.ts';
import { scan } from '../../core/scan.ts';
import { skillSettings } from '../../core/store/config.ts';
import { oneLine } from '../../core/text/plain-text.ts';
import { shellWords } from '../../core/text/shell-words.ts';
import { sessionOf, wantsJson } from '../terminal/global-options.ts';
import { print, printJson } from '../terminal/output.ts';

const DONE = { confirm: 'Confirmed', dismiss: 'Dismissed', reset: 'Forgot the decision on' };

/** `confirm` and `dismiss`, which differ only in what they record. */
export function registerDecision(program: Command, name: 'confirm' | 'dismiss', description: string): void {
  program
    .command(name)
    .description(description)
    .argument('<skill>', "the skill's name")
    .argument('<need>', 'a name such as ffmpeg, or kind:name such as python:PyYAML')
    .option('--undo', 'forget the decision, so that the need is as inferred')
    .action(async (skillName: string, written: string, { undo }: { undo?: boolean }, command: Command) => {
      const session = sessionOf(command);
      const before = await scan(session);
      const { skill } = pickSkill(before, skillName);
      const need = pickNeed(skill, skillSettings(before.config, skill.name), written);
      const decision = undo ? 'reset' : name;
      await decideNeed(session.places, skill.name, need, decision);

      const { status } = pickSkill(await scan(session), skill.path).row;
      if (wantsJson(command)) return printJson({ skill: skill.name, need, decision, status });
      print(
        oneLine(`${DONE[decision]} ${need}. ${skill.name} is ${status}.`),
        ...(undo
          ? []
          : [oneLine(`To take it back: ${shellWords(['skillbar', name, skill.name, need, '--undo'])}`)]),
      );
    });
}
