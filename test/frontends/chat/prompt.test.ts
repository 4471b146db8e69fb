import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { promptFrame, rowsAboveCaret } from '../../../src/frontends/chat/prompt.ts';
import { cut } from '../../../src/frontends/chat/rows.ts';

// The bar marks the caret, and the terminal is 10 columns wide.
test.each([
  ['|', ['› '], 2, 0],
  ['ab|c', ['› abc'], 4, 0],
  ['山火|事', ['› 山火事'], 6, 0],
  ['e\u0301🇺🇸|', ['› e\u0301🇺🇸'], 5, 0],
  ['abcdefg|', ['› abcdefg'], 9, 0],
  ['abcdefg|h', ['› abcdefg', '  h'], 2, 1],
  ['山火事山|', ['› 山火事', '  山'], 4, 1],
  ['|aaaaaaabbbbbbbcccccccd', ['› aaaaaaa', '  bbbbbbb', '  ccccccc…'], 2, 0],
  ['aaaaaaabbbbbbbcccccccd|', ['›…bbbbbbb', '  ccccccc', '  d'], 3, 2],
])('the caret of %s', (marked, shown, x, y) => {
  const { rows, caret } = promptFrame({ text: marked.replace('|', ''), cursor: marked.indexOf('|') }, 10);
  expect([rows.map(stripVTControlCharacters), caret]).toEqual([shown, { x, y }]);
});

test.each([
  [20, 8, 1],
  [5, 4, 2],
  [5, 5, 3],
  [5, 10, 3],
  [3, 0, 5],
])('rewrapped to %i columns, a caret at %i is %i rows down', (columns, x, above) => {
  const rows = [
    `\x1b[2m${columns === 3 ? '山火事山火' : '0123456789'}\x1b[22m`,
    '0123456789',
    'a hint below the caret',
  ];
  expect(rowsAboveCaret({ rows, caret: { x, y: 1 } }, columns)).toBe(above);
});

test('a row cut at a wide character does not overhang', () => {
  expect([cut('山火事山', 6), cut('山火事山', 7), cut('山火事山', 8)]).toEqual(['山火…', '山火事…', '山火事山']);
});
