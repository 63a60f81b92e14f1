import { dirname } from 'node:path';
import type { Host } from '../host/host.ts';
import { abbreviateHome } from '../text/abbreviate-home.ts';
import { shellWord, shellWords } from '../text/shell-words.ts';
import type { Task } from './plan.ts';

/** What the user is shown. Where `isShellLine`, it does the same when pasted into a shell. */
export function describeTask(task: Task, host: Pick<Host, 'os' | 'home'>): string {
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
      const line = task.argv.map((word) => (/^[\w.:/\\-][\w.:/\\@=-]*$/.test(word) ? word : quoted(word)));
      return [
        ...(task.cwd ? [`cd ${quoted(task.cwd)}`] : []),
        ...(task.pathFirst ? [`$env:Path = ${quoted(`${task.pathFirst};`)} + $env:Path`] : []),
        ...variables.map(([name, value]) => `$env:${name} = ${quoted(value)}`),
        `${line[0]?.startsWith("'") ? '& ' : ''}${line.join(' ')}`,
      ].join('; ');
    }
    case 'shell':
      return task.text;
    case 'link': {
      const from = task.from.includes('/') ? shellWord(task.from) : `"$(command -v ${shellWord(task.from)})"`;
      return `mkdir -p ${shellWord(task.to.replace(/\/[^/]*$/, ''))} && ln -s ${from} ${shellWord(task.to)}`;
    }
    case 'links':
      return `mkdir -p ${shellWord(task.to)} && ln -s ${shellWords([...task.names.map((name) => `${task.prefix}/bin/${name}`), task.to])}`;
    case 'site':
      return `add a skillbar-*.pth for ${short(dirname(dirname(task.interpreter)))} to Python's user site`;
    case 'write':
      return `printf %s ${shellWord(task.text)} > ${shellWord(task.file)}`;
    case 'mode':
      return `chmod ${task.mode.toString(8)} ${shellWord(task.file)}`;
    case 'line-ends':
      return `change the line ends of ${short(task.file)} from CRLF to LF${task.mode ? `, and its mode to ${task.mode.toString(8)}` : ''}`;
    case 'restore':
      return task.backup ? `put the earlier ${short(task.path)} back` : `remove ${short(task.path)}`;
    case 'unpath':
      return `take ${short(task.folder)} off the PATH`;
    case 'service-path':
      return `${task.base === undefined ? 'take' : 'put'} ${short(task.folder)} ${task.base === undefined ? 'off' : 'on'} the PATH in ${short(task.file)}`;
    case 'unset-key':
      return `take ${task.name} out of ${short(task.file)}`;
    case 'setting':
      return `${task.value === undefined ? `remove ${task.path.join('.')}` : `set ${task.path.join('.')} to ${task.value}`} in ${short(task.file)}`;
    case 'undo':
      return task.tasks.map((each) => describeTask(each, host)).join('\n');
    case 'download': {
      const names = task.bins.map((bin) => bin.split('/').at(-1)).join(', ');
      const link = names && `, and link ${names} into ${short(task.linkInto)}`;
      return `download ${task.url} (${task.sha256 ? `sha256 ${task.sha256}` : 'no checksum'}) into ${short(task.target)}${link}`;
    }
    case 'path': {
      if (!task.profile) return task.line;
      const profile = short(task.profile);
      return `echo ${shellWord(task.line)} >> ${/^~[\w./-]+$/.test(profile) ? profile : shellWord(task.profile)}`;
    }
  }
}

export function isShellLine(task: Task): boolean {
  const isDescribed = ['download', 'site', 'line-ends', 'service-path'].includes(task.kind);
  return !isDescribed && !('text' in task && task.text.includes('\n'));
}

/** A PowerShell string. It takes the typographic single quotes for quotes too. */
export function quoted(text: string): string {
  return `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
}
