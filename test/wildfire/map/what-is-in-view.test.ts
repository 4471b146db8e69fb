// A map is read without its text, so what it says must be of what it shows.
import { expect, test } from 'vitest';
import { Projection } from '../../../src/geo/view.ts';
import { layersOfFiles } from '../../../src/wildfire/files/file-layers.ts';
import { collection, feature, HOUR, line, NOW, perimeter, square } from '../../support/geo.ts';
import { faultsOf, layOut } from '../../support/names.ts';
import { isFire, isTrail, ofFile } from '../../support/pixels.ts';
import { watchPrinted } from '../../support/printed.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';

const TRAIL = line(-121.5, 47.3, -121.5, 47.7);
const fire = (name, lon, lat, half, fields) => perimeter(name, [square(lon, lat, half)], fields);
const layersOf = (box, ...features) =>
  layersOfFiles([box.write('map.geojson', collection(...features))], { files: { cwd: box.cwd }, now: Date.now });

async function draw(box, ...args) {
  const printed = watchPrinted();
  const map = await box.json('render', ...args, '-o', 'map.png');
  const [picture, projection] = [
    await ofFile(map.path),
    new Projection({ ...map, center: [map.center.lon, map.center.lat] }),
  ];
  return { words: printed(), picture, colorAt: (point) => picture.at(...projection.project(point)), projection };
}
const drawn = (features, ...args) => {
  const box = sandbox();
  return draw(box, box.write('map.geojson', collection(...features)), ...args);
};

test('a name goes inside a large fire, beside a lone one, and on a leader to one that lies in another', async () => {
  const layers = await layersOf(
    sandbox(),
    fire('Outer', -121.3, 47.5, 0.12),
    fire('Inner', -121.23, 47.43, 0.01),
    fire('Lone', -121.05, 47.5, 0.01),
  );
  const layout = await layOut(layers, {});
  expect(faultsOf(layout, layers[0].features).faults).toEqual([]);
  expect(Object.fromEntries(layout.names.map(({ name, leader }) => [name, !!leader]))).toEqual({
    Outer: false,
    Inner: true,
    Lone: false,
  });
});

test('a fire that fills the frame is named, however many are nearer the trail', async () => {
  const nearer = Array.from({ length: 12 }, (_, at) => fire(`Near ${at}`, -121.49, 47.32 + at / 40, 0.001));
  const { words } = await drawn(
    [TRAIL, ...nearer, fire('Vast', -120, 47.5, 0.3)],
    '--center',
    '47.5,-120',
    '--zoom',
    '12',
  );
  expect(words).toContain('Vast');
});

test('two fires that both fill the frame are both named', async () => {
  const layers = await layersOf(sandbox(), fire('One', -121, 47.5, 0.3), fire('Two', -121, 47.5, 0.4));
  const { names } = await layOut(layers, { center: [-121, 47.5], zoom: 12 });
  expect(names.map(({ name }) => name).sort()).toEqual(['One', 'Two']);
});

test('the legend and subtitle leave out what is not in view, though its box is', async () => {
  const around = line(-121.5, 47.3, -121.5, 47.7, -121.1, 47.7);
  const old = fire('Old', -121.3, 47.5, 0.01, { poly_PolygonDateTime: NOW - 240 * HOUR });
  const features = [around, old, fire('Fresh', -121.48, 47.32, 0.005)];
  const [whole, close] = [await drawn(features), await drawn(features, '--center', '47.5,-121.3', '--zoom', '12')];
  expect(whole.words).toMatch(/Trail.*mapped Aug 14/);
  expect(close.words).toContain('Outline mapped Aug 4');
  expect(close.words).not.toMatch(/\bTrail\b|Measured mile/);
});

test('with no fire in view, a pointer at the edge names the nearest and its distance', async () => {
  const { words, picture } = await drawn(
    [TRAIL, fire('Alder', -121.2, 47.5, 0.02)],
    '--center',
    '47.5,-121.5',
    '--zoom',
    '12',
  );
  expect(words).toMatch(/13 mi E of trail mi \S+ off the map Alder/);
  expect(words).toContain('Fires lie off this map');
  const arrow = picture.find((red, green, blue) => red > 130 && red < 150 && green < 30 && blue < 30);
  expect(arrow.x).toBeGreaterThan(850);
  expect(words).not.toContain('Fire perimeter');
});

test('a fire beyond the radius is pointed to from the middle of the map', async () => {
  const { words } = await drawn([TRAIL, fire('Far', -120, 47.5, 0.02)]);
  expect(words).toMatch(/6\d mi E of the map's middle off the map Far/);
});

test('heat that leads the text is ringed and labelled, and other heat is not', async () => {
  const box = sandbox();
  box.setClock(NOW);
  const rows = ['47.5,-121.497', '47.6,-121.3'].map((at) => `${at},300,2026-08-13,1500,N,n,5`);
  box.write(
    'heat.csv',
    ['latitude,longitude,bright_ti4,acq_date,acq_time,satellite,confidence,frp', ...rows].join('\n'),
  );
  const files = [box.write('map.geojson', collection(TRAIL, fire('Alder', -121.3, 47.6, 0.02))), 'heat.csv'];
  const { words, picture, projection } = await draw(box, ...files);
  expect(words.match(/Unconfirmed heat, 30h ago/g)).toHaveLength(1);
  expect(words).toContain('0.14 mi E of trail mi 13.8');
  const ring = picture.find((red, green, blue) => String([red, green, blue]) === '217,72,15');
  const [x, y] = projection.project([-121.497, 47.5]);
  expect(Math.hypot(ring.x - x, ring.y - y)).toBeLessThan(3);
});

test('an overlap is no darker than the rest, and a contained fire is paler even in grey', async () => {
  const held = fire('Held', -121.1, 47.5, 0.04, { attr_PercentContained: 100 });
  const features = [fire('One', -121.3, 47.5, 0.04), fire('Two', -121.26, 47.5, 0.04), held];
  const { colorAt } = await drawn(features, '--bare');
  const [single, overlap, contained] = [-121.32, -121.28, -121.1].map((lon) => colorAt([lon, 47.5]));
  expect(overlap).toEqual(single);
  expect(isFire(...single)).toBe(true);
  expect(contained[1] - single[1]).toBeGreaterThan(40);
  expect((await drawn(features)).words).toContain('Contained fire');
});

test('from far off, a larger fire has a larger dot, and a short crossing has a sign', async () => {
  const far = ['--center', '47.5,-121.5', '--zoom', '4'];
  const areas = [];
  for (const acres of [100, 10_000, 100_000])
    areas.push(
      (await drawn([fire('A', -121.5, 47.5, 0.01, { attr_IncidentSize: acres })], ...far, '--bare')).picture.find(
        (red, green) => red - green > 60,
      ).count,
    );
  expect([areas[1] / areas[0] > 1.5, areas[2] / areas[1] > 1.5]).toEqual([true, true]);
  const { words } = await drawn([TRAIL, fire('A', -121.5, 47.5, 0.01)], ...far);
  expect(words).toMatch(/crosses mi 13.1-14.6.*Fire crosses trail/);
});

test('part of a trail shows the way on, dashed, and a whole one does not', async () => {
  const box = sampleSandbox();
  const { words, picture } = await draw(
    box,
    '--trail',
    'PCT mi 2410-2425',
    '--center',
    '47.62,-121.15',
    '--zoom',
    '11',
  );
  expect(words).toContain('Trail continues');
  expect(picture.find(isTrail).count).toBeGreaterThan(1000);
  expect((await draw(box, '--trail', 'PCT')).words).not.toContain('Trail continues');
});

test.each(['overlay', 'heatmap'])('a crowd of points queued later as an %s does not bury the trail', async (type) => {
  const box = sandbox();
  const points = Array.from({ length: 400 }, (_, at) => feature('Point', [-121.5, 47.3 + at / 1000]));
  await box.run('queue', 'file', box.write('trail.geojson', TRAIL));
  await box.run('queue', 'file', box.write('points.geojson', collection(...points)), '--type', type);
  expect(isTrail(...(await draw(box, '--bare')).colorAt([-121.5, 47.5]))).toBe(true);
});

test('a weak detection still shows in a heatmap of a great fire', async () => {
  const box = sandbox();
  const great = Array.from({ length: 2000 }, () => feature('Point', [-121.2, 47.5], { frp: 900 }));
  await box.run(
    'queue',
    'file',
    box.write('heat.geojson', collection(...great, feature('Point', [-121.5, 47.5], { frp: 0.4 }))),
    '--type',
    'heatmap',
  );
  const { colorAt } = await draw(box, '--bare');
  expect(colorAt([-121.5, 47.5])[2]).toBeLessThan(120);
  expect(colorAt([-121.2, 47.5])[0]).toBeGreaterThan(180);
});

test('lines grow with a print-sized image', async () => {
  const widthAt = async (side) => {
    const { picture } = await drawn([TRAIL], '--bare', '--size', `${side}x${side}`);
    return Array.from({ length: side }, (_, x) => picture.at(x, side / 2)).filter((color) => isTrail(...color)).length;
  };
  expect([await widthAt(1080), await widthAt(2160)]).toEqual([6, 12]);
});

const kml = (styles, own) =>
  `<kml><Document>${styles}<Placemark>${own}<LineString><coordinates>-121.5,47.3 -121.5,47.7</coordinates></LineString></Placemark></Document></kml>`;
const gpx = (color) =>
  `<gpx><trk><extensions>${color}</extensions><trkseg><trkpt lon="-121.5" lat="47.3"/><trkpt lon="-121.5" lat="47.7"/></trkseg></trk></gpx>`;
const ORANGE_LINE = '<LineStyle><color>ff00a5ff</color></LineStyle>';

test.each([
  ['GeoJSON', { ...TRAIL, properties: { stroke: '#FFA500' } }],
  ["Garmin's GPX", gpx('<gpxx:TrackExtension><gpxx:DisplayColor>Orange</gpxx:DisplayColor></gpxx:TrackExtension>')],
  ['other GPX', gpx('<line><color>FFA500</color></line>')],
  ['KML', kml('', `<Style>${ORANGE_LINE}</Style>`)],
  [
    'KML with shared styles',
    kml(
      `<StyleMap id="m"><Pair><key>normal</key><styleUrl>#s</styleUrl></Pair></StyleMap><Style id="s">${ORANGE_LINE}</Style>`,
      '<styleUrl>#m</styleUrl>',
    ),
  ],
])('a line keeps its own colour from %s', async (_, contents) => {
  const box = sandbox();
  expect((await draw(box, box.write('track', contents), '--bare')).colorAt([-121.5, 47.5])).toEqual([255, 165, 0]);
});

test('a colour that is none leaves the usual one', async () => {
  const { colorAt } = await drawn([{ ...TRAIL, properties: { stroke: 'blurple' } }], '--bare');
  expect(isTrail(...colorAt([-121.5, 47.5]))).toBe(true);
});

test('the pointer is to the crossing next to the view, and not to the first on the trail', async () => {
  const crossings = [fire('First', -121.5, 47.31, 0.005), fire('Next', -121.5, 47.64, 0.005)];
  const { words } = await drawn(
    [TRAIL, ...crossings, fire('Seen', -121.48, 47.6, 0.004)],
    '--center',
    '47.6,-121.5',
    '--zoom',
    '13',
  );
  expect(words).toContain('off the map Next');
  expect(words).not.toContain('First');
});

test('a view of contained fires alone points to the active one, and to the trail', async () => {
  const held = fire('Held', -121.4, 47.5, 0.01, { attr_PercentContained: 100 });
  const { words } = await drawn(
    [TRAIL, held, fire('Active', -121.2, 47.5, 0.01)],
    '--center',
    '47.5,-121.4',
    '--zoom',
    '13',
  );
  expect(words).toContain('off the map Active');
  expect(words).toMatch(/4.6 mi W of the map's middle off the map/);
});

test('with two trails, each is named and has its own miles under the fire', async () => {
  const box = sandbox();
  const files = [box.write('West.geojson', TRAIL), box.write('East.geojson', line(-121.4, 47.45, -121.4, 47.7))];
  const { words } = await draw(box, ...files, box.write('f.geojson', fire('Birch', -121.45, 47.55, 0.06)));
  for (const text of ['crosses West mi 13.1-21.5', 'crosses East mi 2.7-11.1']) expect(words).toContain(text);
});

test('a side track inside a fire is marked like the main line', async () => {
  const side = line(-121.5, 47.5, -121.4, 47.5);
  const { words, picture, projection } = await drawn([TRAIL, side, fire('Birch', -121.43, 47.5, 0.02)], '--zoom', '12');
  const yellow = picture.find((red, green, blue) => String([red, green, blue]) === '255,225,77');
  expect(Math.abs(yellow.x - projection.x(-121.43))).toBeLessThan(80);
  expect(words).toContain('crosses a side track');
});

test('outlines of several seasons are dated from the first to the last', async () => {
  const old = fire('Old', -121.4, 47.4, 0.01, { poly_PolygonDateTime: NOW - 24 * 400 * HOUR });
  expect((await drawn([TRAIL, old, fire('Fresh', -121.4, 47.6, 0.01)])).words).toContain(
    'from Jul 10, 2025 to Aug 14, 2026',
  );
});
