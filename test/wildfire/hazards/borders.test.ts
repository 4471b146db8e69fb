// Canada's fires, and the land that no fire source covers.
import { expect, test } from 'vitest';
import { Projection } from '../../../src/geo/view.ts';
import { collection, HERE, perimeter, replay, square } from '../../support/geo.ts';
import { ofFile } from '../../support/pixels.ts';
import { sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';
import { agencyList, iso, outline, withServices } from '../../support/services.ts';

const MANNING_PARK = '49.064,-120.781';
const CAMPO = '32.59,-116.467';
const BELOW_CAMPO = '32.4,-116.467';
const IN_CANADA = square(-120.8, 49.2, 0.02);
const US_FIRES = collection(
  perimeter('Pasayten', [square(-120.7, 48.9, 0.02)]),
  perimeter('Hauser', [square(-116.55, 32.68, 0.02)]),
);

async function live(canada = collection(outline(IN_CANADA)), list = agencyList()) {
  const stand = await withServices({
    CWFIS: canada,
    CWFIF: list,
    WFIGS: ({ path }) => (path.includes('Perimeters') ? US_FIRES : collection()),
  });
  return { ...stand, fires: (location = MANNING_PARK) => stand.box.call('retrieve_wildfire_layer', { location }) };
}

const firesIn = ({ details }) => details.layer.features.properties;

/** Whether each lon, lat is shaded as not searched on a map around the place. */
async function shading(box, place, ...points) {
  const view = ['--center', place, '--zoom', '8.5', '--size', '600x900'];
  const map = await box.json('render', '--near', place, '--fires', ...view, '-o', 'map.png');
  const picture = await ofFile(map.path);
  const projection = new Projection({ ...map, center: [map.center.lon, map.center.lat] });
  return points.map((point) => picture.at(...projection.project(point))[0] < 225);
}

test('at the border both countries are asked, and hectares become acres', async () => {
  const { CWFIS, fires } = await live();
  const outcome = await fires();
  expect(outcome.details.status).toBe('ok');
  expect(firesIn(outcome)).toMatchObject([{ name: 'Pasayten' }, { acres: 247.1, mappedAt: '2026-08-14T16:00:00Z' }]);
  expect(CWFIS.requests[0].query).toMatchObject({
    typeName: 'public:m3_polygons_current',
    srsName: 'EPSG:4326',
    CQL_FILTER: "BBOX(geometry,-121.5,48.5,-120,49.5,'EPSG:4326') AND lastdate >= '2026-07-31T21:00:00Z'",
  });
});

test('far from the border only one country is asked', async () => {
  const { CWFIS, CWFIF, WFIGS, fires } = await live(collection());
  await fires(HERE);
  expect([...CWFIS.requests, ...CWFIF.requests]).toEqual([]);
  expect(await fires('52,-121')).toMatchObject({ result: { featureCount: 0 }, details: { status: 'ok' } });
  expect(WFIGS.requests).toHaveLength(2);
});

test('old outlines and those in the US are left out; one of unknown size and age is kept', async () => {
  const { fires } = await live(
    collection(
      outline(IN_CANADA, { lastdate: iso(-15 * 24) }),
      outline(square(-120.7, 48.9, 0.02)),
      outline(IN_CANADA, { area: null, lastdate: null }),
    ),
  );
  expect(firesIn(await fires())).toMatchObject([{ name: 'Pasayten' }, { acres: null, mappedAt: null }]);
});

test.each([
  ['is down', new Reply(400)],
  ['sends an XML error as 200', '<?xml version="1.0"?><ows:ExceptionReport>Unknown type</ows:ExceptionReport>'],
  ['sends projected metres', collection(outline(square(-1_800_000, 300_000, 500)))],
])('when CWFIS %s, Manning Park gets the US fires and is told what was not checked', async (_, canada) => {
  const { result } = await (await live(canada)).fires();
  expect(result).toMatchObject({
    largest: ['Pasayten'],
    warning: expect.stringMatching(/^partial: Canada's fire outlines were not checked\./),
  });
});

const THREE = [1, 2, 3].map((area) => outline(IN_CANADA, { area }));
const pageAt = (start) => ({ ...collection(...THREE.slice(start, start + 2)), totalFeatures: 3 });

test('a capped reply is paged', async () => {
  const outcome = await (await live(({ query }) => pageAt(Number(query.startIndex ?? 0)))).fires();
  expect(firesIn(outcome).map(({ acres }) => acres)).toEqual([1200, 2.5, 4.9, 7.4]);
  expect(outcome.details.status).toBe('ok');
});

test.each([
  ['a later page fails', ({ query }) => (query.startIndex ? new Reply(400) : pageAt(0))],
  ['the offset is ignored', pageAt(0)],
])('Canada is partial when %s', async (_, canada) => {
  const { result } = await (await live(canada)).fires();
  expect(result).toMatchObject({ featureCount: 3, warning: expect.stringContaining('were not checked in full') });
});

test('a country whose source failed is shaded', async () => {
  const { box } = await live(new Reply(400), new Reply(400));
  expect(await shading(box, MANNING_PARK, [-120.6, 49.15], [-120.95, 48.95])).toEqual([true, false]);
});

test('Mexico has no coverage, even when US fires are near enough to list', async () => {
  const { WFIGS, fires } = await live();
  expect((await fires('29.07,-110.96')).result.error.code).toBe('no-coverage');
  expect(WFIGS.requests).toEqual([]);
  expect((await fires(BELOW_CAMPO)).result).toMatchObject({
    largest: ['Hauser'],
    warning: expect.stringMatching(/^no-coverage: No fire source covers that place/),
  });
});

test.each(['live', 'in a snapshot'])('from Campo, Mexico is named as not checked and shaded: %s', async (how) => {
  const { box, fires } = await live();
  if (how !== 'live') {
    await box.run('snapshot', 'saved', '--near', CAMPO);
    box.env.RIDGETEXT_DATA = 'saved';
  }
  expect((await fires(CAMPO)).details).toMatchObject({ status: 'ok', warnings: [{ code: 'coverage-edge' }] });
  expect((await fires(BELOW_CAMPO)).details.status).toBe('no-coverage');
  expect(await shading(box, CAMPO, [-116.3, 32.5], [-116.3, 32.7])).toEqual([true, false]);
});

test('a snapshot keeps Canadian fires, or the fact that Canada was not checked', async () => {
  const [up, down] = [await live(), await live(new Reply(400), new Reply(400))];
  for (const { box } of [up, down]) {
    await box.run('snapshot', 'saved', '--near', MANNING_PARK);
    box.env.RIDGETEXT_DATA = 'saved';
  }
  const saved = await up.fires();
  expect(firesIn(saved)).toMatchObject([{ name: 'Pasayten' }, { acres: 247.1, mappedAt: '2026-08-14T16:00:00Z' }]);
  expect(saved.details.status).toBe('ok');
  expect((await down.fires()).result.warning).toMatch(/^partial: Canada was not checked\./);
});

test('a replay folder reads CWFIS outlines as the feed sent them', async () => {
  const box = replay(sandbox(), { 'cwfis.geojson': collection(outline(IN_CANADA)) }, { covers: [-123, 48, -119, 51] });
  const outcome = await box.call('retrieve_wildfire_layer', { location: MANNING_PARK });
  expect(firesIn(outcome)).toMatchObject([{ acres: 247.1, mappedAt: '2026-08-14T16:00:00Z' }]);
});

test('a replay folder made by hand speaks for its whole box, in any country', async () => {
  const files = { 'perimeters.geojson': collection() };
  const box = replay(sandbox(), files, { fictional: false, covers: [-118, 31, -115, 34] });
  const { details } = await box.call('retrieve_wildfire_layer', { location: BELOW_CAMPO });
  expect(details).toMatchObject({ status: 'ok', warnings: [] });
});
