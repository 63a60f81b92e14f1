import { msg, type Text } from '../../messages/message.ts';
import { abbreviateHome } from '../../files/home-path.ts';
import type { Effect } from './effect.ts';

/** What taking these effects back does, a line each. A manager's commands are shown apart. */
export function describeUndo(effects: Effect[], home: string, ifUnused: boolean): Text[] {
  const short = (path: string): string => abbreviateHome(path, home);
  const offPath = (folder: string): Text =>
    msg(ifUnused ? 'undo.unpathIfUnused' : 'undo.unpath', { folder: short(folder) });
  return effects.toReversed().flatMap((effect): Text | [] => {
    switch (effect.kind) {
      case 'command':
      case 'packages':
        return [];
      case 'user-path':
        return offPath(effect.folder);
      case 'line':
        return effect.folder
          ? offPath(effect.folder)
          : msg('undo.removeLine', { line: effect.line, file: short(effect.path) });
      case 'service-path':
        return msg('task.offPathIn', { folder: short(effect.folder), file: short(effect.path) });
      case 'file':
        return msg(effect.backup ? 'undo.restore' : 'undo.remove', { path: short(effect.path) });
      case 'text':
        return msg(effect.splices ? 'undo.restore' : 'undo.remove', { path: short(effect.path) });
      case 'tree':
        return msg('undo.removeOwn', { path: short(effect.path) });
      case 'mode':
        return `chmod ${effect.was.toString(8)} ${short(effect.path)}`;
      case 'key':
        return msg('undo.unsetKey', { name: effect.name, file: short(effect.path) });
      case 'setting':
        return msg('undo.switchOff', { name: effect.keys.join('.'), file: short(effect.path) });
    }
  });
}
