import { readFileSync } from 'node:fs';
import Module, { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { loadThenTune } from './v8-flags.ts';

type Factory = (
  exports: unknown,
  require: NodeJS.Require,
  module: NodeJS.Module,
  file: string,
  folder: string,
) => void;

/** A chunk as a script. The build and the loader must give V8 the very same text. */
export function chunkScript(file: string, cachedData?: Buffer): Script {
  return new Script(Module.wrap(readFileSync(file, 'utf8')), { filename: file, cachedData });
}

/**
 * Loads the CLI's chunks with the bytecode that the build left beside them: compiling is much of a short run.
 * Another version of V8 refuses the bytecode, and compiles the text.
 */
export function loadFromBytecode(require: NodeJS.Require): void {
  require.extensions['.cjs'] = (module, file) =>
    loadThenTune(() => {
      const factory = chunkScript(file, bytecodeOf(file)).runInThisContext() as Factory;
      factory.call(module.exports, module.exports, createRequire(file), module, file, dirname(file));
    });
}

function bytecodeOf(file: string): Buffer | undefined {
  try {
    return readFileSync(`${file}.bytecode`);
  } catch {
    return undefined;
  }
}
