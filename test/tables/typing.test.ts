import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toAmount } from '../../src/formats/values/amounts.ts';
import { typeColumns } from '../../src/tables/typing.ts';
import { seeded } from '../support/mutate.ts';
import { read } from '../support/tables.ts';

function typed(cells, { name = 'amount', ...typing } = {}) {
  const { table, warnings } = typeColumns([name], [cells], typing);
  return { cells: table.column(0), codes: warnings.map(({ code }) => code) };
}

test.each([
  ['1,234.50|12|-0.5|1e3', [1234.5, 12, -0.5, 1000]],
  ['1.234,50 €|1.234 €|0,5 €', [1234.5, 1234, 0.5]],
  ['$1,234|($12)|-$3|$(4)|$-5', [1234, -12, -3, -4, -5]],
  ['1\u202f234,5|1 000|−2|3-', [1234.5, 1000, -2, -3]],
  ["1'234.5|12,34,567", [1234.5, 1234567]],
  ['45%|2.5 %|0', [45, 2.5, 0]],
  ['1|n/a|-|NULL|#N/A|#DIV/0!|NaN', [1, null, null, null, null, null, null]],
  ['1.234|0.125', [1.234, 0.125]],
])('%s are numbers', (cells, numbers) => {
  expect(typed(cells.split('|'))).toEqual({ cells: numbers, codes: [] });
});

test.each([
  ['ZIP', '98101|98102'],
  ['Station Phone', '2065551234'],
  ['ref', '007|12'],
  ['ref', '12345678901234567890|1'],
  ['contact', '+12065551234'],
  ['host', '192.168.100.200'],
  ['part_id', '12E3|14'],
  ['version', '1.10|1.9'],
  ['price', '$5|€5'],
  ['share', '0.5|50%'],
  ['country', 'NA|US'],
])('%s of %s stays text', (name, cells) => {
  expect(typed(cells.split('|'), { name }).cells).toEqual(cells.split('|'));
});

test('a name that only mentions a label is still an amount', () => {
  for (const name of ['phone_sales', 'EVs per ZIP']) expect(typed(['12'], { name }).cells).toEqual([12]);
});

test('1.234 is never guessed at in silence', async () => {
  const file = 'item;amount\na;1.234\nb;2.500\n';
  expect(await read(file)).toMatchObject({ columns: { amount: ['1.234', '2.500'] }, codes: ['ambiguous-number'] });
  expect((await read(file, { decimal: ',' })).columns.amount).toEqual([1234, 2500]);
  expect((await read(file, { decimal: '.' })).columns.amount).toEqual([1.234, 2.5]);
  expect((await read('rate;amount\n0,5;1.234\n')).columns.amount).toEqual([1234]);
  expect((await read('lat;lon;amount\n47.123;8.5412;1.234\n')).columns).toEqual({
    lat: [47.123],
    lon: [8.5412],
    amount: ['1.234'],
  });
  expect(typed(['1.200', '850']).codes).toEqual(['ambiguous-number']);
  expect(typed(['1.5', '2,5', '1,234']).codes).toEqual(['ambiguous-number']);
  expect(typed(['1,234'])).toEqual({ cells: [1234], codes: ['number-assumed'] });
});

test('one word keeps a column of numbers as text, and is named', () => {
  expect(typed(['1', '2', 'about 3'])).toEqual({ cells: ['1', '2', 'about 3'], codes: ['mixed-column'] });
});

test('amounts in any locale read back as they were', () => {
  const locale = fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN', 'sv-SE', 'pt-BR');
  const style = fc.constantFrom(
    { minimumFractionDigits: 2 },
    { style: 'currency', currency: 'EUR' },
    { style: 'currency', currency: 'EUR', currencySign: 'accounting' },
  );
  fc.assert(
    fc.property(locale, style, fc.array(fc.integer(), { minLength: 1 }), (locale, style, cents) => {
      const amounts = cents.map((cent) => cent / 100);
      const { format } = new Intl.NumberFormat(locale, style);
      expect(typed(amounts.map(format)).cells).toEqual(amounts);
    }),
    seeded(500),
  );
});

test('whatever reads as an amount is finite, and keeps its digits', () => {
  const text = fc.string({ unit: fc.constantFrom(..."0123456789.,' -()$%"), maxLength: 12 });
  const digits = (value) => value.replace(/\D/g, '').replace(/^0+|0+$/g, '');
  fc.assert(
    fc.property(text, (cell) => {
      const amount = toAmount(cell) ?? {};
      for (const value of [amount['.'], amount[',']].filter((each) => each !== undefined))
        expect(digits(value.toExponential().split('e')[0])).toBe(digits(cell));
    }),
    seeded(5000),
  );
});
