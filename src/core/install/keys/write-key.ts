import { editFile, readForEditing } from '../../files/edit-file.ts';
import { attempt } from '../../files/disk.ts';
import { SkillbarError } from '../../messages/errors.ts';
import { msg } from '../../messages/message.ts';
import type { Places } from '../../store/places.ts';
import { forgetChange, listChanges, recordChange } from '../changes.ts';
import type { KeyTask } from '../plan.ts';
import type { KeyPlan, KeyTarget } from './key-targets.ts';
import { isBlank, KEY_EDITORS } from './key-text.ts';

export const MAX_KEY_LENGTH = 16_384;

export function checkKeyName(name: string): void {
  // What was typed is not repeated, since it may be the value.
  if (!/^[A-Za-z_]\w*$/.test(name))
    throw new SkillbarError('ERR_KEY_INVALID', msg('key.badName'), msg('key.badName.next'));
}

/** Writes the value to every target, or to none if one cannot take it. Returns the ids of the changes. */
export async function setKey(
  places: Places,
  { name, targets, skills }: KeyPlan,
  value: string,
): Promise<string[]> {
  checkKeyName(name);
  if (value.trim() === '' || value.length > MAX_KEY_LENGTH || /[\p{Cc}\u2028\u2029]/u.test(value))
    throw new SkillbarError(
      'ERR_KEY_INVALID',
      msg('key.badValue', { max: MAX_KEY_LENGTH }),
      msg('key.badValue.next'),
    );
  for (const target of targets) edited(target, readForEditing(target.file)?.text ?? '', name, value);

  const earlier = await listChanges(places);
  for (const target of targets) {
    const { file, syntax } = target;
    const id = idOf(name, file);
    // The file goes with its last key, if it came with the first.
    let made = earlier.some(
      ({ undo: [task] }) => task?.kind === 'unset-key' && task.file === file && task.made,
    );
    await editFile(
      file,
      (text) => {
        made ||= text === undefined;
        return edited(target, text ?? '', name, value);
      },
      { mode: 0o600 },
    );
    const undo = [{ kind: 'unset-key', file, syntax, name, made } as const];
    await recordChange(places, {
      id,
      name,
      kind: 'key',
      at: new Date().toISOString(),
      skills,
      needs: [`env:${name}`],
      undo,
    });
  }
  return targets.map(({ file }) => idOf(name, file));
}

export async function unsetKey(places: Places, name: string, targets: readonly KeyTarget[]): Promise<void> {
  const changes = await listChanges(places);
  for (const { file, syntax } of targets) {
    const recorded = changes.find(({ id }) => id === idOf(name, file));
    const [task] = recorded?.undo ?? [];
    await takeKeyOut(task?.kind === 'unset-key' ? task : { kind: 'unset-key', file, syntax, name });
    if (recorded) await forgetChange(places, recorded.id);
  }
}

export function takeKeyOut(task: KeyTask): Promise<void> {
  return editFile(task.file, (text) => {
    const left = text && edited(task, text, task.name);
    return left !== undefined && task.made && isBlank(left) ? undefined : left;
  });
}

function edited(
  { file, syntax }: Pick<KeyTask, 'file' | 'syntax'>,
  text: string,
  name: string,
  value?: string,
): string {
  const result = attempt(() => KEY_EDITORS[syntax](text, name, value));
  if (result !== undefined) return result;
  const cause = msg(syntax === 'json' ? 'key.notJson' : 'key.unquotable', { file, name });
  throw new SkillbarError('ERR_AGENT_CONFIG_INVALID', cause, msg('key.mendFile', { name }));
}

function idOf(name: string, file: string): string {
  return `key ${name} ${file}`;
}
