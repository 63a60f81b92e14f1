import fc from 'fast-check';
import { forEachChild, parse, type SyntaxNode } from 'unbash';
import { expect, test } from 'vitest';
import { plainCommands } from '../../../src/core/infer/shell/plain-commands.ts';

test('the short cut finds the commands that the parser finds', () => {
  const word = fc.constantFrom(
    'gh',
    '--all',
    '"a | b"',
    "'x && y'",
    'a#b',
    '"say \\"hi\\""',
    'type',
    'x 2>&1',
    'x 2>/dev/null',
    '$X',
    '{baseDir}/a.sh',
    'K=v',
    '"two\nlines"',
  );
  const command = fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => words.join(' '));
  const joint = fc.constantFrom('\n', ' | ', ' && ', ' # it is | here\n', ' \\\n  ');
  const text = fc.tuple(fc.array(fc.tuple(command, joint)), command).map((parts) => parts.flat(2).join(''));
  fc.assert(
    fc.property(text, (source) => {
      const parsed: unknown[] = [];
      const visit = (node: SyntaxNode) => {
        if (node.type === 'Command' && node.name)
          parsed.push([node.name.value, node.name.pos, node.args.length + 1]);
        forEachChild(node, visit);
      };
      visit(parse(source));
      fc.pre(!/type [^]*&&|&&[^]*type /.test(source));
      expect(plainCommands(source)?.map(({ argv, offset }) => [argv[0], offset, argv.length])).toEqual(
        parsed,
      );
    }),
    { seed: 7, numRuns: 300 },
  );
});
