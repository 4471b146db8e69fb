// Grave things that a reply or a watch could leave out, though each of its sentences is true.
import { expect, test } from 'vitest';
import { noteLost } from '../../../src/wildfire/watch/lost-texts.ts';
import { send } from '../../support/chat.ts';
import { line, square } from '../../support/geo.ts';
import { serveModel, use } from '../../support/model.ts';
import { calZone, oregonZone } from '../../support/orders.ts';
import { changingWorld, findAlerts, fireOn, orderOn, savedWorld } from '../../support/watching.ts';

const SAT = { device: 'sat' };
const CAMP = '39.3,-120.4';
const OVER_CAMP = square(-120.4, 39.3, 0.02);
const textOf = async (world, text, options = SAT) => (await send(world.box, text, options)).text;

test.each([
  ['Advisory', 'Evacuation Warning', /INSIDE the Evacuation warning/],
  ['Advisory', 'Mandatory Evacuation', /INSIDE.*Mandatory Evacuation/],
  ['Evacuation Warning', 'Shelter in Place', /INSIDE.*Shelter in Place/],
  [1, 2, /INSIDE.*Level 2 Be Set/],
])('a watch tells of a zone that goes from %j to %j, once', async (before, after, alert) => {
  const zoneOf = typeof before === 'number' ? oregonZone : calZone;
  const world = savedWorld();
  await send(world.box, [CAMP, 'watch'], SAT);
  expect(await world.kindsAfter(1, { zones: [zoneOf(before, OVER_CAMP)] })).toEqual(['evacuation']);
  expect(await world.after(1, { zones: [zoneOf(after, OVER_CAMP)] })).toMatchObject([
    { text: expect.stringMatching(alert) },
  ]);
  expect(await world.after(7)).toEqual([]);
});

test('a lost alert is sent again, though its order has since gained a zone', async () => {
  const world = savedWorld();
  await send(world.box, [CAMP, 'watch'], SAT);
  const { store } = await world.open();
  await store.update('default', ({ memory }) => Object.assign(memory, { ourNumber: '+15550001111' }));
  world.pass(1, { zones: [orderOn('B', -120.4, 39.3)] });
  const [alert] = await findAlerts(await world.open());
  await alert.confirm();
  expect(await world.after(0.2, { zones: [...world.zones, orderOn('A', -120.42, 39.3)] })).toEqual([]);
  await noteLost((await world.open()).store, 'default', alert.id);
  expect(await world.kindsAfter(0.2)).toEqual(['evacuation']);
});

test('a notice that one list is down does not imply that fires are still seen', async () => {
  const world = await changingWorld();
  await send(world.box, [CAMP, 'watch'], SAT);
  await world.after(0.1);
  await world.after(1, { zones: null });
  await world.after(1);
  await world.after(0.2, { fires: null, incidents: null });
  const [{ text }] = await world.after(1);
  expect(text).toMatch(/BLIND to evacuations.*OLD DATA/);
});

test("a fire's distance from a town does not stand in for its crossing of the sender's way", async () => {
  const world = savedWorld();
  await send(world.box, `${CAMP} nobo`, SAT);
  world.pass(1, { fires: [fireOn('Alder', -120.45, 39.6, 0.06)] });
  expect(await textOf(world, 'any fires near Sierraville?')).toMatch(/W of Sierraville.*crosses the trail 16 mi ahead/);
});

test('one who may walk either way is told the first crossing each way', async () => {
  const world = savedWorld();
  await send(world.box, `${CAMP} nobo`, SAT);
  world.pass(1, { fires: [fireOn('Alder', -120.4, 39.4), fireOn('Birch', -120.4, 39.1)] });
  const text = await textOf(world, 'is the trail clear southbound?');
  for (const fire of [/Alder Fire is 6.2 mi N/, /Birch Fire is 13 mi S/]) expect(text).toMatch(fire);
});

test('one who asks about fires hears of the gravest, though it was told lately and the draft omits it', async () => {
  const world = savedWorld();
  world.pass(0, { fires: [fireOn('Alder', -120.4, 39.4)] });
  await send(world.box, `${CAMP} nobo`, SAT);
  world.pass(2);
  await serveModel(world.box, '{h2}');
  expect(await textOf(world, 'any fires ahead?')).toMatch(/No evacuations listed.*Alder Fire crosses the trail/);
});

test('one who says where they are is told that the list of evacuations is down', async () => {
  const world = await changingWorld();
  world.zones = null;
  await serveModel(world.box, 'Noted.');
  expect(await textOf(world, `I am at ${CAMP}`)).toMatch(/Evacuations.*NOT.*Cal OES/);
});

async function withTrailLost(fires) {
  const world = savedWorld({ pct: line(-120.4, 37, -120.4, 42) });
  await send(world.box, 'pct mile 159 nobo', SAT);
  world.box.write('replay/trails/pct.geojson', '{broken');
  world.pass(1, { fires });
  return world;
}

test.each(['thanks', 'any fires?'])(
  '%j from inside a fire is told so, though their trail cannot load',
  async (text) => {
    const world = await withTrailLost([fireOn('Alder', -120.4, 39.3, 0.05)]);
    expect(await textOf(world, text)).toContain('INSIDE the Alder Fire');
  },
);

test('a reply says so when their trail cannot load, and the way ahead goes unchecked', async () => {
  const world = await withTrailLost([fireOn('Birch', -120.4, 39.8)]);
  const { text, status } = await send(world.box, '39.31,-120.4', SAT);
  expect(text).toContain('INCOMPLETE: some trail');
  expect(text).not.toContain('No fire listed');
  expect(status).toBe('partial');
});

test("the last map's layers do not hide what has been listed since", async () => {
  const world = await changingWorld();
  await send(world.box, CAMP);
  world.pass(0.4, { fires: [fireOn('Alder', -120.4, 39.3)] });
  await serveModel(world.box, '{h1}');
  expect(await textOf(world, 'any fires now?', {})).toContain('INSIDE the Alder Fire');
});

test('nor do layers left in the queue, in a reply or on its map', async () => {
  const world = await changingWorld();
  await serveModel(world.box, [use('retrieve_wildfire_layer', { location: CAMP })], '{h1}');
  await send(world.box, CAMP);
  world.pass(0.4, { fires: [fireOn('Alder', -120.4, 39.3)] });
  await serveModel(world.box, [use('generate_map')], '{h1}');
  expect(await textOf(world, 'any fires now?', {})).toContain('INSIDE the Alder Fire');
  const { maps } = await (await world.open()).store.read('default');
  expect(maps.at(-1).layers.find(({ type }) => type === 'wildfires').fetchedAt).toBe(world.now);
});
