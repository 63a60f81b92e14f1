// node scripts/deb.mjs [UNPACKED]: a deb beside the unpacked app. electron-builder's own target would download fpm.
import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { ROOT } from './electron-runtime.mjs';

const { name, version, author, description } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const usual = process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`;
const unpacked = resolve(process.argv[2] ?? join(ROOT, 'dist', usual));
const architecture = process.arch === 'x64' ? 'amd64' : process.arch;
const home = '/opt/Skillbar';

const tree = mkdtempSync(join(dirname(unpacked), 'deb-'));
const place = (path) => {
  mkdirSync(dirname(join(tree, path)), { recursive: true });
  return join(tree, path);
};
try {
  cpSync(unpacked, place(home), { recursive: true, verbatimSymlinks: true });
  cpSync(join(ROOT, 'resources/icons/icon.svg'), place('usr/share/icons/hicolor/scalable/apps/skillbar.svg'));
  cpSync(join(ROOT, 'LICENSE'), place('usr/share/doc/skillbar/copyright'));
  symlinkSync(`${home}/skillbar-app`, place('usr/bin/skillbar-app'));
  writeFileSync(
    place('usr/bin/skillbar'),
    `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec ${home}/skillbar-app ${home}/resources/app.asar.unpacked/out/cli/skillbar.cjs "$@"\n`,
    { mode: 0o755 },
  );
  writeFileSync(
    place('usr/share/applications/skillbar.desktop'),
    `[Desktop Entry]
Type=Application
Name=Skillbar
Comment=${description}
Exec=${home}/skillbar-app
Icon=skillbar
Categories=Development;
StartupWMClass=Skillbar
`,
  );
  writeFileSync(
    place('DEBIAN/control'),
    `Package: ${name}
Version: ${version.replace('-', '~')}
Architecture: ${architecture}
Maintainer: ${author}
Installed-Size: ${parseInt(execFileSync('du', ['-sk', tree], { encoding: 'utf8' }))}
Depends: libgtk-3-0, libnss3, libasound2, libgbm1, libnotify4, libudev1
Recommends: bubblewrap, xdg-utils
Section: devel
Priority: optional
Description: ${description}
`,
  );
  execFileSync('chmod', ['-R', 'u=rwX,go=rX', tree]);
  // Chromium's sandbox, for systems that allow no user namespaces, as Ubuntu 24.04.
  chmodSync(join(tree, home, 'chrome-sandbox'), 0o4755);
  const file = join(dirname(unpacked), `${name}-${version}-linux-${architecture}.deb`);
  execFileSync('dpkg-deb', ['--root-owner-group', '-Zxz', '-z1', '--build', tree, file], {
    stdio: 'inherit',
  });
} finally {
  rmSync(tree, { recursive: true, force: true });
}
