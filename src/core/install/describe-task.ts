import type { Host } from '../host/host.ts';
import { abbreviateHome } from '../text/abbreviate-home.ts';
import { shellWord, shellWords } from '../text/shell-words.ts';
import type { Task } from './plan.ts';

/** What the user is shown. But for a download, it is a line that does the same when pasted into a shell. */
export function describeTask(task: Task, host: Pick<Host, 'os' | 'home'>): string {
  const isWindows = host.os === 'win32';
  switch (task.kind) {
    case 'command': {
      const variables = Object.entries(task.env ?? {});
      if (!isWindows) {
        return [
          ...(task.pathFirst ? [`PATH=${shellWord(task.pathFirst)}:"$PATH"`] : []),
          ...variables.map(([name, value]) => `${name}=${shellWord(value)}`),
          shellWords(task.argv),
        ].join(' ');
      }
      const line = task.argv.map((word) => (/^[\w.:/\\-][\w.:/\\@=-]*$/.test(word) ? word : quoted(word)));
      return [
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
    case 'download': {
      const short = (path: string): string => abbreviateHome(path, host.home);
      const names = task.bins.map((bin) => bin.split('/').at(-1)).join(', ');
      const link = names && `, and link ${names} into ${short(task.linkInto)}`;
      return `download ${task.url} (${task.sha256 ? `sha256 ${task.sha256}` : 'no checksum'}) into ${short(task.target)}${link}`;
    }
    case 'path': {
      if (!task.profile) return task.line;
      const short = abbreviateHome(task.profile, host.home);
      return `echo ${shellWord(task.line)} >> ${/^~[\w./-]+$/.test(short) ? short : shellWord(task.profile)}`;
    }
  }
}

/** A PowerShell string. It takes the typographic single quotes for quotes too. */
export function quoted(text: string): string {
  return `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
}
