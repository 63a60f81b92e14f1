import type { Catalogue } from './message.ts';
import { common } from './zh-CN/common.ts';
import { files } from './zh-CN/files.ts';
import { host } from './zh-CN/host.ts';
import { catalog } from './zh-CN/catalog.ts';
import { skills } from './zh-CN/skills.ts';
import { infer } from './zh-CN/infer.ts';
import { agents } from './zh-CN/agents.ts';
import { health } from './zh-CN/health.ts';
import { install } from './zh-CN/install.ts';
import { run } from './zh-CN/run.ts';
import { context } from './zh-CN/context.ts';
import { cli } from './zh-CN/cli.ts';
import { window } from './zh-CN/window.ts';

export const zhCN: Catalogue = {
  name: '简体中文',
  locale: 'zh-CN',
  sentenceGap: '',
  list: { comma: '、', and: '和', or: '或' },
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
