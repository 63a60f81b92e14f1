import { join } from 'node:path';
import { expect, test } from 'vitest';
import { OPENCLAW_CONFIG, REAL_IDS, REAL_TIMEOUT, realAgent, type Home } from '../../support/agents/real.ts';
import { makeHome, requires } from '../../support/home.ts';

const TOOLS = {
  'in-profile': 'profile',
  'in-terminal': 'terminal',
  'in-both': 'both',
  'in-service': 'service',
  'in-prepended': 'prepended',
  'in-local': '.local/bin',
  'in-plugin': '.claude/skills/kit/bin',
  'in-nowhere': 'nowhere',
};
const VARIABLES =
  `IN_SHELL IN_SHELL_TOKEN IN_SERVICE IN_DOTENV IN_DOTENV_KEY WITH_SPACE IN_SETTINGS IN_PROJECT IN_BAD_JSON
  IN_ENTRY_TOKEN DATABASE_URL NPM_TOKEN GITHUB_TOKEN AZURE_OPENAI_API_KEY IN_NOWHERE`.split(/\s+/);

// That the comparison is not one of two empty lists, or of two full ones.
const FOUND = {
  openclaw:
    'in-both in-service in-local IN_SERVICE IN_DOTENV IN_DOTENV_KEY WITH_SPACE IN_SETTINGS IN_ENTRY_TOKEN',
  claude:
    'in-profile in-terminal in-both in-plugin IN_SHELL IN_SHELL_TOKEN IN_SETTINGS IN_PROJECT DATABASE_URL AZURE_OPENAI_API_KEY',
  codex: 'in-profile in-both IN_SHELL IN_DOTENV IN_SETTINGS DATABASE_URL',
  gemini: 'in-profile in-terminal in-both IN_SHELL IN_DOTENV WITH_SPACE',
  copilot: 'in-profile in-terminal in-both IN_SHELL IN_SHELL_TOKEN DATABASE_URL',
  opencode: 'in-profile in-terminal in-both IN_SHELL IN_SHELL_TOKEN DATABASE_URL AZURE_OPENAI_API_KEY',
};

const AWKWARD = 'it\'s "a" $HOME ${PATH} #1 \\n';

const skillOf = (need: string) =>
  `needs-${need.startsWith('in-') ? 'tool' : 'key'}-${need.toLowerCase().replaceAll('_', '-')}-x`;

/** Each tool and variable in a place of its own. Returns the variables that systemd would give OpenClaw. */
function furnish(home: Home, id: string) {
  for (const [tool, folder] of Object.entries(TOOLS)) home.tool(tool, 'exit 0', folder);
  const exports = 'IN_SHELL=1 IN_SHELL_TOKEN=1 DATABASE_URL=1 AZURE_OPENAI_API_KEY=1';
  home.write('.profile', `PATH=~/bin:~/profile:~/both:/usr/bin:/bin\nexport ${exports}\n. ~/.bashrc\n`);
  home.write('.bashrc', 'case $- in *i*) ;; *) return ;; esac\nPATH=~/terminal:$PATH\n');

  const dotenv = '  \n  # keys\nset -a\nIN_DOTENV=1\nexport IN_DOTENV_KEY="1"\nWITH_SPACE=a b\nNPM_TOKEN=1\n';
  for (const folder of ['.openclaw', '.codex', '.gemini']) home.write(`${folder}/.env`, dotenv);
  home.write('.claude/skills/kit/.claude-plugin/plugin.json', '{"name": "kit"}');
  home.write('.claude/settings.json', '{"env": {"IN_SETTINGS": "1"}}');
  home.write('project/.claude/settings.json', '{"env": {"IN_PROJECT": "1"}}');
  home.write('project/.claude/settings.local.json', '{"env": {"IN_BAD_JSON": "1",}}');
  const policy = '[shell_environment_policy]\nignore_default_excludes = false\nset = { IN_SETTINGS = "1" }\n';
  if (id === 'codex') home.write('.codex/config.toml', home.read('.codex/config.toml') + policy);
  const security = {
    auth: { selectedType: 'gemini-api-key' },
    environmentVariableRedaction: { enabled: true },
  };
  home.write('.gemini/settings.json', JSON.stringify({ security }));
  const entries = Object.fromEntries(
    ['IN_ENTRY_TOKEN', 'GITHUB_TOKEN'].map((name) => [skillOf(name), { env: { [name]: '1' } }]),
  );
  const config = {
    env: { vars: { IN_SETTINGS: '1' } },
    skills: { entries },
    tools: { exec: { pathPrepend: ['~/prepended'] } },
  };
  home.write('.openclaw/openclaw.json', JSON.stringify({ ...OPENCLAW_CONFIG, ...config }));

  const service = [
    `HOME=${home.dir}`,
    `PATH=${join(home.dir, 'service')}:${join(home.dir, 'both')}:/usr/bin`,
    'IN_SERVICE=1',
  ];
  home.write(
    '.config/systemd/user/openclaw-gateway.service',
    `[Service]\nEnvironment=${service.join(' ')}\n`,
  );
  return service;
}

test.for(REAL_IDS)(
  'a command of the real %s finds just what Skillbar said it would',
  { timeout: REAL_TIMEOUT },
  async (id, context) => {
    const home = makeHome();
    const agent = realAgent(id, home, context);
    const service = furnish(home, id);
    const tools = Object.keys(TOOLS);
    for (const tool of tools) home.skill(skillOf(tool), requires({ bins: [tool] }), '', agent.skills);
    for (const name of VARIABLES) home.skill(skillOf(name), requires({ env: [name] }), '', agent.skills);
    const env = { SHELL: '/bin/bash' };
    home.skill('needs-a-set-key', requires({ env: ['SET_BY_US'] }), '', agent.skills);
    home.write('project/value', `${AWKWARD}\n`);
    await home.cli(['set-key', 'SET_BY_US', '--yes', '--agent', id], {
      cwd: agent.cwd,
      env: { ...agent.env, ...env },
      input: AWKWARD,
    });

    const { stdout } = await home.cli(['health', '--json', '--agent', id], {
      cwd: agent.cwd,
      env: { ...agent.env, ...env },
    });
    const rows: { name: string; status: string }[] = JSON.parse(stdout).skills;
    const said = [...tools, ...VARIABLES].filter(
      (need) => rows.find(({ name }) => name === skillOf(need))?.status === 'ready',
    );

    const look = `for t in ${tools.join(' ')}; do command -v $t && echo "has:$t;"; done\nfor v in ${VARIABLES.join(' ')}; do printenv $v && echo "has:$v;"; done\nprintenv SET_BY_US | cmp - ${agent.cwd}/value && echo 'the key is unchanged'\ntrue`;
    home.write('project/look.sh', look);
    const { sent, output } = await agent.turn({
      command: 'sh ' + join(agent.cwd, 'look.sh'),
      env,
      // As the user starts it in a terminal, and as systemd starts the gateway.
      through: ['/bin/bash', '-lic', 'exec "$@"', 'terminal'],
      gateway: ['/usr/bin/env', '-i', 'SHELL=/bin/bash', ...service],
    });
    // A skill that the agent hides from its model does not work, whatever a command would find.
    const found = [...tools, ...VARIABLES].filter(
      (need) => sent.includes(`has:${need};`) && sent.includes(skillOf(need)),
    );

    expect(output).toContain('Stub reply.');
    expect(['the key is unchanged', 'needs-a-set-key'].filter((text) => !sent.includes(text))).toEqual([]);
    expect({ said, found }).toEqual({ said: found, found: FOUND[id].split(' ') });
  },
);
