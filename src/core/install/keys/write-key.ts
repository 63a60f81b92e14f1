import { keyIn, withKey } from '../../agents/formats/key-files.ts';
import { statOf } from '../../files/disk.ts';
import { filledPaths } from '../../files/json-edit.ts';
import { editFile, readForEditing } from '../../files/edit-file.ts';
import type { Scan } from '../../health/scanned.ts';
import { kindOfValue } from '../../host/variables.ts';
import { SkillbarError } from '../../messages/errors.ts';
import { msg, sentences, type Text } from '../../messages/message.ts';
import { abbreviateHome } from '../../files/home-path.ts';
import { shellWord } from '../../text/shell-words.ts';
import type { KeyEffect } from '../journal/effect.ts';
import { addLine } from '../journal/file-changes.ts';
import { forgetChange, listChanges, type Recording } from '../journal/journal.ts';
import { recordChange, startRecording } from '../journal/recording.ts';
import { keyStamp } from '../journal/stamps.ts';
import { filesOf, holdsKey, undoEffects, withoutKey } from '../journal/undo-effects.ts';
import { checkKey } from './check-key.ts';
import { excludeLines, exposuresOf } from './git.ts';
import { heldBy, inGit, valueIn, writtenKeys, type KeyPlan, type KeyTarget } from './key-targets.ts';

export const MAX_KEY_LENGTH = 16_384;

export function checkKeyName(name: string): void {
  // What was typed is not repeated, since it may be the value.
  if (!/^[A-Za-z_]\w*$/.test(name))
    throw new SkillbarError('ERR_KEY_INVALID', msg('key.badName'), msg('key.badName.next'));
}

export function checkKeyPlan({ name, targets, refusal = 'ERR_KEY_WITHHELD', warnings }: KeyPlan): void {
  if (targets.length === 0)
    throw new SkillbarError(refusal, msg('key.nowhere', { name }), sentences(...warnings));
}

/**
 * Writes the value to every target. If one cannot take it, or a new check does not find it for an agent, every file is
 * put back as it was. Returns the ids of the changes.
 */
export async function setKey(scan: Scan, plan: KeyPlan, value: string): Promise<string[]> {
  const { name, targets, skills } = plan;
  checkKeyName(name);
  checkKeyPlan(plan);
  if (value.trim() === '' || value.length > MAX_KEY_LENGTH || /[\p{Cc}\u2028\u2029]/u.test(value))
    throw new SkillbarError(
      'ERR_KEY_INVALID',
      msg('key.badValue', { max: MAX_KEY_LENGTH }),
      msg('key.badValue.next'),
    );
  for (const { file, syntax } of targets) {
    const { text = '', bom } = readForEditing(file) ?? {};
    if (bom?.startsWith('utf-16'))
      throw notInEffect([msg('key.utf16', { file: abbreviateHome(file, scan.host.home) })]);
    withKey({ path: file, syntax }, text, name, value);
  }

  const recordings: Recording[] = [];
  const restorers: (() => Promise<void>)[] = [];
  try {
    for (const target of targets) {
      const recording = startRecording(scan, {
        id: idOf(name, target.file),
        name,
        kind: 'key',
        skills,
        needs: [`env:${name}`],
      });
      recordings.push(recording);
      restorers.push(await writeKey(scan, recording, target, value));
    }
    const causes = await checkKey(scan, plan, value);
    if (causes.size > 0) throw notInEffect([...causes.values()]);
    for (const recording of recordings) await recording.commit();
  } catch (error) {
    for (const restore of restorers) await restore().catch(() => undefined);
    for (const recording of recordings) await recording.abort().catch(() => undefined);
    throw error;
  }
  // An earlier release wrote the key into the profile itself.
  const profiles = targets.map(({ profile }) => profile);
  await unsetKey(
    scan,
    name,
    (await heldBy(scan, name)).filter(({ file }) => profiles.includes(file)),
  );
  return targets.map(({ file }) => idOf(name, file));
}

/** Takes the key out of these files, whoever wrote it. */
export async function unsetKey(scan: Scan, name: string, targets: readonly KeyTarget[]): Promise<void> {
  const { places } = scan.session;
  for (const { file, syntax } of targets) {
    const id = idOf(name, file);
    const changes = await listChanges(places);
    const { effects = [] } = changes.find((change) => change.id === id) ?? {};
    const own = effects.find((effect) => effect.kind === 'key');
    await recordChange(scan, { id, name, kind: 'key', skills: [], needs: [] }, async (recording) => {
      await recording.update({ edits: [file, ...filesOf(effects)] });
      await editFile(
        file,
        (text) => text && withoutKey(own ?? { kind: 'key', path: file, syntax, name }, text),
      );
      await undoEffects(
        scan,
        effects,
        changes.filter((change) => change.id !== id),
      );
    });
    await forgetChange(places, id);
  }
}

/** Returns what puts the file back. The earlier text stays in memory alone. */
async function writeKey(
  scan: Scan,
  recording: Recording,
  target: KeyTarget,
  value: string,
): Promise<() => Promise<void>> {
  const { file: path, syntax, profile, isUsers } = target;
  const { name } = recording.open.change;
  const guards = { path, syntax };
  const exposures = await exposuresOf(scan, path);
  for (const exposure of exposures)
    for (const line of excludeLines(exposure))
      await addLine(recording, exposure.excludeFile, line, { guards });
  const [exposed] = exposures.length > 0 ? await exposuresOf(scan, path) : [];
  if (exposed) throw inGit(scan, path, exposed);
  if (profile) await addLine(recording, profile, sourceLine(target, scan.host.home), { guards });
  // So that the last key to leave the file takes the lines that the first one brought.
  const siblings = (await listChanges(scan.session.places)).flatMap(({ effects }) => effects);
  await recording.add(
    siblings.filter((effect) => effect.kind === 'line' && effect.guards?.path === path),
    [path],
  );

  const mode = statOf(path)?.mode;
  let [before, after]: (string | undefined)[] = [];
  await editFile(
    path,
    async (text) => {
      const all = await writtenKeys(scan);
      const written = all.filter((effect) => effect.path === path);
      const now = valueIn(
        target,
        name,
        all.filter((effect) => effect.name === name),
      );
      // The user may have put a key of their own there while the prompt waited.
      if (now.isUsers && !isUsers)
        throw new SkillbarError(
          'ERR_FILE_CHANGED',
          msg('context.changed', { path }),
          msg('context.tryAgain'),
        );
      const earlier = written.findLast((effect) => effect.name === name && now.replaces);
      const old = keyIn(syntax, text ?? '', name);
      [before, after] = [text, withKey(guards, text ?? '', name, value)];
      const effect: KeyEffect = {
        kind: 'key',
        ...guards,
        name,
        stamp: keyStamp(value),
        made: text === undefined || written.some(({ made }) => made),
        replaced: now.isUsers || earlier?.replaced,
        was: kindOfValue(old) === 'set' || (earlier && holdsKey(earlier)) ? earlier?.was : old,
        keeps: written.find(({ keeps }) => keeps?.length)?.keeps ?? filledPaths(before, after),
      };
      await recording.add([effect]);
      return after;
    },
    { mode: 0o600 },
  );
  return () => editFile(path, (text) => (text === after ? before : text), { mode });
}

function sourceLine({ file, syntax }: KeyTarget, home: string): string {
  const short = abbreviateHome(file, home);
  const word = /^~[\w./-]+$/.test(short) ? `"$HOME${short.slice(1)}"` : shellWord(file);
  const line =
    syntax === 'fish' ? `if test -r ${word}; source ${word}; end` : `if [ -r ${word} ]; then . ${word}; fi`;
  return `${line} # added by Skillbar`;
}

function notInEffect(causes: Text[]): SkillbarError {
  return new SkillbarError('ERR_KEY_NOT_IN_EFFECT', sentences(...causes), msg('key.notInEffect.next'));
}

function idOf(name: string, file: string): string {
  return `key ${name} ${file}`;
}
