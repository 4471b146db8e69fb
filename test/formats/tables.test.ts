import { expect, test } from 'vitest';
import { toTime } from '../../src/formats/values/dates.ts';
import { readDataset } from '../../src/tables/read.ts';
import { POINTS_CSV, read } from '../support/files.ts';

test.each([
  ['as it is', POINTS_CSV],
  ['semicolons and decimal commas', 'Name;Latitude;Longitude\r\nCañón;47,4;-121,4\r\nSpring, upper;47,5;-121,3125'],
  [
    'tabs in UTF-16',
    Buffer.from('\ufeffTITLE\tY\tX\nCañón\t47.4\t-121.4\nSpring, upper\t47.5\t-121.3125\n', 'utf16le'),
  ],
  [
    'a title, empty rows and a footer of totals',
    `Water report, 2026\n\n,,\n${POINTS_CSV.replace('\n', '\n\n')},,\nTotal,94.9,-242.7\n`,
  ],
  ["Excel's sep line", `sep=|\nname|GPS Lng|GPS Lat\nCañón|-121.4|47.4\nSpring, upper|-121.3125|47.5`],
  ['degrees and minutes', `name,lat,long\nCañón,N 47° 24',W 121° 24'\n"Spring, upper",47°30'00"N,121°18'45"W`],
  ['one column for both', 'name,coordinates\nCañón,"47.4, -121.4"\n"Spring, upper",POINT (-121.3125 47.5)'],
  ['a repeated header', `${POINTS_CSV}name,lat,lon\n`],
])('points are read with %s', async (_, contents) => {
  const { features, isIncomplete } = await read(contents);
  expect([...features.geometry.coords]).toEqual(
    [-121.4, 47.4, -121.3125, 47.5].map((value) => expect.closeTo(value, 9)),
  );
  expect(features.properties.map(({ name }) => name)).toEqual(['Cañón', 'Spring, upper']);
  expect(isIncomplete).toBe(false);
});

test('a row with no position is counted', async () => {
  expect((await read(`${POINTS_CSV}Lost,,\nOdd,n/a,3`)).warnings[0].message).toBe(
    'file: skipped 1 feature with no coordinates, 1 feature with coordinates that are not numbers.',
  );
});

test('decimal commas that break the columns are refused, not misread', async () => {
  await expect(read('lat,lon\n47,4,-121,4\n')).rejects.toThrow('4 cells in row 1 under a header of 2');
});

const firms = (date, time = '45') => `LATITUDE;LONGITUDE;ACQ_DATE;ACQ_TIME;FRP\n47,4;-121,4;${date};${time};12,5\n`;

test.each([
  ['2026-08-14', '0045'],
  ['8/14/2026', '45'],
  ['14/08/26', '0:45'],
  ['14.08.2026', '45,0'],
  ['Aug 14, 2026', '00:45:00'],
  ['14-Aug-26', '45'],
  ['20260814', '45'],
  ['46248', '45'],
])('a detection on %s at %s', async (date, time) => {
  expect((await read(firms(date, time))).features.properties).toMatchObject([
    { detectedAt: '2026-08-14T00:45:00Z', frp: 12.5 },
  ]);
});

test('a date that could be either way round is refused, unless another row settles it', async () => {
  await expect(read(firms('03/08/2026'))).rejects.toMatchObject({ code: 'ambiguous-date' });
  const { features } = await read(`${firms('03/08/2026')}47;-121;13/08/2026;45;1`);
  expect(features.properties[0].detectedAt).toBe('2026-08-03T00:45:00Z');
});

test.each([
  ['2026-08-14T14:05:09.5-07:00', '2026-08-14T21:05:09.500Z'],
  ['2026/08/14 21:05:00+00', '2026-08-14T21:05:00.000Z'],
  ['8/14/2026 12:05 AM', '2026-08-14T00:05:00.000Z'],
  ['Fri, 14 Aug 2026 21:05:00 GMT', '2026-08-14T21:05:00.000Z'],
  ['Fri Aug 14 14:05:00 PDT 2026', '2026-08-14T21:05:00.000Z'],
  ['Fri Aug 14 2026 14:05:00 GMT-0700 (Pacific Daylight Time)', '2026-08-14T21:05:00.000Z'],
  ['August 14th, 2026 at 9:05 pm', '2026-08-14T21:05:00.000Z'],
  ['20260814T210500Z', '2026-08-14T21:05:00.000Z'],
  ['4 July 1776', '1776-07-04T00:00:00.000Z'],
  ['03/04/2026 10:00 PDT', undefined],
  ['2026-08-14 25:00', undefined],
  ['20260814-0001', undefined],
  ['Aug 14', undefined],
  ['2026-02-30', undefined],
  ['1.2.3', undefined],
])('the time %s', (text, iso) => expect(toTime(text)).toBe(iso && Date.parse(iso)));

test('a row equal to the header is counted', async () => {
  expect((await read(`${POINTS_CSV}name,lat,lon\n`)).warnings[0].message).toBe(
    'file: skipped 1 row equal to the header.',
  );
  expect((await readDataset(Buffer.from('word\nfire\nword\nword\n'), 'file')).warnings).toEqual([
    { code: 'rows-skipped', message: 'Left out 2 rows equal to the header.' },
  ]);
});

test('a cell may be megabytes long, and a row of millions of cells is refused', async () => {
  const positions = Array.from({ length: 100_000 }, (_, at) => `-121.123456 ${40 + at / 1e5}`);
  expect((await read(`name;WKT\nA;"LINESTRING (${positions})"`)).features.geometry.coords).toHaveLength(200_000);
  await expect(read(`lat,lon\n${'1,'.repeat(5e6)}`)).rejects.toThrow('2,000 columns');
});
