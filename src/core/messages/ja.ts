import type { Catalogue } from './message.ts';
import { common } from './ja/common.ts';
import { files } from './ja/files.ts';
import { host } from './ja/host.ts';
import { catalog } from './ja/catalog.ts';
import { skills } from './ja/skills.ts';
import { infer } from './ja/infer.ts';
import { agents } from './ja/agents.ts';
import { health } from './ja/health.ts';
import { install } from './ja/install.ts';
import { run } from './ja/run.ts';
import { context } from './ja/context.ts';
import { cli } from './ja/cli.ts';
import { window } from './ja/window.ts';

export const ja: Catalogue = {
  name: '日本語',
  locale: 'ja',
  sentenceGap: '',
  list: { comma: '、', and: '、', or: 'または' },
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
};
