import { agents } from './en/agents.ts';
import { cli } from './en/cli.ts';
import { common } from './en/common.ts';
import { config } from './en/config.ts';
import { context } from './en/context.ts';
import { failures } from './en/failures.ts';
import { health } from './en/health.ts';
import { help } from './en/help.ts';
import { host } from './en/host.ts';
import { infer } from './en/infer.ts';
import { install } from './en/install.ts';
import { integrations } from './en/integrations.ts';
import { keys } from './en/keys.ts';
import { run } from './en/run.ts';
import { skills } from './en/skills.ts';
import { undo } from './en/undo.ts';
import { window } from './en/window.ts';

export const en = {
  name: 'English',
  locale: 'en-GB',
  sentenceGap: ' ',
  comma: ', ',
  messages: {
    ...agents,
    ...cli,
    ...common,
    ...config,
    ...context,
    ...failures,
    ...health,
    ...help,
    ...host,
    ...infer,
    ...install,
    ...integrations,
    ...keys,
    ...run,
    ...skills,
    ...undo,
    ...window,
  },
} as const;
