import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FORMATS } from '../../src/tables/write.ts';
import { seeded } from '../support/mutate.ts';
import { tableOf } from '../support/tables.ts';

const written = (format, columns) => [...FORMATS[format](tableOf(columns))].join('');

test('no cell or header is a formula, and negative numbers stay numbers', () => {
  const cells = ['=1+1', '+A1', '-2+3', '@SUM(A1)', ' =1', '\t1', 'a;=1', -5, '-5.5', 'a, "b"', null];
  expect(parse(written('csv', { '=head': cells })).flat()).toEqual([
    ...["'=head", "'=1+1", "'+A1", "'-2+3", "'@SUM(A1)", "' =1", "'\t1", "a;'=1"],
    ...['-5', '-5.5', 'a, "b"', ''],
  ]);
});

test('CSV changes nothing but by adding apostrophes, and JSON nothing at all', () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@(;,"\n\r\t a1é') });
  fc.assert(
    fc.property(fc.array(text, { minLength: 1 }), (cells) => {
      const back = parse(written('csv', { a: cells }), { from: 2 }).flat();
      expect(back.map((cell) => cell.replaceAll("'", ''))).toEqual(cells);
      expect(back.filter((cell) => /^\s*[=+\-@]/.test(cell) && !/^-\d+$/.test(cell))).toEqual([]);
      expect(JSON.parse(written('json', { a: cells }))).toEqual(cells.map((a) => ({ a })));
    }),
    seeded(500),
  );
});

test('Markdown cells stay text', () => {
  expect(written('md', { sum_n: [1], 'a|b': ['![x](http://h)\n<b>*\\|'] })).toBe(
    '| sum_n | a\\|b |\n| ---: | --- |\n| 1 | !\\[x\\](http\\://h) \\<b\\>\\*\\\\\\| |\n',
  );
});
