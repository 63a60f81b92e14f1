import { readInstallWords, RULES } from '../../catalog/managers/list.ts';
import type { Recipe } from '../../skills/recipe.ts';

/** `alongside` are the other packages that the same line installs. */
export type ReadRecipe = Recipe & { alongside?: string[] };

// Skillbar chooses these for itself. Any other option may change what is installed.
const PASSED_OVER =
  /^(-[yqgeUmn]|-qq|-Sy?|--(yes|global|user|upgrade|locked|cask|id|exact|needed|noconfirm|no-cache|no-remove|no-install-recommends|break-system-packages))$/;

/**
 * Reads shell text that only installs a package, such as `sudo apt install sqlite3`, as that package. It can then be
 * translated for this system, and run with no shell. Other text is left as it is.
 */
export function readInstallLine(recipe: Recipe): ReadRecipe {
  if (recipe.kind !== 'shell') return recipe;
  const { text, ...scope } = recipe;
  const line = text
    .trim()
    .replaceAll(/[ \t]+/g, ' ')
    .replace(/^(sudo )?apt(-get)? update( -\w+)? ?(&&|;) ?/, '')
    .replace(
      /^brew tap ([\w.-]+\/[\w.-]+) ?&& ?brew install ((?:--cask )?)(?:\1\/)?([\w.@+-]+)$/,
      'brew install $2$1/$3',
    )
    .replace(/^sudo /, '');
  const words = line.split(' ');
  const options = words.filter((word) => PASSED_OVER.test(word));
  const read = readInstallWords(
    words.filter((word) => !options.includes(word)),
    options,
  );
  if (!read?.isGlobal) return recipe;
  const { manager } = read;
  const names = read.names.map(nameIn);
  const name = names.find((each) => recipe.provides.includes(each)) ?? names.at(-1);
  const isSystem = !RULES[manager].registry;
  if (!name || names.includes('') || (names.length > 1 && !isSystem)) return recipe;
  const alongside = names.filter((each) => each !== name);
  return { ...scope, kind: 'package', manager, name, alongside, cask: words.includes('--cask') || undefined };
}

/** Empty for a word in which a shell would see more than a name. */
function nameIn(word: string): string {
  const plain = /^(?:([\w@][\w.@/+=-]*)|"([\w.@/+=<>!~,[\]-]+)"|'([\w.@/+=<>!~,[\]-]+)')$/.exec(word);
  return plain?.slice(1).find(Boolean) ?? '';
}
