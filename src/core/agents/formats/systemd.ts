import { userInfo } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { attempt, statOf } from '../../files/disk.ts';
import { existsSync } from '../../files/witness.ts';
import type { Env, Host } from '../../host/host.ts';
import { msg } from '../../messages/message.ts';
import { systemdEnv } from './env-files.ts';
import type { Layer, Service } from './service.ts';
import { pathsIn, type Format, type Settings } from './settings-file.ts';
import { matchesWildcard } from './wildcard.ts';

interface Directive {
  key: string;
  value: string;
  file: string;
  line: number;
}

const DEFAULT_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';
const WORD = /(?:[^\s'"\\]|\\.|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")+|\S.*/g;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', s: ' ' };

/** A user's unit, with its drop-ins, as systemd.unit(5) and systemd.exec(5) describe. */
export function readUnit(name: string, host: Host, settings: Settings): Service | undefined {
  const folders = [
    join(host.home, '.config/systemd/user'),
    join(host.root, 'etc/systemd/user'),
    join(host.home, '.local/share/systemd/user'),
    join(host.root, 'usr/local/lib/systemd/user'),
    join(host.root, 'usr/lib/systemd/user'),
  ];
  const file = folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
  // An empty unit, or a link to /dev/null, is masked.
  if (!file || statOf(file)?.size === 0) return undefined;

  const prefixes = [...name.matchAll(/-/g)]
    .map(({ index }) => `${name.slice(0, index + 1)}.service`)
    .reverse();
  const dropIns = folders.flatMap((folder) =>
    [name, ...prefixes, 'service'].map((unit) => join(folder, `${unit}.d`)),
  );
  const directives = [file, ...confFiles(dropIns)].flatMap((each) => settings(each, serviceSection) ?? []);
  // An empty value takes back those before it.
  const all = (wanted: string): Directive[] => {
    const some = directives.filter(({ key }) => key === wanted);
    return some.slice(some.findLastIndex(({ value }) => value === '') + 1);
  };
  const skip = ({ file: where, line }: Directive): [] => {
    settings.warn(where, line, msg('agents.unitLineSkipped', { file: where, line }));
    return [];
  };
  const expand = specifiers(name, host);
  const wordsOf = (directive: Directive): string[] => {
    const words = (directive.value.match(WORD) ?? []).map(unquote);
    // It keeps the words before one that it cannot split off.
    const end = words.indexOf(undefined) + 1 || undefined;
    return words.slice(0, end).flatMap((word) => expand(word) ?? skip(directive));
  };

  const written = all('Environment').map((directive): Layer => {
    const pairs = wordsOf(directive).flatMap((word) => {
      const [, variable, value = ''] = /^([A-Za-z_]\w*)=([^]*)$/.exec(word) ?? [];
      return variable ? [[variable, value] as const] : skip(directive);
    });
    return { file: directive.file, env: Object.fromEntries(pairs) };
  });
  const fromFiles = all('EnvironmentFile').flatMap((directive) => {
    const path = expand(directive.value.replace(/^-/, ''));
    if (!path || !isAbsolute(path)) return skip(directive);
    const files = path.includes('*')
      ? pathsIn(dirname(path)).filter((each) => matchesWildcard(each, path))
      : [path];
    if (!directive.value.startsWith('-') && !files.some((each) => existsSync(each)))
      settings.warn(
        directive.file,
        directive.line,
        msg('agents.serviceFileMissing', { file: directive.file, missing: path }),
      );
    return files.map((each) => ({ file: each, env: settings(each, systemdEnv) ?? {} }));
  });
  const unset = all('UnsetEnvironment').flatMap(wordsOf);
  const isKept = ([variable, value]: [string, string]): boolean =>
    !unset.includes(variable) && !unset.includes(`${variable}=${value}`);
  const layers = [...managerLayers(host, settings), ...written, ...fromFiles].map((layer) => ({
    ...layer,
    env: Object.fromEntries(Object.entries(layer.env).filter(isKept)),
  }));
  const argv = all('ExecStart').slice(0, 1).flatMap(wordsOf);
  return { name, file, argv, layers, damaged: !settings(file, serviceSection) };
}

const serviceSection: Format<Directive[]> = (text, { file, warn }) => {
  const directives: Directive[] = [];
  let [section, open, line] = ['', '', 0];
  for (const [index, written] of `${text}\n`.split(/\r?\n/).entries()) {
    if (/^\s*[#;]/.test(written)) continue;
    if (!open) line = index + 1;
    if (/(?<!\\)(\\\\)*\\$/.test(written)) {
      open += `${written.slice(0, -1)} `;
      continue;
    }
    const whole = (open + written).trim();
    const equals = whole.indexOf('=');
    open = '';
    if (whole.startsWith('[')) {
      if (!whole.endsWith(']')) throw Object.assign(new SyntaxError(), { line });
      section = whole;
    } else if (whole && (equals < 1 || !section)) warn(line, msg('agents.unitLineSkipped', { file, line }));
    else if (whole && section === '[Service]')
      directives.push({
        key: whole.slice(0, equals).trim(),
        value: whole.slice(equals + 1).trim(),
        file,
        line,
      });
  }
  return directives;
};

/** What the user's manager gives every unit, with environment.d(5). */
function managerLayers(host: Host, settings: Settings): Layer[] {
  const own = { HOME: host.home, PATH: DEFAULT_PATH, SHELL: host.shell ?? '/bin/sh' };
  const known = new Map(Object.entries(own));
  const fill = (value: string): string =>
    value.replace(
      /\$(?:\{(\w+)(?::([-+])([^}]*))?\}|(\w+))/g,
      (_, braced?: string, sign?: string, other?: string, bare?: string) => {
        const set = known.get(braced ?? bare ?? '') ?? '';
        return (sign === '+' && set) || (sign === '-' && !set) ? fill(other ?? '') : set;
      },
    );
  const folders = [join(host.home, '.config'), join(host.root, 'etc'), join(host.root, 'usr/lib')];
  const files = confFiles(folders.map((folder) => join(folder, 'environment.d')));
  const layerOf = (file: string): Layer => {
    const env: Env = settings(file, systemdEnv) ?? {};
    for (const [name, value] of Object.entries(env)) known.set(name, fill(value));
    return { file, env: Object.fromEntries(Object.keys(env).map((name) => [name, known.get(name) ?? ''])) };
  };
  return [{ env: own }, ...files.map(layerOf)];
}

/** In the order of their names. Of two with one name, that of the earlier folder. */
function confFiles(folders: string[]): string[] {
  const files = folders.flatMap(pathsIn).filter((file) => file.endsWith('.conf'));
  const byName = new Map(files.toReversed().map((file) => [basename(file), file]));
  return [...byName].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, file]) => file);
}

/** Undefined when a quotation is left open, or an escape is not one of C's. */
function unquote(word: string): string | undefined {
  if (/\\[^abfnrstvxuU0-7"']/.test(word.replaceAll('\\\\', ''))) return undefined;
  let quote = '';
  const text = word.replace(/\\x([\da-f]{2})|\\(.)|['"]/gi, (found, hex?: string, escaped?: string) => {
    if (hex) return String.fromCodePoint(parseInt(hex, 16));
    if (escaped) return ESCAPES[escaped] ?? escaped;
    if (quote && quote !== found) return found;
    quote = quote ? '' : found;
    return '';
  });
  return quote ? undefined : text;
}

/** Fills in `%h` and its like. Gives nothing for a text with one that systemd does not know. */
function specifiers(name: string, { home }: Host): (text: string | undefined) => string | undefined {
  const user = attempt(() => userInfo());
  const known: Record<string, string | undefined> = {
    '%': '%',
    h: home,
    u: user?.username,
    U: String(user?.uid),
    n: name,
    N: basename(name, '.service'),
    t: `/run/user/${user?.uid}`,
    E: join(home, '.config'),
    S: join(home, '.local/state'),
    C: join(home, '.cache'),
    D: join(home, '.local/share'),
  };
  return (text) =>
    text === undefined || /%[ekxzFKOQXZ\d]/.test(text.replaceAll('%%', ''))
      ? undefined
      : text.replace(/%(.)/g, (whole, letter: string) => known[letter] ?? whole);
}
