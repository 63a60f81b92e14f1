import { msg } from '../../messages/message.ts';
import { isOpenClawConfigSet, readOpenClawConfig } from '../../agents/known/openclaw-config.ts';
import { cannotVerify, type Kind } from '../inspection.ts';

export const setting: Kind<'config'> = {
  is: 'setting',
  waivedByAlways: true,
  check(at, { name }) {
    const config = at.once('openclaw config', () => readOpenClawConfig((at.shared ?? at).host));
    if (isOpenClawConfigSet(config, name)) return { state: 'ok', path: config.file };
    if (config.problems.length > 0)
      return cannotVerify(name, msg('health.cannotRead', { file: config.file }));
    return { state: 'missing', reason: msg('health.unsetSetting', { name }) };
  },
};
