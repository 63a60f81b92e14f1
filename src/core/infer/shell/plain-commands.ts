export interface PlainCommand {
  argv: string[];
  offset: number;
}

// White space, output that is thrown away, or a comment; then what ends a command, or a word with its quotes.
const GAP = /(?: 2>(?:&1|\/dev\/null)(?![^ \n])|[ \t]|\\\n)*(?:#.*)?/y;
const END = /\n|&&|\| /y;
const WORD = /(?:[^\s"'`\\|&;<>(){}$]+|\$(?:\w|\{\w+\})|\{[\w-]+\}|"(?:[^"\\`]|\\")*"|'[^']*')+/y;
const HOLDS_CODE = /\$\(| -l?[ce] ["']/;
const LOOKS_UP = /\b(?:which|command|type|hash) /;
const KEYWORD = /^(?:if|then|else|elif|fi|for|while|until|do|done|case|esac|function|select|!|\[\[)$/;

/**
 * The commands of text that is only words, quotes, pipes and `&&`, as most examples are. Undefined for any other
 * text, which takes the parser. This halves the time that the examples of a large scan take.
 */
export function plainCommands(text: string): PlainCommand[] | undefined {
  if (HOLDS_CODE.test(text) || (text.includes('&&') && LOOKS_UP.test(text))) return undefined;
  const commands: PlainCommand[] = [];
  let argv: string[] | undefined;
  for (let offset = endOf(GAP, text, 0); offset < text.length;) {
    let end = endOf(END, text, offset);
    if (end > offset) argv = undefined;
    else {
      end = endOf(WORD, text, offset);
      if (end === offset) return undefined;
      const word = text.slice(offset, end);
      if (argv) argv.push(unquoted(word));
      else if (KEYWORD.test(word)) return undefined;
      else if (!/^\w+=/.test(word)) commands.push({ argv: (argv = [unquoted(word)]), offset });
    }
    offset = endOf(GAP, text, end);
  }
  return commands;
}

/** Where a match that starts at `offset` ends. `test` makes no array, which counts at a word a time. */
function endOf(sticky: RegExp, text: string, offset: number): number {
  sticky.lastIndex = offset;
  return sticky.test(text) ? sticky.lastIndex : offset;
}

function unquoted(word: string): string {
  if (!/["']/.test(word)) return word;
  if (/^(?:"[^"]*"|'[^']*')$/.test(word)) return word.slice(1, -1);
  return word.replace(
    /"((?:[^"\\]|\\")*)"|'([^']*)'/g,
    (_, double?: string, single?: string) => double?.replaceAll('\\"', '"') ?? single ?? '',
  );
}
