#!/usr/bin/env node
// An agent waits for this at the start of each session, so nothing is loaded before it is needed.

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // `skillbar list | head` closes the pipe early, which is no fault.
  if (error.code === 'EPIPE') process.exit();
  void import('./terminal/output.ts').then(({ endOnLostOutput }) => endOnLostOutput(error));
});
// There is nowhere left to say that it failed.
process.stderr.on('error', () => undefined);

// With nothing left to do, taking the heap apart would only cost time.
process.once('beforeExit', () => process.exit());

void start(process.argv.slice(2));

async function start(argv: string[]): Promise<void> {
  if (process.platform === 'win32' && process.versions.electron)
    (await import('./terminal/console-input.ts')).openConsoleInput();
  await (await import('./program.ts')).runProgram(argv);
}
