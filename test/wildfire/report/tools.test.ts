import { expect, test } from 'vitest';
import { resultBytes } from '../../../src/base/result.ts';
import { ALDER, collection, HERE, HOUR, incident, NOW, perimeter, square } from '../../support/geo.ts';
import { liveSandbox } from '../../support/live.ts';
import { sampleSandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';

test('fire_report measures the stored layers, before or after the map, without fetching fires again', async () => {
  const box = await liveSandbox({ perimeters: collection(ALDER) });
  await box.call('retrieve_wildfire_layer', { location: HERE, radiusMiles: 10 });
  box.setClock(NOW + HOUR / 4);
  const [before, , after] = await box.batch(['fire_report'], ['generate_map'], ['fire_report', { location: HERE }]);
  expect(before.result).toMatchObject({
    status: 'ok',
    radiusMiles: 10,
    fires: [{ name: 'Alder', direction: 'NE', mappedAgo: '9h' }],
  });
  const withoutRefs = ({ result }) => JSON.stringify(result).replace(/"f\d+"/g, '');
  expect(withoutRefs(after)).toBe(withoutRefs(before));
  expect(box.wfigs.requests).toHaveLength(2);
});

test('it does not measure one place against the fires of another', async () => {
  const box = await liveSandbox({ perimeters: collection(ALDER) });
  await box.call('retrieve_wildfire_layer', { location: '44,-121' });
  expect((await box.call('fire_report', { location: HERE })).result.fireCount).toBe(1);
});

test('it waits for a failed source only once, and has no count to give', async () => {
  const down = () => new Reply(400, '');
  const box = await liveSandbox({ perimeters: down, incidents: down, firms: down });
  const [, { result }] = await box.batch(
    ['retrieve_wildfire_layer', { location: HERE }],
    ['fire_report', { location: HERE }],
  );
  expect(result).toMatchObject({
    status: 'unavailable',
    fireCount: null,
    warning: expect.stringContaining('not an all-clear'),
  });
  expect(box.wfigs.requests).toHaveLength(2);
});

test('its result holds the nearest few of any number, in 2 KB', async () => {
  const many = Array.from({ length: 300 }, (_, at) =>
    perimeter(`${'Long '.repeat(9)}${at}`, [square(-121.3, 47.43 + at / 1000, 0.0004)]),
  );
  const { result } = await (await liveSandbox({ perimeters: collection(...many) })).call('fire_report', {
    location: HERE,
  });
  expect(result.fireCount).toBe(300);
  expect(result.fires.length).toBeGreaterThan(2);
  expect(result.fires[0].distanceMiles).toBeCloseTo(5.3, 1);
  expect(resultBytes(result)).toBeLessThanOrEqual(2048);
});

test('it says what changed since an earlier copy, and never that a fire is out', async () => {
  let fires = [ALDER, perimeter('Gone', [square(-121.5, 47.3, 0.01)])];
  const box = await liveSandbox({ perimeters: () => collection(...fires) });
  const text = async () => (await box.json('report', '--near', HERE)).text;
  expect(await text()).not.toContain('Since');
  box.setClock(NOW + 14 * HOUR);
  const same = await box.json('report', '--near', HERE);
  expect(same.changes).toEqual({ since: '2026-08-14T21:00:00Z', noLongerListed: [] });
  expect(same.fires.map(({ change }) => change.sameOutline)).toEqual([true, true]);
  expect(same.text).not.toMatch(/grew|closer|newly/);

  fires = [
    perimeter('Alder', [square(-121.3, 47.5, 0.04)], { attr_IncidentSize: 2000, attr_PercentContained: 25 }),
    perimeter('Fresh', [square(-121.6, 47.5, 0.01)]),
  ];
  box.setClock(NOW + 38 * HOUR);
  const changed = await text();
  expect(changed).toContain(
    'Since 24h ago: Alder Fire grew 800 acres, is 1.5 mi closer and went from 10% to 25% contained.',
  );
  expect(changed).toContain('Fresh Fire is newly listed');
  expect(changed).toMatch(/Gone Fire[^|]*?LEFT THE LIST/);
  expect(await text()).toBe(changed);
});

test('a fire is found by name, and namesakes are not mixed', async () => {
  const bear = (state, point, IncidentSize) =>
    incident('BEAR', point, { POOState: `US-${state}`, UniqueFireIdentifier: state, IncidentSize });
  const box = await liveSandbox({
    incidents: collection(bear('WA', [-121.3, 47.5], 40), bear('CA', [-120.2, 39.6], 900)),
  });
  const ask = async (location) => (await box.call('fire_report', { location })).result;
  expect((await ask('bear fire')).error.candidates).toEqual(['Bear Fire (WA)', 'Bear Fire (CA)']);
  expect((await ask('Bear Fire (CA)')).fires).toMatchObject([{ name: 'Bear', acres: 900 }]);
  expect((await ask('Zorbly Creek fire')).error.code).toBe('fire-not-found');
});

test('nearest_places measures from the line of a trail, not from its box', async () => {
  const box = sampleSandbox();
  const [, { result }] = await box.batch(
    ['retrieve_trail_layer', { trailName: 'PCT miles 2440-2467' }],
    ['nearest_places', { layerId: 'trail-0' }],
  );
  expect(result.places[0]).toMatchObject({
    name: 'Skykomish, WA',
    direction: 'NW',
    distanceMiles: expect.closeTo(10, -0.5),
  });
  const distances = result.places.map((place) => place.distanceMiles);
  expect(distances).toEqual(distances.toSorted((a, b) => a - b));
  expect((await box.call('nearest_places', { location: '47.596,-120.661' })).result.places[0].name).toBe(
    'Leavenworth, WA',
  );
  expect((await box.call('nearest_places', { location: '46.5,8' })).result.error.code).toBe('place-not-found');
  expect((await box.call('nearest_places')).result.error.code).toBe('bad-input');
});
