import type { Env, Host, Os } from './host.ts';

// The variables whose values may be stored: they say where things are, or which version is chosen.
// A list and not a pattern such as *_PATH, which a webhook's secret would match.
const LOCATIONS = new RegExp(
  `^(?:${[
    '(?:|NODE_|PYTHON|GO|GEM_|MAN|INFO|LD_LIBRARY_|PKG_CONFIG_)PATH',
    'PATHEXT|ZDOTDIR|VIRTUAL_ENV|CONDA_PREFIX|DEVELOPER_DIR|PYTHONUSERBASE|GOBIN|GOROOT|BUN_INSTALL|N_PREFIX',
    'XDG_(?:CONFIG|DATA|CACHE|STATE|BIN)_HOME',
    '(?:CODEX|COPILOT|GEMINI_CLI|HERMES|OPENCLAW|CARGO|RUSTUP|VOLTA|PNPM|GEM|JAVA|PIPX|SKILLBAR)_HOME',
    '(?:CLAUDE|OPENCODE|CURSOR|MISE)_CONFIG_DIR|OPENCODE_CONFIG|GEMINI_CLI_SYSTEM_SETTINGS_PATH|CLAUDE_CODE_PLUGIN_CACHE_DIR|COPILOT_SKILLS_DIRS',
    'OPENCLAW_(?:STATE_DIR|CONFIG_PATH|WORKSPACE_DIR|BUNDLED_SKILLS_DIR|PROFILE)',
    '(?:PY|RB|NOD|GO)ENV_(?:ROOT|VERSION)',
    '(?:NVM|FNM|ASDF|ASDF_DATA|MISE_DATA|PIPX_BIN|UV_TOOL|UV_TOOL_BIN)_DIR|NVM_BIN',
    'PLAYWRIGHT_BROWSERS_PATH|PUPPETEER_(?:CACHE_DIR|EXECUTABLE_PATH)',
    'HOMEBREW_(?:PREFIX|CELLAR|REPOSITORY)|NPM_CONFIG_PREFIX|npm_config_prefix|CARGO_INSTALL_ROOT|DENO_INSTALL_ROOT',
  ].join('|')})$`,
);

const PLACEHOLDERS = [
  /^(<[^>]*>|\$?\{+ *[\w .-]+\}+|\[[a-z _-]+\])$/i,
  /^([a-z]{2,4}[-_])?(x{3,}|\.{3}|\*{3,})$/i,
  /^([a-z]{2,4}[-_])?(your|insert|enter|paste)[-_ ]/i,
  /(key|token|secret|password|goes)[-_ ]here$/i,
  /^(todo|tbd|fixme|dummy|null|undefined|example|placeholder|(change|replace)[-_ ]?(me|this))$/i,
];

export function isLocationVariable(name: string): boolean {
  return LOCATIONS.test(name);
}

/** Whether a value is set, and whether it was merely copied from a manual, as `YOUR_KEY_HERE` is. */
export function kindOfValue(value: string | undefined): 'set' | 'placeholder' | undefined {
  const text = value?.trim();
  if (!text) return undefined;
  return text.length < 100 && PLACEHOLDERS.some((form) => form.test(text)) ? 'placeholder' : 'set';
}

/** Windows ignores the case of a variable's name. */
export function variableName(name: string, os: Os): string {
  return os === 'win32' ? name.toUpperCase() : name;
}

export function withVariableNames(env: Env, os: Os): Env {
  if (os !== 'win32') return env;
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [variableName(name, os), value]));
}

/** What stands for another variable in the config's `env`: `{{env.NAME}}`. */
export const VARIABLE_REFERENCE = /\{\{\s*env\.(\w+)\s*\}\}/g;

export function referencedVariables(template: string, { os }: Pick<Host, 'os'>): string[] {
  return [...template.matchAll(VARIABLE_REFERENCE)].map(([, name = '']) => variableName(name, os));
}
