import { Argument, type Command } from 'commander';
import { said, write } from '../terminal/output.ts';

// Bash parts words at a colon, which a plugin's skill has in its name. And with no names to offer, it offers files.
const BASH_WRAPPER = `__skillbar_names() {
    local cur
    __skillbar_complete
    _get_comp_words_by_ref -n : cur
    __ltrim_colon_completions "$cur"
}
complete -o default -F __skillbar_names skillbar
`;

// Zsh takes a bare colon for the start of a description, and the library's script does not escape one.
const ZSH_WRAPPER = String.raw`__skillbar_escaped() { skillbar "$@" | sed '$!s/:/\\:/g' }
`;

export function register(program: Command): void {
  program
    .command('completion')
    .description(said('cli.help.completion'))
    .addArgument(new Argument('<shell>').choices(['bash', 'zsh', 'fish']))
    .addHelpText(
      'after',
      `
${said('cli.help.examples')}
  source <(skillbar completion bash)    # ~/.bashrc
  source <(skillbar completion zsh)     # ~/.zshrc
  skillbar completion fish | source     # ~/.config/fish/config.fish`,
    )
    .action(async (shell: string) => {
      (await import('@bomb.sh/tab')).script(
        shell,
        'skillbar',
        shell === 'zsh' ? '__skillbar_escaped' : 'skillbar',
      );
      if (shell !== 'fish') write(shell === 'zsh' ? ZSH_WRAPPER : BASH_WRAPPER);
    });
}
