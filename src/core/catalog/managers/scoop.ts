import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { NAME_VERSION } from './families.ts';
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
  listing: { argv: ['scoop', 'list'], line: NAME_VERSION, database: ['../apps'] },
  preparations(_site, file, name) {
    const [bucket = '', app] = name.toLowerCase().split('/');
    const isKnown =
      !app || !file || bucket === 'main' || existsSync(join(dirname(file), '../buckets', bucket));
    return isKnown ? [] : [{ tool: bucket, args: ['bucket', 'add', bucket] }];
  },
};
