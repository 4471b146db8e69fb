import { expect, test } from 'vitest';
import { collection, feature, line, perimeter, replay, square } from '../support/geo.ts';
import { sampleSandbox, sandbox } from '../support/sandbox.ts';

/** On the meridian of -121.3, a hundredth of a degree east is 0.468 mi at this latitude. */
async function queued() {
  const fire = (name, lon, lat, acres) => perimeter(name, [square(lon, lat, 0.005)], { attr_IncidentSize: acres });
  const box = replay(sandbox(), {
    'perimeters.geojson': collection(
      fire('Near', -121.285, 47.4, 200),
      fire('Large', -121.1, 47.4, 9000),
      fire('Across', -121.3, 47.6, 500),
    ),
    'trails/pct.geojson': line(-121.3, 47.2, -121.3, 47.7),
  });
  const call = (name, input) => box.json('tools', 'call', name, JSON.stringify(input));
  await call('retrieve_wildfire_layer', { location: 'PCT' });
  await call('retrieve_trail_layer', { trailName: 'PCT' });
  return { box, call, ask: (query) => call('query_layer', { layerId: 'wildfires-0', ...query }) };
}
const namesOf = ({ matches }) => matches.map(({ name }) => name);
const LARGEST = [{ column: 'acres', order: 'desc' }];

test('it gives the nearest, the largest and the crossing, each with its sentence', async () => {
  const { ask } = await queued();
  expect(await ask({ near: 'trail-1' })).toMatchObject({
    count: 3,
    matches: [
      {
        ref: 'f1',
        name: 'Across',
        miles: 0,
        text: expect.stringMatching(/^Across Fire crosses the trail at mi 27\.\d-28\. 500 acres/),
      },
      {
        name: 'Near',
        miles: expect.closeTo(0.468, 2),
        text: expect.stringMatching(/^Near Fire is 0\.46 mi E of mile 1[34]/),
      },
      { name: 'Large' },
    ],
  });
  expect(await ask({ sort: LARGEST, limit: 1 })).toMatchObject({ count: 3, matches: [{ name: 'Large' }] });
  expect(namesOf(await ask({ near: 'PCT', withinMiles: 5, sort: LARGEST }))).toEqual(['Across', 'Near']);
  expect(namesOf(await ask({ near: 'trail-1', withinMiles: 0 }))).toEqual(['Across']);
  expect(namesOf(await ask({ near: '47.4,-121.1', filter: [{ column: 'miles', op: 'gt', value: 0 }] }))).toEqual([
    'Near',
    'Across',
  ]);
});

test('it reads the layers of a saved map', async () => {
  const { call, ask } = await queued();
  await call('generate_map', {});
  expect((await ask({ near: 'trail-1', withinMiles: 1 })).count).toBe(2);
});

test('no match is no all-clear', async () => {
  const { ask } = await queued();
  expect(await ask({ filter: [{ column: 'acres', op: 'gt', value: 1e6 }] })).toMatchObject({
    count: 0,
    facts: [{ text: expect.stringContaining('not an all-clear') }],
  });
});

test('it knows nothing of fire: any layer is asked by its own properties, and each figure is labelled', async () => {
  const { box, call } = await queued();
  const zone = (name, lon, rating) => feature('Polygon', [square(lon, 47.3, 0.01)], { name, rating });
  box.write('zones.geojson', collection(zone('Bowl', -121.3, 4), zone('Glade', -121.2, 2)));
  const { layerId } = await call('retrieve_file_layer', { path: 'zones.geojson' });
  const { matches } = await call('query_layer', { layerId, near: '47.3,-121.3', sort: 'rating' });
  expect(matches.map(({ text }) => text)).toEqual([
    'Glade is 4.2 mi E of 47.300,-121.300. Rating: 2.',
    'Bowl touches 47.300,-121.300. Rating: 4.',
  ]);
});

test.each([
  [{ sort: [{ column: 'size' }] }, 'column-not-found', /acres/],
  [{ withinMiles: 5 }, 'bad-input', /near/],
  [{ near: 'trail-9' }, 'layer-not-found', /trail-1/],
  [{ near: 'Washington' }, 'bad-input', /layerId/],
])('%j is an error with a next step', async (query, code, hint) => {
  expect((await (await queued()).ask(query)).error).toMatchObject({ code, hint: expect.stringMatching(hint) });
});

test('a zero says what it could not judge: a missing figure, or land that was not searched', async () => {
  const box = sampleSandbox();
  await box.json('queue', 'wildfire', '47.68,-121.37');
  const textsOf = async (query) => {
    const input = JSON.stringify({ layerId: 'wildfires-0', near: '47.68,-121.37', ...query });
    return (await box.json('tools', 'call', 'query_layer', input)).facts.map(({ text }) => text).join(' ');
  };
  const uncontained = [{ column: 'containedPercent', op: 'lt', value: 100 }];
  expect(await textsOf({ withinMiles: 1, filter: uncontained })).toMatch(/not an all-clear\. 1 more MAY fit/);
  expect(await textsOf({ withinMiles: 50 })).toContain('Not checked: part of that area');
  expect(await textsOf({ withinMiles: 20 })).not.toContain('Not checked');
});

test('a zone is told by its level', async () => {
  const box = sampleSandbox();
  await box.json('queue', 'evacuations', 'Stevens Pass');
  const { matches } = await box.json(
    'tools',
    'call',
    'query_layer',
    '{"layerId":"evacuations-0","near":"47.62,-120.87"}',
  );
  expect(matches[0].text).toMatch(/^EVACUATION ORDER touches 47\.620,-120\.870/);
});

test('a trail that runs out of the search for the fires that it is measured from is only partly checked', async () => {
  const { call } = await queued();
  await call('retrieve_wildfire_layer', { location: '47.4,-121.3', radiusMiles: 2 });
  const factsNear = async (near) =>
    JSON.stringify(await call('query_layer', { layerId: 'trail-1', near, withinMiles: 0 }));
  expect(await factsNear('wildfires-2')).toMatch(/not checked/i);
  expect(await factsNear('wildfires-0')).not.toMatch(/not checked/i);
});
