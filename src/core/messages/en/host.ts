export const host = {
  'host.start.failed': 'Could not start {file}: {cause}',
  'host.start.check': 'Check that it can be run, and that {cwd} exists.',
  'host.stub.store': "{file} is the Microsoft Store's stub, not Python",
  'host.stub.switchOff': 'Switch the stub off in Settings > Apps > Advanced app settings > App execution aliases.',
  'host.stub.only': '{file} is only a stub: {lacking}',
  'host.stub.noDeveloperTools': "Apple's developer tools are not installed",
  'host.stub.noJava': 'no Java runtime is installed',
  'host.stub.installJdk': 'Install a JDK.',
  'host.stub.installDeveloperTools': 'Run `xcode-select --install`.',
  'host.shell.timedOut': '{shell} timed out: it did not finish starting within {seconds} seconds',
  'host.shell.notStarted': '{shell} could not be started ({code})',
  'host.shell.ended': '{shell} ended with code {code} before it told its PATH',
} as const;
