import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const file = (lines: string) => `---\n${lines}\n---\nBody\n`;
const described = (description: string) => file(`name: NAME\ndescription:${description}`);
const plus = (lines: string) => described(` A demo\n${lines}`);
const named = (name: string) => file(`name: ${name}\ndescription: A demo`);
const PLAIN = named('NAME');

/** A SKILL.md for each way in which loaders differ. NAME stands for its folder's name. */
export const ODD_FILES: Record<string, string | ((text: string) => Buffer)> = {
  plain: PLAIN,
  crlf: PLAIN.replaceAll('\n', '\r\n'),
  'cr-only': PLAIN.replaceAll('\n', '\r'),
  bom: `\ufeff${PLAIN}`,
  'utf-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'latin-1': (text) => Buffer.from(`${text}café\n`, 'latin1'),
  'blank-first': `\n${PLAIN}`,
  'title-first': `# Title\n${PLAIN}`,
  'spaced-opening': PLAIN.replace('---\n', '---  \n'),
  'indented-opening': ` ${PLAIN}`,
  'yaml-opening': PLAIN.replace('---\n', '---yaml\n'),
  'long-opening': `-${PLAIN}`,
  'spaced-closing': PLAIN.replace('---\nBody', '---  \nBody'),
  'long-closing': PLAIN.replace('---\nBody', '----\nBody'),
  'glued-closing': PLAIN.replace('---\nBody', '---Body'),
  'dotted-closing': PLAIN.replace('---\nBody', '...\nBody'),
  'no-body': PLAIN.replace('\nBody\n', ''),
  'no-front-matter': '# Title\n\nBody\n',
  'empty-front-matter': '---\n---\nBody\n',

  'no-name': file('description: A demo'),
  'no-name (odd folder)': file('description: A demo'),
  'null-name': named(''),
  'number-name': named('2048'),
  'boolean-name': named('true'),
  'list-name': named('[NAME]'),
  'upper-key': file('Name: NAME\nDescription: A demo'),
  'name-64': named('n'.repeat(64)),
  'name-65': named('n'.repeat(65)),
  'name-spaces': named('Two Words'),
  'name-parentheses': named('Demo (beta)'),
  'name-dot': named('next.js_x'),
  'name-colon': named('kit:demo'),
  'name-slash': named('kit/other'),
  'name-plus': named('c++'),
  'name-hyphen-first': named('"-demo"'),
  'name-underscore-first': named('_demo'),
  'name-chinese': named('会议记录'),

  'no-description': file('name: NAME'),
  'no-description-or-body': '---\nname: NAME\n---\n',
  'null-description': described(''),
  'empty-description': described(' ""'),
  'number-description': described(' 42'),
  'list-description': described(' [TODO fill in]'),
  'mapping-description': described('\n  en: A demo'),
  'description-1024': described(` ${'d'.repeat(1024)}`),
  'description-1025': described(` ${'d'.repeat(1025)}`),
  'description-chinese': described(` ${'记'.repeat(1000)}`),
  'description-emoji': described(` ${'😀'.repeat(600)}`),
  'description-block': described(' >-\n  Use when: asked\n  twice'),
  'description-colon': described(' Use when: asked'),
  'description-colon-last': described(' Use when:'),
  'description-colon-wrapped': described(' Use when: asked\n  and more'),
  'description-colon-later': described(' Use it\n  when: asked'),
  'description-colon-and-json': described(' Use when: asked\nmetadata: {"openclaw": {"emoji": "x"}}'),
  'description-colon-list': described(' [TODO: fill in]'),
  'description-tab': described(' A\tdemo'),
  'description-control': described(' A \u0081 demo'),
  'description-quotes': described(' "Quoted" and more'),
  'description-inner-quotes': described(' "Say "hi" now"'),
  'description-bracket': described(' [Beta] A demo'),
  'description-at': described(' @team A demo'),
  'description-star': described(' *bold* demo'),
  'description-escape': described(' "C:\\path"'),
  'description-unindented': described(' "A demo\nand more"'),
  'description-twice': plus('description: A demo'),
  'description-twice-differing': plus('description: Another'),

  'other-twice': plus('license: MIT\nlicense: MIT'),
  'other-colon': plus('note: See: this'),
  'summary-colon': plus('summary: See: this'),
  'hyphened-colon': plus('when-to-use: See: this'),
  'nested-colon': plus('metadata:\n  note: See: this'),
  'unspaced-colon': plus('license:MIT'),
  tabs: plus('metadata:\n\tauthor: me'),
  'hint-list': plus('argument-hint: [file]'),
  'hint-lists': plus('argument-hint: [a] [b]'),
  'hint-number': plus('argument-hint: 3'),
  'hint-null': plus('argument-hint:'),
  'tools-list': plus('allowed-tools: [Bash, Read]'),
  'tools-mapping': plus('allowed-tools:\n  Bash: true'),
  'tools-nested': plus('allowed-tools:\n  - Bash: true'),
  'tools-null': plus('allowed-tools:'),
  'invocable-text': plus('user-invocable: "true"'),
  'invocable-null': plus('user-invocable:'),
  'manual-text': plus('disable-model-invocation: "false"'),
  manual: plus('disable-model-invocation: true'),
  'license-list': plus('license: [MIT]\ncompatibility: [a]\nversion: 1.0\nmodel: [a]'),
  'metadata-text': plus(`metadata: '{"a": 1}'`),
  'metadata-list': plus('metadata: [a, b]'),
  'metadata-null': plus('metadata:'),
  'metadata-short-list': plus('metadata:\n  short-description: [a]'),
  'metadata-json': plus('metadata:\n  {\n    "openclaw": { "emoji": "x", },\n  }'),
  'metadata-json-margin': plus('metadata: {\n  "openclaw": { "emoji": "x" }\n}'),
  'metadata-json-flush': plus('metadata: {\n"openclaw": { "emoji": "x" }\n}'),
  'metadata-json-comment': plus('metadata: {\n  // why: so\n  "openclaw": { "emoji": "x" }\n  }'),
};

/** Where else a plain skill may lie, from its root. */
const ODD_PLACES = ['group/nested', 'a/b/c/deep', '.hidden', '.curated/in-hidden', 'plain/inner'];

/** Fills a folder of skills with these, and with links into `store`. */
export function writeOddities(root: string, store: string) {
  const write = (path: string, name: string, content: (typeof ODD_FILES)[string] = PLAIN) => {
    mkdirSync(dirname(path), { recursive: true });
    const bytes =
      typeof content === 'string' ? content.replace('NAME', name) : content(PLAIN.replace('NAME', name));
    writeFileSync(path, bytes);
    return path;
  };
  for (const [name, content] of Object.entries(ODD_FILES)) write(join(root, name, 'SKILL.md'), name, content);
  for (const place of ODD_PLACES) write(join(root, place, 'SKILL.md'), /\w[\w-]*$/.exec(place)?.[0] ?? '');
  write(join(root, 'lower-case/skill.md'), 'lower-case');
  symlinkSync(
    dirname(write(join(store, 'linked-folder/SKILL.md'), 'linked-folder')),
    join(root, 'linked-folder'),
  );
  mkdirSync(join(root, 'linked-file'));
  symlinkSync(write(join(store, 'linked-file/SKILL.md'), 'linked-file'), join(root, 'linked-file/SKILL.md'));
}
