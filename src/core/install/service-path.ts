import { editFile } from '../files/edit-file.ts';
import type { ServicePathTask } from './plan.ts';

const PATH_LINE = /^Environment="PATH=(.*)"$/gm;

/**
 * systemd cannot add to a variable, so one drop-in holds all our folders. Its first PATH is the service's own,
 * and the second, which wins, has ours at its end, where they hide nothing.
 */
export function editServicePath({ file, folder, base }: ServicePathTask): Promise<void> {
  const escaped = (text: string): string => text.replace(/["\\]/g, '\\$&').replaceAll('%', '%%');
  return editFile(file, (text = '') => {
    const [own = escaped(base ?? ''), current = own] = [...text.matchAll(PATH_LINE)].map(([, path]) => path);
    const others = current.split(':').filter((each) => each !== escaped(folder));
    const path = [...others, ...(base === undefined ? [] : [escaped(folder)])].join(':');
    const written = (last: string): string =>
      `# Written by Skillbar. \`skillbar installed\` lists what it adds.\n[Service]\nEnvironment="PATH=${own}"\nEnvironment="PATH=${last}"\n`;
    if (text === '' || text === written(current)) return path === own ? undefined : written(path);
    // The user's own lines stay.
    const last = [...text.matchAll(PATH_LINE)].slice(1).at(-1);
    const line = `Environment="PATH=${path}"`;
    if (last) return text.slice(0, last.index) + line + text.slice(last.index + last[0].length);
    return path === own ? text : `${text.trimEnd()}\n${written(path)}`;
  });
}
