import { describe, expect, test } from 'vitest';
import { gpx, gpxPoints, kml, read, tcxTrack } from '../support/files.ts';
import { feature, pairs } from '../support/geo.ts';

const north = (count, step, lat = 47.4) => Array.from({ length: count }, (_, at) => [-121.4, lat + at * step]);
const SPARSE = north(7, 0.02);
const DENSE = north(200, 0.0001);

const FORMATS = {
  GPX: (points) => gpx(`<trk><trkseg>${gpxPoints('trkpt', points)}</trkseg></trk>`),
  GeoJSON: (points) => feature('LineString', points),
  'Esri JSON': (points) => ({ features: [{ attributes: {}, geometry: { paths: [points] } }] }),
  'KML track': (points) =>
    kml(
      `<Placemark><gx:Track>${points.map((point) => `<gx:coord>${point.join(' ')}</gx:coord>`).join('')}</gx:Track></Placemark>`,
    ),
  TCX: (points) => `<TrainingCenterDatabase><Course>${tcxTrack(points)}</Course></TrainingCenterDatabase>`,
};

async function pointsOf(contents) {
  const { features, warnings, hasLostLine } = await read(contents);
  return { points: pairs(...features.geometry.coords), codes: warnings.map(({ code }) => code), hasLostLine };
}

describe.each(Object.entries(FORMATS))('%s', (_, write) => {
  test.each([
    ['0,0', pairs(0, 0)],
    ['three of 0,0', pairs(0, 0, 0, 0, 0, 0)],
    ['a blank', pairs('', '')],
    ['999', pairs(999, 999)],
    ['a lost minus', pairs(121.4, 47.4)],
    ['a stuck position', pairs(-118, 44, -118, 44, -118.0001, 44)],
    ['scattered positions', pairs(-100, 30, -80, 50)],
  ])('%s is left out at either end or between', async (_, bad) => {
    for (const walk of [SPARSE, DENSE]) {
      for (const at of [0, 1, 3, walk.length - 1, walk.length]) {
        expect(await pointsOf(write(walk.toSpliced(at, 0, ...bad))), `at ${at} of ${walk.length}`).toEqual({
          points: walk,
          codes: ['bad-fixes'],
          hasLostLine: false,
        });
      }
    }
  });
});

test('a recording loses each spike of half a mile, and a stale first fix', async () => {
  const spiked = DENSE.toSpliced(150, 0, [-121.39, 47.415]).toSpliced(50, 0, [-121.41, 47.405]);
  expect((await pointsOf(FORMATS.GPX([[-121.5, 47.3], ...spiked]))).points).toEqual(DENSE);
});

test.each([
  ['a long gap', [...DENSE, ...north(200, 0.0001, 48.4)]],
  ['a long gap before a short walk', [...DENSE, ...north(8, 0.002, 47.7)]],
  ['a route with a long last leg', [...SPARSE, [-121.4, 47.9]]],
  ['a route out to a peak and back', SPARSE.toSpliced(3, 0, [-121.25, 47.45])],
  ['a drawn spur', DENSE.toSpliced(100, 0, [-121.37, 47.41], DENSE[99])],
  ['a ride to town, a walk there and a ride back', DENSE.toSpliced(100, 0, ...north(40, 0.001, 47.8))],
  ['a line through 0,0', pairs(-0.1, -0.1, 0, 0, 0.1, 0.1)],
])('%s is kept whole', async (_, points) => {
  expect(await pointsOf(FORMATS.GPX(points))).toEqual({ points, codes: [], hasLostLine: false });
});

test('a track that is mostly blank counts as lost', async () => {
  const blanks = Array(8).fill(['', '']);
  expect((await pointsOf(FORMATS.GPX([...SPARSE, ...blanks]))).hasLostLine).toBe(true);
});

test('a waypoint at 0,0 is skipped', async () => {
  const found = await pointsOf(gpx(gpxPoints('wpt', pairs(0, 0, -121.4, 47.4))));
  expect(found).toMatchObject({ points: [[-121.4, 47.4]], codes: ['features-skipped'] });
});
