import { basename, dirname, join } from 'node:path';
import { msg, type Text } from '../messages/message.ts';
import { entriesOf, statOf } from '../files/disk.ts';
import type { Host } from './host.ts';
import { expandFolders } from './usual-folders.ts';

/** A file that the system ships in place of a tool. Starting it opens a dialog or the Store. */
export type Stub =
  | { kind: 'empty'; reason: Text; advice: Text }
  /** The tool is installed, and `target` is what the stub would start. */
  | { kind: 'forwards'; target: string };

const DEVELOPER_TOOLS = new Set(
  `ar as bison c++ c89 c99 cc clang clang++ clangd cpp ctags dsymutil dwarfdump flex g++ gcc gcov git gm4 gnumake
  gperf indent install_name_tool ld lex libtool lipo lldb m4 make nm objdump otool pip3 python3 ranlib size strings
  strip swift swiftc xcodebuild yacc`.split(/\s+/),
);
const JAVA_TOOLS = new Set(['java', 'javac', 'jar', 'javadoc', 'javap', 'jshell', 'keytool', 'jarsigner']);

export function stubAt(file: string, host: Host): Stub | undefined {
  if (isStoreStub(file, host)) {
    return {
      kind: 'empty',
      reason: msg('host.stub.store', { file }),
      advice: msg('host.stub.switchOff'),
    };
  }
  if (host.os !== 'darwin' || dirname(file) !== join(host.root, 'usr/bin')) return undefined;
  const name = basename(file);
  const forward = (folders: string[], lacking: Text, advice: Text): Stub => {
    const target = folders.map((folder) => join(folder, name)).find(statOf);
    return target
      ? { kind: 'forwards', target }
      : { kind: 'empty', reason: msg('host.stub.only', { file, lacking }), advice };
  };
  if (DEVELOPER_TOOLS.has(name)) {
    return forward(
      developerFolders(host),
      msg('host.stub.noDeveloperTools'),
      msg('host.stub.installDeveloperTools'),
    );
  }
  return JAVA_TOOLS.has(name)
    ? forward(javaFolders(host), msg('host.stub.noJava'), msg('host.stub.installJdk'))
    : undefined;
}

/** The Store's own Python has the same aliases, but also a folder beside them. */
export function isStoreStub(file: string, { os }: Pick<Host, 'os'>): boolean {
  return (
    os === 'win32' &&
    /[\\/]WindowsApps[\\/]python3?\.exe$/i.test(file) &&
    !entriesOf(dirname(file)).some((name) => name.startsWith('PythonSoftwareFoundation.'))
  );
}

// The places that xcode-select consults, in its order.
function developerFolders({ env, root }: Host): string[] {
  const usual = [
    'var/db/xcode_select_link',
    'Applications/Xcode.app/Contents/Developer',
    'Library/Developer/CommandLineTools',
  ];
  return [
    ...(env.DEVELOPER_DIR ? [env.DEVELOPER_DIR] : []),
    ...usual.map((path) => join(root, path)),
  ].flatMap((folder) => [
    join(folder, 'usr/bin'),
    join(folder, 'Toolchains/XcodeDefault.xctoolchain/usr/bin'),
  ]);
}

function javaFolders(host: Host): string[] {
  const machines = 'Library/Java/JavaVirtualMachines/*/Contents/Home/bin';
  return [
    ...(host.env.JAVA_HOME ? [join(host.env.JAVA_HOME, 'bin')] : []),
    ...[`/${machines}`, `~/${machines}`].flatMap((pattern) => expandFolders(pattern, host)),
  ];
}
