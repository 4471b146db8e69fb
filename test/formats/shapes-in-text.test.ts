// WKT in a table, a named coordinate system in GeoJSON, and links within a KMZ.
import { expect, test } from 'vitest';
import { kml, read, shapefile, TEXT_FILES, WALK, zip } from '../support/files.ts';
import { collection, line, pairs } from '../support/geo.ts';

const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const pointsOf = ({ features }) => pairs(...features.geometry.coords);
const POSITIONS = WALK.map((point) => point.join(' ')).join(', ');

test.each([
  `name,WKT\nRidge,"LINESTRING (${POSITIONS})"`,
  `My trails\n\nname;the_geom\nRidge;linestring(${POSITIONS})\n;\n`,
  `name\tshape\nRidge\tSRID=4326;MULTILINESTRING((${POSITIONS}))`,
  `name,lat,lon,WKT\nRidge,1,2,"LINESTRING Z (${WALK.map((point) => `${point.join(' ')} 900`)})"`,
])('WKT %# is the walk', async (text) => {
  const got = await read(text);
  expect([pointsOf(got), got.features.shape(0), got.features.properties[0].name]).toEqual([
    WALK,
    'LineString',
    'Ridge',
  ]);
});

test.each([
  ['cut short', 'LINESTRING (-121.4 47.4, -121.4 47'],
  ['with decimal commas', 'LINESTRING (-121,4 47,4, -121,4 47,5)'],
  ['half an arc', 'CIRCULARSTRING (1 1, 2 2)'],
  ['missing a comma', 'LINESTRING (1 1, 2 2 3 3)'],
  ['followed by more', 'LINESTRING (1 1, 2 2), (3 3)'],
])('WKT that is %s is refused by its row', async (_, shape) => {
  await expect(read(`name,WKT\nA,"LINESTRING (${POSITIONS})"\nB,"${shape}"`)).rejects.toThrow('in row 2');
});

const named = (name, ...flat) => ({ ...collection(line(...flat)), crs: { type: 'name', properties: { name } } });

test.each(['EPSG:32610', 'urn:ogc:def:crs:EPSG::26910', 'http://www.opengis.net/def/crs/EPSG/0/6339'])(
  'GeoJSON in %s is unprojected',
  async (name) => {
    const got = await read(named(name, 500_000, 4_982_950.4, 500_000, 5_094_047.5));
    expect(pointsOf(got).flat()).toEqual([-123, 45, -123, 46].map((value) => expect.closeTo(value, 5)));
    expect(got.warnings).toEqual([]);
  },
);

test('degrees under an old label are degrees, and metres under an unknown one are refused', async () => {
  const relabelled = await read(named('EPSG:26910', ...WALK.flat()));
  expect([pointsOf(relabelled), codesOf(relabelled)]).toEqual([WALK, ['projection-assumed']]);
  await expect(read(named('EPSG:1', 500_000, 5e6, 500_001, 5e6))).rejects.toMatchObject({
    code: 'projected-coordinates',
  });
});

test("a KMZ's link to its own file loses nothing, and one to a missing file does", async () => {
  const linking = (href) =>
    read(
      zip({
        'doc.kml': kml(`<NetworkLink><Link><href>${href}</href></Link></NetworkLink>`),
        'layers/my walk.kml': TEXT_FILES.KML,
      }),
    );
  expect(await linking('layers/my%20walk.kml')).toMatchObject({ isIncomplete: false, warnings: [] });
  expect(await linking('layers/other.kml')).toMatchObject({ isIncomplete: true });
});

test.each([
  ['its own column', ';', ['1.900,5', '12.345', '1 200', '01545'], [1900.5, 12345, 1200, '01545'], '47'],
  ['the other columns', ';', ['12.345', '1,250'], [12345, 1.25], '47,5'],
  ['its own column, in quotes', ',', ['"0,5"', '12.345'], [0.5, 12345], '47.5'],
  ['nothing', ';', ['12.345', '3'], [12.345, 3], '47.5'],
])('a field has decimal commas as shown by %s', async (_, delimiter, cells, acres, lat) => {
  const rows = [['acres', 'lat', 'lon'], ...cells.map((cell) => [cell, lat, -121])];
  const { features } = await read(rows.map((row) => row.join(delimiter)).join('\n'));
  expect(features.properties.map((properties) => properties.acres)).toEqual(acres);
});

test('a map zipped beside a Shapefile is counted, and its sidecars are not', async () => {
  const parts = shapefile(3, [WALK], 'Ridge');
  expect((await read(zip(parts))).warnings).toEqual([]);
  const got = await read(zip({ ...parts, 'data/walk.kml': kml('') }));
  expect(pointsOf(got)).toEqual(WALK);
  expect(got.warnings).toMatchObject([{ message: expect.stringContaining('skipped 1 file of the same name') }]);
});
