import { MANAGERS, programOf, RULES, type Manager } from '../../catalog/managers/list.ts';
import { msg } from '../../messages/message.ts';
import type { Skill } from '../../skills/skill.ts';
import { plainText } from '../../text/plain-text.ts';
import { shellWord } from '../../text/shell-words.ts';
import type { Machine } from './machine.ts';
import { actionFor, COST, makeWay, type Attempt, type Goal, type Origin } from './way.ts';

const FIRST_WORDS = /(?:^|&&|;|\n)\s*(?:sudo\s+)?([\w-]+)(?=\s)/g;
const FETCHERS = ['curl', 'wget', 'git'];

/** A skill's own shell text, unless it could not be shown as it is, or plainly could not work here. */
export function shellWay(
  machine: Machine,
  goal: Goal,
  skill: Skill,
  written: string,
  origin: Origin,
): Attempt {
  // It runs in the skill's folder, which `.` names where the full path would need quoting.
  const folder = shellWord(skill.dir) === skill.dir ? skill.dir : '.';
  const text = written.replaceAll('\r\n', '\n').replaceAll('{baseDir}', folder).trim();
  if (plainText(text) !== text) return { refused: msg('install.shellUnprintable') };
  if (/break[-_]system[-_]packages/i.test(text)) return { refused: msg('install.shellBreaksPython') };

  const programs = [...text.matchAll(FIRST_WORDS)]
    .map(([, word = '']) => word)
    .filter((word) => FETCHERS.includes(word) || managerRunAs(word));
  const needsRoot = /(?:^|[\s|&;])sudo\s/.test(text);
  // A later program may be one that the text installs, and `||` offers another way.
  const first = text.includes('||') ? [] : [...programs.slice(0, 1), ...(needsRoot ? ['sudo'] : [])];
  const absent = first.find((program) => !machine.find(program));
  if (absent) return { refused: msg('install.shellNeeds', { program: absent }) };
  const [program = ''] = first;
  const manager = managerRunAs(program);
  const { distros, notAsRoot } = manager ? RULES[manager] : {};
  if (distros && !needsRoot && !machine.host.isRoot)
    return { refused: msg('install.shellNoSudo', { program }) };
  if (notAsRoot && machine.host.isRoot) return { refused: notAsRoot };
  return makeWay({
    ...origin,
    tool: goal.tool,
    action: actionFor(goal),
    via: 'shell',
    task: { kind: 'shell', text, cwd: skill.dir },
    needsRoot,
    notes: [msg('install.shellText')],
    cost: COST.shell,
  });
}

function managerRunAs(program: string): Manager | undefined {
  const line = `${program} install`;
  return MANAGERS.find(
    (manager) => programOf(manager) === program || manager === program || RULES[manager].line?.test(line),
  );
}
