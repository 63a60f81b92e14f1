export const cli = {
  'cli.debugIt': 'Run it again with SKILLBAR_DEBUG=1, and report what it prints.',
  'cli.noTerminal': 'There is no terminal to ask "{question}", so nothing was changed.',
  'cli.passFlag': 'Run it in a terminal, or pass {flag}.',
} as const;
