import { dirname } from 'node:path';
import type { Host } from '../host/host.ts';
import { lines, msg, type Text } from '../messages/message.ts';
import { abbreviateHome } from '../files/home-path.ts';
import { powerShellString, shellWord, shellWords } from '../text/shell-words.ts';
import type { Task } from './plan.ts';

type LineTask = Extract<Task, { kind: 'command' | 'link' | 'links' | 'path' }>;

/** What the user is shown: the line that does the same in a shell, or where there is none a sentence. */
export function describeTask(task: LineTask, host: Pick<Host, 'os' | 'home'>): string;
export function describeTask(task: Task, host: Pick<Host, 'os' | 'home'>): Text;
export function describeTask(task: Task, host: Pick<Host, 'os' | 'home'>): Text {
  const isWindows = host.os === 'win32';
  const short = (path: string): string => abbreviateHome(path, host.home);
  switch (task.kind) {
    case 'command': {
      const variables = Object.entries(task.env ?? {});
      if (!isWindows) {
        return [
          ...(task.cwd ? [`cd ${shellWord(task.cwd)} &&`] : []),
          ...(task.pathFirst ? [`PATH=${shellWord(task.pathFirst)}:"$PATH"`] : []),
          ...variables.map(([name, value]) => `${name}=${shellWord(value)}`),
          shellWords(task.argv),
        ].join(' ');
      }
      const line = task.argv.map((word) =>
        /^[\w.:/\\-][\w.:/\\@=-]*$/.test(word) ? word : powerShellString(word),
      );
      return [
        ...(task.cwd ? [`cd ${powerShellString(task.cwd)}`] : []),
        ...(task.pathFirst ? [`$env:Path = ${powerShellString(`${task.pathFirst};`)} + $env:Path`] : []),
        ...variables.map(([name, value]) => `$env:${name} = ${powerShellString(value)}`),
        `${line[0]?.startsWith("'") ? '& ' : ''}${line.join(' ')}`,
      ].join('; ');
    }
    case 'shell':
      return task.text;
    case 'link': {
      const from = task.from.includes('/') ? shellWord(task.from) : `"$(command -v ${shellWord(task.from)})"`;
      const to = shellWord(task.to);
      const link = task.launcher
        ? `printf '#!/bin/sh\\nexec "%s" "$@"\\n' ${from} > ${to} && chmod +x ${to}`
        : `ln -s ${from} ${to}`;
      return `mkdir -p ${shellWord(task.to.replace(/\/[^/]*$/, ''))} && ${link}`;
    }
    case 'links':
      return `mkdir -p ${shellWord(task.to)} && ln -s ${shellWords([...task.names.map((name) => `${task.prefix}/bin/${name}`), task.to])}`;
    case 'write':
      return `printf %s ${shellWord(task.text)} > ${shellWord(task.file)}`;
    case 'clear':
      return `rm ${shellWord(task.file)}`;
    case 'mode':
      return `chmod ${task.mode.toString(8)} ${shellWord(task.file)}`;
    case 'path': {
      if (!task.profile) return task.line;
      const profile = short(task.profile);
      return `echo ${shellWord(task.line)} >> ${/^~[\w./-]+$/.test(profile) ? profile : shellWord(task.profile)}`;
    }
    case 'site':
      return msg('task.site', { dir: short(dirname(dirname(task.interpreter))) });
    case 'line-ends': {
      const file = short(task.file);
      return task.mode
        ? msg('task.lineEndsAndMode', { file, mode: task.mode.toString(8) })
        : msg('task.lineEnds', { file });
    }
    case 'service-path':
      return msg(task.base === undefined ? 'task.offPathIn' : 'task.onPathIn', {
        folder: short(task.folder),
        file: short(task.file),
      });
    case 'undo': {
      const parts = [...task.tasks.map((each) => describeTask(each, host)), ...task.summary];
      return parts.length > 0 ? lines(parts) : '';
    }
    case 'download': {
      const names = task.bins.map((bin) => bin.split('/').at(-1)).join(', ');
      const sum = task.sha256 ? `sha256 ${task.sha256}` : msg('task.noChecksum');
      const download = msg('task.download', { url: task.url, sum, target: short(task.target) });
      return names ? msg('task.andLink', { download, names, folder: short(task.linkInto) }) : download;
    }
  }
}
