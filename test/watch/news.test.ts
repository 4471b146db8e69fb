import { describe, expect, test } from 'vitest';
import { collection, feature, incident, line, pairs, perimeter, square } from '../support/geo.ts';
import { calZone, forestClosure } from '../support/orders.ts';
import { changingWorld, fireOn, orderOn } from '../support/watching.ts';

const CABIN = '39.3,-120.4';
/** A fire east of the cabin and of the walk, whose western edge is that many degrees from them. */
const spreadTo = (gap, name = 'Alder', fields = {}) =>
  perimeter(
    name,
    [pairs(-120.4 + gap, 39.28, -120.1, 39.28, -120.1, 39.32, -120.4 + gap, 39.32, -120.4 + gap, 39.28)],
    fields,
  );
const FAR = spreadTo(0.2);

async function watchingCabin(fires = [FAR]) {
  const world = await changingWorld(fires);
  await world.watch('--near', CABIN);
  return world;
}

async function watchingWalk(fires = [FAR], lat = 39.3) {
  const world = await changingWorld(fires);
  world.box.write('walk.geojson', line(-120.4, lat - 0.1, -120.4, lat + 0.3));
  await world.watch('walk.geojson');
  return world;
}

describe('fires', () => {
  test('what was there at the start is no news, nor is a change of size, containment or id', async () => {
    const world = await watchingCabin();
    expect(await world.after(1)).toEqual([]);
    const fields = { attr_IncidentSize: 9000, attr_PercentContained: 0, attr_UniqueFireIdentifier: '2026-Other' };
    expect(await world.after(7, { fires: [spreadTo(0.2, 'Alder Complex', fields)] })).toEqual([]);
  });

  test('closeness is judged from what was last told, so that small steps add up', async () => {
    const world = await watchingCabin();
    expect(await world.after(7, { fires: [spreadTo(0.18)] })).toEqual([]);
    expect(await world.after(7, { fires: [spreadTo(0.16)] })).toEqual([]);
    const [alert] = await world.after(7, { fires: [spreadTo(0.14)] });
    expect(alert.changes).toEqual([{ kind: 'closer', name: 'Alder' }]);
    expect(alert.text).toMatch(/Alder Fire.* 7\.[45] mi E.* 3\.2 mi closer/s);
    expect(alert.maps).toHaveLength(1);
    expect(await world.after(7)).toEqual([]);
  });

  test('news that can wait goes at most every 6 hours, and is not lost by waiting', async () => {
    const world = await watchingCabin();
    expect(await world.kindsAfter(1, { fires: [spreadTo(0.1)] })).toEqual(['closer']);
    const birch = perimeter('Birch', [square(-120.6, 39.3, 0.01)]);
    expect(await world.after(1, { fires: [spreadTo(0.05), birch] })).toEqual([]);
    expect(await world.after(4.9)).toEqual([]);
    expect(await world.kindsAfter(0.2)).toEqual(['closer', 'new-fire']);
  });

  test('being inside goes at once', async () => {
    const world = await watchingCabin();
    await world.after(1, { fires: [spreadTo(0.1)] });
    const [alert] = await world.after(0.5, { fires: [spreadTo(-0.01)] });
    expect([alert.kinds, alert.text]).toEqual([['inside'], expect.stringContaining('INSIDE')]);
  });

  test('a crossing goes at once, with its miles, and only once', async () => {
    const world = await watchingWalk();
    await world.after(1, { fires: [spreadTo(0.1)] });
    const [alert] = await world.after(0.5, { fires: [spreadTo(-0.01)] });
    expect([alert.kinds, alert.text]).toEqual([['crosses'], expect.stringMatching(/Alder Fire.*mi 5\.5-8\.3/)]);
    expect(await world.after(7, { fires: [spreadTo(-0.03)] })).toEqual([]);
  });

  test('a fire with no outline comes closer by its stated size', async () => {
    const world = await watchingCabin([]);
    const sized = (IncidentSize) => ({ incidents: [incident('Birch', [-120.3, 39.3], { IncidentSize })] });
    expect(await world.kindsAfter(1, sized(1))).toEqual(['new-fire']);
    expect(await world.after(7, sized(200))).toEqual([]);
    const [alert] = await world.after(7, sized(20_000));
    expect([alert.kinds, alert.text]).toEqual([['closer'], expect.stringContaining('20,000 acres')]);
  });

  test('a prescribed burn is told only when it is on the way', async () => {
    const world = await watchingWalk([]);
    const burn = (gap) => spreadTo(gap, 'Unit 4', { attr_IncidentTypeCategory: 'RX' });
    expect(await world.after(7, { fires: [burn(0.05)] })).toEqual([]);
    expect(await world.kindsAfter(1, { fires: [burn(-0.01)] })).toEqual(['crosses']);
  });
});

describe('what was told hides nothing new', () => {
  test('a wildfire on the ground of a prescribed burn is a new fire', async () => {
    const world = await watchingCabin([fireOn('Unit 4', -120.38, 39.3, 0.01, { attr_IncidentTypeCategory: 'RX' })]);
    expect(await world.kindsAfter(1, { fires: [fireOn('Birch', -120.379, 39.3, 0.012)] })).toEqual(['new-fire']);
  });

  test('an outline that loses a far piece as it covers the place is told once it is believed', async () => {
    const pieces = [[square(-120.35, 39.3, 0.02)], [square(-120.5, 39.4, 0.002)]];
    const world = await watchingCabin([feature('MultiPolygon', pieces, FAR.properties)]);
    const body = pairs(-120.42, 39.28, -120.33, 39.28, -120.33, 39.32, -120.42, 39.32, -120.42, 39.28);
    expect(await world.after(1, { fires: [perimeter('Alder', [body])] })).toEqual([]);
    expect(await world.kindsAfter(12)).toEqual(['inside']);
  });

  test('a fire whose outline stays withdrawn comes closer by its stated size', async () => {
    const world = await watchingCabin([fireOn('Alder', -120.3, 39.3, 0.005)]);
    const incidents = [incident('Alder', [-120.3, 39.3], { IncidentSize: 60_000 })];
    expect(await world.after(7, { fires: [], incidents })).toEqual([]);
    expect(await world.kindsAfter(12)).toEqual(['closer']);
  });

  test('an order that comes back is news, though another has stood all along', async () => {
    const world = await watchingCabin();
    const [home, neighbour] = [orderOn('HOME', -120.4, 39.3), orderOn('NEXT', -120.33, 39.3)];
    await world.after(1, { zones: [home, neighbour] });
    expect(await world.after(1, { zones: [neighbour] })).toEqual([]);
    const others = [neighbour, orderOn('WEST', -120.47, 39.3)];
    expect(await world.kindsAfter(1, { zones: others })).toEqual(['evacuation']);
    const [alert] = await world.after(24, { zones: [home, ...others] });
    expect(alert.text).toContain('INSIDE');
  });

  test.each([
    ['within 5 miles, from 6', [orderOn('A', -120.278, 39.3)], orderOn('B', -120.302, 39.3)],
    [
      'on the other side, past two nearer',
      [orderOn('A', -120.35, 39.29), orderOn('B', -120.35, 39.31)],
      orderOn('C', -120.47, 39.3),
    ],
  ])('a second order %s is news, once', async (_, first, second) => {
    const world = await watchingCabin();
    await world.after(1, { zones: first });
    expect(await world.kindsAfter(1, { zones: [...first, second] })).toEqual(['evacuation']);
    expect(await world.after(25, { fires: [spreadTo(0.19)] })).toEqual([]);
  });

  test('an order over a second waypoint is news, and names it', async () => {
    const world = await changingWorld();
    const waypoint = (name, lat) => feature('Point', [-120.4, lat], { name });
    world.box.write('huts.geojson', collection(waypoint('Camp', 39.3), waypoint('Hut', 39.6)));
    await world.watch('huts.geojson');
    await world.after(1, { zones: [orderOn('A', -120.4, 39.3)] });
    const [alert] = await world.after(1, { zones: [orderOn('A', -120.4, 39.3), orderOn('B', -120.4, 39.6)] });
    expect(alert.text).toMatch(/Hut.*EVACUATION ORDER/);
  });

  test('a watch of a state hears of each new order in it', async () => {
    const world = await changingWorld();
    await world.watch('--near', 'California');
    const zones = [orderOn('A', -120.6, 39.3), orderOn('B', -121.6, 40.3)];
    expect(await world.kindsAfter(1, { zones: zones.slice(0, 1) })).toEqual(['evacuation']);
    expect(await world.kindsAfter(1, { zones })).toEqual(['evacuation']);
    expect(await world.after(1, { zones: [orderOn('B', -121.7, 40.3)] })).toEqual([]);
    expect(await world.after(25, { zones: zones.slice(1) })).toEqual([]);
  });
});

describe('noisy outlines', () => {
  test.each([
    ['a speck', [perimeter('Alder', [square(-120.39, 39.3, 0.0001)])]],
    ['a shrunken outline', [spreadTo(0.28)]],
    ["a neighbour's outline, across the trail", [perimeter('Alder', [square(-120.4, 39.5, 0.03)])]],
    ['no outline', []],
  ])('%s causes no alert, when it comes or when it goes', async (_, fires) => {
    const world = await watchingWalk();
    expect(await world.after(7, { fires })).toEqual([]);
    expect(await world.after(7, { fires: [FAR] })).toEqual([]);
    expect(await world.kindsAfter(7, { fires: [spreadTo(0.1)] })).toEqual(['closer']);
  });

  test('an outline that stays somewhere else is believed in the end', async () => {
    const world = await watchingWalk();
    expect(await world.after(1, { fires: [perimeter('Alder', [square(-120.4, 39.5, 0.03)])] })).toEqual([]);
    expect(await world.kindsAfter(12)).toEqual(['crosses']);
  });
});

describe('orders', () => {
  test('an evacuation warning and then an order each go at once', async () => {
    const world = await watchingCabin();
    const zone = (status) => [calZone(status, square(-120.4, 39.3, 0.02))];
    expect(await world.kindsAfter(1, { zones: zone('Evacuation Warning') })).toEqual(['evacuation']);
    const [alert] = await world.after(0.5, { zones: zone('Evacuation Order') });
    expect([alert.kinds, alert.text]).toEqual([
      ['evacuation'],
      expect.stringContaining('INSIDE the EVACUATION ORDER area'),
    ]);
    expect(await world.after(1, { zones: [] })).toEqual([]);
    expect(await world.after(1, { zones: zone('Evacuation Order') })).toEqual([]);
  });

  test('an order that was lifted for a day is news when it comes back', async () => {
    const world = await watchingCabin();
    const zones = [calZone('Evacuation Order', square(-120.4, 39.3, 0.02))];
    await world.after(1, { zones });
    await world.after(1, { zones: [] });
    expect(await world.kindsAfter(25, { zones })).toEqual(['evacuation']);
  });

  test('of an order that was partly lifted, the rest is not told again, but the part that comes back is', async () => {
    const world = await watchingWalk();
    const [south, north] = [orderOn('S', -120.4, 39.3), orderOn('N', -120.4, 39.5)];
    await world.after(1, { zones: [south, north] });
    expect(await world.after(1, { zones: [south] })).toEqual([]);
    expect(await world.after(25, { fires: [spreadTo(0.19)] })).toEqual([]);
    expect(await world.kindsAfter(1, { zones: [south, north] })).toEqual(['evacuation']);
  });

  test('a closure of the trail goes at once', async () => {
    const world = await watchingWalk([], 47.4);
    const [alert] = await world.after(1, { closures: [forestClosure('Polygon', [square(-120.4, 47.5, 0.02)])] });
    expect(alert.changes).toEqual([{ kind: 'closure', name: 'Quillwort Closure' }]);
  });
});

describe('silence', () => {
  test('a watch says when it has been blind for 3 hours, once, and when it sees again', async () => {
    const world = await watchingCabin();
    expect(await world.after(2, { fires: null })).toEqual([]);
    const [blind] = await world.after(1.1);
    expect([blind.kinds, blind.text]).toEqual([['blind'], expect.stringMatching(/3 ?h/)]);
    expect(await world.after(9)).toEqual([]);
    expect(await world.kindsAfter(1, { fires: [spreadTo(0.1)] })).toEqual(['closer', 'restored']);
    expect(await world.after(1)).toEqual([]);
  });

  test('a short outage is not told, and a failed list of orders is an outage too', async () => {
    const world = await watchingCabin();
    expect(await world.after(1, { fires: null })).toEqual([]);
    expect(await world.after(1, { fires: [FAR] })).toEqual([]);
    expect(await world.after(2, { zones: null })).toEqual([]);
    expect(await world.kindsAfter(2)).toEqual(['blind']);
  });

  test('a list that has always been down hides neither the loss of the fires nor their return', async () => {
    const world = await changingWorld([FAR]);
    world.zones = null;
    expect((await world.watch('--near', CABIN)).text).toContain('Evacuations NOT checked');
    expect(await world.after(4)).toEqual([]);
    expect(await world.kindsAfter(4, { fires: null })).toEqual(['blind']);
    const [back] = await world.after(1, { fires: [FAR] });
    expect([back.kinds, back.text]).toEqual([['restored'], expect.stringContaining('Evacuations NOT checked')]);
    expect(await world.after(1, { zones: [] })).toEqual([]);
    expect(await world.kindsAfter(4, { zones: null })).toEqual(['blind']);
  });

  test('a watch does not see again while it cannot see fires', async () => {
    const world = await watchingCabin();
    expect(await world.kindsAfter(4, { fires: null, zones: null })).toEqual(['blind']);
    expect(await world.after(1, { zones: [] })).toEqual([]);
    expect(await world.kindsAfter(1, { fires: [FAR] })).toEqual(['restored']);
  });

  test('nor while one of the lists of fires is still down', async () => {
    const world = await watchingCabin();
    expect(await world.kindsAfter(4, { fires: null, incidents: null })).toEqual(['blind']);
    expect(await world.after(1, { incidents: [] })).toEqual([]);
    expect(await world.kindsAfter(1, { fires: [FAR] })).toEqual(['restored']);
  });

  test('seeing again, it does not say "no change" of an outline that it doubts', async () => {
    const world = await watchingCabin();
    await world.after(4, { fires: null });
    const [back] = await world.after(1, { fires: [fireOn('Alder', -120.4, 39.3, 0.03)] });
    expect([back.kinds, back.text]).toEqual([['restored'], expect.not.stringContaining('No change')]);
  });

  test('a watch says that it has ended, and is then gone', async () => {
    const world = await changingWorld([FAR]);
    await world.watch('--near', CABIN, '--days', '2');
    expect(await world.after(47)).toEqual([]);
    expect(await world.kindsAfter(2)).toEqual(['expired']);
    expect(await world.box.json('watch')).toEqual([]);
    expect(await world.after(1, { fires: [spreadTo(-0.01)] })).toEqual([]);
  });

  test('none is started where no source has data', async () => {
    const { box } = await changingWorld();
    box.write('alps.geojson', feature('LineString', pairs(8, 46, 8, 46.1)));
    const { error } = await box.json('watch', 'add', 'alps.geojson');
    expect([error.code, error.hint]).toEqual(['no-coverage', expect.stringContaining('not an all-clear')]);
    expect(await box.json('watch')).toEqual([]);
  });
});
