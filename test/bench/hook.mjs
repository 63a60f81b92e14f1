import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { figure } from './figures.mjs';
import { run, SKILLBAR, timeInTurn } from './timing.mjs';

/** Claude Code's session hook, with no app running, against an empty Node. */
export function benchHook(skills) {
  for (const [title, folder, bar] of [
    ["OpenClaw's skills", skills.bundled, {}],
    ['the corpus', skills.corpus, { atMost: 8 }],
  ]) {
    const home = skills.home();
    cpSync(folder, join(home, '.claude/skills'), { recursive: true });
    run(home, [...SKILLBAR, 'connect', 'claude', '--yes']);
    const input = JSON.stringify({ cwd: home });
    const [hook, empty] = timeInTurn(21, [
      () => run(home, [...SKILLBAR, 'context', '--hook', 'claude'], { input }),
      () => run(home, [process.execPath, '-e', '0']),
    ]);
    const total = !hook.stdout.includes('STALE') && /Total Skills: (\d+)/.exec(hook.stdout)?.[1];
    const detail = `${Math.round(hook.ms)} ms for ${total}; \`node -e 0\` ${Math.round(empty.ms)} ms`;
    figure(`A session hook, warm, ${title}`, total ? hook.ms / empty.ms : NaN, 'starts of Node', {
      ...bar,
      detail,
    });
  }
}
