import { basename, dirname, relative } from 'node:path';
import { isInside } from '../../files/disk.ts';
import type { Host } from '../../host/host.ts';
import { english } from '../../messages/speaker.ts';
import { shellWord, shellWords } from '../../text/shell-words.ts';
import { describeTask } from '../describe-task.ts';
import type { DownloadTask, Task } from '../plan.ts';
import { siteCommand } from '../python-site.ts';
import { BARE_HOME, BARE_ROOT } from './bare-plan.ts';

/** Where the skills are on this machine. A script names them from its working folder, or else from the home folder. */
export interface Here {
  home: string;
  cwd: string;
}

/** POSIX lines that do a task of a bare plan, for any user, and as often as they are run. `isBound`: only some versions will do. */
export function scriptLines(task: Task, host: Host, isBound: boolean): string[] {
  return linesOf(task, host, isBound).map((line) =>
    line
      .replaceAll(BARE_ROOT, '')
      .replace(new RegExp(`'${BARE_HOME}([\\w ./@+-]*)'`, 'g'), '"$HOME$1"')
      .replaceAll(BARE_HOME, `'"$HOME"'`),
  );
}

/** The task with no path of this machine in it, and none spelled for Windows. */
export function portable(task: Task, { home, cwd }: Here): Task {
  const moved = (text: string): string => {
    const path = text.replaceAll('\\', '/');
    if (path.includes(BARE_HOME) || path.includes(BARE_ROOT)) return path;
    const base = [cwd, home].find((folder) => isInside(text, folder) && dirname(folder) !== folder);
    return base ? `${base === home ? BARE_HOME : '.'}/${relative(base, text).replaceAll('\\', '/')}` : text;
  };
  return JSON.parse(JSON.stringify(task), (_key, value: unknown) =>
    typeof value === 'string' ? moved(value) : value,
  ) as Task;
}

function linesOf(task: Task, host: Host, isBound: boolean): string[] {
  switch (task.kind) {
    case 'download':
      return [downloadLine(task, host, isBound)];
    case 'site': {
      // A Dockerfile has no string of several lines.
      const [python, flag = '', script] = siteCommand(task.interpreter).argv;
      return [`${shellWords([python, flag, `exec(${JSON.stringify(script)})`])} >/dev/null`];
    }
    case 'path':
      return [
        `grep -qsF ${shellWords([task.line, task.profile ?? ''])} || ${describeTask(task, host)}`,
        task.line,
      ];
    case 'link':
    case 'links':
      return [describeTask(task, host).replace(' && ln -s ', ' && ln -sfn ')];
    default:
      return [english(describeTask(task, host))];
  }
}

function downloadLine(task: DownloadTask, { os }: Host, isBound: boolean): string {
  const { url, sha256, format, stripComponents, target, bins, linkInto } = task;
  const name = bins[0] ?? basename(new URL(url).pathname);
  const unpack = { zip: 'unzip -qo "$file"', file: `cp "$file" ${shellWord(`./${name}`)}` }[format as string];
  // A zip keeps its top folder, and a skill may give only a command's name.
  const find = 'for file in ./"$bin" ./*/"$bin" ./*/*/"$bin"; do [ -f "$file" ] && break; done';
  const link = `chmod +x "$file" && ln -sf "$PWD/\${file#./}" ${shellWord(linkInto)} || exit`;
  const commands = [
    `file=$(mktemp) && curl -fsSL -o "$file" ${shellWord(url)}`,
    ...(sha256 ? [`echo "${sha256}  $file" | ${os === 'darwin' ? 'shasum -a 256' : 'sha256sum'} -c -`] : []),
    `mkdir -p ${shellWords([target, linkInto])} && cd ${shellWord(target)}`,
    `${unpack ?? `tar -xf "$file" --strip-components ${stripComponents}`} && rm "$file"`,
    `for bin in ${shellWords(bins)}; do ${find}; ${link}; done`,
  ];
  // Unlike a package, it would come before a copy that the machine has after all.
  const unless = isBound || !bins[0] ? '' : `command -v ${shellWord(basename(bins[0]))} >/dev/null || `;
  return `(${unless}{ \\\n    ${commands.join(' \\\n    && ')}; })`;
}
