import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { toUtf8 } from '../../src/formats/encoding.ts';
import { acresWithin } from '../../src/geo/area.ts';
import { mainLine } from '../../src/geo/main-line.ts';
import { ringsContain } from '../../src/geo/rings.ts';
import { Trail } from '../../src/places/trails/trail.ts';
import {
  bytesOf,
  FILES,
  gpx,
  gpxPoints,
  kml,
  read,
  shapefile,
  TEXT_FILES,
  tcxTrack,
  WALK,
  zip,
} from '../support/files.ts';
import { ALDER, collection, feature, line, square } from '../support/geo.ts';
import { sandbox } from '../support/sandbox.ts';
import { serve } from '../support/server.ts';

const coordsOf = ({ features }) => [...features.geometry.coords];
const refusalOf = (contents) =>
  read(contents).then(
    () => 'was read',
    ({ code, message }) => `${code}: ${message}`,
  );

async function expectTheWalk(contents) {
  const parsed = await read(contents);
  expect([coordsOf(parsed), parsed.features.properties[0].name, parsed.warnings]).toEqual([WALK.flat(), 'Cañón', []]);
}

test.each(Object.keys(FILES))('%s is read, plain or gzipped', async (name) => {
  await expectTheWalk(FILES[name]);
  await expectTheWalk(gzipSync(bytesOf(FILES[name])));
});

const SAVINGS = {
  'a byte-order mark': (text) => `\ufeff${text}`,
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'Windows-1252': (text) => Buffer.from(text, 'latin1'),
  CRLF: (text) => `\r\n${text.replaceAll('\n', '\r\n')}\r\n`,
  'a code fence': (text) => `\`\`\`xml\n${text}\n\`\`\`\n`,
};

test.each(Object.keys(SAVINGS))('%s changes nothing', async (saving) => {
  for (const text of Object.values(TEXT_FILES)) await expectTheWalk(SAVINGS[saving](text));
});

test('UTF-16 with no byte-order mark is refused by name', async () => {
  for (const text of Object.values(TEXT_FILES))
    for (const bytes of [Buffer.from(text, 'utf16le'), Buffer.from(text, 'utf16le').swap16()])
      await expect(read(bytes)).rejects.toMatchObject({
        message: expect.stringContaining('UTF-16 with no byte-order mark'),
        hint: expect.stringContaining('save it as UTF-8'),
      });
});

test.each([
  ['S\xe3o Jo\xe3o', 'São João'],
  ['na\xefve \x96 12 \x80', 'naïve – 12 €'],
  ['Caf\xe9', 'Café'],
])('Windows-1252 is read however late and short its accents: %#', (bytes, text) => {
  for (const before of ['', 'name\n'.repeat(50_000)])
    expect(toUtf8(Buffer.from(before + bytes, 'latin1')).toString()).toBe(before + text);
});

test('one damaged byte in UTF-8 leaves the other accents as they are', () => {
  const text = 'Cañón\n'.repeat(10);
  const bytes = Buffer.concat([Buffer.from(text), Buffer.of(0xc3), Buffer.from(text)]);
  expect(toUtf8(bytes).toString()).toBe(`${text}\ufffd${text}`);
});

test('stdin and a misleading name are read by content', async () => {
  const box = sandbox();
  box.write('walk.csv', FILES.KMZ);
  expect((await box.json('queue', 'file', 'walk.csv')).layerId).toBe('trail-0');
  expect((await box.start(['queue', 'file', '-'], { input: FILES['gzipped GPX'] }).done).stdout).toContain(
    'trail-1: Cañón',
  );
});

describe('JSON', () => {
  test('one feature a line, a list of features and a bare geometry', async () => {
    const one = JSON.stringify(feature('LineString', WALK));
    for (const text of [`${one}\n${one}\n`, `\x1e${one}\n\x1e${one}`, `[${one},${one}]`])
      expect((await read(text)).features.count).toBe(2);
    expect(coordsOf(await read({ type: 'LineString', coordinates: WALK }))).toEqual(WALK.flat());
  });

  test('the fast reading of positions gives what JSON.parse would', async () => {
    const degrees = (most) =>
      fc
        .tuple(fc.double({ min: -most, max: most, noNaN: true }), fc.integer({ min: 1, max: 17 }))
        .map(([value, digits]) => Number(value.toPrecision(digits)));
    const lines = fc.array(fc.array(fc.tuple(degrees(80), degrees(80), fc.integer()), { minLength: 2 }), {
      minLength: 1,
    });
    await fc.assert(
      fc.asyncProperty(lines, fc.constantFrom(0, 2), async (coordinates, indent) => {
        // As a line, such leaps would be bad fixes.
        const points = { coordinates: coordinates.flat(), type: 'MultiPoint' };
        const found = coordsOf(await read(JSON.stringify(points, null, indent)));
        const wanted = coordinates.flat().flatMap((position) => position.slice(0, 2));
        expect(found).toHaveLength(wanted.length);
        for (const [at, value] of wanted.entries())
          expect(Math.abs(found[at] - value)).toBeLessThanOrEqual(String(value).length <= 15 ? 0 : 2e-14);
      }),
      { seed: 5, numRuns: 200 },
    );
  });

  test('a property called coordinates stays as it was', async () => {
    const properties = {
      coordinates: WALK,
      nested: { rings: [WALK] },
      quote: '"coordinates":[[1,2],[3,4],[5,6],[7,8]] \\',
    };
    expect((await read(feature('LineString', WALK, properties))).features.properties).toEqual([properties]);
  });

  test("Python's NaN and a trailing comma are forgiven", async () => {
    const { features } = await read(
      '{"type":"Feature","properties":{"a":NaN,"b":"NaN,}",},"geometry":{"type":"Point","coordinates":[1,2]}}',
    );
    expect(features.properties).toEqual([{ a: null, b: 'NaN,}' }]);
  });

  test('JSON5 is read, and a mistake is quoted', async () => {
    const typed = "{type: 'LineString', /* day 1 */ coordinates: [[1, 2], [3, 4],], // end\n}";
    expect(coordsOf(await read(typed))).toEqual([1, 2, 3, 4]);
    expect(await refusalOf(`{"type":"LineString",\n"coordinates":${JSON.stringify(WALK)},\n"name":None}`)).toMatch(
      /not valid JSON: invalid character 'o', near .*\[\.\.\.\], "name":None/,
    );
  });

  test('extra outer rings in Esri JSON are not holes', async () => {
    const rings = [square(0, 0, 1).reverse(), square(5, 0, 1).reverse(), square(0, 0, 0.5)];
    const parts = (await read({ features: [{ geometry: { rings } }] })).features.parts(0);
    expect(
      [
        [0.75, 0],
        [5, 0],
        [0, 0],
      ].map((point) => ringsContain(parts, point)),
    ).toEqual([true, true, false]);
  });

  test('Web Mercator is converted when the file says so', async () => {
    const parsed = await read({
      spatialReference: { wkid: 102100 },
      features: [{ geometry: { x: -13514186.18, y: 6007610.41 } }],
    });
    expect(coordsOf(parsed)).toEqual([expect.closeTo(-121.4, 5), expect.closeTo(47.4, 5)]);
  });

  test('a polygon across the date line keeps its size', async () => {
    const ring = [
      [170, 40],
      [-170, 40],
      [-170, 60],
      [170, 60],
      [170, 40],
    ];
    const { features } = await read(feature('Polygon', [ring]));
    expect(features.box(0)).toEqual([170, 40, 190, 60]);
    expect(
      acresWithin(features.parts(0)) /
        acresWithin((await read(feature('Polygon', [square(0, 50, 10)]))).features.parts(0)),
    ).toBeCloseTo(1, 9);
  });
});

describe('tracks', () => {
  test('segments of 0 and 1 points are counted, and the gap between two is not trail', async () => {
    const segments = [
      [],
      [[-121, 47]],
      WALK.slice(0, 2),
      [
        [-121, 47],
        [-121, 47.1],
      ],
    ];
    const { features, warnings } = await read(
      gpx(`<trk>${segments.map((points) => `<trkseg>${gpxPoints('trkpt', points)}</trkseg>`).join('')}</trk>`),
    );
    expect(features.lengthMiles()).toBeCloseTo(13.816, 2);
    expect(warnings[0].message).toBe('file: skipped 2 segments with too few points.');
  });

  test("a Garmin route's bends follow the point that holds them", async () => {
    const bends = `<extensions><gpxx:RoutePointExtension>${gpxPoints('gpxx:rpt', [WALK[1]])}</gpxx:RoutePointExtension></extensions>`;
    expect(
      coordsOf(
        await read(gpx(`<rte><rtept lat="47.4" lon="-121.4">${bends}</rtept>${gpxPoints('rtept', [WALK[2]])}</rte>`)),
      ),
    ).toEqual(WALK.flat());
  });

  test('a TCX lap carries on, and a pause is a gap', async () => {
    const laps = `<Lap>${tcxTrack(WALK.slice(0, 1))}</Lap><Lap>${tcxTrack(WALK.slice(1, 2))}${tcxTrack([
      [-121, 47],
      [-121, 47.1],
    ])}</Lap>`;
    const { features } = await read(`<TrainingCenterDatabase><Activity>${laps}</Activity></TrainingCenterDatabase>`);
    expect(features.parts(0).map((part) => part.length / 2)).toEqual([2, 2]);
  });

  test('legs that meet are chained, whatever their order and direction', async () => {
    const legs = collection(
      line(-121.4, 47.4, -121.4, 47.5),
      line(-121.4, 47.7, -121.4, 47.6),
      line(-121.4, 47.5, -121.4, 47.6),
    );
    const { route } = mainLine((await read(legs)).features);
    expect(route.locate([-121.4, 47.65]).mile).toBeCloseTo(17.27, 1);
  });

  test('mile 1 falls between vertices', async () => {
    const trail = new Trail('t', mainLine((await read(line(-121.4, 47.4, -121.4, 47.5))).features).route);
    expect(trail.route.pointAt(trail.toMeasured(1))).toEqual([-121.4, expect.closeTo(47.4145, 4)]);
  });
});

describe('Shapefiles', () => {
  const UTM_10N =
    'PROJCS["WGS_1984_UTM_Zone_10N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],PARAMETER["Central_Meridian",-123.0],PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],UNIT["Meter",1.0]]';
  const inMeters = shapefile(
    3,
    [
      [
        [500000, 0],
        [500000, 4982950.4],
      ],
    ],
    'Meridian',
  );

  test('are read in their projection, and refused without it', async () => {
    expect(coordsOf(await read(zip({ ...inMeters, 'data/WALK.PRJ': UTM_10N })))).toEqual(
      [-123, 0, -123, 45].map((value) => expect.closeTo(value, 5)),
    );
    expect(await refusalOf(zip(inMeters))).toMatch(/^projected-coordinates/);
    expect(await refusalOf(zip({ ...inMeters, 'data/walk.prj': 'nonsense' }))).toContain(
      'projection that cannot be read',
    );
  });

  test.each([
    [undefined, 'Ca\xc3\xb1\xc3\xb3n', 'Cañón'],
    ['UTF-8', 'Ca\xc3\xb1\xc3\xb3n', 'Cañón'],
    ['65001', 'Ca\xc3\xb1\xc3\xb3n', 'Cañón'],
    ['System', 'Ca\xf1\xf3n \x80', 'Cañón €'],
    ['ANSI 1251\r\n', '\xd0\xe5\xea\xe0', 'Река'],
  ])('with the code page %j keep their accents', async (cpg, bytes, name) => {
    const { features } = await read(zip({ ...shapefile(3, [WALK], bytes), ...(cpg && { 'data/walk.cpg': cpg }) }));
    expect(features.properties[0].name).toBe(name);
  });

  test('keep a ring that is wound the wrong way', async () => {
    const { features } = await read(zip(shapefile(5, [square(0, 0, 1).reverse(), square(5, 0, 1)], 'Two')));
    expect(ringsContain(features.parts(0), [5, 0])).toBe(true);
  });
});

test.each([
  ['', 'is empty'],
  ['just some words', 'no format that RidgeText knows'],
  ['{"a":1}', 'JSON, but not GeoJSON'],
  ['{"error":{"code":499,"message":"Token Required"}}', 'Token Required'],
  [TEXT_FILES.GeoJSON.slice(0, -9), 'cut short'],
  [TEXT_FILES['GPX route'].replace('</rte></gpx>', ''), 'cut short'],
  [FILES['gzipped GPX'].subarray(0, 60), 'cut short'],
  [FILES.KMZ.subarray(0, 90), 'cut short'],
  ['<!DOCTYPE html><html><body>Sign in</body></html>', 'a web page'],
  [line(47.4, -121.4, 47.5, -121.4), 'look swapped'],
  [line(619647, 5253948, 619700, 5254000), 'look projected'],
  [shapefile(3, [WALK], 'x')['data/walk.shp'], 'one part of a Shapefile'],
  [zip({ 'a.txt': 'x' }), 'no map in it'],
  [zip({ '[Content_Types].xml': '<Types/>' }), 'spreadsheet'],
  ['name,height\nA,1\n', 'no latitude and longitude columns'],
])('refusal %# names its cause', async (contents, cause) => expect(await refusalOf(contents)).toContain(cause));

test('links are not fetched, entities not expanded, and archive paths not written', async () => {
  const server = await serve(() => TEXT_FILES.KML);
  const box = sandbox();
  box.write('links.kml', kml(`<NetworkLink><Link><href>${server.url}/more.kml</href></Link></NetworkLink>`));
  expect((await box.call('retrieve_file_layer', { path: 'links.kml' })).result.error.message).toContain('only links');
  expect(await box.queued()).toEqual([]);

  const entities = `<!DOCTYPE gpx [<!ENTITY a "many"><!ENTITY b SYSTEM "${server.url}/b">]>`;
  const { features } = await read(`${entities}<gpx><wpt lat="1" lon="2"><name>&a;&b;</name></wpt></gpx>`);
  expect(features.properties[0].name).toBe('&a;&b;');
  expect(server.requests).toEqual([]);

  box.write('inner/out.kmz', zip({ '../escaped.kml': TEXT_FILES.KML }));
  expect((await box.call('retrieve_file_layer', { path: 'inner/out.kmz' })).result.featureCount).toBe(1);
  expect(readdirSync(box.cwd, { recursive: true }).sort()).toEqual(['inner', 'inner/out.kmz', 'links.kml']);
});

describe('a file of fires', () => {
  test.each([
    ['a feature that cannot be placed', collection(ALDER, { type: 'Feature', geometry: null })],
    ['only its first page', { ...collection(ALDER), properties: { exceededTransferLimit: true } }],
  ])('with %s is a partial source', async (_, contents) => {
    const box = sandbox();
    box.write('fires.json', contents);
    expect(await box.json('report', 'fires.json', '--near', '40,-121')).toMatchObject({
      status: 'partial',
      text: expect.stringContaining('not an all-clear'),
    });
  });

  test('with a trail in it is both, and a trail alone is no perimeters', async () => {
    const box = sandbox();
    box.write('both.json', collection(ALDER, line(-121.3, 47.4, -121.3, 47.6)));
    expect((await box.json('report', 'both.json')).fires).toMatchObject([
      { name: 'Alder', crossings: [expect.any(Array)] },
    ]);
    expect((await box.call('retrieve_file_layer', { path: 'both.json' })).result).toMatchObject({
      featureCount: 1,
      warning: expect.stringContaining('--type trail'),
    });
    box.write('walk.gpx', FILES['GPX track']);
    expect((await box.json('report', '--near', '47,-121', '--perimeters', 'walk.gpx')).error.code).toBe('no-geometry');
  });
});
