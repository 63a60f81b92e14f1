import type { Evidence } from '../../skills/need.ts';
import { oneLine } from '../../text/plain-text.ts';

const MAX_TEXT = 120;
const MAX_READ = 1000;
const GAP = '…';

/** Words that tell how a need is used, and are nobody's secret. */
const SYNTAX = new Set(
  `import from require await const export sudo install add run exec source command which env
  python python3 node bash sh zsh bun deno npx npm pnpm yarn pip pip3 pipx uv uvx brew apt apt-get cargo go
  os.getenv os.environ os.environ.get process.env subprocess.run subprocess.call subprocess.Popen
  subprocess.check_call subprocess.check_output shutil.which spawn spawnSync execSync execFile execFileSync
  #!/usr/bin/env #!/bin/bash #!/bin/sh`.split(/\s+/),
);
const MARKS = String.raw`\s"'\x60()[\]{},=|;`;
const WORD = new RegExp(`[^${MARKS}]+`, 'g');
const EMPTIED = /(?<![\w$])(?:\(…\)|\[…\]|(["'`])…\1)/g;
const GAPS = /…(?:[\s,=|;]*…)+/g;
const PYTHON_IMPORT = /^\s*(?:from [\w.]+ )?import [\w.]+(?: as \w+)?(?:, *[\w.]+(?: as \w+)?)*\s*$/;

/**
 * Evidence as it may be stored and shown: the need's name and the syntax around it. Any argument may be a password,
 * so every other word is left out, whatever flag comes before it.
 */
export function keptEvidence({ file, line, text }: Evidence, name: string): Evidence {
  const start = Math.max(0, text.indexOf(name) - MAX_READ / 2);
  const read = text.slice(start, start + MAX_READ);
  const kept = PYTHON_IMPORT.test(read)
    ? read
    : read
        .replace(WORD, (word) => keptOf(word, name))
        .replace(GAPS, GAP)
        .replace(EMPTIED, GAP)
        .replace(GAPS, GAP);
  const cut = kept.indexOf(name) + name.length > MAX_TEXT ? kept.indexOf(name) - MAX_TEXT / 2 : 0;
  return { file, line, text: oneLine(cut > 0 ? `${GAP}${kept.slice(cut)}` : kept, MAX_TEXT) };
}

function keptOf(word: string, name: string): string {
  if (SYNTAX.has(word) || /^(?:--[a-z-]+|-[a-zA-Z]?|[$&*:]|&&)$/.test(word)) return word;
  const program = word.slice(word.lastIndexOf('/') + 1);
  if (program !== word && SYNTAX.has(program) && !word.includes(name)) return `${GAP}/${program}`;
  const at = word.toLowerCase().indexOf(name.toLowerCase());
  const [before, after] = [word.slice(0, at), word.slice(at + name.length)];
  if (at === -1 || /\w$/.test(before) || /^\w/.test(after))
    return `${/^-[a-zA-Z]/.exec(word)?.[0] ?? ''}${GAP}`;
  const lead = /^(?:|\$|\.\/|process\.env\.)$/.test(before) ? before : GAP;
  return lead + word.slice(at, at + name.length) + (/^[.:]?$/.test(after) ? after : GAP);
}
