import { dirname, join } from 'node:path';
import { statOf } from '../../files/disk.ts';
import type { ManagerRules } from './rules.ts';

export const scoop: ManagerRules = {
  os: ['win32'],
  cost: 1,
  name: /^(?:[a-z\d][\w-]*\/)?[a-z\d][\w.-]*$/i,
  line: /^scoop install\b/,
  install: 'install NAME',
  upgrade: 'update NAME',
  reinstall: 'update --force NAME',
  remove: 'scoop uninstall BARE',
  owns: /\/scoop\//i,
  failures: {
    checksum: /Hash check failed/,
    'not-found': /Couldn't find manifest for/,
    unsupported: /doesn't support current architecture/,
  },
  // `scoop list` starts PowerShell, and fails while nothing is installed.
  installedIn: ['../apps'],
  preparations(_site, file, name) {
    const [bucket = '', app] = name.toLowerCase().split('/');
    const isKnown = !app || !file || bucket === 'main' || statOf(join(dirname(file), '../buckets', bucket));
    return isKnown ? [] : [{ tool: bucket, args: ['bucket', 'add', bucket] }];
  },
};
