import fc from 'fast-check';
import semver from 'semver';
import { expect, test } from 'vitest';
import { parseVersion } from '../../../src/core/health/programs/parse-version.ts';
import { inRange, satisfies } from '../../../src/core/health/versions.ts';

// Read with no pattern, as for a tool that the catalog does not know.
test.each([
  ['gh version 2.40.1 (2023-12-13)\nhttps://github.com/cli/cli/releases/tag/v2.40.1', '2.40.1'],
  ['v20.20.2', '20.20.2'],
  ['go version go1.22 linux/amd64', '1.22'],
  ['go version go1.23rc1 darwin/arm64', '1.23rc1'],
  ['tmux 3.3a', '3.3a'],
  ['tmux next-3.5', '3.5'],
  ['jq-1.6', '1.6'],
  ['2024.08.06', '2024.08.06'],
  ['widget 2024-08-06', '2024-08-06'],
  ['awk version 20200816', '20200816'],
  ['GNU parallel 20221122\nCopyright (C) 2007-2022', '20221122'],
  ['less 590 (GNU regular expressions)', '590'],
  ['systemd 252 (252.38-1~deb12u1)', '252'],
  ['gcc (Debian 12.2.0-14+deb12u1) 12.2.0', '12.2.0'],
  ['GNU bash, version 5.2.15(1)-release (x86_64-pc-linux-gnu)', '5.2.15'],
  ['\nThis is perl 5, version 36, subversion 0 (v5.36.0) built for x86_64-linux-gnu-thread-multi', '5.36.0'],
  ['OpenSSH_9.2p1 Debian-2+deb12u6, OpenSSL 3.0.19 27 Jan 2026', '9.2p1'],
  ['Picked up JAVA_TOOL_OPTIONS: -Xmx1.5g\nopenjdk version "17.0.15" 2025-04-15', '17.0.15'],
  ['java version "1.8.0_292"', '1.8.0'],
  ['ffmpeg version 4.2.7-0ubuntu0.1 Copyright (c) 2000-2022', '4.2.7'],
  ['ffmpeg version n6.1.1 Copyright (c) 2000-2023', '6.1.1'],
  ['ffmpeg version N-113000-g1a2b3c Copyright (c) 2000-2024\nbuilt with gcc 13.2.0', undefined],
  ['aws-cli/2.15.0 Python/3.11.6 Linux/6.1 exe/x86_64', '2.15.0'],
  ['pip 23.2.1 from /usr/local/lib/python3.11/site-packages/pip (python 3.11)', '23.2.1'],
  ['/opt/tool-9.9/bin/widget 1.2.3', '1.2.3'],
  ['Docker version 28.2.2, build e6534b4', '28.2.2'],
  ['git version 2.43.0.windows.1', '2.43.0'],
  ['ruby 3.1.2p20 (2022-04-12 revision 4491bb740a) [x86_64-linux-gnu]', '3.1.2p20'],
  ['ShellCheck - shell script analysis tool\nversion: 0.9.0', '0.9.0'],
  ['yq (https://github.com/mikefarah/yq/) version v4.44.1', '4.44.1'],
  ['version.BuildInfo{Version:"v3.14.0", GoVersion:"go1.21.5"}', '3.14.0'],
  ['Chromium 120.0.6099.109 built on Debian 12.4', '120.0.6099.109'],
  ['(node:12) DeprecationWarning: since 21.0\n\x1b[1mwidget\x1b[0m 2.0.0-rc.1', '2.0.0-rc.1'],
  ['x264 0.164.3095 baee400', '0.164.3095'],
  ['s3cmd version 2.3.0', '2.3.0'],
  ['widget dev (commit 4f9a1c2)', undefined],
  ['', undefined],
])('%j has the version %s', (output, version) => {
  expect(parseVersion(output)).toBe(version);
});

test.each([
  ['1.10', '>=1.9', true],
  ['3.35.5', '>=3.35 <=3.35', true],
  ['3.36', '<=3.35', false],
  ['3.3a', '>=3.3 <=3.3', true],
  ['3.3', '>=3.3a', false],
  ['3.3b', '>=3.3a', true],
  ['9.2p1', '>=9.2', true],
  ['2024.08.06', '>=2024.07.25', true],
  ['2023-12-01', '>=2024-01-15', false],
  ['120.0.6099.109', '>=120.0.6099.110', false],
  ['2.0.0-rc.1', '^2', true],
  ['v18.1.0', '16.x || >= 18', true],
  ['1.5', '~=1.4', true],
  ['1.5', '>=1,!=1.5', false],
  ['1.5', '1 - 2', true],
  ['1.5', 'latest', undefined],
  ['unknown', '>=1', undefined],
])('%s in %s is %s', (version, range, verdict) => {
  expect(inRange(version, range)).toBe(verdict);
});

test('agrees with semver wherever that applies', () => {
  const dotted = (minLength: number) =>
    fc.array(fc.nat(3), { minLength, maxLength: 3 }).map((parts) => parts.join('.'));
  const term = fc
    .tuple(fc.constantFrom('', '=', '>', '>=', '<', '<=', '^', '~'), dotted(1))
    .map((pair) => pair.join(''));
  const property = fc.property(
    dotted(3),
    fc.array(term, { minLength: 1, maxLength: 2 }),
    (version, terms) => {
      expect(satisfies(version, terms.join(' '))).toBe(semver.satisfies(version, terms.join(' ')));
    },
  );
  fc.assert(property, { seed: 4, numRuns: 2000 });
});
