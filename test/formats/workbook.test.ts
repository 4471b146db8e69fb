import { expect, test } from 'vitest';
import { read as readMap, zip } from '../support/files.ts';
import { read } from '../support/tables.ts';
import { workbook, workbookParts } from '../support/workbook.ts';

const CREWS = [
  ['crew', 'hours'],
  ['A', 10],
  ['B', 20],
];
const CREW_COLUMNS = { crew: ['A', 'B'], hours: [10, 20] };
const withCell = (cell, settings) =>
  workbook(
    [
      {
        rows: [
          ['name', 'lat', 'lon', 'value'],
          ['A', 47, -121, cell],
        ],
      },
    ],
    settings,
  );

test.each([
  [[0.45, '0%'], '45%', 0.45],
  [[0.07, '0.0%;[Red]-0.0%'], '7%', 0.07],
  ['<c><f>1/4</f><v>0.25</v></c>', 0.25, 0.25],
  [[45, '0"%"'], 45, 45],
  [[45, '0\\%'], 45, 45],
  [[12.5, '0.0\\ \\h\\a'], 12.5, 12.5],
  [[3, '0 "days"'], 3, 3],
  [[9.5, '0.00 [$€-de-DE]'], 9.5, 9.5],
])('%j is %j on a map and %j in a dataset', async (cell, shown, stored) => {
  expect((await readMap(withCell(cell))).features.properties[0].value).toBe(shown);
  expect((await read(withCell(cell))).columns.value).toEqual([stored]);
});

test.each([
  [[46247, 'yyyy-mm-dd'], '', '2026-08-13'],
  [[44785, 'yyyy-mm-dd'], 'date1904="1"', '2026-08-13'],
  [[44785, 'm/d/yy'], 'date1904="true"', '2026-08-13'],
  [[46247, 'm/d/yy'], 'date1904="false"', '2026-08-13'],
  [[46247.5, 'h:mm'], '', '2026-08-13T12:00:00'],
  [[0.5, 'h:mm'], '', '12:00:00'],
  [[0.5, 'h:mm'], 'date1904="1"', '12:00:00'],
  [[100.25, '[h]:mm'], '', '2406:00:00'],
  [[-0.25, '[h]:mm'], 'date1904="1"', '-06:00:00'],
])('%j with the settings "%s" is %s', async (cell, settings, text) => {
  expect((await read(withCell(cell, settings))).columns.value).toEqual([text]);
});

test('a merged label is in each of its rows, and a merged title is no header', async () => {
  const rows = [
    ['Burns'],
    ['district', 'unit', 'acres'],
    ['North', 'a', 1],
    ['covered', 'b', 2],
    ['South', 'c', 3],
    [null],
  ];
  const got = await read(workbook([{ rows, merges: ['A1:C1', 'A3:A4', 'A5:A1048576'] }]));
  expect(got.columns).toEqual({ district: ['North', 'North', 'South'], unit: ['a', 'b', 'c'], acres: [1, 2, 3] });
});

test('a merged number counts once, with a warning', async () => {
  const got = await read(workbook([{ rows: CREWS, merges: ['B2:B3'] }]));
  expect([got.columns.hours, got.codes]).toEqual([[10, null], ['odd-table']]);
});

test.each(['hidden', 'veryHidden'])(
  'a %s sheet is a dataset only by name, and is a map with a warning',
  async (state) => {
    const places = [
      ['name', 'lat', 'lon'],
      ['Old', 47, -121],
    ];
    const bytes = workbook([{ name: 'Lists', state, rows: places }, { rows: CREWS }]);
    expect((await read(bytes)).columns).toEqual(CREW_COLUMNS);
    expect((await read(bytes, { sheet: 'lists' })).columns.name).toEqual(['Old']);
    expect((await readMap(bytes)).warnings[0].message).toContain('"Lists", which is hidden');
  },
);

test('a chart on its own tab, and a format in the furthest cell, change nothing', async () => {
  const got = await read(workbook([{ name: 'Chart' }, { rows: [...CREWS, ['<c r="XFD1048576" s="0"/>']] }]));
  expect([got.columns, got.codes]).toEqual([CREW_COLUMNS, []]);
});

test('a formula with no result is counted, and one whose result is no text is not', async () => {
  expect((await read(withCell('<c><f>1+1</f></c>'))).codes).toContain('odd-table');
  expect((await read(withCell('<c t="str"><f>""</f><v></v></c>'))).codes).toEqual([]);
});

test('shared text is found in any letter case, without its pronunciation, and is never taken for empty', async () => {
  const parts = workbookParts([{ rows: [...CREWS, ['<c t="s"><v>0</v></c>', 30]] }]);
  const strings = '<sst><si><r><t>C</t></r><r><t>D</t></r><rPh><t>see</t></rPh></si></sst>';
  expect((await read(zip({ ...parts, 'xl/SharedStrings.xml': strings }))).columns.crew).toEqual(['A', 'B', 'CD']);
  await expect(read(zip(parts))).rejects.toThrow('lacks its table of text');
});

test.each([
  ['cut short', (xml) => xml.slice(0, xml.lastIndexOf('<row>'))],
  ['bad address', (xml) => xml.replace('<c>', '<c r="?">')],
  ['10,000,000 values', (xml) => xml.replace('<c>', '<c r="XFD1000000">')],
  ['merged cells overlap', (xml) => xml.replace('<mergeCells>', `$&${'<mergeCell ref="A1:B3"/>'.repeat(2)}`)],
])('a sheet is refused by its reason: %s', async (reason, edit) => {
  const parts = workbookParts([{ rows: CREWS }]);
  await expect(read(zip({ ...parts, 'xl/tab0.xml': edit(parts['xl/tab0.xml']) }))).rejects.toThrow(reason);
});

test("text with decimal commas settles a map's other text, and never its numbers", async () => {
  const rows = [
    ['lat', 'lon', 'acres'],
    ['47,5', -121, '1.750'],
    [47, -121, 2.125],
  ];
  const { features } = await readMap(workbook([{ rows }]));
  expect(features.properties.map(({ acres }) => acres)).toEqual([1750, 2.125]);
});

test('a row of dashes under the header is left out, with a warning', async () => {
  const got = await read(workbook([{ rows: CREWS.toSpliced(1, 0, ['-', '-']) }]));
  expect([got.columns, got.codes]).toEqual([CREW_COLUMNS, ['rows-skipped']]);
});
