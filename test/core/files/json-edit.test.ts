import fc from 'fast-check';
import JSON5 from 'json5';
import { expect, test } from 'vitest';
import { parseDocument } from '../../../src/core/files/json-document.ts';
import { addToList, removeValue } from '../../../src/core/files/json-edit.ts';

test.for([
  ['{\n\t"a": 1 // one\n}\n', '{\n\t"a": 1, // one\n\t"list": [\n\t\t"x"\n\t]\n}\n'],
  ['{\r\n  a: 1,\r\n}', '{\r\n  a: 1,\r\n  "list": [\r\n    "x"\r\n  ],\r\n}'],
  ['\ufeff{"list":["é😀"]}', '\ufeff{"list":["é😀", "x"]}'],
  ['{ // why\n}', '{ // why\n  "list": [\n    "x"\n  ]\n}'],
] as const)('an addition to %j follows its style, and can be taken out', ([before, after]) => {
  const added = addToList(parseDocument(before, 'json5'), ['list'], 'x');
  expect(added.text).toBe(after);
  expect(removeValue(added, ['list', JSON5.parse(after).list.length - 1]).text).toBe(before);
});

test('whatever the layout, an edit changes one value and keeps every comment', () => {
  const gap = fc.constantFrom('', ' ', '\n', '\r\n  ', ' // c\n', '/* c */', '\n/* c\n*/\n');
  const draw = fc.record({
    items: fc.array(fc.nat(9), { maxLength: 3 }),
    trailing: fc.boolean(),
    gaps: fc.array(gap, { minLength: 24, maxLength: 24 }),
    at: fc.nat(),
  });
  fc.assert(
    fc.property(draw, ({ items, trailing, gaps, at }) => {
      const list = items.flatMap((item, index) =>
        index < items.length - 1 || trailing ? [item, ','] : [item],
      );
      const words = [
        '{',
        'a',
        ':',
        "'}'",
        ',',
        'list',
        ':',
        '[',
        ...list,
        ']',
        ...(trailing ? [','] : []),
        '}',
      ];
      const text = words.map((word, index) => `${word}${gaps[index]}`).join('');
      const added = addToList(parseDocument(text, 'json5'), ['list'], 10);
      const all = [...items, 10];
      const rest = all.toSpliced(at % all.length, 1);
      const removed = removeValue(added, ['list', at % all.length]).text;

      expect(JSON5.parse(added.text)).toEqual({ a: '}', list: all });
      expect({ list: [], ...JSON5.parse(removed) }).toEqual({ a: '}', list: rest });
      expect(added.text.split(' c').length).toBe(text.split(' c').length);
      expect(removed.split(' c').length).toBe(text.split(' c').length);
    }),
    { seed: 8, numRuns: 2000 },
  );
});
