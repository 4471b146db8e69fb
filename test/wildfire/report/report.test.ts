import { beforeEach, describe, expect, test } from 'vitest';
import { FIRE_CARTOGRAPHER } from '../../../src/wildfire/map/cartographer.ts';
import {
  ALDER,
  collection,
  feature,
  HERE,
  HOUR,
  incident,
  line,
  NOW,
  pairs,
  perimeter,
  replay,
  square,
} from '../../support/geo.ts';
import { liveSandbox, QUIET_FIRMS } from '../../support/live.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';
import { skipWaits } from '../../support/shortcuts.ts';

beforeEach(skipWaits);

/** Due north for 34.5 miles. A tenth of a degree is 6.908 of them. */
const TRAIL = line(-121.3, 47.2, -121.3, 47.7);
const withFires = (...fires) =>
  replay(sandbox(), { 'perimeters.geojson': collection(...fires), 'trails/ridge.geojson': TRAIL });
const TWICE = perimeter('Fork', [square(-121.3, 47.31, 0.01), square(-121.3, 47.41, 0.01)]);

describe('measuring', () => {
  test('gives the distance and direction to the edge, and rounds down only in text', async () => {
    const report = await withFires(ALDER).json('report', '--near', '47.5,-121.4');
    expect(report).toMatchObject({ status: 'ok', position: { lat: 47.5, lon: -121.4 }, trail: null });
    expect(report.fires).toMatchObject([
      {
        name: 'Alder',
        id: '2026-Alder',
        acres: 1200,
        distanceMiles: 3.745,
        bearing: 90,
        inside: false,
        trailMile: null,
      },
    ]);
    expect(report.fires[0].mappedAcres).toBeCloseTo(3312, -1);
    expect(report.text).toContain('Alder Fire is 3.7 mi E of you. 3,312 acres, 10% contained, mapped 9h ago.');
    expect(report.hotspots).toEqual({ count: null, nearest: null });
  });

  test('keeps two crossings apart, and says that miles are measured', async () => {
    const { fires, text, trail } = await withFires(TWICE).json('report', '--trail', 'ridge');
    expect(trail).toMatchObject({ mileage: 'measured', miles: 34.542 });
    expect(fires[0]).toMatchObject({
      distanceMiles: 0,
      inside: false,
      crossings: [
        [6.908, 8.29],
        [13.817, 15.198],
      ],
    });
    expect(text).toContain('Fork Fire crosses the trail at mi 6.9-8.3 and 13.8-15.2');
    expect(text).toContain('Miles are measured');
  });

  test.each([
    ['north', 3.454, 'crosses the trail 3.4 mi ahead', 'or 24 mi ahead'],
    ['sobo', 2.072, 'crosses the trail 2 mi ahead', 'or 10 mi ahead'],
  ])('counts miles ahead heading %s', async (heading, miles, ...said) => {
    const report = await withFires(TWICE).json(
      'report',
      '--trail',
      'ridge',
      '--near',
      '47.35,-121.3',
      '--heading',
      heading,
    );
    expect(report.fires[0].milesAhead).toBeCloseTo(miles, 2);
    for (const words of said) expect(report.text).toContain(words);
  });

  test('north is north on a line drawn southwards, and a fire behind is still told', async () => {
    const box = withFires(TWICE);
    box.write('south.geojson', line(-121.3, 47.7, -121.3, 47.2));
    const { fires, text } = await box.json('report', 'south.geojson', '--near', '47.45,-121.3', '--heading', 'north');
    expect(fires[0].milesAhead).toBeCloseTo(-2.072, 2);
    expect(text).toContain('behind you');
  });

  test('a range of measured miles keeps its numbers', async () => {
    const { trail, fires } = await withFires(TWICE).json('report', '--trail', 'ridge miles 10-20');
    expect(trail).toMatchObject({ fromMile: 10, toMile: 20 });
    expect(fires[0].crossings).toEqual([[13.817, 15.198]]);
  });

  test('being inside leads the text, and so does being surrounded', async () => {
    const ring = perimeter('Ring', [square(-121.3, 47.5, 0.05), square(-121.3, 47.5, 0.01)]);
    const inside = await withFires(ring).json('report', '--near', '47.53,-121.3');
    expect(inside.fires[0]).toMatchObject({ inside: true, distanceMiles: 0 });
    expect(inside.text).toMatch(/^SAMPLE \S+\nYou are INSIDE the Ring Fire perimeter.*SOS or 911/s);
    const island = await withFires(ring).json('report', '--near', '47.5,-121.3');
    expect(island.fires[0]).toMatchObject({ inside: false, surrounded: true });
    expect(island.text).toMatch(/^SAMPLE \S+\nYou are SURROUNDED by the Ring Fire perimeter, edge 0\.46 mi/);
  });

  test('unknown is not zero, and a prescribed burn is named as one', async () => {
    const at = (lat, name, fields) => perimeter(name, [square(-121.3, lat, 0.005)], fields);
    const box = withFires(
      at(47.5, 'Ash', { attr_IncidentSize: null }),
      at(47.52, 'Birch', { attr_PercentContained: null, attr_IncidentTypeCategory: 'RX' }),
      at(47.54, 'Cedar', { attr_PercentContained: 0, poly_PolygonDateTime: null }),
    );
    const { text } = await box.json('report', '--near', HERE);
    expect(text).toMatch(/Ash Fire.*207 acres/);
    expect(text).toMatch(/Cedar Fire.*, 0% contained, age unknown/);
    expect(text).toMatch(/Birch prescribed burn.*containment unknown/);
    expect(text.match(/Ash|Birch|Cedar/g).at(-1)).toBe('Birch');
  });

  test('a fire with no outline, found 40 minutes ago, is reported as new', async () => {
    const spark = incident('Spark', [-121.4135, 47.457], {
      IncidentSize: 0.1,
      FireDiscoveryDateTime: NOW - 40 * 60_000,
    });
    const box = await liveSandbox({ incidents: collection(spark) });
    const { fires, text } = await box.json('report', '--near', HERE);
    expect(fires).toMatchObject([{ hasOutline: false, mappedAcres: null, acres: 0.1 }]);
    expect(text).toMatch(/^NEW Spark Fire is reported 2 mi N of you\. 0\.1 acres, no outline yet/);
  });

  test('works across the date line', async () => {
    const box = sandbox();
    box.write('fire.geojson', perimeter('Far', [square(-179.95, 52, 0.01)]));
    const { fires } = await box.json('report', '--near', '52,179.95', '--perimeters', 'fire.geojson');
    expect(fires).toMatchObject([{ bearing: 90, distanceMiles: expect.closeTo(3.84, 1) }]);
  });

  test('a hiker on a long trail hears of a crossing far ahead, but not of one a state away', async () => {
    const box = sandbox();
    box.write('long.geojson', line(-121.3, 42, -121.3, 49));
    box.write(
      'fires.geojson',
      collection(...[47, 42.5].map((lat) => perimeter(`At ${lat}`, [square(-121.3, lat, 0.01)]))),
    );
    const { fires } = await box.json(
      'report',
      'long.geojson',
      'fires.geojson',
      '--near',
      '46,-121.3',
      '--heading',
      'north',
    );
    expect(fires.map(({ name }) => name)).toEqual(['At 47']);
  });
});

describe('the five answers', () => {
  const down = () => new Reply(500, '<html>Oops</html>');
  const ask = async (box, place = HERE) => {
    const { code, json } = await box.run('report', '--near', place, '--json');
    return { code, ...json() };
  };

  test('none listed', async () => {
    const { code, status, text, hotspots } = await ask(await liveSandbox());
    expect({ code, status, hotspots }).toEqual({ code: 0, status: 'ok', hotspots: { count: 0, nearest: null } });
    expect(text.split('\n')).toEqual([
      'No fire listed within 25 mi of 47.428,-121.414 (NIFC, 14:00 PDT).',
      'Air quality NOT checked.',
      'Lists can miss fires and closures. Not checked: evacuations.',
    ]);
  });

  test('source down', async () => {
    const { code, status, text } = await ask(await liveSandbox({ perimeters: down, incidents: down, firms: down }));
    expect({ code, status }).toEqual({ code: 3, status: 'unavailable' });
    expect(text).toMatch(
      /^Could NOT check fires near 47\.428,-121\.414: NIFC and FIRMS did not answer\. This is not an all-clear/,
    );
  });

  test('old copy', async () => {
    const box = await liveSandbox({ perimeters: collection(ALDER) });
    await ask(box);
    box.wfigs.handler = () => ({ error: { code: 499, message: 'Token Required' } });
    box.setClock(NOW + 19 * HOUR);
    const { code, status, text, warnings } = await ask(box);
    expect({ code, status }).toEqual({ code: 3, status: 'stale' });
    expect(text).toMatch(
      /^OLD DATA from 19h ago: NIFC did not answer\.\nAlder Fire is 5\.6 mi NE of you\..* mapped 28h ago/,
    );
    expect(warnings[0].message).toContain('Token Required');
  });

  test('partial, with heat', async () => {
    const firms = () => `${QUIET_FIRMS}47.428,-121.285,2026-08-14,1800,N20,n,5\n`;
    const { code, status, text } = await ask(await liveSandbox({ perimeters: down, incidents: down, firms }));
    expect({ code, status }).toEqual({ code: 3, status: 'partial' });
    expect(text).toMatch(
      /^INCOMPLETE: could NOT check fire outlines and new fire reports\.\nSatellite heat 6 mi E of you, seen 3h ago/,
    );
    expect(text).toContain('not an all-clear');
  });

  test.each([['perimeters'], ['incidents'], ['firms']])('partial with %s down is never "no fires"', async (feed) => {
    const { status, text } = await ask(await liveSandbox({ [feed]: down }));
    expect(status).toBe('partial');
    expect(text).toMatch(/^INCOMPLETE.*not an all-clear/s);
    expect(text).not.toMatch(/no fire/i);
  });

  test('no coverage', async () => {
    const { code, status, text } = await ask(await liveSandbox(), '28.6,-106.1');
    expect({ code, status }).toEqual({ code: 3, status: 'no-coverage' });
    expect(text).toMatch(/^NO COVERAGE.*not an all-clear/);
  });
});

describe('inputs', () => {
  test("given perimeters, no feed is asked; a camp's outline never replaces the feed", async () => {
    const box = await liveSandbox({ perimeters: collection(ALDER) });
    box.write('hike.geojson', collection(TRAIL, feature('Polygon', [square(-121.3, 47.3, 0.001)], { name: 'Camp' })));
    box.write('mine.geojson', TWICE);
    const given = await box.json('report', 'hike.geojson', 'mine.geojson');
    expect(given).toMatchObject({ fires: [{ name: 'Fork' }], sources: [{ name: 'mine.geojson', status: 'ok' }] });
    expect(box.wfigs.requests).toEqual([]);
    expect((await box.json('report', 'hike.geojson')).fires).toMatchObject([{ name: 'Alder' }]);
    expect(await box.session()).toMatchObject({ counter: 0, memory: {} });
  });

  test('side tracks are left out, and it says so', async () => {
    const box = withFires(ALDER);
    box.write('hike.geojson', collection(feature('LineString', pairs(-121.3, 47.4, -121.2, 47.4)), TRAIL));
    const { trail, text, warnings } = await box.json('report', 'hike.geojson');
    expect(trail.miles).toBe(34.542);
    expect(text).toContain('Only the main line has miles');
    expect(warnings.map(({ code }) => code)).toContain('side-tracks');
  });

  test('the queue is reported and kept; an empty one is refused', async () => {
    const box = sampleSandbox();
    expect(await box.run('report')).toMatchObject({ code: 2, stderr: expect.stringContaining('--near') });
    await box.call('retrieve_trail_layer', { trailName: 'PCT' });
    expect(await box.run('report')).toMatchObject({
      code: 3,
      stdout: expect.stringContaining('Could NOT check fires'),
    });
    await box.call('retrieve_wildfire_layer', { location: 'PCT' });
    expect(await box.json('report')).toMatchObject({ status: 'ok', trail: { mileage: 'official', miles: 71 } });
    expect(await box.queued()).toHaveLength(2);
  });

  test('a queued search says nothing of a trail, or the part of one, that it did not reach', async () => {
    const box = withFires();
    await box.batch(
      ['retrieve_wildfire_layer', { location: 'ridge mile 1', radiusMiles: 5 }],
      ['retrieve_trail_layer', { trailName: 'ridge' }],
    );
    const { text, radiusMiles } = await box.json('report', '--radius', '50');
    expect(radiusMiles).toBe(5);
    expect(text).toContain('within 5 mi of ridge mi 1 or mi 0-6');
    await box.run('layers', 'clear');
    await box.batch(
      ['retrieve_wildfire_layer', { location: '48.8,-120.2', radiusMiles: 5 }],
      ['retrieve_trail_layer', { trailName: 'ridge' }],
    );
    expect(await box.json('report')).toMatchObject({ status: 'no-coverage' });
  });

  test('a fire layer that expired is not read as no fires', async () => {
    const box = sampleSandbox();
    box.setClock(NOW);
    await box.call('retrieve_wildfire_layer', { location: 'PCT' });
    box.setClock(NOW + HOUR);
    await box.call('retrieve_trail_layer', { trailName: 'PCT' });
    expect(await box.json('report')).toMatchObject({
      status: 'unavailable',
      warnings: [{ message: expect.stringContaining('expired') }],
    });
  });
});

test('a replay folder with no outlines says so', async () => {
  const box = replay(sandbox(), { 'incidents.geojson': collection(incident('Alder', [-121.3, 47.5])) });
  expect((await box.json('report', '--near', HERE)).text).toContain('could NOT check fire outlines');
  const { layer } = (await box.call('retrieve_wildfire_layer', { location: HERE })).details;
  const marks = await FIRE_CARTOGRAPHER.plan({ layers: [layer], gaps: [], expired: [] }, Date.now()).marks();
  const { alerts } = marks.inView({ center: [-121.3, 47.5], zoom: 10, width: 500, height: 500 }, { drawables: [] });
  expect(alerts).toEqual(['INCOMPLETE. Fire outlines were NOT checked.']);
});
