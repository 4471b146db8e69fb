// A check of everyone's watches shares searches, and skips those with nothing new in reach. Neither may change an alert.

import { expect, test, vi } from 'vitest';
import { checkWatches } from '../../../src/wildfire/watch/alerts/round.ts';
import { send } from '../../support/chat.ts';
import { afterTest } from '../../support/cleanup.ts';
import { square } from '../../support/geo.ts';
import { forestClosure } from '../../support/orders.ts';
import { changingWorld, findAlerts, fireOn, HANGS, orderOn, savedWorld } from '../../support/watching.ts';

const CAMP = '39.3,-120.4';
const STARTS = {
  'a hiker': ({ box }) => send(box, [CAMP, 'watch']),
  'a northbound hiker': ({ box }) => send(box, [`${CAMP} nobo`, 'watch']),
  'a hiker who turns north later': ({ box }) => send(box, [`${CAMP} sobo`, 'watch', 'nobo']),
  'a place on a trail': ({ watch }) => watch('--near', CAMP, '--trail', 'ridge'),
  'a place and a file': ({ watch }) => watch('replay/trails/ridge.geojson', '--near', CAMP),
  'a whole trail': ({ watch }) => watch('--trail', 'ridge'),
};

async function watchedBy(who) {
  const world = savedWorld();
  await STARTS[who](world);
  expect(await world.after(0)).toEqual([]);
  return world;
}

test.each(Object.keys(STARTS))('%s hears of what lies across the trail 40 miles on, past the radius', async (who) => {
  const world = await watchedBy(who);
  expect(await world.kindsAfter(1, { fires: [fireOn('Alder', -120.4, 39.88)] })).toEqual(['crosses']);
  expect(await world.kindsAfter(1, { zones: [orderOn('A', -120.4, 39.88)] })).toEqual(['evacuation']);
  const closures = [forestClosure('Polygon', [square(-120.4, 39.88, 0.01)])];
  expect(await world.kindsAfter(1, { closures })).toEqual(['closure']);
});

test.each(Object.keys(STARTS))('wherever a fire starts, skipping hides nothing from %s', async (who) => {
  const found = [];
  for (const lat of [37.5, 38.7, 39.3, 39.9, 40.6, 41.5]) {
    const world = await watchedBy(who);
    world.pass(1, { fires: [fireOn('Alder', -120.37, lat)] });
    const app = await world.open();
    const changes = async (options) => (await findAlerts(app, options)).flatMap((alert) => alert.changes);
    const everyones = await changes({});
    expect(everyones, `at ${lat}`).toEqual(await changes({ sessionId: 'default' }));
    found.push(...everyones);
  }
  expect(found.length).toBeGreaterThan(1);
});

test('watches of one area share a fetch', async () => {
  const world = await changingWorld();
  for (const at of [1, 2, 3, 4]) await world.watch('--near', `39.${at},-120.4`, '--session', `hiker-${at}`);
  world.wfigs.requests.length = 0;
  expect(await world.after(1, { fires: [fireOn('Alder', -120.35, 39.3)] })).toHaveLength(4);
  expect(world.wfigs.requests.filter(({ path }) => path.includes('Perimeters'))).toHaveLength(1);
});

test("the sources of a neighbour's side of a border do not blind a watch", async () => {
  const world = await changingWorld();
  await world.watch('--near', '48.1,-120.9');
  await world.watch('--near', '48.95,-120.8', '--session', 'by-canada');
  await world.after(1);
  expect(await world.after(4)).toMatchObject([{ session: 'by-canada', kinds: ['blind'] }]);
});

test('a hiker who walks out of all coverage is told so, though a neighbour is covered', async () => {
  const world = await changingWorld();
  await send(world.box, ['32.7,-116.5', 'watch']);
  await world.watch('--near', '32.8,-116.4', '--session', 'neighbour');
  await send(world.box, '32.3,-116.3');
  await world.after(0.1);
  await world.after(0.1);
  expect(await world.after(4)).toMatchObject([{ session: 'default', kinds: ['blind'] }]);
});

test('with the lists of orders hanging, a fire over the last of 29 watches is told before they give up', async () => {
  const world = await changingWorld();
  const places = Array.from({ length: 29 }, (_, at) => [-120.4, 35 + at * 0.45]);
  for (const [at, [lon, lat]] of places.entries())
    await world.watch('--near', `${lat},${lon}`, '--session', `hiker-${at}`);
  const fires = [fireOn('Birch', -120.25, places[3][1]), fireOn('Alder', ...places[28])];
  world.pass(1, { zones: HANGS, closures: HANGS, fires });
  world.box.env.RIDGETEXT_FEED_DEADLINE = '600';
  const warn = vi.spyOn(process, 'emitWarning');
  afterTest(() => warn.mockRestore());
  const stop = new AbortController();
  const round = checkWatches(await world.open(), { signal: stop.signal });
  const { alert } = (await round.next()).value;
  stop.abort();
  expect(alert).toMatchObject({ session: 'hiker-28', changes: [{ kind: 'inside' }] });
  // Node must not take so many requests on one signal for a leak.
  expect(warn.mock.calls.map(([{ name }]) => name)).not.toContain('MaxListenersExceededWarning');
});

test('the gravest alerts leave first, and a round that was cut off goes on with the rest', async () => {
  const world = await changingWorld();
  const lons = { far: -120.6, beside: -120.43, inside: -120.4 };
  for (const [session, lon] of Object.entries(lons)) await world.watch('--near', `39.3,${lon}`, '--session', session);
  world.pass(1, { fires: [fireOn('Alder', -120.4, 39.3)] });
  const order = [];
  for (const _ of Object.keys(lons))
    for await (const { alert, confirm } of checkWatches(await world.open(), {})) {
      order.push(alert.session);
      await confirm();
      break;
    }
  expect(order).toEqual(['inside', 'beside', 'far']);
});

test('a watch of a place does not replace one of that place and a route', async () => {
  const world = await watchedBy('a place and a file');
  await world.watch('--near', CAMP);
  expect(await world.kindsAfter(1, { fires: [fireOn('Alder', -120.4, 39.88)] })).toEqual(['crosses']);
});
