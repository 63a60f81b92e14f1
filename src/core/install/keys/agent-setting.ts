import { readOpenClawConfig } from '../../agents/known/openclaw-config.ts';
import { valueAt } from '../../files/data.ts';
import { editFile } from '../../files/edit-file.ts';
import { parseDocument } from '../../files/json-document.ts';
import { setValue } from '../../files/json-edit.ts';
import type { Host } from '../../host/host.ts';
import type { ScanContext } from '../../host/session.ts';
import { SkillbarError } from '../../messages/errors.ts';
import { msg } from '../../messages/message.ts';
import { recordChange } from '../journal/recording.ts';

/**
 * What would switch one of OpenClaw's settings on. Undefined for one that is no switch, such as `channels.slack`:
 * OpenClaw refuses to start on a config with `true` there.
 */
export function switchFor(
  host: Host,
  name: string,
): { file: string; path: string[]; was?: false } | undefined {
  const { file, data, problems } = readOpenClawConfig(host);
  const path = name.split('.');
  const value = valueAt(data, ...path);
  const isSwitch = value === false || (value === undefined && path.at(-1) === 'enabled');
  return isSwitch && problems.length === 0 ? { file, path, was: value as false | undefined } : undefined;
}

/** It is never a step of a plan, since a skill may name any setting. Returns the id of the change. */
export async function switchOn(context: ScanContext, name: string, skills: string[]): Promise<string> {
  const found = switchFor(context.host, name);
  if (!found)
    throw new SkillbarError(
      'ERR_AGENT_CONFIG_INVALID',
      msg('key.noSwitch', { name }),
      msg('key.noSwitch.next'),
    );
  const { file, path: keys, was } = found;
  const id = `setting ${name} ${file}`;
  await recordChange(
    context,
    { id, name, kind: 'setting', skills, needs: [`config:${name}`] },
    async (recording) => {
      await recording.add([{ kind: 'setting', path: file, keys, was }]);
      await editFile(
        file,
        (text) => setValue(parseDocument(text?.trim() ? text : '{}\n', 'json5'), keys, true).text,
      );
    },
  );
  return id;
}
