import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { readText } from '../files/read-text.ts';
import { SkillbarError } from '../messages/errors.ts';
import { msg } from '../messages/message.ts';
import { probe } from '../process/probe.ts';
import { systemProgram } from '../process/system.ts';
import { oneLine } from '../text/plain-text.ts';
import type { Env } from './host.ts';

// Windows has no login shell: a new terminal takes its variables from these keys, where installers write them.
// reg.exe prints in the console's code page, which loses letters, so both ways go through its UTF-16 files.
const MACHINE = 'HKEY_LOCAL_MACHINE\\SYSTEM\\CurrentControlSet\\Control\\Session Manager\\Environment';
const USER = 'HKEY_CURRENT_USER\\Environment';

/** A variable as it is stored. */
interface Stored {
  text: string;
  /** REG_EXPAND_SZ: `%NAME%` in it stands for another variable. */
  expands: boolean;
}

// A scanner may look at a new file for some seconds before it lets it be read.
const TIMEOUT_SECONDS = 15;
const VALUE = /^"((?:\\.|[^"\\])*)"=(?:"((?:\\.|[^"\\])*)"|hex\(([12])\):((?:[\da-f,]|\\\r?\n *)*))/gim;

/** The variables that a new terminal would get. */
export async function registryVariables(env: Env): Promise<Env> {
  const scopes = await Promise.all([MACHINE, USER].map((key) => readKey(key, env)));
  // The machine's own USERNAME is SYSTEM.
  const stored = new Map(scopes.flatMap((scope) => [...scope]).filter(([name]) => name !== 'USERNAME'));
  const expanded = ({ text, expands }: Stored, within: string[]): string =>
    text.replace(/%([^%;]+)%/g, (reference, written: string) => {
      const name = written.toUpperCase();
      if (!expands || within.includes(name)) return reference;
      const value = stored.get(name);
      return value ? expanded(value, [...within, name]) : (env[name] ?? reference);
    });
  const paths = scopes.flatMap((scope) => scope.get('PATH') ?? []).map((path) => expanded(path, ['PATH']));
  return {
    ...Object.fromEntries([...stored].map(([name, value]) => [name, expanded(value, [name])])),
    PATH: paths.join(';'),
  };
}

/** Changes the entries of the user's Path as they are stored, so that `%JAVA_HOME%` stays a reference. */
export async function editUserPath(env: Env, edit: (entries: string[]) => string[]): Promise<void> {
  const { text = '', expands = true } = (await readKey(USER, env)).get('PATH') ?? {};
  const edited = edit(text ? text.split(';') : []).join(';');
  if (edited === text) return;
  const bytes = Buffer.from(`${edited}\0`, 'utf16le')
    .toString('hex')
    .replace(/..(?!$)/g, '$&,');
  // Explorer reads the key again only when it is told to, and setx is the one small program that tells it.
  const signal = 'SKILLBAR_PATH_CHANGED';
  await writeUserKey(env, `"Path"=${edited ? `hex(${expands ? 2 : 1}):${bytes}` : '-'}`);
  await probe({ argv: [systemProgram('setx.exe', env), signal, ''], env, timeoutSeconds: TIMEOUT_SECONDS });
  await writeUserKey(env, `"${signal}"=-`);
}

/** By name in upper case. */
function readKey(key: string, env: Env): Promise<Map<string, Stored>> {
  return withFile(async (file) => {
    await reg(env, 'export', key, file, '/y');
    const unescaped = (text: string): string => text.replace(/\\(["\\])/g, '$1');
    const fromHex = (list: string): string =>
      Buffer.from(list.replace(/[^\da-f]/gi, ''), 'hex')
        .toString('utf16le')
        .replace(/\0.*/s, '');
    return new Map(
      [...readText(file).text.matchAll(VALUE)].map(([, name = '', text, type, hex = '']) => [
        unescaped(name).toUpperCase(),
        { text: text === undefined ? fromHex(hex) : unescaped(text), expands: type === '2' },
      ]),
    );
  });
}

function writeUserKey(env: Env, line: string): Promise<void> {
  return withFile(async (file) => {
    writeFileSync(
      file,
      `\ufeffWindows Registry Editor Version 5.00\r\n\r\n[${USER}]\r\n${line}\r\n`,
      'utf16le',
    );
    await reg(env, 'import', file);
  });
}

async function reg(env: Env, ...args: string[]): Promise<void> {
  const argv: [string, ...string[]] = [systemProgram('reg.exe', env), ...args];
  const { code, stderr } = await probe({ argv, env, timeoutSeconds: TIMEOUT_SECONDS });
  if (code === 0) return;
  const cause = msg('host.registry.failed', { code, output: oneLine(stderr, 200) });
  throw new SkillbarError('ERR_REGISTRY', cause, msg('host.registry.byHand'));
}

// A key may hold secrets, so its file lasts no longer than the one call.
async function withFile<Result>(action: (file: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'skillbar-registry-'));
  try {
    return await action(join(folder, 'key.reg'));
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
