import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import type { TestContext } from 'vitest';
import { ROOT, type makeHome } from '../home.ts';
import { needs, sharedFile } from '../needs.ts';

export type Home = ReturnType<typeof makeHome>;
export type RealId = keyof typeof SETUPS;

/** A shell command, or a skill to load. */
type Step = string | { skill: string; file: string };

export const REAL_TIMEOUT = 600_000;

const BWRAP = '/usr/bin/bwrap';
// No network but its own loopback, and no process left afterwards.
const ISOLATION = '--dev-bind / / --proc /proc --unshare-net --unshare-pid --die-with-parent'.split(' ');
const PORT = 18080;
const URL = `http://127.0.0.1:${PORT}`;
const ASK = 'Can you read my notes?';

export const OPENCLAW_CONFIG = {
  gateway: { mode: 'local', auth: { mode: 'token', token: 'stub-token' } },
  agents: { defaults: { model: { primary: 'stub/stub' } } },
  // Its memory would look for a provider of embeddings.
  plugins: { slots: { memory: 'none' } },
  models: {
    providers: {
      stub: {
        baseUrl: `${URL}/v1`,
        apiKey: 'stub',
        api: 'openai-completions',
        models: [{ id: 'stub', name: 'Stub', contextWindow: 200_000, maxTokens: 1000 }],
      },
    },
  },
};

interface Setup {
  skills: string;
  /** For one turn against the mock model, in which a command needs no approval. */
  args: string[];
  env?: Record<string, string>;
  files?: Record<string, string>;
}

const SETUPS = {
  openclaw: {
    skills: '.openclaw/skills',
    args: ['agent', '--agent', 'main', '--message', ASK],
    files: {
      '.openclaw/openclaw.json': `// JSON5, as people write it\n${JSON.stringify(OPENCLAW_CONFIG, null, 2)}\n`,
    },
  },
  claude: {
    skills: '.claude/skills',
    args: ['-p', ASK, '--allowedTools', 'Bash,Skill'],
    env: {
      ANTHROPIC_BASE_URL: URL,
      ANTHROPIC_API_KEY: 'stub',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
  },
  codex: {
    skills: '.codex/skills',
    // The flag stands in for the user's approval in /hooks.
    args: ['exec', '--skip-git-repo-check', '--dangerously-bypass-hook-trust', ASK],
    files: {
      '.codex/config.toml': `model = "stub"\nmodel_provider = "stub"\n[model_providers.stub]\nname = "Stub"\nbase_url = "${URL}/v1"\n`,
    },
  },
  gemini: {
    skills: '.gemini/skills',
    args: ['--yolo', '--model', 'gemini-2.5-flash', '--prompt', ASK],
    env: { GOOGLE_GEMINI_BASE_URL: URL, GEMINI_API_KEY: 'stub', GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    files: { '.gemini/settings.json': '{ "security": { "auth": { "selectedType": "gemini-api-key" } } }' },
  },
  copilot: {
    skills: '.copilot/skills',
    args: ['--allow-all', '--prompt', ASK],
    env: { COPILOT_OFFLINE: 'true', COPILOT_PROVIDER_BASE_URL: `${URL}/v1`, COPILOT_MODEL: 'stub' },
  },
  opencode: {
    skills: '.config/opencode/skills',
    args: ['run', '--model', 'stub/stub', ASK],
    env: { OPENCODE_DISABLE_MODELS_FETCH: 'true' },
    files: {
      '.config/opencode/opencode.json': JSON.stringify({
        provider: {
          stub: { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${URL}/v1` }, models: { stub: {} } },
        },
      }),
    },
  },
} satisfies Record<string, Setup>;

export const REAL_IDS = Object.keys(SETUPS) as RealId[];

/**
 * Sets a real agent up in this home, or skips the test. SKILLBAR_TEST_OPENCLAW=1 allows OpenClaw, and
 * SKILLBAR_TEST_AGENTS names a folder with the other agents' commands.
 */
export function realAgent(id: RealId, home: Home, context: TestContext) {
  const { skills, args, env: own, files = {} }: Setup = SETUPS[id];
  const argv = commandOf(id, context);
  needs(context, existsSync(BWRAP), 'bubblewrap');
  home.linkNode();
  for (const [path, text] of Object.entries(files)) home.write(path, text);
  const cwd = join(home.write('project/README.md', ''), '..');
  const env = { HOME: home.dir, PATH: home.env.PATH, SHELL: '/bin/sh', ...own };
  const isolated = (words: string[], more?: object) =>
    execa(BWRAP, [...ISOLATION, ...words], {
      cwd,
      env: { ...env, ...more },
      extendEnv: false,
      maxBuffer: 2 ** 28,
    });

  /** `through` starts the agent, and `gateway` OpenClaw's gateway. */
  const turn = async (
    plan: { command?: string | Step[]; env?: object; through?: string[]; gateway?: string[] } = {},
  ) => {
    const service =
      id === 'openclaw'
        ? { argv: [...(plan.gateway ?? []), ...argv, 'gateway', 'run'], ready: '] ready' }
        : undefined;
    const steps = {
      port: PORT,
      turn: [...(plan.through ?? []), ...argv, ...args],
      command: plan.command,
      service,
    };
    const { stdout } = await isolated(
      [process.execPath, join(ROOT, 'test/support/agents/one-turn.mjs'), JSON.stringify(steps)],
      plan.env,
    );
    const { requests, output } = JSON.parse(stdout) as { requests: string[]; output: string };
    const each = requests.map(textsIn);
    return { sent: each.join('\n'), requests: each, output };
  };
  return { skills, cwd, env, argv, isolated, turn };
}

function textsIn(body: string) {
  const texts: string[] = [];
  JSON.parse(body || '{}', (_, value) => {
    if (typeof value === 'string') texts.push(value);
    return value;
  });
  return texts.join('\n');
}

function commandOf(id: RealId, context: TestContext) {
  if (id !== 'openclaw') {
    const folder = process.env.SKILLBAR_TEST_AGENTS;
    needs(
      context,
      folder && existsSync(join(folder, id)),
      `${id} in the folder that SKILLBAR_TEST_AGENTS names`,
    );
    return [join(folder, id)];
  }
  const installer = sharedFile('tools/openclaw');
  needs(
    context,
    process.env.SKILLBAR_TEST_OPENCLAW && installer,
    'SKILLBAR_TEST_OPENCLAW=1 and ../shared/tools/openclaw',
  );
  const prefix = execFileSync(installer, ['--where'], { encoding: 'utf8' }).trim();
  return [join(prefix, 'node/bin/node'), join(prefix, 'node_modules/openclaw/openclaw.mjs')];
}
