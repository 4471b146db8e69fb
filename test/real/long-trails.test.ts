// The AT and the CDT against their keepers' real markers.
import { describe, expect, test } from 'vitest';
import { milesBetween } from '../../src/geo/measure.ts';
import { trailsPassing } from '../../src/places/trails/list.ts';
import { collection } from '../support/geo.ts';
import { sandbox } from '../support/sandbox.ts';
import { withServices } from '../support/services.ts';
import { atc, atcLayers, cdtc, scattered } from '../support/trails.ts';
import { dataJson } from './data.ts';

const toMarker = ({ lon, lat, mile }) => [lon, lat, mile];
const AT_LINE = dataJson('trails/at-line.geojson');
const AT_PARTS = AT_LINE.features[0].geometry.coordinates;
const AT_MARKERS = dataJson('trails/atc-half-mile-markers-2026.json').map(toMarker);

const trailOf = async (box, key) => (await (await (await box.open()).feeds()).trail(key)).trail;

function replayed(line, markers) {
  const box = sandbox({ RIDGETEXT_DATA: 'data' });
  box.write('data/scenario.json', { name: 'AT', now: '2026-08-14T21:00:00Z', covers: [-85, 34, -68, 47] });
  box.write('data/trails/at.geojson', line);
  box.write('data/trails/at.markers.geojson', collection(...atcLayers([], markers)[1]));
  return box;
}

/** In miles: from where a marker's mile is put to the marker, and from the mile read at the marker to its own. */
function errorsOf(trail, markers) {
  return markers.map(([lon, lat, mile]) => {
    const nearest = trail.route.locate([lon, lat]);
    const placed = milesBetween(trail.route.pointAt(trail.toMeasured(mile)), [lon, lat]);
    return {
      mile,
      milesOff: nearest.milesOff,
      error: Math.max(placed, Math.abs(trail.toTrailMile(nearest.mile) - mile)),
    };
  });
}

describe.each([
  ['a replay folder', async (markers) => replayed(AT_LINE, markers)],
  [
    'a replay folder of scattered pieces',
    async (markers) => replayed(collection(...atcLayers(scattered(AT_PARTS), [])[0]), markers),
  ],
  [
    'the service, in scattered pieces',
    async (markers) => (await withServices({ ATC: atc(scattered(AT_PARTS), markers) })).box,
  ],
])('the AT from %s', (_, open) => {
  test('has its miles within 0.1 mi of the markers, though the line is 180 miles short', async () => {
    const trail = await trailOf(await open(AT_MARKERS), 'at');
    expect(trail.route.miles).toBeLessThan(2017);
    expect([trail.firstMile, trail.lastMile].map(Math.round)).toEqual([0, 2198]);
    // At these the line itself passes further off than that, and the mile is put as near as it comes.
    const missed = errorsOf(trail, AT_MARKERS).filter(({ error }) => error > 0.1);
    expect(missed).toHaveLength(4);
    for (const { error, milesOff } of missed) expect(error).toBeCloseTo(milesOff, 3);
  });

  test('has the miles between markers too: given only the whole miles, it finds the halves', async () => {
    const [whole, halves] = [0, 0.5].map((part) => AT_MARKERS.filter(([, , mile]) => mile % 1 === part));
    const errors = errorsOf(await trailOf(await open(whole), 'at'), halves).map(({ error }) => error);
    expect(errors.filter((error) => error <= 0.1).length / halves.length).toBeGreaterThan(0.96);
    expect(Math.max(...errors)).toBeLessThan(0.5);
  });
});

const CDT_POINTS = dataJson('trails/cdt-2019-five-mile-points.json');

test.each([
  ['at', AT_MARKERS],
  ['cdt', CDT_POINTS.map(toMarker)],
  [
    'pct',
    dataJson('trails/pcta-half-mile-markers.geojson').features.flatMap(({ geometry }) =>
      geometry ? [geometry.coordinates] : [],
    ),
  ],
])('every point of the %s is on its course, and on no other', (key, points) => {
  const found = points.map(([lon, lat]) => String(trailsPassing([lon, lat]).map((trail) => trail.key)));
  expect([...new Set(found)]).toEqual([key]);
});

test("the CDT's last markers give its miles, and those of other routes do not", async () => {
  const markers = dataJson('trails/cdtc-markers-2026-subset.json');
  const routes = [...new Set(markers.map(({ label }) => label))].map((name) => {
    const own = markers.filter(({ label }) => label === name).map(toMarker);
    return [name, own.map(([lon, lat]) => [lon, lat]), own];
  });
  const trail = await trailOf((await withServices({ CDTC: cdtc(...routes) })).box, 'cdt');
  expect([trail.firstMile, trail.lastMile]).toEqual([expect.closeTo(3034, 2), expect.closeTo(3039.979, 2)]);
  expect(errorsOf(trail, routes[0][2]).filter(({ error }) => error > 0.01)).toEqual([]);
});
