import { lineEnd } from '../../skills/code-blocks.ts';
import { locator, readCode, type Notes } from '../notes/notes.ts';
import type { Visit } from './read-script.ts';

const MAX_SAMPLES = 100;

/** Notes what samples import. Returns the skill's own modules among that, which show that the agent is to run them. */
export function readSamples(samples: Notes['samples'], notes: Notes): Visit[] {
  return samples.slice(0, MAX_SAMPLES).flatMap(({ runner, code }) => {
    const language = notes.languages.get(runner);
    // What follows the last import is not parsed, unless it starts a browser.
    const last = Math.max(code.text.lastIndexOf('import '), code.text.lastIndexOf('require('));
    if (!language || last === -1) return [];
    readCode(
      language,
      {
        ...code,
        text: code.text.includes('.launch(') ? code.text : code.text.slice(0, lineEnd(code.text, last)),
      },
      notes,
    );
    const role = code.role === 'mention' ? code.role : 'runs';
    const own = notes.imported.splice(0).map((path): Visit => ({ path, role, runner, isEntry: false }));
    if (own.length > 0)
      notes.occurrences.push({ kind: 'command', name: runner, role, at: locator(code)(last) });
    return own;
  });
}
