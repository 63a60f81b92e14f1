import type { NeedKind } from '../../skills/need.ts';
import type { Kind } from '../inspection.ts';
import { anyCommand, command } from './command.ts';
import { setting } from './config.ts';
import { variable } from './env.ts';
import { file } from './file.ts';
import { mcp } from './mcp.ts';
import { perlModule, rubyLibrary, sharedLibrary } from './modules.ts';
import { nodePackage } from './node.ts';
import { anyPackage } from './package.ts';
import { plugin } from './plugin.ts';
import { pythonPackage } from './python.ts';

export const KINDS: Record<NeedKind, Kind> = {
  command,
  'any-command': anyCommand,
  package: anyPackage,
  python: pythonPackage,
  node: nodePackage,
  perl: perlModule,
  ruby: rubyLibrary,
  library: sharedLibrary,
  env: variable,
  config: setting,
  file,
  mcp,
  plugin,
  // Settled by `settleSkills`, once every skill's own needs are known.
  skill: { is: 'other', check: () => ({ state: 'ok' }) },
};
