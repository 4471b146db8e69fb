import { expect, test } from 'vitest';
import { Route } from '../../src/geo/route.ts';
import { placesAlong } from '../../src/places/along-trail.ts';
import { findTrail } from '../../src/places/find-trail.ts';
import { Trail } from '../../src/places/trails/trail.ts';
import { collection, feature, replay } from '../support/geo.ts';
import { forestTrailhead, pctaPlaces } from '../support/places.ts';
import { sampleSandbox, sandbox } from '../support/sandbox.ts';
import { Reply } from '../support/server.ts';
import { withServices } from '../support/services.ts';

/** Due north, at 69 miles to a degree. */
const ROUTE = new Route([[-121.3, 47, -121.3, 48]]);
const PCT = { key: 'pct', trail: new Trail('PCT mi 2400-2469', ROUTE) };
const OTHER = { key: 'Wonderland Trail', trail: new Trail('Wonderland Trail', ROUTE) };
const WHOLE = [0, ROUTE.miles];

const lookupIn = async (box) => ({ feeds: await (await box.open()).feeds(), memory: {} });
const along = async (box, ...asked) => placesAlong(...asked, await lookupIn(box));
const road = (lat, Description, lon = -121.3) => feature('Point', [lon, lat], { Name: 'RD1', Mile: 7, Description });
const namesOf = ({ places }) => places.map(({ name }) => name);

test('crossings come in mile order, measured on the line, and only from the stretch', async () => {
  const roads = [road(47.5, 'Highway 9'), road(47.1, 'Road 41'), road(47.9, 'Road 3'), road(47.3, 'Road 8', -121.33)];
  const { box } = await withServices({ PCTA: pctaPlaces({ roads }) });
  const { places, sources } = await along(box, PCT, [50, 0], 'road');
  expect(places).toEqual([
    { name: 'Road 41', point: [-121.3, 47.1], mile: expect.closeTo(6.9, 1), milesOff: expect.closeTo(0) },
    { name: 'Highway 9', point: [-121.3, 47.5], mile: expect.closeTo(34.5, 1), milesOff: expect.closeTo(0) },
  ]);
  expect(sources).toMatchObject([{ name: 'PCTA road crossings', status: 'ok' }]);
  expect(namesOf(await along(box, PCT, [20, 20], 'road'))).toEqual([]);
});

test.each([
  ['Follow paved Quillwort Creek Road.', 'Quillwort Creek Road'],
  ['Paved Hwy 99 near a cafe, 2 miles west.', 'Highway 99'],
  ['Unpaved Forest Road 12N34, gate.', 'Forest Road 12N34'],
  ['Unpaved Road', 'unpaved road'],
  ['Gravel road to Highway 99', 'unpaved road'],
  [null, 'road'],
])('the note %j names %s, and gives no directions', async (note, name) => {
  const { box } = await withServices({ PCTA: pctaPlaces({ roads: [road(47.5, note)] }) });
  expect(namesOf(await along(box, PCT, WHOLE, 'road'))).toEqual([name]);
});

test('a trailhead that both agencies list is told once, and neither learns the stretch', async () => {
  const { box, USFS, PCTA } = await withServices({
    PCTA: pctaPlaces({ trailheads: [feature('Point', [-121.301, 47.2], { trailheadName: 'Quillwort' })] }),
    USFS: collection(forestTrailhead('QUILLWORT TH', [-121.302, 47.201]), forestTrailhead('TARN', [-121.31, 47.3])),
  });
  const found = await along(box, PCT, [10.123, 25], 'trailhead');
  expect(namesOf(found)).toEqual(['Quillwort Trailhead', 'Tarn Trailhead']);
  expect(found.places[1].milesOff).toBeCloseTo(0.47, 1);
  expect(USFS.requests[0].query).toMatchObject({ geometry: '-121.5,47,-121,47.5', where: "SITE_TYPE = 'TRAILHEAD'" });
  expect(PCTA.requests[0].query.geometry).toBeUndefined();
});

test("another trail is not given the PCT's roads, and its trailheads are only some", async () => {
  const { box } = await withServices({ PCTA: pctaPlaces({ roads: [road(47.5, 'Highway 9')] }), USFS: collection() });
  expect(await along(box, OTHER, WHOLE, 'road')).toMatchObject({ places: [], sources: [{ status: 'no-coverage' }] });
  const { sources } = await along(box, OTHER, WHOLE, 'trailhead');
  expect(sources.map(({ status }) => status)).toEqual(['partial', 'partial']);
});

test.each([
  ['an error', new Reply(500)],
  ['an empty layer', collection()],
])('%s from PCTA is not "no roads"', async (_, reply) => {
  const { box } = await withServices({ PCTA: reply });
  expect(await along(box, PCT, WHOLE, 'road')).toMatchObject({ places: [], sources: [{ status: 'unavailable' }] });
});

test.each([
  ['not-checked', undefined, [-123, 46, -120, 49]],
  ['no-coverage', { kind: 'lake' }, [-123, 46, -120, 49]],
  ['no-coverage', { kind: 'road', trail: 'cdt' }, [-123, 46, -120, 49]],
  ['partial', { kind: 'road' }, [-123, 46, -120, 47.6]],
  ['ok', { kind: 'Road crossing' }, [-123, 46, -120, 49]],
])('a folder is %s for roads with %j', async (status, fields, covers) => {
  const box = sandbox();
  const places = collection(feature('Point', [-121.3, 47.5], { name: 'Tarn Road', ...fields }));
  replay(box, fields ? { 'places.geojson': places } : {}, { covers });
  expect((await along(box, PCT, WHOLE, 'road')).sources).toMatchObject([{ status }]);
});

test("the sample's roads are at their official miles", async () => {
  const lookup = await lookupIn(sampleSandbox());
  const chosen = await findTrail('PCT', lookup);
  const { trail } = chosen;
  const { places, sources } = await placesAlong(chosen, [0, trail.route.miles], 'road', lookup);
  expect(places.map(({ mile }) => Math.round(trail.toTrailMile(mile)))).toEqual([2396, 2424, 2467]);
  expect(sources).toMatchObject([{ status: 'ok', credit: 'invented sample' }]);
});
