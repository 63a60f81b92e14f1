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
    if (path === own) return undefined;
    return `# Written by Skillbar. \`skillbar installed\` lists what it adds.\n[Service]\nEnvironment="PATH=${own}"\nEnvironment="PATH=${path}"\n`;
  });
}
