// Set by the system, a terminal, CI or the agent, or a switch that no skill depends on.
const AMBIENT =
  /^(?:HOME|USER(?:NAME|PROFILE)?|LOGNAME|SHELL|(?:OLD)?PWD|(?:[A-Z]*|NODE_|\w+_(?:LIBRARY|CONFIG)_)PATH|TE?MP(?:DIR)?|TERM\w*|LANG|LC_\w+|TZ|EDITOR|VISUAL|PAGER|BROWSER|DISPLAY|HOSTNAME|HOSTTYPE|OSTYPE|E?UID|PPID|RANDOM|SECONDS|LINENO|FUNCNAME|PIPESTATUS|IFS|REPLY|OPT(?:ARG|IND)|COLUMNS|LINES|BASH\w*|ZSH\w*|XDG_\w+|(?:LOCAL)?APPDATA|PROGRAMFILES|CI|DEBUG|VERBOSE|(?:NO|FORCE)_COLOR|NODE_(?:ENV|OPTIONS)|PYTHON\w*|VIRTUAL_ENV|(?:HTTPS?|ALL|NO)_PROXY|SSH_\w+|TMUX|ARGUMENTS|CLAUDE_(?:PLUGIN|PROJECT|SKILL|SESSION|ENV)_\w+|CODEX_HOME|GITHUB_(?!\w*(?:TOKEN|PAT|KEY|SECRET|USER))\w+|RUNNER_\w+|CI_\w+|SKILL(?:S|BAR)?_\w+|BASE_?DIR)$/;
const STAND_IN = /^(?:YOUR|MY|SOME|EXAMPLE|XXX|FOO|INSERT|REPLACE|PLACEHOLDER|ENV_VAR|VAR)(?:_|$)|_HERE$|_$/;
const SECRET =
  /(?:^|_)(?:(?:API)?KEY|TOKEN|SECRET|PASS(?:WORD|PHRASE|WD)?|PAT|CREDENTIALS|CLIENT_ID|APP_ID|KEY_ID|WEBHOOK(?:_URL)?|COOKIE|MNEMONIC|SID|JWT)$/;
const GENERIC =
  /^(?:(?:API|ACCESS|AUTH|BEARER|REFRESH|SESSION|PAGE|NEXT|CLIENT|SECRET|PUBLIC|ID|NEW|USER|APP|JWT|CSRF|CACHE|PRIMARY|FOREIGN|PROJECT|ISSUE|ADMIN|TEST|SRC|DST|SELL(?:ER)?|BUY(?:ER)?|FROM|TO|INPUT|OUTPUT)_)*(?:(?:API)?KEY|TOKEN|SECRET|PASS(?:WORD|PHRASE)?|ID|PAT|JWT|COOKIE|SID|CREDENTIALS|WEBHOOK_URL)$/;

// `SHOP_CREATE_WEBHOOK` names a tool or an operation.
const ACTION =
  /_(?:CREATE|GET|LIST|DELETE|UPDATE|REMOVE|REVOKE|FETCH|ADD|SET|GENERATE|VALIDATE|RETRIEVE|TRIGGER)_/;

/** Of one script, since each takes a search of it. */
export const MAX_VARIABLES = 60;

/** Whether a user could be expected to set it. */
export function isSettable(name: string): boolean {
  return /^[A-Z][A-Z0-9_]{2,63}$/.test(name) && !AMBIENT.test(name) && !STAND_IN.test(name);
}

/** A credential of some named service. `$API_KEY` and `$TOKEN` are as often a place to paste one. */
export function isServiceSecret(name: string): boolean {
  return SECRET.test(name) && !GENERIC.test(name) && !ACTION.test(name);
}

/** Says whose account or server is meant, for which there can be no default. */
export function isAccountSetting(name: string): boolean {
  return (
    /^[A-Z0-9]+_(?:URL|HOST(?:NAME)?|SERVER|EMAIL|USER(?:NAME|_ID)?|(?:ACCOUNT|TENANT)_ID|(?:SUB)?DOMAIN|WORKSPACE|ENDPOINT)$/.test(
      name,
    ) && !/^(?:API|BASE|REPO|TARGET|DATABASE|DB|RPC)_/.test(name)
  );
}

export function isGenericName(name: string): boolean {
  return GENERIC.test(name);
}

/** Whether a script's messages hold one such as "NAME is not set", which offers no other way. */
export function complainsOf(name: string, messages: string): boolean {
  const complaint = String.raw`(?:[Mm]issing|[Ss]et|requires?) (?:the |env\w* )?(?:var\w* )?${name}\b|\b${name}\b[^"'$\n]{0,40}(?:not set|required|must be set|missing|not found)`;
  const index = messages.search(complaint);
  if (index === -1 || /\b(?:one of|either)\b/i.test(messages.slice(Math.max(0, index - 150), index + 60)))
    return false;
  const [rest = ''] = messages.slice(index).split('\n', 1);
  return !/\bor\b|warn|skip|optional|^\s*#/i.test(
    messages.slice(messages.lastIndexOf('\n', index) + 1, index) + rest,
  );
}

/** The service answers without it too, only less often. */
export function raisesRateLimit(name: string): boolean {
  return /^(?:(?:GITHUB|GH|HF)_TOKEN|(?:NCBI|S2|SEMANTIC_SCHOLAR)_API_KEY)$/.test(name);
}
