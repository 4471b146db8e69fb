// A query sees one layer, and a redrawn map an earlier hour. Neither may stand in for what threatens a place now.
import { expect, test } from 'vitest';
import { send } from '../../support/chat.ts';
import { collection, HOUR, incident, line, NOW } from '../../support/geo.ts';
import { QUIET_FIRMS } from '../../support/live.ts';
import { citeLast, READING, resultsIn, serveModel, use } from '../../support/model.ts';
import { fireOn, heatAt, orderOn, savedWorld } from '../../support/watching.ts';

const alder = (lon, lat, half, percent) => fireOn('Alder', lon, lat, half, { attr_PercentContained: percent });

function worldOf({ heat, ...lists }) {
  const world = savedWorld();
  world.pass(0, lists);
  if (heat) world.box.write('replay/hotspots.csv', QUIET_FIRMS + heatAt(...heat, NOW - HOUR));
  return world;
}

async function replyOf({ box }, ...script) {
  const model = await serveModel(box, ...script);
  model.reader = () => ({ ...READING, asksAboutFires: true });
  return (await send(box, 'what of the fires there?')).text;
}

function queryAgainstTrail(world, location, query) {
  return replyOf(
    world,
    [use('retrieve_wildfire_layer', { location }), use('retrieve_trail_layer', { trailName: 'ridge' })],
    (request) => {
      const [layerId, near] = resultsIn(request).map((result) => result.layerId);
      return [use('query_layer', { layerId, near, ...query })];
    },
    citeLast,
  );
}

test('a contained fire across the trail is said to have heat on it', async () => {
  const world = worldOf({ fires: [alder(-120.4, 39.5, 0.02, 100)], heat: [-120.4, 39.5] });
  expect(await queryAgainstTrail(world, 'ridge trail', { withinMiles: 0 })).toContain('but with fresh heat');
});

test.each([50, 100])('a fire across the trail that is %i percent contained is told once', async (percent) => {
  const world = worldOf({ fires: [alder(-120.4, 39.5, 0.02, percent)] });
  expect((await queryAgainstTrail(world, 'ridge trail', { withinMiles: 0 })).match(/Alder/g)).toHaveLength(1);
});

test('that no fire crosses the trail comes with the order that does', async () => {
  const world = worldOf({ fires: [alder(-120.6, 39.5, 0.01, 50)], zones: [orderOn('Z', -120.4, 39.5, 0.05)] });
  expect(await queryAgainstTrail(world, 'ridge trail', { withinMiles: 0 })).toMatch(/Nothing.*ORDER/s);
});

test('that no outline crosses the trail comes with the fire beside it that has none yet', async () => {
  const world = worldOf({});
  world.box.write('replay/incidents.geojson', collection(incident('Alder', [-120.41, 39.5], { IncidentSize: 5000 })));
  expect(await queryAgainstTrail(world, 'ridge trail', { withinMiles: 0 })).toMatch(/Nothing.*Alder Fire is reported/s);
});

test('an order on the trail is told though the sender has heard how far it is from them', async () => {
  const world = worldOf({ zones: [orderOn('Z', -120.4, 39.5, 0.05)] });
  await send(world.box, 'I am at 39.5,-120.28');
  world.pass(4);
  expect(await queryAgainstTrail(world, 'ridge trail', { withinMiles: 0 })).toContain('ORDER on mi 169-176');
});

test('each of two places is said to be inside one order', async () => {
  const world = worldOf({ fires: [alder(-120.0, 39.33, 0.01, 50)], zones: [orderOn('A', -120.21, 39.33, 0.08)] });
  const text = await replyOf(
    world,
    [use('retrieve_wildfire_layer', { location: 'Truckee CA' })],
    (request) =>
      ['Truckee CA', '39.33,-120.25'].map((near) =>
        use('query_layer', { layerId: resultsIn(request)[0].layerId, near }),
      ),
    (request) =>
      resultsIn(request)
        .slice(1)
        .map(({ matches }) => `{${matches[0].ref}}`)
        .join(' '),
  );
  expect(text.match(/INSIDE the EVACUATION ORDER/g)).toHaveLength(2);
});

test("a fire's larger outline does not hide the one that lay across the trail", async () => {
  const world = worldOf({ fires: [alder(-120.4, 39.5, 0.03, 50)] });
  await send(world.box, 'fires on the ridge trail', { device: 'sat' });
  world.pass(4, { fires: [fireOn('Alder', -120.5, 39.5, 0.05, { attr_IncidentSize: 24_000 })] });
  const biggest = { sort: [{ column: 'acres', order: 'desc' }], limit: 1 };
  expect(await queryAgainstTrail(world, 'ridge trail', biggest)).toMatch(/2\.\d mi W.*crosses the trail/s);
});

test("a fire's distance from one trail does not hide that it crosses another", async () => {
  const world = savedWorld({ ridge: line(-120.4, 39, -120.4, 40), creek: line(-120.6, 39, -120.6, 40) });
  world.pass(0, { fires: [alder(-120.6, 39.5, 0.02, 50)] });
  expect(await queryAgainstTrail(world, 'creek trail')).toMatch(/mi W of mile.*crosses/s);
});

test("a fire's distance from the trail does not hide that the town is inside it", async () => {
  const world = worldOf({ fires: [alder(-120.19, 39.33, 0.03, 50)] });
  expect(await queryAgainstTrail(world, 'Truckee CA')).toContain('Truckee, CA is INSIDE');
});

test('the place that a query measures from is assessed too', async () => {
  const world = worldOf({ fires: [alder(-120.21, 39.33, 0.01, 100)], zones: [orderOn('A', -120.19, 39.33, 0.05)] });
  const text = await replyOf(
    world,
    [use('retrieve_wildfire_layer', { location: 'Alder Fire' })],
    (request) => [use('query_layer', { layerId: resultsIn(request)[0].layerId, near: 'Truckee CA' })],
    citeLast,
  );
  expect(text).toContain('Truckee, CA is INSIDE the EVACUATION ORDER');
});

test.each([
  ['fires near Truckee CA', { zones: [orderOn('A', -120.19, 39.33, 0.05)] }, 'INSIDE the EVACUATION ORDER'],
  ['the Alder Fire', { fires: [alder(-120.47, 39.5, 0.09, 40)] }, '40% contained'],
])('a map of %s that is drawn again comes with what has changed', async (subject, changes, told) => {
  const world = worldOf({ fires: [alder(-120.47, 39.5, 0.02, 100)] });
  await send(world.box, `map of ${subject}`);
  world.pass(0.4, changes);
  expect(await replyOf(world, [use('generate_map', { from: 'last' })], 'Here is the map.')).toContain(told);
});
