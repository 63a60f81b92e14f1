import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { figure } from './figures.mjs';
import { CLI, run, SKILLBAR, timeInTurn } from './timing.mjs';

const HOOK = [process.execPath, join(dirname(CLI), 'skillbar-hook.cjs'), 'claude'];
const OUTPUT = 'drwxr-xr-x 2 me me 4096 Jan  2 12:00 a folder\n'.repeat(200);

/** The hook after each command, in a home with the whole corpus and no app running. */
export function benchToolHook(skills) {
  const home = skills.home();
  cpSync(skills.corpus, join(home, '.claude/skills'), { recursive: true });
  run(home, [...SKILLBAR, 'connect', 'claude', '--yes']);
  const report = JSON.parse(run(home, [...SKILLBAR, 'health', '--json', '--agent', 'claude']).stdout);
  const named = (status) => report.skills.find((skill) => skill.status === status).path;
  run(home, [...SKILLBAR, 'context', '--hook', 'claude'], { input: JSON.stringify({ cwd: home }) });

  let sessions = 0;
  const hook = (event, session_id = `new ${sessions++}`) =>
    run(home, HOOK, { input: JSON.stringify({ session_id, cwd: home, ...event }) });
  const failure = { tool_input: { command: 'hyperfine ls' }, error: 'bash: hyperfine: command not found' };
  const load = (skill) => ({ tool_name: 'Skill', tool_input: { skill } });
  hook(failure, 'old');
  hook(load(named('ready')));

  const silent = {
    'after a command that worked': () => hook({ tool_input: { command: 'ls -l' }, tool_response: OUTPUT }),
    'after a failure that it has explained': () => hook(failure, 'old'),
    'as a skill that works is loaded': () => hook(load(named('ready'))),
  };
  const [empty, ...times] = timeInTurn(61, [
    () => run(home, [process.execPath, '-e', '0']),
    ...Object.values(silent),
  ]);
  Object.keys(silent).forEach((title, index) => {
    const { ms, stdout } = times[index];
    const detail = `${Math.round(ms)} ms; \`node -e 0\` ${Math.round(empty.ms)} ms`;
    figure(`The hook ${title}`, stdout === '' ? ms / empty.ms : NaN, 'starts of Node', {
      atMost: 1.3,
      detail,
    });
  });

  const speaking = {
    'explains a missing command': () => hook(failure),
    'tells what a skill lacks': () => hook(load(named('unavailable'))),
  };
  timeInTurn(11, Object.values(speaking)).forEach(({ ms, stdout }, index) => {
    const time = stdout.includes('Skillbar checked') ? ms : NaN;
    figure(`The hook ${Object.keys(speaking)[index]}`, time, 'ms', { atMost: 1000 });
  });
}
