// Good news must not stand once it has stopped being true: a threat that returns, or a source that is still down.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { checkWatches } from '../../../src/wildfire/watch/alerts/round.ts';
import { send } from '../../support/chat.ts';
import { collection, HOUR, incident, line, NOW, pairs, perimeter, replay, square } from '../../support/geo.ts';
import { QUIET_FIRMS } from '../../support/live.ts';
import { calZone } from '../../support/orders.ts';
import { serve } from '../../support/server.ts';
import {
  alertAfter,
  changingWorld,
  fireOn,
  HANGS,
  heatAt,
  orderOn,
  replyTo,
  savedWorld,
} from '../../support/watching.ts';

const CAMP = '39.3,-120.4';
const [ORDER, WARNING] = ['Evacuation Order', 'Evacuation Warning'];
const INSIDE_ORDER = 'INSIDE the EVACUATION ORDER';
const zone = (status, ZONE_ID, lon = -120.4, half = 0.01) => calZone(status, square(lon, 39.3, half), { ZONE_ID });

async function watchedCamp() {
  const world = savedWorld();
  await send(world.box, [CAMP, 'watch']);
  return world;
}

describe('an order that returns to a camp', () => {
  // The zone that sorts first gives an order its key, so the camp's own does or does not.
  const cases = [
    ['A', WARNING, 'reply check'],
    ['A', 'Lifted', 'reply'],
    ['A', WARNING, 'check'],
    ['Z', WARNING, 'check reply check'],
    ['Z', 'Lifted', 'check reply'],
    ['Z', 'Lifted', 'reply check'],
  ];
  test.each(cases)('is news beside zones that never changed: zone %s, %s, then %s', async (id, less, steps) => {
    const world = await watchedCamp();
    const zones = (status) => ({
      zones: [zone(ORDER, 'M', -120.42), zone(WARNING, 'N', -120.4, 0.05), zone(status, id)],
    });
    expect(await alertAfter(world, 1, zones(ORDER))).toContain(INSIDE_ORDER);
    world.pass(1, zones(less));
    for (const step of steps.split(' '))
      expect(await (step === 'reply' ? replyTo(world, 'any fires?') : alertAfter(world, 0.1))).not.toContain(
        INSIDE_ORDER,
      );
    expect(await alertAfter(world, 1, zones(ORDER))).toContain(INSIDE_ORDER);
    expect(await alertAfter(world, 1)).toBe('');
  });

  test.each([
    ['Lifted', 'No evacuations listed'],
    ['Shelter in Place', 'Shelter in Place'],
  ])('is news when only a reply saw it as %j', async (status, told) => {
    const world = await watchedCamp();
    await world.after(1, { zones: [zone(ORDER, 'A')] });
    world.pass(1, { zones: [zone(status, 'A')] });
    expect(await replyTo(world, 'any evacuations?')).toContain(told);
    expect(await alertAfter(world, 1, { zones: [zone(ORDER, 'A')] })).toContain(INSIDE_ORDER);
  });

  test.each([['evacuations near 39.34,-120.2'], ['any evacuations on the ridge trail?']])(
    'is news to a town after the reply to %j showed it lifted',
    async (text) => {
      const world = savedWorld();
      await replyTo(world, 'watch Truckee CA');
      const zones = (status) => ({ zones: [zone(status, 'A', -120.19, 0.08)] });
      await world.after(1, zones(ORDER));
      world.pass(1, zones('Lifted'));
      await replyTo(world, text);
      expect(await alertAfter(world, 0.1, zones(ORDER))).toContain('ORDER');
    },
  );

  test('is news when a reply said that it had left the list, beside a zone that never did', async () => {
    const world = await watchedCamp();
    const zones = [zone(ORDER, 'M', -120.42), zone(ORDER, 'Z')];
    await world.after(1, { zones });
    await world.after(1, { zones: [zones[0]] });
    expect(await replyTo(world, 'any evacuations?')).toContain('LEFT THE LIST');
    await world.after(0.1);
    expect(await alertAfter(world, 1, { zones })).toContain(INSIDE_ORDER);
  });

  test('is news when the middle of it was lifted in a reply about somewhere else', async () => {
    const world = savedWorld();
    await replyTo(world, 'watch Truckee CA');
    const around = [
      zone(ORDER, 'M', -120.35, 0.08),
      zone(ORDER, 'N', -120.03, 0.08),
      orderOn('O', -120.19, 39.46, 0.08),
    ];
    const zones = (status) => ({ zones: [...around, zone(status, 'Z', -120.19, 0.08)] });
    await world.after(1, zones(ORDER));
    world.pass(1, zones('Lifted'));
    await replyTo(world, 'evacuations near 39.34,-120.2');
    expect(await alertAfter(world, 0.1, zones(ORDER))).toContain('ORDER');
  });
});

describe('an alert that does not wait for a slow list', () => {
  /** Unlike `world.after`, this confirms each alert while the round is still going. */
  async function round(world, changes) {
    world.pass(0.3, changes);
    const texts = [];
    for await (const { alert, confirm } of checkWatches(await world.open(), {})) {
      texts.push(...alert.parts);
      await confirm();
    }
    return texts.join(' ');
  }
  async function orderedCamp() {
    const world = await changingWorld();
    await world.watch('--near', CAMP);
    world.box.env.RIDGETEXT_FEED_DEADLINE = '3';
    expect(await round(world, { zones: [zone(ORDER, 'A')] })).toContain('EVACUATION ORDER');
    await round(world);
    return world;
  }

  test('leaves the return of an order as news', async () => {
    const world = await orderedCamp();
    const nws = await serve(() => sleep(2500, collection()));
    Object.assign(world.box.env, { RIDGETEXT_URL_NWS: nws.url, RIDGETEXT_FEED_DEADLINE: '20' });
    expect(await round(world, { zones: [zone('Shelter in Place', 'A')] })).toContain('Shelter');
    expect(await round(world, { zones: [zone(ORDER, 'A')] })).toContain('EVACUATION ORDER');
  });

  test('forgets nothing that was told of that list', async () => {
    const world = await orderedCamp();
    expect(await round(world, { zones: HANGS, fires: [fireOn('Alder', -120.43, 39.3)] })).toContain('Alder');
    expect(await round(world, { zones: [zone(ORDER, 'A')] })).toBe('');
  });
});

test.each([['before the fire was listed'], ['after it left']])(
  'heat first seen %s is news once a fire has left its list',
  async (when) => {
    const world = await changingWorld();
    await world.watch('--near', '39.5,-116');
    const far = fireOn('Far', -110, 44);
    const heat = [heatAt(-116.022, 39.5, world.now)];
    await world.after(1, { heat: when.startsWith('before') ? heat : [] });
    await world.after(1, { fires: [far, fireOn('Alder', -116.03, 39.5)] });
    expect(await world.kindsAfter(1, { fires: [far], heat })).toEqual([]);
    expect((await world.kindsAfter(3)).sort()).toEqual(['heat', 'unlisted']);
    expect(await world.kindsAfter(1.1)).toEqual([]);
  },
);

test.each([
  ['Lifted', 0],
  ['unlisted', 2],
])("a trail's watch tells of a zone that a reply about a point showed %s", async (status, checks) => {
  const world = savedWorld();
  await replyTo(world, 'watch the ridge trail');
  // These lie around it, so the order's bounds never change.
  const around = [zone(ORDER, 'M', -120.47, 0.05), zone(ORDER, 'N', -120.33, 0.05), orderOn('O', -120.4, 39.38, 0.03)];
  const zones = [...around, zone(ORDER, 'Z', -120.4, 0.02)];
  await world.after(1, { zones });
  world.pass(1, { zones: [...around, ...(status === 'Lifted' ? [zone(status, 'Z', -120.4, 0.02)] : [])] });
  await replyTo(world, `evacuations near ${CAMP}`);
  for (let check = 0; check < checks; check++) await world.after(2);
  expect(await alertAfter(world, 0.1, { zones })).toContain('ORDER');
});

test('heat that is seen after a fire has left its list waits for nothing', async () => {
  const far = fireOn('Far', -110, 44);
  const world = await changingWorld([far, fireOn('Alder', -116.03, 39.5)]);
  await world.watch('--near', '39.5,-116');
  await world.after(0.1, { fires: [far] });
  world.pass(0.3);
  expect(await world.kindsAfter(0.1, { heat: [heatAt(-116.015, 39.5, world.now)] })).toEqual(['heat']);
});

test('a contained fire does not explain fresh heat outside it', async () => {
  const world = savedWorld();
  world.pass(0, { fires: [fireOn('Alder', -120.4, 39.45, 0.01, { attr_PercentContained: 100 })] });
  world.box.write('replay/hotspots.csv', QUIET_FIRMS + heatAt(-120.435, 39.45, NOW - HOUR));
  expect(await replyTo(world, `I am at ${CAMP} heading north. any fires?`)).toContain('Satellite heat 1.8 mi W');
});

test('old heat is not repeated as containment flaps', async () => {
  const fires = (percent) => [fireOn('Alder', -116.02, 39.5, 0.01, { attr_PercentContained: percent })];
  const world = await changingWorld(fires(95));
  world.pass(0, { heat: [heatAt(-116.012, 39.5, world.now - 26 * HOUR)] });
  await world.watch('--near', '39.5,-116');
  await world.after(0.3, { fires: fires(100) });
  for (const percent of [95, 100]) expect(await world.kindsAfter(0.3, { fires: fires(percent) })).toEqual([]);
});

test('an order is not repeated after a reply whose search took in only part of it', async () => {
  const world = savedWorld();
  await replyTo(world, 'watch the ridge trail');
  const zones = Array.from({ length: 16 }, (_, at) => orderOn(`Z${at}`, -120.4, 39.3 + at * 0.04, 0.02));
  expect(await alertAfter(world, 1, { zones })).toContain('ORDER');
  await replyTo(world, 'fires near 38.9,-120.4');
  expect(await alertAfter(world, 0.1)).toBe('');
});

test("a reply from far along the trail repeats nothing of another place's watch", async () => {
  const world = savedWorld();
  await world.watch('--near', '41.8,-120.41');
  expect(await alertAfter(world, 1, { fires: [fireOn('Alder', -120.43, 41.8)] })).toContain('Alder');
  await replyTo(world, 'I am at 37.2,-120.4 heading south. any fires?');
  expect(await alertAfter(world, 0.1)).toBe('');
});

test('fresh heat is news where the last has aged', async () => {
  const world = await changingWorld();
  const heat = () => ({ heat: [...world.heat, heatAt(-116.03, 39.5, world.now)] });
  world.pass(0, heat());
  await world.watch('--near', '39.5,-116');
  expect(await world.kindsAfter(0.1)).toEqual([]);
  expect(await world.kindsAfter(26)).toEqual([]);
  expect(await world.kindsAfter(1, heat())).toEqual(['heat']);
});

test('a fire that leaves its list around another is told so once, and is news when it is back', async () => {
  const world = await watchedCamp();
  const fires = [fireOn('Alder', -120.4, 39.3, 0.1), fireOn('Birch', -120.33, 39.36, 0.02)];
  await world.after(1, { fires });
  await world.after(1, { fires: [fires[1]] });
  expect(await world.kindsAfter(3)).toEqual(['unlisted']);
  expect(await world.kindsAfter(1.1)).toEqual([]);
  expect(await alertAfter(world, 0.5, { fires })).toContain('Alder');
});

describe('a watch on a town', () => {
  async function watchedTown(fields) {
    const world = savedWorld();
    await replyTo(world, 'watch Truckee CA');
    const fires = (fields) => ({ fires: [fireOn('Alder', -120.21, 39.33, 0.001, fields)] });
    expect(await alertAfter(world, 1, fires(fields))).toContain('Alder');
    return { world, fires };
  }

  test('tells of a flare after a reply about the fire itself called it contained', async () => {
    const { world, fires } = await watchedTown({ attr_PercentContained: 50 });
    world.pass(4, fires({ attr_PercentContained: 100 }));
    expect(await replyTo(world, 'how contained is the Alder Fire?')).toContain('100% contained');
    await world.after(0.1);
    expect(await alertAfter(world, 4, fires({ attr_PercentContained: 50 }))).toContain('Alder');
  });

  test('tells of a fire that is back over it, after a reply about nearby showed that ground given up', async () => {
    const world = savedWorld();
    await replyTo(world, 'watch Truckee CA');
    const outline = (...middle) => ({
      fires: [perimeter('Alder', [pairs(-120.4, 39.1, -120.15, 39.1, ...middle, -120.4, 39.36, -120.4, 39.1)])],
    });
    await world.after(1, outline(-120.15, 39.36));
    await world.after(1, outline(-120.15, 39.15, -120.35, 39.15, -120.35, 39.36));
    // The earlier outline is recalled for a day.
    await world.after(25);
    expect(await replyTo(world, 'fires near 39.33,-120.19')).not.toContain('INSIDE');
    await world.after(0.1);
    expect(await alertAfter(world, 6, outline(-120.15, 39.36))).toContain('INSIDE the Alder Fire');
  });

  test('repeats nothing after a reply about somewhere far off', async () => {
    const acres = (count) => ({ attr_IncidentSize: count, poly_GISAcres: count });
    const { world, fires } = await watchedTown(acres(1200));
    await world.after(0.5, fires(acres(900)));
    await replyTo(world, 'fires near Redding CA');
    expect(await alertAfter(world, 0.1)).toBe('');
  });
});

describe('a fire that was contained for four hours', () => {
  async function alertAfterFlare(texts) {
    const world = await watchedCamp();
    const fires = (percent) => ({ fires: [fireOn('Alder', -120.43, 39.3, 0.01, { attr_PercentContained: percent })] });
    expect(await alertAfter(world, 1, fires(50))).toContain('Alder');
    await world.after(4, fires(100));
    for (const text of texts) await replyTo(world, text);
    return alertAfter(world, 4, fires(50));
  }

  test('is no news to someone who never heard that', async () => expect(await alertAfterFlare([])).toBe(''));

  test.each([['any fires?'], ['fires near Truckee CA']])('is news to someone who asked %j meanwhile', async (text) =>
    expect(await alertAfterFlare([text])).toContain('Alder'),
  );
});

test('a source is back only when it answers, and not when the trail fails too', async () => {
  const world = savedWorld();
  await world.watch('--trail', 'ridge');
  const trail = readFileSync(`${world.box.cwd}/replay/trails/ridge.geojson`, 'utf8');
  const faults = { 'perimeters.geojson': { status: 'unavailable', asOf: '2026-08-14T00:00:00Z', problem: 'Down.' } };
  replay(world.box, {}, { covers: [-123, 36, -119, 43], faults });
  await world.after(1);
  expect(await world.kindsAfter(3)).toEqual(['blind']);
  world.box.write('replay/trails/ridge.geojson', '{broken');
  expect(await world.kindsAfter(0.1)).not.toContain('restored');
  world.box.write('replay/trails/ridge.geojson', trail);
  expect(await world.kindsAfter(0.1)).toEqual([]);
  replay(world.box, {}, { covers: [-123, 36, -119, 43] });
  expect(await world.kindsAfter(0.1)).toEqual(['restored']);
});

test('day-old heat by a camp is told when its fire is said to have left the list', async () => {
  const far = fireOn('Far', -110, 44);
  const world = await changingWorld([far]);
  await world.watch('--near', '39.5,-116');
  await world.after(1, { fires: [far, fireOn('Alder', -116.025, 39.5)], heat: [heatAt(-116.01, 39.5, world.now)] });
  await world.after(21);
  await world.after(0.1, { fires: [far] });
  const texts = [await alertAfter(world, 3.1), await alertAfter(world, 7)];
  expect(texts.join()).toMatch(/heat/i);
});

test('old heat on the way is told three hours after its fire left the list', async () => {
  const far = fireOn('Far', -110, 44);
  const world = await changingWorld([far]);
  world.box.write('way.geojson', line(-116, 39, -116, 40));
  await world.watch('way.geojson');
  await world.after(1, { fires: [far, fireOn('Alder', -116, 39.5)], heat: [heatAt(-116.001, 39.5, world.now)] });
  await world.after(24);
  await world.after(0.1, { fires: [far] });
  const texts = [await alertAfter(world, 3.1), await alertAfter(world, 7)];
  expect(texts.join()).toMatch(/heat/i);
});

test.each([
  ['a prescribed burn', { attr_IncidentTypeCategory: 'RX', attr_PercentContained: null }, 'Alder'],
  ['a prescribed burn, under a new name', { attr_IncidentTypeCategory: 'RX', attr_PercentContained: null }, 'Birch'],
  ['a contained fire', { attr_PercentContained: 100 }, 'Alder'],
])('even a smaller fire listed as active is news after heat was told on %s', async (_, quiet, name) => {
  const world = await changingWorld();
  await world.watch('--near', '39.5,-116');
  const fires = [fireOn('Alder', -116.035, 39.5, 0.01, quiet)];
  const [told] = await world.after(1, { fires, heat: [heatAt(-116.035, 39.5, world.now)] });
  expect(told.text).toContain('fresh heat');
  const smaller = fireOn(name, -116.027, 39.5, 0.002, { attr_PercentContained: 30, attr_IncidentSize: 40 });
  const alerts = await world.after(4, { fires: [smaller] });
  expect(alerts).toMatchObject([{ text: expect.stringContaining(`${name} Fire`) }]);
});

test.each([
  ['heat on it', (world) => ({ heat: [heatAt(-116.024, 39.5, world.now)] })],
  ['a new listing', (_, alder) => ({ fires: [alder(50)] })],
])("a spot fire that has left the list does not hide a contained neighbour's flare: %s", async (_, flare) => {
  const alder = (percent) =>
    fireOn('Alder', -116.025, 39.5, 0.003, { attr_PercentContained: percent, attr_IncidentSize: 85 });
  const spot = fireOn('Spot', -116.016, 39.505, 0.0005, { attr_IncidentSize: 90 });
  const world = await changingWorld([alder(100)]);
  await world.watch('--near', '39.5,-116');
  expect(await alertAfter(world, 1, { fires: [alder(100), spot] })).toContain('Spot');
  await world.after(6, { fires: [alder(100)] });
  expect(await alertAfter(world, 2, flare(world, alder))).toContain('Alder');
});

test('a reply that a source did not answer leaves its outage as old as it was', async () => {
  const world = await changingWorld();
  await world.watch('--near', '39.5,-116');
  expect(await world.kindsAfter(4, { fires: null })).toEqual(['blind']);
  world.pass(6);
  expect(await replyTo(world, 'fires near 39.5,-116')).toContain('did not answer');
  expect(await alertAfter(world, 3.1)).toBe('');
});

test('a new start across camp is news, though a fire as small and as near has just left the list', async () => {
  const small = (name, lon) => fireOn(name, lon, 39.5, 0.0005, { attr_IncidentSize: 3 });
  const far = fireOn('Far', -110, 44);
  const world = await changingWorld([far]);
  await world.watch('--near', '39.5,-116');
  expect(await alertAfter(world, 1, { fires: [far, small('Alder', -116.008)] })).toContain('Alder');
  await world.after(0.1, { fires: [far] });
  expect(await alertAfter(world, 2, { fires: [far, small('Birch', -115.993)] })).toContain('Birch');
});

test("what a script is shown when it renews a real phone's watch is still sent to the phone", async () => {
  const world = savedWorld();
  await send(world.box, [CAMP, 'watch'], { ourNumber: '+15550001111' });
  world.pass(1, { zones: [zone(ORDER, 'A')] });
  await world.watch('--days', '7');
  expect(await alertAfter(world, 0.1)).toContain(INSIDE_ORDER);
});

test('a fire that was told with no size is news once it has one', async () => {
  const world = await changingWorld();
  await world.watch('--near', '39.5,-116');
  const incidents = [incident('Alder', [-116.028, 39.5], { IncidentSize: null })];
  expect(await alertAfter(world, 1, { incidents })).toContain('Alder');
  const fires = [fireOn('Alder', -116.044, 39.5, 0.02, { attr_IncidentSize: 3800 })];
  expect(await alertAfter(world, 24, { incidents: [], fires })).toContain('Alder');
});

test.each([-116, -115.971])(
  'fresh heat across a camp at %s is news beside a cluster that bends round it',
  async (lon) => {
    const world = await changingWorld();
    await world.watch('--near', `39.5,${lon}`);
    const bend = [0, 1, 2, 3, 4, 5, 6, 7, 8].flatMap((at) => [
      heatAt(lon - 0.028, 39.49 + at * 0.005, world.now - (at === 0 ? 2 * HOUR : 0)),
      heatAt(lon - 0.028 + at * 0.006, 39.53, world.now),
    ]);
    await world.after(1, { heat: bend });
    world.pass(12);
    const runNorth = Array.from({ length: 12 }, (_, at) => heatAt(lon - 0.028, 39.535 + at * 0.005, world.now));
    const heat = [...bend, ...runNorth, heatAt(lon + 0.019, 39.492, world.now)];
    expect(await alertAfter(world, 0.1, { heat })).toContain('SE');
  },
);

test('a fire that `watch add` had no room to print is told by the first check', async () => {
  const world = savedWorld();
  const heat = Array.from({ length: 62 }, (_, at) => heatAt(-120.45, 37.5 + at * 0.05, NOW - HOUR));
  world.box.write('replay/hotspots.csv', QUIET_FIRMS + heat.join(''));
  world.pass(0, { fires: [fireOn('Birch', -120.395, 41.5, 0.0005, { attr_IncidentSize: 3 })] });
  expect((await world.watch('--trail', 'ridge')).text).not.toContain('Birch');
  expect((await alertAfter(world, 0.1)) + (await alertAfter(world, 0.1))).toContain('Birch');
});
