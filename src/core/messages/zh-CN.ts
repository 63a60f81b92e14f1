import { agents } from './zh-CN/agents.ts';
import { cli } from './zh-CN/cli.ts';
import { common } from './zh-CN/common.ts';
import { config } from './zh-CN/config.ts';
import { context } from './zh-CN/context.ts';
import { failures } from './zh-CN/failures.ts';
import { health } from './zh-CN/health.ts';
import { help } from './zh-CN/help.ts';
import { host } from './zh-CN/host.ts';
import { infer } from './zh-CN/infer.ts';
import { install } from './zh-CN/install.ts';
import { integrations } from './zh-CN/integrations.ts';
import { keys } from './zh-CN/keys.ts';
import { run } from './zh-CN/run.ts';
import { skills } from './zh-CN/skills.ts';
import { undo } from './zh-CN/undo.ts';
import { window } from './zh-CN/window.ts';
import type { Catalogue } from './message.ts';

export const zhCN: Catalogue = {
  name: '简体中文',
  locale: 'zh-CN',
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
