import { dirname, join } from 'node:path';
import { attempt, realPathOf, textOf } from '../../files/disk.ts';
import { msg } from '../../messages/message.ts';
import { oneLine } from '../../text/plain-text.ts';
import type { Inspection } from '../inspection.ts';
import { checkCommand } from '../programs/find-command.ts';
import type { Finding } from '../report.ts';

// These tell a module by its syntax where no package.json has a `type`.
const DETECTING = '^20.19 || >=22.7';

/** Node takes a `.js` file for what the nearest package.json says, which may be that of the user's project. */
export async function checkModule(
  at: Inspection,
  path: string,
  written: 'module' | 'commonjs',
): Promise<Finding> {
  const file = oneLine(path);
  const advice = msg('skills.moduleTypeNext', { line: `{ "type": "${written}" }`, folder: dirname(file) });
  const { manifest = '', type } = scopeOf(at, dirname(realPathOf(path)));
  if (type && type !== written)
    return {
      state: 'broken',
      path,
      reason: msg('skills.moduleType', { file, written, manifest, type }),
      advice,
    };
  if (type || written === 'commonjs') return { state: 'ok', path };
  const { state, version = '' } = await checkCommand(at, {
    name: 'node',
    wanted: DETECTING,
    inferred: true,
    asksVersion: false,
  });
  return state === 'wrong-version'
    ? { state: 'broken', path, reason: msg('skills.moduleUntyped', { file, version }), advice }
    : { state: 'ok', path };
}

function scopeOf(at: Inspection, folder: string): { manifest?: string; type?: string } {
  return at.once(`package scope ${folder}`, () => {
    const manifest = join(folder, 'package.json');
    const text = textOf(manifest);
    if (text === undefined) return dirname(folder) === folder ? {} : scopeOf(at, dirname(folder));
    const { type } = attempt(() => JSON.parse(text) as { type?: unknown } | null) ?? {};
    return type === 'module' || type === 'commonjs' ? { manifest: oneLine(manifest), type } : {};
  });
}
