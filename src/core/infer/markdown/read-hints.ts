import { shell } from '../languages/shell.ts';
import { readMcpTools, readRequiredServers, readRequiredSkills } from './prose-neighbours.ts';
import { commandName } from '../code/read-command.ts';
import type { SkillDefinition } from '../../skills/skill.ts';
import { readCode, type Notes } from '../notes/notes.ts';
import { isIgnoredCommand, isKnownCommand, PRODUCT_COMMANDS } from '../vocabulary/commands.ts';
import { readRequirements } from './prose-tools.ts';
import { readProse } from './read-prose.ts';
import { readProseVariables } from './prose-variables.ts';

/** Reads the front matter: `description`, `compatibility`, `allowed-tools` and `hooks`. */
export function readHints(
  skill: SkillDefinition,
  { file, text }: { file: string; text: string },
  notes: Notes,
): void {
  if (/\b(?:requires|needs)\b|`| (?:MCP|CLI)\b/i.test(skill.description)) {
    const line = text.slice(0, Math.max(0, text.search(/^description:/m))).split('\n').length;
    const prose = { at: { file, line, text: skill.description.slice(0, 2000) }, stance: 'usage' } as const;
    readRequirements(prose, notes);
    readProseVariables(prose, notes);
    readRequiredSkills(prose, notes);
    const [, product = ''] =
      /\b(?:via|using|through|with) (?:the )?`?([\w-]+)`? CLI\b(?!,? or )/.exec(prose.at.text) ?? [];
    const name = PRODUCT_COMMANDS.get(`${product.toLowerCase()}-cli`) ?? product.toLowerCase();
    if (isKnownCommand(name, notes.catalog) && !text.includes(`npx `))
      notes.occurrences.push({ kind: 'command', name, role: 'stated', at: prose.at });
    const isMeans = /\b(?:via|using|through) (?:the )?\S+(?: [A-Z]\w+)? MCP\b/.test(prose.at.text);
    readRequiredServers(isMeans ? { ...prose, stance: 'requirements' } : prose, notes);
  }
  for (const hint of skill.hints) {
    const at = { file, line: hint.line, text: hint.text.slice(0, 2000) };
    if (hint.key === 'hooks') {
      readCode(shell, { ...at, role: 'certain' }, notes);
      continue;
    }
    if (hint.key === 'compatibility') {
      readProse({ at, stance: 'requirements' }, notes);
      continue;
    }
    readMcpTools({ at, stance: 'setup' }, notes);
    for (const [, patterns = ''] of at.text.matchAll(/\b(?:Bash|shell)\(([^)]*)\)/gi)) {
      for (const [, name = ''] of patterns.matchAll(/(?:^|, *)([a-z][\w-]*)(?=[ :,*]|$)/g)) {
        if (!isIgnoredCommand(name))
          notes.occurrences.push({ kind: 'command', name: commandName(name), role: 'listed', at });
      }
    }
  }
}
