import { expect, test } from 'vitest';
import { makeHome, requires } from '../../support/home.ts';

async function checkToolsThatPrint(outputs: Record<string, string>) {
  const home = makeHome();
  for (const [command, output] of Object.entries(outputs)) {
    home.tool(command, `cat <<'END'\n${output}\nEND`);
  }
  home.skill('uses', requires({ bins: Object.keys(outputs) }));
  const { skills } = await home.health();
  const dependencies: { name: string; state: string; version?: string; reason?: string }[] =
    skills[0].dependencies;
  return dependencies;
}

test('the version is found where other numbers stand around it', async () => {
  const answers = {
    go: ['go version go1.19.8 linux/amd64', '1.19.8'],
    perl: ['This is perl 5, version 36, subversion 0 (v5.36.0) built for x86_64-linux-gnu', '5.36.0'],
    java: ['openjdk version "21" 2023-09-19', '21'],
    swift: ['swift-driver version: 1.115 Apple Swift version 6.0.3', '6.0.3'],
    kubectl: ['Client Version: version.Info{Major:"1", Minor:"20", GitVersion:"v1.20.2"}', '1.20.2'],
    mysql: ['mysql  Ver 15.1 Distrib 10.11.6-MariaDB, for debian-linux-gnu', '10.11.6'],
    mysqldump: ['mysqldump  Ver 8.0.36 for Linux on x86_64', '8.0.36'],
    ffmpeg: ['ffmpeg version n7.1 Copyright (c) 2000-2024', '7.1'],
    rsync: ['openrsync: protocol version 29\nrsync version 2.6.9 compatible', '2.6.9'],
    zip: ['Copyright (c) 1990-2008 Info-ZIP\nThis is Zip 3.0 (July 5th 2008)', '3.0'],
    flask: ['Python 3.11.2\nFlask 2.2.2\nWerkzeug 2.2.2', '2.2.2'],
    pdflatex: ['pdfTeX 3.141592653-2.6-1.40.24 (TeX Live 2022/Debian)', '1.40.24'],
  } as const;
  const rows = Object.entries(answers);
  const found = await checkToolsThatPrint(Object.fromEntries(rows.map(([name, [output]]) => [name, output])));
  expect(found).toMatchObject(rows.map(([name, [, version]]) => ({ name, state: 'ok', version })));
});

const NAMESAKES = [
  { command: 'sg', right: 'ast-grep 0.40.0', other: 'Usage: sg group [[-c] command]' },
  { command: 'yq', right: 'yq (https://github.com/mikefarah/yq/) version v4.44.3', other: 'yq 3.1.0' },
  { command: 'fd', right: 'fd 10.2.0', other: 'fd: No such device or address' },
  { command: 'yarn', right: '1.22.22', other: '0.32+git' },
  { command: 'memo', right: 'memo, version 0.3.3', other: 'Memo version 1.7.1' },
  { command: 'parallel', right: 'GNU parallel 20221122', other: 'parallel [OPTIONS] command -- arguments' },
];
const checkNamesakes = (side: 'right' | 'other') =>
  checkToolsThatPrint(Object.fromEntries(NAMESAKES.map((row) => [row.command, row[side]])));

test('the right program of a shared name is ok', async () => {
  expect(await checkNamesakes('right')).toMatchObject(
    NAMESAKES.map(({ command }) => ({ name: command, state: 'ok' })),
  );
});

test('the other program of a shared name is broken', async () => {
  expect(await checkNamesakes('other')).toMatchObject(
    NAMESAKES.map(({ command }) => ({
      name: command,
      state: 'broken',
      reason: expect.stringContaining('another program'),
    })),
  );
});
