#!/usr/bin/env node
import { codeOf } from '../core/messages/errors.ts';

// `skillbar list | head` closes the pipe early, which is no fault.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') throw error;
  process.exit();
});

// With nothing left to do, taking the heap apart would only cost time.
process.once('beforeExit', () => process.exit());

void import('./program.ts').then(({ runProgram }) => runProgram(process.argv.slice(2)));
