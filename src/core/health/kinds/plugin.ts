import { msg } from '../../messages/message.ts';
import { shellWord } from '../../text/shell-words.ts';
import type { Kind } from '../inspection.ts';

/** Another plugin, without which Claude Code does not load this one. */
export const plugin: Kind<'plugin'> = {
  is: 'other',
  async check({ agents, project }, { name }) {
    const named = ((await agents?.startedBy('claude', project)) ?? [])
      .map(({ entry }) => entry)
      .filter((entry) => entry.type === 'plugin' && entry.name === name);
    const on = named.find(({ off }) => !off);
    if (on) return { state: 'ok', path: on.plugin?.root };
    const action = named.length > 0 ? 'enable' : 'install';
    return {
      state: 'missing',
      reason: msg('integrations.pluginAbsent', { name, action }),
      advice: msg('integrations.runThis', { command: `claude plugin ${action} ${shellWord(name)}` }),
    };
  },
};
