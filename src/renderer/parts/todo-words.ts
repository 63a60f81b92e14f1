import { msg, type Message, type Text } from '../../core/messages/message.ts';
import type { Fix } from '../../shared/views.ts';
import { someOf } from '../../shared/words.ts';
import { namesOf } from '../state/inventory.ts';
import type { Todo } from '../state/todos.ts';

/** What its button does, in a few words. */
export function whatItDoes({ fix, tool, group }: Todo): Text | undefined {
  if (fix)
    return fix.choices ? msg('window.oneOfSeveral', { count: fix.choices.length + 1 }) : whatFixDoes(fix);
  if (group === 'setting' && tool?.file) return msg('window.inFile', { file: tool.file });
  return group === 'locate' ? msg('window.noRecipe') : undefined;
}

export function whatFixDoes(fix: Fix): Text {
  const what = fix.summary ?? howOf(fix);
  return fix.editsPath ? msg('window.andPath', { what }) : what;
}

function howOf({ action, via }: Fix): Message {
  if (action !== 'install' && action !== 'upgrade') return msg(`window.action.${action}`);
  if (via === 'download' || via === 'shell' || via === 'file') return msg(`window.via.${via}`);
  return msg(`window.with.${action}`, { manager: via });
}

/** It promises only the skills that will then be ready. */
export function whomItHelps({ skills, unblocks }: Todo): Message {
  const others = skills.filter((skill) => !unblocks.includes(skill));
  const [first] = others;
  if (unblocks.length > 0)
    return msg('window.unblocks', { names: someOf(namesOf(unblocks)), others: others.length });
  return first && first.lacks.length > 1
    ? msg('window.oneOfThings', { count: first.lacks.length, skill: first.name, others: others.length - 1 })
    : msg('window.neededBy', { names: someOf(namesOf(skills)) });
}
