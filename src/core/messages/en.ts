import { common } from './en/common.ts';
import { files } from './en/files.ts';
import { host } from './en/host.ts';
import { catalog } from './en/catalog.ts';
import { skills } from './en/skills.ts';
import { infer } from './en/infer.ts';
import { agents } from './en/agents.ts';
import { health } from './en/health.ts';
import { install } from './en/install.ts';
import { run } from './en/run.ts';
import { context } from './en/context.ts';
import { cli } from './en/cli.ts';
import { window } from './en/window.ts';

export const en = {
  name: 'English',
  locale: 'en-GB',
  sentenceGap: ' ',
  list: { comma: ', ', and: ' and ', or: ' or ' },
  messages: {
    ...common,
    ...files,
    ...host,
    ...catalog,
    ...skills,
    ...infer,
    ...agents,
    ...health,
    ...install,
    ...run,
    ...context,
    ...cli,
    ...window,
  },
} as const;
