import { basename, dirname, extname, join } from 'node:path';
import { matchesWildcard } from '../formats/wildcard.ts';
import { entriesAt, listAt, textAt, textsAt, valueAt } from '../../files/data.ts';
import { msg } from '../../messages/message.ts';
import type { Agent } from '../model/definition.ts';
import type { Field, Loader } from '../model/loader.ts';
import type { Entry } from '../model/entry.ts';
import { pathsIn } from '../formats/settings-file.ts';
import {
  pathNamedBy,
  userPath,
  borrowed,
  byName,
  projectFiles,
  projectRoots,
  sharedRoot,
  type Place,
  type Root,
  type View,
} from '../model/view.ts';

const FILES = ['opencode.jsonc', 'opencode.json'];

const FIELDS: Record<string, Field> = {
  name: { required: 'present', kinds: ['text'] },
  description: { kinds: ['text'] },
};

const loader: Loader = {
  marks: ['utf-8'],
  fence: /^---(?!-)[ \t]*(?:ya?ml[ \t]*)?\n([^]*?)(?:\n---|$)/,
  faultIn(source, read) {
    const fault = read(source, 'js-yaml', FIELDS);
    if (!fault?.isSyntax) return fault;
    // Its second try makes a block of each unquoted value with a colon, under a top-level key with no hyphen.
    const blocked = source.replace(/^([a-z_]\w*)[ \t]*:[ \t]*(?=[^\s"'])(?=.*:)/gim, '$1: |-\n  ');
    return read(blocked, 'js-yaml', FIELDS) && fault;
  },
};

export const opencode: Agent = {
  name: 'OpenCode',
  home: (host) => join(pathNamedBy('XDG_CONFIG_HOME', host) ?? join(host.home, '.config'), 'opencode'),
  command: 'opencode',
  views: (place) => [openCodeView(place)],
  loader,
  servers: { reference: /\{env:(?<name>\w+)\}/g, command: 'list', merges: true },
  hook: {
    kind: 'instructions',
    files: [...FILES, 'config.json'],
    // OpenCode would add this line itself.
    blank: '{\n  "$schema": "https://opencode.ai/config.json"\n}\n',
    firstStep: msg('agents.readsFile'),
  },
};

function openCodeView(place: Place): View {
  const { host, home, project, settings } = place;
  const isSet = (...variables: string[]): boolean =>
    variables.some((name) => /^(1|true)$/i.test(host.env[name] ?? ''));
  const inProject = projectFiles(place, ...FILES.map((file) => join('.opencode', file)), ...FILES);
  const files = [
    ...inProject,
    ...(host.env.OPENCODE_CONFIG ? [userPath(host.env.OPENCODE_CONFIG, host)] : []),
    ...FILES.map((file) => join(home, file)),
  ];

  const listed = files.flatMap((file) =>
    textsAt(settings(file), 'skills', 'paths').map((path) => ({
      dir: userPath(path, host, project?.dirs[0]),
      project: inProject.includes(file) ? project?.root : undefined,
    })),
  );
  const homes = [
    ...(host.env.OPENCODE_CONFIG_DIR ? [userPath(host.env.OPENCODE_CONFIG_DIR, host)] : []),
    join(host.home, '.opencode'),
  ];
  const own: Root[] = [
    ...homes.map((dir) => ({ dir: join(dir, 'skills') })),
    ...projectRoots(place, '.opencode'),
    { dir: join(home, 'skills') },
  ];
  const claude = (roots: Root[]): Root[] =>
    isSet('OPENCODE_DISABLE_CLAUDE_CODE', 'OPENCODE_DISABLE_CLAUDE_CODE_SKILLS') ? [] : borrowed(roots);
  const external = [
    ...projectRoots(place, '.agents'),
    ...claude(projectRoots(place, '.claude')),
    sharedRoot(host),
    ...claude([{ dir: join(host.home, '.claude', 'skills') }]),
  ];

  // The last rule that matches decides, and a project's come after the user's.
  const rules = files.toReversed().flatMap((file) => {
    const forAll = textAt(settings(file), 'permission', 'skill');
    const written: [string, unknown][] = forAll
      ? [['*', forAll]]
      : entriesAt(settings(file), 'permission', 'skill');
    // The older `tools` gives way to `permission` in the same file.
    const tool = valueAt(settings(file), 'tools', 'skill');
    return [
      ...(tool === undefined ? [] : [{ file, setting: 'tools.skill', pattern: '*', denies: tool === false }]),
      ...written.map(([pattern, action]) => ({
        file,
        setting: 'permission.skill',
        pattern,
        denies: action === 'deny',
      })),
    ];
  });
  return {
    roots: [
      ...listed,
      ...own.flatMap((root) => [root, { ...root, dir: join(dirname(root.dir), 'skill') }]),
      ...(isSet('OPENCODE_DISABLE_EXTERNAL_SKILLS') ? [] : external.map((root) => ({ ...root, skips: [] }))),
    ],
    depth: Infinity,
    skips: ['hidden'],
    nameOf: byName,
    entries: () =>
      openCodeEntries(
        place,
        [
          ...files,
          ...homes.flatMap((dir) => FILES.map((file) => join(dir, file))),
          join(home, 'config.json'),
        ],
        inProject,
        homes,
      ),
    whyOff({ name }) {
      const rule = rules.findLast(({ pattern }) => matchesWildcard(name, pattern));
      return rule?.denies ? msg('agents.offByRule', { setting: rule.setting, file: rule.file }) : undefined;
    },
  };
}

function openCodeEntries(place: Place, files: string[], inProject: string[], homes: string[]): Entry[] {
  const { host, home, project, read, settings } = place;
  const sources = [...new Set(files)].map((file) => ({
    file,
    data: settings(file),
    project: inProject.includes(file) ? project?.root : undefined,
  }));
  // It installs its own package, and those that the package.json in its folder lists, when it starts.
  const moduleAt = (file: string, folder: string, inRoot?: string): Entry => ({
    type: 'module',
    kind: 'plugin',
    name: basename(file, extname(file)),
    file,
    project: inRoot,
    provided: [
      '@opencode-ai/plugin',
      '@opencode-ai/sdk',
      'zod',
      ...entriesAt(settings(join(folder, 'package.json')), 'dependencies').map(([name]) => name),
    ],
  });
  const folders = [
    ...projectFiles(place, '.opencode').map((dir) => ({ dir, root: project?.root })),
    ...[home, ...homes].map((dir) => ({ dir, root: undefined })),
  ];
  return [
    ...sources.flatMap((source) => read.servers(source, ['mcp'])),
    ...folders.flatMap(({ dir, root }) =>
      ['plugin', 'plugins']
        .flatMap((name) => pathsIn(join(dir, name)))
        .filter((file) => /\.[jt]s$/.test(file))
        .map((file) => moduleAt(file, dir, root)),
    ),
    ...sources.flatMap(({ file, data, project: root }) =>
      listAt(data, 'plugin').flatMap((listed): Entry[] => {
        const written = textsAt(listed)[0] ?? '';
        if (/^(?:file:\/\/|\.{0,2}\/)/.test(written))
          return [
            moduleAt(userPath(written.replace(/^file:\/\//, ''), host, dirname(file)), dirname(file), root),
          ];
        // It fetches a package itself. An address may hold a token.
        const name = /^(?:@[\w.-]+\/)?[\w.-]+(?=@|$)/.exec(written)?.[0];
        return name ? [{ type: 'plugin', name, description: '', needs: [], file, project: root }] : [];
      }),
    ),
  ];
}
