export const host = {
  'host.start.failed': 'Could not start {file}: {cause}',
  'host.start.check': 'Check that it can be run, and that {cwd} exists.',
} as const;
