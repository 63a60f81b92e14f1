import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { english } from '../../../src/core/messages/speaker.ts';
import { setMuted } from '../../../src/core/health/mute.ts';
import { editConfig, parseConfig } from '../../../src/core/store/config-file.ts';
import { DEFAULT_CONFIG, readConfig } from '../../../src/core/store/config.ts';
import { makeHome } from '../../support/home.ts';

const FILE = '.skillbar/config.yaml';
const parse = (text: string) => english(parseConfig('config.yaml', Buffer.from(text)));

describe('reading', () => {
  test.each(['', '# nothing yet\n', 'skills:\nenv:\n', '---\n', '\ufeffversion: 1\r\n'])(
    '%j gives the defaults',
    (text) => {
      expect(parse(text)).toEqual({ config: DEFAULT_CONFIG, problems: [] });
    },
  );

  test('keeps the text of a variable, takes one path for a list, and reads UTF-16', () => {
    const text = 'env: { A: 1.10, B: 007, C: true }\nskillDirs: ~/s\nskills:\n  2048: { muted: true }\n';
    expect(parseConfig('config.yaml', Buffer.from(`\ufeff${text}`, 'utf16le')).config).toMatchObject({
      env: { A: '1.10', B: '007', C: 'true' },
      skillDirs: ['~/s'],
      skills: { 2048: { muted: true } },
    });
  });

  test.each([
    ['cacheTtl: 5\nskills:\n  pdf:\n    muted: maybe\n', ':4: skills.pdf.muted: expected true or false'],
    ['# first\ncacheTtl: soon\n', ':2: cacheTtl: expected a number of seconds'],
    ['scanInterval: 0\n', ':1: scanInterval'],
    ['skillDirs:\n  - a\n  - 3\n', ':3: skillDirs.1'],
    ['projects: [~]\n', 'a lone ~ needs quotes'],
    ['cacheTtl: 1\ncacheTtl: 2\n', ':2: Map keys must be unique'],
    ['env:\n  A: b\n\tC: d\n', ':3: '],
    ['env:\n  PATH: {{env.PATH}}\n', ':2: a value that starts with {{ needs quotes'],
    ['cacheTtl: 1\n---\nscanInterval: 2\n', ':2: a second document starts here'],
    ['skills:\n\u00a0\u00a0pdf: { muted: true }\n', ':2: it has U+00A0'],
    ['cacheTtl:\u00a05\nscanInterval: 5\n', ':1: it has U+00A0'],
    ['- a list\n', ':1: expected a map'],
    ['\nversion: 2\n', ':2: this Skillbar reads only format version 1'],
  ])('%j is refused with its line', (text, message) => {
    expect(() => parse(text)).toThrow(message);
  });

  test.each(['*hunter2', '>hunter2', '"hunter2', '[hunter2]', '"x" hunter2'])(
    'a fault in the secret %s does not show it',
    (value) => {
      expect(() => parse(`env:\n  KEY: ${value}\n`)).toThrow(/^config.yaml:\d+: (?!.*hunter2)/s);
    },
  );

  test.each([
    'scanInterval: "30"\nskills: { a: { muted: yes }, b: { muted: Off } }\n',
    "---\nscanInterval: 30\nskills: { a: { muted: 'true' }, b: { muted: no } }\n---\n",
    'version: "1"\r\nscanInterval: 30\r\nskills: { a: { muted: on }, b: { muted: false } }\r\n--- # end\r\n\r\n',
  ])('%j is the same as the clean file', (text) => {
    expect(parse(text)).toEqual(
      parse('scanInterval: 30\nskills: { a: { muted: true }, b: { muted: false } }'),
    );
  });

  test('a path saved in another encoding is refused, and a comment is not', () => {
    const latin = (text: string) => parseConfig('config.yaml', Buffer.from(text, 'latin1'));
    expect(() => latin('# hi\nskillDirs: ~/caf\xe9\n')).toThrow(':2: it is not UTF-8');
    expect(latin('cacheTtl: 5 # caf\xe9\n').config.cacheTtl).toBe(5);
  });

  test('a misspelt key is a warning that names the right one', () => {
    expect(parse('toolpath: {}\nskills:\n  pdf: { mute: true }\n').problems).toMatchObject([
      { line: 1, message: expect.stringContaining('Did you mean toolPaths?') },
      { line: 3, message: expect.stringContaining('Did you mean muted?') },
    ]);
  });
});

describe('editing', () => {
  const commented = `# My settings
skillDirs:
  - ~/a # the team's
  # on trial
  - ~/b
cacheTtl: 60 # a minute
skills: # by name
  # I read these by hand
  pdf:
    muted: true # for now
# The end
`;

  test('leaves the rest of the file as it was', async () => {
    const home = makeHome();
    home.write(FILE, commented);
    await editConfig(home.session().places, [
      { path: ['cacheTtl'], value: (old) => Number(old) * 2 },
      { path: ['skillDirs'], value: ['~/a', '~/b', '~/c'] },
    ]);
    expect(home.read(FILE)).toContain(
      "  - ~/a # the team's\n  # on trial\n  - ~/b\n  - ~/c\ncacheTtl: 120 # a minute\n",
    );
  });

  test('a new file has the format version', async () => {
    const home = makeHome();
    await setMuted(home.session().places, ['pdf'], true);
    expect(home.read(FILE)).toBe('version: 1\nskills:\n  pdf:\n    muted: true\n');
  });

  test.each(['utf8', 'utf16le'] as const)(
    'values that look like numbers keep their text in %s',
    async (encoding) => {
      const home = makeHome();
      const text = '\ufeffenv: { ACCOUNT: 004417, ROOM: 9007199254740993123, TAG: 7e123456 }\n';
      const file = home.write(FILE, Buffer.from(text, encoding));
      await setMuted(home.session().places, ['x'], true);
      expect(readFileSync(file, encoding)).toBe(`${text}skills:\n  x:\n    muted: true\n`);
      await setMuted(home.session().places, ['x'], false);
      expect(readFileSync(file, encoding)).toBe(text);
    },
  );

  test('no series of edits loses a comment or a setting', async () => {
    const home = makeHome();
    const { places } = home.session();
    const name = fc.constantFrom('pdf', 'true', '2048', 'a: b', '表格', '#x', 'constructor', '__proto__');
    const starts = fc.constantFrom(
      commented,
      commented.replaceAll('\n', '\r\n'),
      '# only this',
      'skills: # none\n',
      'skills: {}\n',
      '',
    );
    const property = fc.asyncProperty(
      starts,
      fc.array(fc.tuple(name, fc.boolean()), { maxLength: 6 }),
      async (start, steps) => {
        home.write(FILE, start);
        const muted = new Map(start.includes('pdf') ? [['pdf', true]] : []);
        for (const [skill, value] of steps) {
          await setMuted(places, [skill], value);
          muted.set(skill, value);
        }
        for (const comment of start.match(/#[^\r\n]*/g) ?? []) expect(home.read(FILE)).toContain(comment);
        const { skills } = (await readConfig(places)).config;
        const names = Object.entries(skills).flatMap(([key, settings]) => (settings.muted ? [key] : []));
        expect(names.sort()).toEqual([...muted.keys()].filter((key) => muted.get(key)).sort());
      },
    );
    await fc.assert(property, { seed: 4, numRuns: 60 });
  });

  test('a comment stays where it stood when its key goes', async () => {
    const home = makeHome();
    const { places } = home.session();
    home.write(FILE, '# hi\nskills:\n  a:\n    muted: true # why\n');
    await setMuted(places, ['a'], false);
    expect(home.read(FILE)).toBe('# hi\n# why\n');
    await setMuted(places, ['b'], true);
    expect(home.read(FILE)).toMatch(/^# hi\n/);
  });

  test('a file with CR alone for line ends is read, and loses nothing by an edit', async () => {
    const home = makeHome();
    const { places } = home.session();
    home.write(FILE, '# mine\rtoolPaths:\r  gh: /opt/gh\r');
    expect((await readConfig(places)).config.toolPaths).toEqual({ gh: '/opt/gh' });
    await setMuted(places, ['a'], true);
    expect(home.read(FILE)).toBe('# mine\rtoolPaths:\r  gh: /opt/gh\rskills:\r  a:\r    muted: true\r');
  });

  test.each(['a', 'b'])('a change to %s, which shares its settings, stays with that skill', async (name) => {
    const home = makeHome();
    const { places } = home.session();
    home.write(FILE, 'skills:\n  a: &shared { path: [~/bin] }\n  b: *shared\n');
    await setMuted(places, [name], true);
    expect((await readConfig(places)).config.skills).toEqual({
      a: { path: ['~/bin'] },
      b: { path: ['~/bin'] },
      [name]: { path: ['~/bin'], muted: true },
    });
  });

  test('keeps a symlink and the mode', async () => {
    const home = makeHome();
    const real = home.write('dotfiles/skillbar.yaml', 'cacheTtl: 9\n');
    chmodSync(real, 0o640);
    home.write('.skillbar/other', '');
    symlinkSync(real, join(home.dir, FILE));
    await setMuted(home.session().places, ['pdf'], true);
    expect(lstatSync(join(home.dir, FILE)).isSymbolicLink()).toBe(true);
    expect(statSync(real).mode & 0o777).toBe(0o640);
    expect(home.read(real)).toContain('muted: true');
  });

  test.each([
    ['a damaged file', Buffer.from('cacheTtl: 5\nskills: [oops\n'), 7, 'ERR_CONFIG_INVALID'],
    ['a newer format', Buffer.from('version: 2\n'), 7, 'ERR_CONFIG_INVALID'],
    ['a bad value', Buffer.from('cacheTtl: 5\n'), -1, 'ERR_CONFIG_INVALID'],
    ['another encoding', Buffer.from('# caf\xe9\n', 'latin1'), 7, 'ERR_WRITE_FAILED'],
  ])('with %s nothing is written', async (_, bytes, value, code) => {
    const home = makeHome();
    home.write(FILE, bytes);
    await expect(editConfig(home.session().places, [{ path: ['cacheTtl'], value }])).rejects.toMatchObject({
      code,
    });
    expect(home.read(FILE)).toBe(bytes.toString());
  });
});
