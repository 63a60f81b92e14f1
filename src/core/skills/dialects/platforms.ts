import { oneOf } from '../../messages/message.ts';
import { listOf, quoted, report, textOf, type Field } from './field.ts';

type Spellings = Map<string, string[]>;

const ANY = /^(any|all|\*|universal|cross-?platform|noarch)$/;

const SYSTEMS = spellings({
  darwin: 'darwin macos mac osx macosx unix posix',
  linux: 'linux ubuntu debian fedora unix posix',
  win32: 'win32 windows win win64',
  wsl: 'wsl wsl2',
  freebsd: 'freebsd',
  openbsd: 'openbsd',
  android: 'android termux',
});
const ARCHITECTURES = spellings({
  x64: 'x64 amd64 x8664 intel',
  arm64: 'arm64 aarch64 applesilicon',
  arm: 'arm armv7 armv7l armhf',
  ia32: 'ia32 x86 i386 i686 386',
  riscv64: 'riscv64',
  ppc64: 'ppc64 ppc64le',
  s390x: 's390x',
});

/** As Node spells them. Empty for any. */
export function readSystems(field: Field | undefined): string[] {
  return readNames(field, SYSTEMS, ['darwin', 'linux', 'win32']);
}

export function readArchitectures(field: Field | undefined): string[] {
  return readNames(field, ARCHITECTURES, ['x64', 'arm64']);
}

export function systemsNamed(word: string): string[] | undefined {
  return SYSTEMS.get(word.toLowerCase().replace(/[\s_-]/g, ''));
}

/** `platforms` also lists agents, social networks and build targets, which say nothing of this machine. */
export function namesSystems(field: Field): boolean {
  const named = listOf(field).map((item) => systemsNamed(textOf(item) ?? ''));
  return !named.includes(undefined) && named.flat().some((system) => system !== 'android');
}

function readNames(field: Field | undefined, known: Spellings, usual: string[]): string[] {
  const expected = { names: oneOf(usual) };
  const names = listOf(field).flatMap((item) => {
    const text = typeof item.value === 'boolean' ? undefined : textOf(item)?.toLowerCase();
    if (!text) {
      report(item, 'unreadable', 'skills.expectedNameLike', expected);
      return ['any'];
    }
    const whole = known.get(text.replace(/[\s_-]/g, ''));
    const words =
      whole ?? text.split(/[\s/|,]+/).flatMap((word) => known.get(word.replace(/[_-]/g, '')) ?? []);
    if (words.length > 0) return words;
    if (!ANY.test(text)) report(item, 'ignored', 'skills.noSuchMachine', { text: quoted(text), ...expected });
    return [text];
  });
  return names.some((name) => ANY.test(name)) ? [] : [...new Set(names)];
}

function spellings(table: Record<string, string>): Spellings {
  const map: Spellings = new Map();
  for (const [name, words] of Object.entries(table)) {
    for (const word of words.split(' ')) map.set(word, [...(map.get(word) ?? []), name]);
  }
  return map;
}
