import { basename, dirname, relative } from 'node:path';
import { isInside } from '../../files/disk.ts';
import type { Host } from '../../host/host.ts';
import { english } from '../../messages/speaker.ts';
import { shellWord, shellWords } from '../../text/shell-words.ts';
import { callsOf, taskOfCall } from '../calls.ts';
import { describeTask } from '../describe-task.ts';
import type { Argv, DownloadTask, Step, Task } from '../plan.ts';
import { PINS_FILE } from '../python-site.ts';
import { BARE_HOME, BARE_ROOT, type BarePlan } from './bare-plan.ts';

/** Where the skills are on this machine. A script names them from its working folder, or else from the home folder. */
export interface Here {
  home: string;
  cwd: string;
}

// Stand-ins for the script's variables, which a shell line has within single quotes, as it has BARE_HOME.
const DATA = '/bare data';
const VENV = '/bare venv';
const VARIABLES = { [BARE_HOME]: 'HOME', [DATA]: 'data', [VENV]: 'venv' };

/** POSIX commands for `set -e` that run steps of a bare plan, for any user and as often as they are run. One list a call. */
export function scriptCommands(steps: Step[], plan: BarePlan, here: Here): string[][] {
  const onPath = plan.steps.flatMap(({ task }) => (task.kind === 'path' ? task.folder : []));
  const moved = steps.map((step): Step => {
    const { task } = step;
    const isOnPath = task.kind === 'command' && onPath.includes(task.pathFirst ?? '');
    const plain = isOnPath ? { ...task, pathFirst: undefined } : task;
    return { ...step, doubt: undefined, task: portable(plain, plan, here) };
  });
  const isPath = ({ task }: Step): number => Number(task.kind === 'path');
  const made = new Set<string>();
  const isRepeat = (line: string): boolean => line.startsWith('mkdir ') && made.size === made.add(line).size;
  return callsOf(moved.sort((a, b) => isPath(b) - isPath(a)))
    .flatMap(partsOf)
    .map((call) =>
      commandsOf(taskOfCall(call, plan.host), call, plan.host)
        .map(withVariables)
        .filter((line) => !isRepeat(line)),
    );
}

/** The assignments of the variables that these lines use. */
export function assignmentsFor(lines: string[], { data }: BarePlan): string[] {
  const uses = (name: string): boolean => lines.some((line) => line.includes(`"$${name}`));
  return [
    ...(uses('data') || uses('venv') ? [withVariables(`data=${shellWord(data)}`)] : []),
    // Apart from Skillbar's own, whose libraries come after the system's.
    ...(uses('venv') ? ['venv="$data/exported-venv"'] : []),
  ];
}

/** What readies a manager is a command of its own, and the packages follow in the order of their names. */
function partsOf(call: Step[]): Step[][] {
  const packages = call.filter((step) => step.package);
  const nameOf = (step: Step): string => step.package?.name ?? '';
  return [
    ...call.filter((step) => !step.package).map((step) => [step]),
    ...(packages.length > 0 ? [packages.sort((a, b) => nameOf(a).localeCompare(nameOf(b), 'en'))] : []),
  ];
}

/** The task with no path of this machine in it, and none spelled for Windows. */
function portable(task: Task, { data }: BarePlan, { home, cwd }: Here): Task {
  const slashed = (path: string): string => path.replaceAll('\\', '/');
  const moved = (text: string): string => {
    const path = slashed(text);
    if (path.includes(BARE_HOME) || path.includes(BARE_ROOT))
      return path.replace(slashed(data), DATA).replace(new RegExp(`${DATA}/python/[^/]+`), VENV);
    const base = [cwd, home].find((folder) => isInside(text, folder) && dirname(folder) !== folder);
    return base ? `${base === home ? BARE_HOME : '.'}/${slashed(relative(base, text))}` : text;
  };
  return JSON.parse(JSON.stringify(task), (_key, value: unknown) =>
    typeof value === 'string' ? moved(value) : value,
  ) as Task;
}

function withVariables(line: string): string {
  return Object.entries(VARIABLES).reduce(
    (text, [folder, name]) =>
      text
        .replace(new RegExp(`'${folder}([\\w ./@+-]*)'`, 'g'), (_, rest: string) => `"$${name}${rest}"`)
        .replaceAll(folder, () => `'"$${name}"'`),
    line.replaceAll(BARE_ROOT, ''),
  );
}

function commandsOf(task: Task, call: Step[], host: Host): string[] {
  switch (task.kind) {
    case 'download':
      return downloadCommands(task, call, host);
    case 'site': {
      const python = shellWord(task.interpreter);
      return [
        `user_site=$(${python} -m site --user-site)`,
        'mkdir -p "$user_site"',
        `venv_site=$(${python} -c 'import site; print(site.getsitepackages()[0])')`,
        'echo "$venv_site" >"$user_site/skillbar-exported.pth"',
      ];
    }
    case 'path': {
      const profile = shellWord(task.profile ?? '');
      return [
        task.line.replace(/ #.*/, ''),
        `line=${shellWord(task.line)}`,
        `grep -qsF "$line" ${profile} || echo "$line" >>${profile}`,
      ];
    }
    case 'link':
    case 'links':
      return describeTask(task, host).replace(' && ln -s ', '\0ln -sfn ').split('\0');
    case 'command': {
      // The script's libraries come before the system's, so pip need not keep to those.
      const pins = task.argv.indexOf(`${VENV}/${PINS_FILE}`);
      const argv = pins === -1 ? task.argv : (task.argv.toSpliced(pins - 1, 2) as Argv);
      const line = describeTask({ ...task, argv }, host);
      return [task.cwd ? `(${line})` : line];
    }
    default:
      return [english(describeTask(task, host))];
  }
}

function downloadCommands(task: DownloadTask, call: Step[], { os }: Host): string[] {
  const { url, sha256, format, stripComponents, target, bins, linkInto } = task;
  const folder = shellWord(target);
  const unpack: Partial<Record<DownloadTask['format'], string>> = {
    zip: `unzip -qo "$file" -d ${folder}`,
    file: `install -m 755 "$file" ${shellWord(`${target}/${bins[0] ?? basename(new URL(url).pathname)}`)}`,
  };
  const strip = stripComponents > 0 ? ` --strip-components ${stripComponents}` : '';
  // unzip keeps an archive's top folders, and a skill may give only a command's name.
  const isExact = call.every(({ source }) => source === 'catalog') && (format !== 'zip' || !strip);
  const files = bins.map((bin) =>
    isExact
      ? shellWord(`${target}/${bin}`)
      : `"$(find ${folder} ! -type d -path ${shellWord(`*/${bin}`)} | head -n 1)"`,
  );
  const commands = [
    'file=$(mktemp)',
    `curl -fsSL -o "$file" ${shellWord(url)}`,
    ...(sha256 ? [`echo "${sha256}  $file" | ${os === 'darwin' ? 'shasum -a 256' : 'sha256sum'} -c -`] : []),
    `mkdir -p ${shellWords([target, linkInto])}`,
    unpack[format] ?? `tar -xf "$file" -C ${folder}${strip}`,
    'rm "$file"',
    // A zip need not keep modes.
    ...(format === 'zip' && files.length > 0 ? [`chmod +x ${files.join(' ')}`] : []),
    ...(files.length > 0 ? [`ln -sf ${files.join(' ')} ${shellWord(linkInto)}`] : []),
  ];
  // Unlike a package, it would come before a copy that the machine has after all.
  if (!bins[0] || call.some(({ wanted }) => wanted)) return commands;
  return [
    `if ! command -v ${shellWord(basename(bins[0]))} >/dev/null; then`,
    ...commands.map((command) => `  ${command}`),
    'fi',
  ];
}
