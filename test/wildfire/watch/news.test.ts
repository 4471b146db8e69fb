import { describe, expect, test } from 'vitest';
import { collection, feature, incident, line, pairs, perimeter, square } from '../../support/geo.ts';
import { calZone, forestClosure } from '../../support/orders.ts';
import { iso, alert as nwsAlert } from '../../support/services.ts';
import { changingWorld, fireOn, heatAt, orderOn } from '../../support/watching.ts';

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
    expect(await world.after(1, { fires: [spreadTo(0.06), birch] })).toEqual([]);
    expect(await world.after(4.9)).toEqual([]);
    expect(await world.kindsAfter(0.2)).toEqual(['closer', 'new-fire']);
  });

  test('what is graver than the last alert does not wait behind it', async () => {
    const world = await watchingWalk([]);
    const speck = fireOn('Speck', -120, 39.3, 0.0001, { attr_IncidentSize: 0.1 });
    expect(await world.kindsAfter(1, { fires: [speck] })).toEqual(['new-fire']);
    const fires = [speck, fireOn('Birch', -120.3, 39.3)];
    expect(await world.kindsAfter(0.25, { fires })).toEqual(['new-fire']);
    const onTrail = fireOn('Cedar', -120.4, 39.33, 0.003, { attr_IncidentSize: 100 });
    expect(await world.kindsAfter(0.25, { fires: [...fires, onTrail] })).toEqual(['crosses']);
  });

  test('one check with the clock nine days fast delays nothing after it', async () => {
    const world = await watchingCabin();
    expect(await world.kindsAfter(9 * 24, { fires: [spreadTo(0.14)] })).toEqual(['closer']);
    expect(await world.kindsAfter(1 - 9 * 24, { fires: [spreadTo(0.1)] })).toEqual(['closer']);
    expect([await world.after(1, { fires: null }), await world.kindsAfter(3)]).toEqual([[], ['blind']]);
  });

  test('a watch that a fast clock ended goes on', async () => {
    const world = await watchingCabin();
    expect(await world.kindsAfter(15 * 24)).toEqual(['expired']);
    expect(await world.kindsAfter(-9 * 24, { fires: [spreadTo(-0.01)] })).toEqual(['inside']);
    expect(await world.kindsAfter(10 * 24)).toEqual(['expired']);
  });

  test('a fire that is upon them is news at half the distance, and at twice the size', async () => {
    const world = await watchingCabin([spreadTo(0.004)]);
    expect(await world.kindsAfter(1, { fires: [spreadTo(0.0002)] })).toEqual(['closer']);
    expect(await world.kindsAfter(1, { fires: [spreadTo(0.0002, 'Alder', { attr_IncidentSize: 90_000 })] })).toEqual([
      'closer',
    ]);
  });

  test('a size that flaps is told once', async () => {
    const sized = (attr_IncidentSize) => ({ fires: [fireOn('Alder', -120.37, 39.3, 0.002, { attr_IncidentSize })] });
    const world = await watchingCabin(sized(900).fires);
    const kinds = [];
    for (const acres of [1100, 900, 1100, 900, 1100]) kinds.push(...(await world.kindsAfter(0.5, sized(acres))));
    expect(kinds).toEqual(['closer']);
  });

  test('a new start beside a fire that is off the list is news', async () => {
    const world = await watchingCabin([spreadTo(0.03)]);
    const birch = fireOn('Birch', -120.377, 39.31, 0.003, { attr_IncidentSize: 100 });
    expect(await world.kindsAfter(1, { fires: [birch] })).toEqual(['new-fire']);
  });

  test('a crossing fire that spreads along the trail is news, with those miles', async () => {
    const world = await watchingWalk([spreadTo(-0.01)]);
    const flank = pairs(
      -120.41,
      39.28,
      -120.1,
      39.28,
      -120.1,
      39.55,
      -120.395,
      39.55,
      -120.395,
      39.32,
      -120.41,
      39.32,
      -120.41,
      39.28,
    );
    const [alert] = await world.after(1, { fires: [perimeter('Alder', [flank])] });
    expect(alert.text).toMatch(/lies beside mi [\d.]+-25/);
  });

  test('a fourth crossing is named, though its own line has room for three', async () => {
    const pieces = (...lats) => [
      feature(
        'MultiPolygon',
        lats.map((lat) => [square(-120.4, lat, 0.005)]),
        FAR.properties,
      ),
    ];
    const world = await watchingWalk(pieces(39.25, 39.31, 39.37));
    expect((await world.after(1, { fires: pieces(39.25, 39.31, 39.37, 39.55) }))[0].text).toContain('23.8-24.5');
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
    expect(await world.after(7, sized(9))).toEqual([]);
    // From a speck to a fire that has the place within its reach.
    expect(await world.kindsAfter(7, sized(200))).toEqual(['closer']);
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

  test('a fire whose outline is withdrawn comes closer by its stated size', async () => {
    const world = await watchingCabin([fireOn('Alder', -120.3, 39.3, 0.005)]);
    const incidents = [incident('Alder', [-120.3, 39.3], { IncidentSize: 60_000 })];
    expect(await world.kindsAfter(1, { fires: [], incidents })).toEqual(['closer']);
  });

  test('an order that comes back is news, though another has stood all along', async () => {
    const world = await watchingCabin();
    const [home, neighbour] = [orderOn('HOME', -120.4, 39.3), orderOn('NEXT', -120.33, 39.3)];
    await world.after(1, { zones: [home, neighbour] });
    expect(await world.after(1, { zones: [neighbour] })).toEqual([]);
    expect(await world.kindsAfter(3)).toEqual(['unlisted']);
    const [alert] = await world.after(1, { zones: [home, neighbour] });
    expect([alert.kinds, alert.text]).toEqual([['evacuation'], expect.stringContaining('INSIDE')]);
  });

  test('a second zone of the same name is news', async () => {
    const world = await watchingWalk();
    const first = orderOn('Zone 1', -120.4, 39.3);
    await world.after(1, { zones: [first] });
    const [alert] = await world.after(1, { zones: [first, orderOn('Zone 1', -120.4, 39.5)] });
    expect([alert.kinds, alert.text]).toEqual([['evacuation'], expect.stringContaining('mi 20-21.4')]);
  });

  test('a new fire within the bounds of a known one is news', async () => {
    const world = await watchingCabin();
    expect(await world.kindsAfter(1, { fires: [FAR, fireOn('Birch', -120.09, 39.33)] })).toEqual(['new-fire']);
  });

  test('two fires that merge under a new id, no nearer, are not', async () => {
    const world = await watchingWalk([fireOn('Alder', -120.3, 39.3), fireOn('Birch', -120.3, 39.34)]);
    const both = pairs(-120.31, 39.29, -120.25, 39.29, -120.25, 39.35, -120.31, 39.35, -120.31, 39.29);
    expect(await world.after(7, { fires: [perimeter('Cedar Complex', [both])] })).toEqual([]);
    expect([await world.after(7), await world.after(25)]).toEqual([[], []]);
  });

  test('a fire that reaches a second waypoint is news, and names it', async () => {
    const world = await changingWorld();
    const waypoint = (name, lat) => feature('Point', [-120.4, lat], { name });
    world.box.write('huts.geojson', collection(waypoint('Camp', 39.3), waypoint('Hut', 39.4)));
    await world.watch('huts.geojson');
    await world.after(1, { fires: [fireOn('Alder', -120.4, 39.3)] });
    const [near] = await world.after(1, { fires: [fireOn('Alder', -120.4, 39.3, 0.08)] });
    const [over] = await world.after(1, { fires: [fireOn('Alder', -120.4, 39.3, 0.11)] });
    expect([near.text, over.kinds]).toEqual([expect.stringContaining('also 1.3 mi from Hut'), ['inside']]);
    expect(over.text).toContain('Hut');
  });

  test('so is one that takes more of a side track', async () => {
    const world = await changingWorld();
    world.box.write(
      'walk.geojson',
      collection(line(-120.4, 39, -120.4, 39.3, -120.4, 39.8), line(-120.4, 39.3, -120.1, 39.3)),
    );
    await world.watch('walk.geojson');
    const over = (east) =>
      perimeter('Alder', [pairs(-120.3, 39.29, east, 39.29, east, 39.31, -120.3, 39.31, -120.3, 39.29)]);
    expect(await world.kindsAfter(1, { fires: [over(-120.28)] })).toEqual(['crosses']);
    expect(await world.kindsAfter(1, { fires: [over(-120.2)] })).toEqual(['crosses']);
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
    expect(await world.after(0.5, { zones: zones.slice(1) })).toEqual([]);
  });
});

describe('noisy outlines', () => {
  test.each([
    ['a speck', [perimeter('Alder', [square(-120.15, 39.3, 0.0001)])]],
    ['a shrunken outline', [spreadTo(0.28)]],
    ["a neighbour's outline that threatens nobody", [perimeter('Alder', [square(-120.15, 39.5, 0.03)])]],
    ['no outline', []],
  ])('%s causes no alert, when it comes or when it goes', async (_, fires) => {
    const world = await watchingWalk();
    expect(await world.after(7, { fires })).toEqual([]);
    expect(await world.after(7, { fires: [FAR] })).toEqual([]);
    expect(await world.kindsAfter(7, { fires: [spreadTo(0.1)] })).toEqual(['closer']);
  });

  test('an outline that moves across the trail is told at once', async () => {
    const world = await watchingWalk();
    expect(await world.kindsAfter(0.2, { fires: [perimeter('Alder', [square(-120.4, 39.5, 0.03)])] })).toEqual([
      'crosses',
    ]);
  });

  test('an edge that wobbles across the bound of a level is told once', async () => {
    const world = await watchingCabin([spreadTo(0.038)]);
    const kinds = [];
    for (const gap of [0.037, 0.038, 0.037, 0.038, 0.037])
      kinds.push(...(await world.kindsAfter(7, { fires: [spreadTo(gap)] })));
    expect(kinds).toEqual(['closer']);
  });

  test('a fire that has drawn back for good is news when it returns', async () => {
    const world = await watchingWalk([spreadTo(-0.01)]);
    expect([await world.after(1, { fires: [FAR] }), await world.after(25), await world.after(25)]).toEqual([
      [],
      [],
      [],
    ]);
    expect(await world.kindsAfter(1, { fires: [spreadTo(-0.01)] })).toEqual(['crosses']);
  });
});

describe('heat and messages', () => {
  test('170 detections over 36 hours are told at the first, and not with each pass', async () => {
    const world = await watchingWalk([]);
    const kinds = [];
    for (let pass = 0; pass < 10; pass++) {
      const fresh = Array.from({ length: 17 }, (_, at) =>
        heatAt(-120.39 + at * 0.001, 39.307 + pass * 0.002, world.now),
      );
      kinds.push(await world.kindsAfter(3.6, { heat: [...world.heat, ...fresh] }));
    }
    expect(kinds).toEqual([['heat'], ...Array(9).fill([])]);
    // The first detections, which named the cluster, are now too old to list.
    expect(await world.after(14)).toEqual([]);
  });

  test('heat on a fire that was told is no news, but heat that has left it is', async () => {
    const world = await watchingCabin([spreadTo(0.06)]);
    expect(await world.after(1, { heat: [heatAt(-120.335, 39.3, world.now)] })).toEqual([]);
    const [alert] = await world.after(1, { heat: [...world.heat, heatAt(-120.38, 39.3, world.now)] });
    expect([alert.kinds, alert.text]).toEqual([['heat'], expect.stringContaining('1 mi E')]);
  });

  test('each relayed evacuation goes at once, and a Red Flag Warning never', async () => {
    const world = await watchingCabin();
    const over = square(-120.4, 39.3, 0.1);
    const relayed = (description) =>
      nwsAlert('Evacuation Immediate', over, { description, sent: iso(0), parameters: { 'EAS-ORG': ['CIV'] } });
    expect(await world.after(1, { alerts: [nwsAlert('Red Flag Warning', over)] })).toEqual([]);
    expect(await world.kindsAfter(0.5, { alerts: [relayed('Level 2. Be set.')] })).toEqual(['evacuation']);
    const [alert] = await world.after(0.5, { alerts: [relayed('Level 3. GO NOW.')] });
    expect([alert.kinds, alert.text]).toEqual([['evacuation'], expect.stringContaining('GO NOW')]);
    expect(await world.after(7, { alerts: [] })).toEqual([]);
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

  test('an order over them that leaves its list is told so, and is news when it comes back', async () => {
    const world = await watchingCabin();
    const zones = [calZone('Evacuation Order', square(-120.4, 39.3, 0.02))];
    await world.after(1, { zones });
    const [gone] = await world.after(7, { zones: [] });
    expect([gone.kinds, gone.text]).toEqual([['unlisted'], expect.stringMatching(/INSIDE.*LEFT THE LIST/)]);
    expect(await world.after(25)).toEqual([]);
    expect(await world.kindsAfter(1, { zones })).toEqual(['evacuation']);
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
    expect((await world.after(4))[0].text).toContain('BLIND to evacuations (Cal OES)');
    expect(await world.kindsAfter(4, { fires: null })).toEqual(['blind']);
    const [back] = await world.after(1, { fires: [FAR] });
    expect([back.kinds, back.text]).toEqual([['restored'], expect.stringContaining('Evacuations NOT checked')]);
    expect(await world.kindsAfter(1, { zones: [] })).toEqual(['restored']);
    expect(await world.kindsAfter(4, { zones: null })).toEqual(['blind']);
  });

  test('each source is back by itself, and what is still down is said', async () => {
    const world = await watchingCabin();
    expect(await world.kindsAfter(4, { fires: null, zones: null })).toEqual(['blind']);
    expect((await world.after(1, { zones: [] }))[0].text).toMatch(/see evacuations \(Cal OES\) again.*OLD DATA/s);
    expect((await world.after(1, { fires: [FAR] }))[0].text).toContain('can see fires (NIFC) again');
  });

  test('an agency is not back while one of its lists is still down', async () => {
    const world = await watchingCabin();
    expect(await world.kindsAfter(4, { fires: null, incidents: null })).toEqual(['blind']);
    expect(await world.after(1, { incidents: [] })).toEqual([]);
    expect(await world.kindsAfter(1, { fires: [FAR] })).toEqual(['restored']);
  });

  test('seeing again, it tells of an order that has left the list', async () => {
    const world = await watchingCabin();
    await world.after(1, { zones: [orderOn('HOME', -120.4, 39.3)] });
    expect(await world.kindsAfter(4, { zones: null })).toEqual(['blind']);
    const [back] = await world.after(3, { zones: [] });
    expect([back.kinds, back.text]).toEqual([['unlisted', 'restored'], expect.stringContaining('LEFT THE LIST')]);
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
