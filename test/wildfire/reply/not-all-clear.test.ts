// What is unranked, unloaded or second in line must not read as "nothing there".
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { digestOf } from '../../../src/engine/store/keys.ts';
import { LastSeen } from '../../../src/engine/store/last-seen.ts';
import { respond } from '../../../src/engine/turn/respond.ts';
import { noFeatures } from '../../../src/geo/builder.ts';
import { drawMap } from '../../../src/maps/draw.ts';
import { skia } from '../../../src/render/native.ts';
import { FIRE_CARTOGRAPHER } from '../../../src/wildfire/map/cartographer.ts';
import { send } from '../../support/chat.ts';
import { diskError, interceptDisk, isWrite, makeReadOnly } from '../../support/disk.ts';
import { line, replay, square } from '../../support/geo.ts';
import { calZone } from '../../support/orders.ts';
import { changingWorld, fireOn, orderOn, savedWorld } from '../../support/watching.ts';

const CAMP = '39.3,-120.4';
const textOf = async (world, text) => (await send(world.box, text, { device: 'sat' })).text;

describe('a watch on a zone whose wording we cannot rank', () => {
  const zone = (status, lon = -120.4, ZONE_ID = 'A') => calZone(status, square(lon, 39.3, 0.01), { ZONE_ID });
  async function alertsAfter(...lists) {
    const world = savedWorld();
    await send(world.box, [CAMP, 'watch']);
    const texts = [];
    for (const zones of [...lists, lists.at(-1)])
      texts.push((await world.after(1, { zones })).map(({ text }) => text).join());
    expect(texts.pop()).toBe('');
    return texts;
  }

  test('tells each change between it and an order', async () => {
    const statuses = ['Evacuation Order', 'Shelter in Place', 'Evacuation Order'];
    const [, shelter, order] = await alertsAfter(...statuses.map((status) => [zone(status)]));
    expect(shelter).toMatch(/INSIDE.*Shelter in Place/);
    expect(order).toContain('INSIDE the EVACUATION ORDER');
  });

  test("tells of it under a new name on an order's ground", async () => {
    const [, text] = await alertsAfter([zone('Evacuation Order')], [zone('Shelter in Place', -120.4, 'B')]);
    expect(text).toMatch(/INSIDE.*Shelter in Place/);
  });

  test.each([
    ['Shelter in Place', 'Evacuation Order', 'INSIDE the EVACUATION ORDER'],
    ['Advisory', 'Evacuation Warning', 'INSIDE the Evacuation warning'],
  ])('tells when %j joins the %j next to it', async (before, after, alert) => {
    const next = zone(after, -120.42);
    const [, text] = await alertsAfter([next, zone(before, -120.4, 'B')], [next, zone(after, -120.4, 'B')]);
    expect(text).toContain(alert);
  });

  test('tells of one nearby, as of an order', async () => {
    expect(await alertsAfter([zone('Mandatory Evacuation', -120.43)])).toEqual([
      expect.stringContaining('"Mandatory Evacuation" 1 mi W'),
    ]);
  });

  test('is silent on an advisory nearby, and on an order that falls to one', async () => {
    expect(await alertsAfter([zone('Advisory', -120.43)])).toEqual(['']);
    expect((await alertsAfter([orderOn('A', -120.4, 39.3)], [zone('Advisory')]))[1]).toBe('');
  });
});

describe('a trail that was never named', () => {
  test('is said to be unchecked when it cannot load', async () => {
    const world = savedWorld();
    world.box.write('replay/trails/ridge.geojson', '{broken');
    expect(await textOf(world, `${CAMP} nobo`)).toMatch(/Not checked: [^.]*trails/);
    expect(await textOf(world, 'watch')).toMatch(/Not checked: [^.]*trails/);
  });

  test('goes unmentioned where none could pass', async () => {
    const world = await changingWorld();
    expect(await textOf(world, '39.3167,-120.3267')).toMatch(/Not checked: [^.]*trails/);
    expect(await textOf(world, '39.5,-116')).not.toContain('trails');
  });

  test('is followed though our copy is old', async () => {
    const world = savedWorld();
    const faults = {
      'trails/ridge.geojson': { status: 'stale', asOf: '2026-08-01T00:00:00Z', problem: 'An old copy.' },
    };
    replay(world.box, {}, { covers: [-123, 36, -119, 43], faults });
    world.pass(0, { fires: [fireOn('Birch', -120.4, 39.8)] });
    expect(await textOf(world, `${CAMP} nobo`)).toMatch(/old copy.*Birch Fire crosses the trail/);
  });
});

describe('several fires within 2 miles', () => {
  const west = (name, at) => fireOn(name, -120.41 - at * 0.005, 39.3, 0.001);
  async function replyAmong(fires, text) {
    const world = savedWorld();
    await textOf(world, CAMP);
    world.pass(1, { fires });
    return textOf(world, text);
  }

  test('are each told, whatever was asked', async () => {
    const text = await replyAmong([west('Alder', 1), fireOn('Birch', -120.32, 39.3, 0.05)], 'thanks');
    expect(text).toMatch(/Alder Fire is .* W of you.*Birch Fire is 1.6 mi E of you/);
  });

  test('are counted after the third', async () => {
    const fires = [...'ABCDEFGHIJ'].map((name, at) => west(name, at / 3));
    expect(await replyAmong(fires, 'any fires?')).toMatch(/A Fire.*7 more fires.*B Fire.*C Fire/);
  });
});

describe('a list that has gone blank', () => {
  async function blankAfter(harm) {
    const world = savedWorld();
    world.pass(0, { fires: [fireOn('Alder', -120.4, 39.3)] });
    await textOf(world, CAMP);
    const { lastSeen } = (await world.open()).services;
    const list = `wildfires in ${join(world.box.cwd, 'replay')}`;
    await lastSeen.write(list, (await lastSeen.read(list, world.now)).version, harm, [], world.now);
    world.pass(1, { fires: [] });
    return world;
  }

  test.each([[{ seen: 5 }], [{ seen: [null] }], [null]])(
    'is incomplete for a day if its record reads %j',
    async (record) => {
      const world = await blankAfter(record);
      for (const hours of [0, 23]) {
        world.pass(hours);
        expect(await textOf(world, CAMP)).toContain('INCOMPLETE');
      }
      world.pass(2);
      expect(await textOf(world, CAMP)).toContain('No fire listed');
    },
  );

  test('is incomplete while its record cannot be read', async () => {
    const world = savedWorld();
    const read = vi.spyOn(LastSeen.prototype, 'read').mockRejectedValue(new Error('EIO'));
    const text = await textOf(world, CAMP).finally(() => read.mockRestore());
    expect(text).toContain('INCOMPLETE');
    expect(text).not.toContain('No fire listed');
  });
});

describe("a map's first banner", () => {
  const gap = (type, message) => ({ type, status: 'unavailable', message });
  const others = ['smoke', 'trail', 'overlay', 'weather', 'air', 'growth'].map((type) => gap(type, `No ${type}.`));
  const stale = { name: 'NIFC', status: 'stale', asOf: null, problem: 'Fires are old.' };
  const fires = { type: 'wildfires', title: 'Fires', features: noFeatures(), style: [], legend: [], warnings: [] };

  test.each([
    ['NOT CHECKED. No fires.', { gaps: [...others, gap('evacuations', 'No orders.'), gap('wildfires', 'No fires.')] }],
    ['NOT CHECKED. No orders.', { gaps: [...others, gap('evacuations', 'No orders.')] }],
    ['OLD DATA. Fires are old.', { gaps: others, layers: [{ ...fires, sources: [stale] }] }],
    ['f-0 (Fires) expired and is NOT shown.', { gaps: others, expired: [{ ...fires, layerId: 'f-0' }] }],
  ])('is %j, however much else has failed', async (first, contents) => {
    const asked = { name: 'Camp', point: [-120.4, 39.3], box: [-120.4, 39.3, -120.4, 39.3] };
    const { captions } = await drawMap(
      { layers: [], expired: [], asked, ...contents },
      { base: 'none' },
      {
        settings: { now: Date.now },
        renderer: { render: async () => skia().createCanvas(1, 1) },
        cartographer: FIRE_CARTOGRAPHER,
      },
    );
    expect(captions.alerts[0]).toBe(first);
    expect(new Set(captions.alerts).size).toBe(captions.alerts.length);
  });
});

describe('a record of what was listed', () => {
  test.each([['write'], ['keep']])('makes a blank list incomplete while its %s fails', async (step) => {
    const world = savedWorld();
    world.pass(0, { fires: [fireOn('Alder', -120.4, 39.3)] });
    const failing = vi.spyOn(LastSeen.prototype, step).mockRejectedValue(new Error('ENOSPC'));
    onTestFinished(() => failing.mockRestore());
    expect(await textOf(world, CAMP)).toContain('INSIDE');
    world.pass(1, { fires: [] });
    const text = await textOf(world, CAMP);
    expect(text).toContain('INCOMPLETE');
    expect(text).not.toContain('No fire listed');
  });

  test('leaves a report whole on a read-only store, and still recalls what that holds', async () => {
    const world = savedWorld();
    const report = () => world.box.json('report', '--near', CAMP);
    world.pass(0, { fires: [fireOn('Alder', -120.4, 39.3)] });
    const mend = makeReadOnly(world.box.home);
    expect((await report()).status).toBe('ok');
    mend();
    await report();
    makeReadOnly(world.box.home);
    world.pass(1, { fires: [] });
    expect(await report()).toMatchObject({ status: 'ok', fires: [{ name: expect.stringContaining('Alder') }] });
  });

  test.each([['EACCES'], ['EIO']])('is no all-clear when it alone refuses writes with %s', async (code) => {
    const world = savedWorld();
    await textOf(world, CAMP);
    const record = digestOf(`last-seen:wildfires in ${world.box.cwd}/replay`);
    interceptDisk((name, args) => {
      if (isWrite(name, args) && String(args[0]).includes(record)) throw diskError(code, name, args);
    });
    world.pass(1, { fires: [fireOn('Alder', -120.4, 39.3)] });
    await textOf(world, CAMP);
    world.pass(1, { fires: [] });
    const { parts } = await respond(await world.open(), 'another', CAMP, { device: 'sat' });
    expect(parts.join(' ')).toContain('INCOMPLETE');
  });

  test('stores a shape at the next chance, if it could not at first', async () => {
    const world = savedWorld();
    world.pass(0, { fires: [fireOn('Alder', -120.4, 39.3)] });
    const keep = vi.spyOn(LastSeen.prototype, 'keep').mockRejectedValue(new Error('ENOSPC'));
    await textOf(world, CAMP).finally(() => keep.mockRestore());
    world.pass(1);
    await textOf(world, CAMP);
    world.pass(1, { fires: [] });
    const text = await textOf(world, CAMP);
    expect(text).toMatch(/INSIDE.*Alder/);
    expect(text).not.toContain('INCOMPLETE');
  });

  test('makes a watch say that it is blind, 3 hours after it is damaged', async () => {
    const world = savedWorld();
    await send(world.box, [CAMP, 'watch']);
    await world.after(1);
    const { lastSeen } = (await world.open()).services;
    const list = `wildfires in ${join(world.box.cwd, 'replay')}`;
    await lastSeen.write(list, (await lastSeen.read(list, world.now)).version, { seen: 5 }, [], world.now);
    expect(await world.kindsAfter(1)).toEqual([]);
    expect(await world.kindsAfter(2)).toEqual(['blind']);
    expect(await world.kindsAfter(23)).toEqual(['restored']);
  });
});

describe('a watch whose hiker is on a trail that was never named, and cannot load', () => {
  async function watching() {
    const world = savedWorld();
    world.box.write('replay/trails/ridge.geojson', '{broken');
    await send(world.box, [`${CAMP} nobo`, 'watch']);
    expect(await world.kindsAfter(1, { fires: [fireOn('Birch', -120.4, 40)] })).toEqual([]);
    return world;
  }

  test('says so after 3 hours', async () => {
    const [alert] = await (await watching()).after(2);
    expect(alert?.text).toContain('BLIND to trails');
  });

  test('tells of a fire across it as soon as it loads', async () => {
    const world = await watching();
    world.box.write('replay/trails/ridge.geojson', line(-120.4, 37, -120.4, 42));
    const [alert] = await world.after(0.5);
    expect(alert?.text).toContain('Birch Fire crosses');
  });
});

describe('zones of several levels', () => {
  const zone = (status, ZONE_ID, half = 0.01) => calZone(status, square(-120.4, 39.3, half), { ZONE_ID });

  test.each([['Advisory'], ['Evacuation Warning'], ['Normal']])(
    'one that we cannot rank is still told when it leaves the list, within a wider %j',
    async (status) => {
      const world = savedWorld();
      const wider = zone(status, 'B', 0.05);
      world.pass(0, { zones: [zone('Mandatory Evacuation', 'A'), wider] });
      await textOf(world, CAMP);
      world.pass(1, { zones: [wider] });
      expect(await textOf(world, CAMP)).toMatch(/INSIDE.*Mandatory Evacuation/);
    },
  );

  test('a warning is told each time that it is issued, and the fall to an advisory is not', async () => {
    const world = savedWorld();
    await send(world.box, [CAMP, 'watch']);
    const counts = [];
    for (const status of ['Advisory', 'Evacuation Warning', 'Advisory', 'Evacuation Warning', 'Evacuation Order'])
      counts.push((await world.after(1, { zones: [zone(status, 'A')] })).length);
    expect(counts).toEqual([1, 1, 0, 1, 1]);
  });

  test.each([[true], [false]])(
    'an order that returns after a reply told of a warning is news (checked between: %j)',
    async (isChecked) => {
      const world = savedWorld();
      await send(world.box, [CAMP, 'watch']);
      await world.after(1, { zones: [zone('Evacuation Order', 'A')] });
      world.pass(1, { zones: [zone('Evacuation Warning', 'A')] });
      expect(await textOf(world, 'any fires?')).toContain('Evacuation warning');
      if (isChecked) await world.after(0.1);
      const [alert] = await world.after(1, { zones: [zone('Evacuation Order', 'A')] });
      expect(alert?.text).toContain('INSIDE the EVACUATION ORDER');
    },
  );
});
