import { agents } from './ja/agents.ts';
import { cli } from './ja/cli.ts';
import { common } from './ja/common.ts';
import { config } from './ja/config.ts';
import { context } from './ja/context.ts';
import { failures } from './ja/failures.ts';
import { health } from './ja/health.ts';
import { help } from './ja/help.ts';
import { host } from './ja/host.ts';
import { infer } from './ja/infer.ts';
import { install } from './ja/install.ts';
import { integrations } from './ja/integrations.ts';
import { keys } from './ja/keys.ts';
import { run } from './ja/run.ts';
import { skills } from './ja/skills.ts';
import { undo } from './ja/undo.ts';
import { window } from './ja/window.ts';
import type { Catalogue } from './message.ts';

export const ja: Catalogue = {
  name: '日本語',
  locale: 'ja',
  sentenceGap: '',
  comma: '、',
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
};
