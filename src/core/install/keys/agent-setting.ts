import { readOpenClawConfig } from '../../agents/known/openclaw-config.ts';
import { valueAt } from '../../files/data.ts';
import { editFile } from '../../files/edit-file.ts';
import { nodeAt, parseDocument } from '../../files/json-document.ts';
import { removeValue, setValue } from '../../files/json-edit.ts';
import type { Host } from '../../host/host.ts';
import type { ScanContext } from '../../host/session.ts';
import { SkillbarError } from '../../messages/errors.ts';
import { msg } from '../../messages/message.ts';
import { recordChange } from '../changes.ts';
import type { SettingTask } from '../plan.ts';

/**
 * What would switch one of OpenClaw's settings on. Undefined for one that is no switch, such as `channels.slack`:
 * OpenClaw refuses to start on a config with `true` there.
 */
export function switchFor(host: Host, name: string): (SettingTask & { was?: false }) | undefined {
  const { file, data, problems } = readOpenClawConfig(host);
  const path = name.split('.');
  const value = valueAt(data, ...path);
  const isSwitch = value === false || (value === undefined && path.at(-1) === 'enabled');
  return isSwitch && problems.length === 0
    ? { kind: 'setting', file, path, value: true, was: value as false | undefined }
    : undefined;
}

/** It is never a step of a plan, since a skill may name any setting. Returns the id of the change. */
export async function switchOn(
  { host, session }: ScanContext,
  name: string,
  skills: string[],
): Promise<string> {
  const found = switchFor(host, name);
  if (!found)
    throw new SkillbarError(
      'ERR_AGENT_CONFIG_INVALID',
      msg('key.noSwitch', { name }),
      msg('key.noSwitch.next'),
    );
  const { was, ...task } = found;
  await writeSetting(task);
  const id = `setting ${name} ${task.file}`;
  const undo = [{ ...task, value: was }];
  await recordChange(session.places, {
    id,
    name,
    kind: 'setting',
    at: new Date().toISOString(),
    skills,
    needs: [`config:${name}`],
    undo,
  });
  return id;
}

export function writeSetting({ file, path, value }: SettingTask): Promise<void> {
  return editFile(file, (text) => {
    const document = parseDocument(text?.trim() ? text : '{}\n', 'json5');
    if (value !== undefined) return setValue(document, path, value).text;
    return nodeAt(document, path) ? removeValue(document, path).text : text;
  });
}
