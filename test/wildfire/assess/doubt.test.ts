import { describe, expect, test } from 'vitest';
import { send } from '../../support/chat.ts';
import { ALDER, collection, feature, HERE, HOUR, line, NOW, perimeter, replay, square } from '../../support/geo.ts';
import { QUIET_FIRMS } from '../../support/live.ts';
import { calZone, oregonZone } from '../../support/orders.ts';
import { watchPrinted } from '../../support/printed.ts';
import { sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';
import { withServices } from '../../support/services.ts';

const CALIFORNIA = '39.3,-120.4';
const OVER = square(-120.4, 39.3, 0.02);
const SAT = { device: 'sat' };

/** Gives a function that reports that many hours from the start, once the list holds what it is given. Null is an outage. */
async function listOf(service, near) {
  let rows = [];
  const answer = ({ path }) => (rows ? collection(...(path.includes('Incident') ? [] : rows)) : new Reply(403));
  const { box } = await withServices({ WFIGS: collection(), FIRMS: QUIET_FIRMS, NWS: collection(), [service]: answer });
  return Object.assign(
    (hours, now, place = near) => {
      rows = now;
      box.setClock(NOW + hours * HOUR);
      return box.json('report', '--near', place);
    },
    { box },
  );
}

describe('what leaves a list', () => {
  test('is told for 24 hours, as having left it and when, to every session and script', async () => {
    const reportAt = await listOf('WFIGS', HERE);
    await reportAt(0, [ALDER]);
    const gone = await reportAt(0.2, [], '47.45,-121.4');
    expect(gone.text).toMatch(/^Alder Fire .*LEFT THE LIST \(last listed 12 min ago\)/);
    expect(gone.text).not.toContain('No fire listed');
    const left = [{ name: 'Alder', unlistedAt: '2026-08-14T21:12:00Z' }];
    expect(gone).toMatchObject({ status: 'ok', fires: left, findings: left });
    const printed = watchPrinted();
    expect((await send(reportAt.box, `fires ${HERE}`, { fullMaps: true })).text).toContain('LEFT THE LIST');
    expect(printed()).toMatch(/Alder \(no longer listed\)/);
    expect((await reportAt(24.1, [])).findings).toMatchObject(left);
    expect((await reportAt(24.3, [])).findings).toEqual([]);
  });

  test('is listed again when it returns, and has a new day when it leaves again', async () => {
    const reportAt = await listOf('WFIGS', HERE);
    await reportAt(0, [ALDER]);
    await reportAt(1, []);
    expect((await reportAt(20, [ALDER])).fires).toMatchObject([{ unlistedAt: null }]);
    expect((await reportAt(30, [])).fires).toMatchObject([{ unlistedAt: '2026-08-16T03:00:00Z' }]);
  });

  test('outlives the cache, and is not said to have left a list that did not answer', async () => {
    const reportAt = await listOf('WFIGS', HERE);
    await reportAt(0, [ALDER]);
    const app = await reportAt.box.open();
    await app.store.backend.trimCache(Infinity, 0);
    const { text, fires, status } = await reportAt(2, null);
    expect({ status, fires }).toMatchObject({ status: 'partial', fires: [{ name: 'Alder', unlistedAt: null }] });
    expect(text).toMatch(/could NOT check fire outlines.*Alder Fire.*last listed 2h ago/s);
  });

  test.each([
    ['CALOES', CALIFORNIA, calZone('Evacuation Order', OVER)],
    ['OREGON_OEM', '44.2,-121.8', oregonZone(3, square(-121.8, 44.2, 0.02))],
  ])('%s, blank for 7 hours over a hiker, still leads with its order', async (service, near, order) => {
    const reportAt = await listOf(service, near);
    await reportAt(0, [order]);
    for (const hours of [0.2, 7]) {
      const { text, evacuations, findings } = await reportAt(hours, []);
      expect(text).toMatch(/^You are INSIDE the EVACUATION ORDER.*LEFT THE LIST/);
      expect(text).not.toMatch(/(Cal OES|Oregon OEM) did not answer/);
      expect(findings).toMatchObject([{ level: 'danger', unlistedAt: '2026-08-14T21:12:00Z' }]);
      expect(evacuations).toMatchObject([{ inside: true, unlistedAt: '2026-08-14T21:12:00Z' }]);
    }
  });

  test.each([
    ['Evacuation/Advisory Lifted', []],
    ['Evacuation Warning', [{ level: 'warning' }]],
    ['Order Partially Lifted', [{ level: 'other' }]],
  ])('an order that its agency changes to "%s" is believed at once', async (status, zones) => {
    const reportAt = await listOf('CALOES', CALIFORNIA);
    await reportAt(0, [calZone('Evacuation Order', OVER)]);
    expect((await reportAt(1, [calZone(status, OVER)])).evacuations).toMatchObject(zones);
  });

  test('is never mixed between replay folders, nor between two days in one', async () => {
    const box = replay(sandbox(), { 'perimeters.geojson': collection(ALDER) });
    const namesIn = async (...data) =>
      (await box.json('report', '--near', HERE, ...data)).fires.map(({ name }) => name);
    await namesIn();
    box.write('other/scenario.json', { now: new Date(NOW), covers: [-123, 46, -120, 49] });
    box.write('other/perimeters.geojson', collection());
    expect(await namesIn('--data', 'other')).toEqual([]);
    replay(box, { 'perimeters.geojson': collection() });
    expect(await namesIn()).toEqual(['Alder']);
    replay(box, {}, { now: new Date(NOW + 9000 * HOUR) });
    expect(await namesIn()).toEqual([]);
  });

  test('is still told after a clock that ran fast has seen it', async () => {
    const reportAt = await listOf('WFIGS', HERE);
    await reportAt(216, [ALDER]);
    expect((await reportAt(1, [])).fires).toMatchObject([{ name: 'Alder' }]);
    expect((await reportAt(26, [])).fires).toEqual([]);
  });
});

describe('an outline', () => {
  const alder = (lon, half) => [perimeter('Alder', [square(lon, 47.428, half)])];

  test('that moves away is told where it was, for a day', async () => {
    const reportAt = await listOf('WFIGS', HERE);
    await reportAt(0, alder(-121.39, 0.01));
    const { fires, findings, text } = await reportAt(1, alder(-121.2, 0.01));
    expect(fires).toMatchObject([{ distanceMiles: expect.closeTo(0.63, 1), unlistedAt: null }]);
    expect(findings).toMatchObject([{ level: 'danger' }]);
    expect(text).toMatch(/is 0\.63 mi E of you\..* mapped 10h ago \(since redrawn further off\).*\n1 fire listed/s);
    expect((await reportAt(26, alder(-121.2, 0.01))).fires[0].distanceMiles).toBeCloseTo(9.5, 0);
  });

  test.each([
    ['moves closer', -121.39, 0.01],
    ['grows', -121.2, 0.19],
  ])('that %s is told as it now is', async (_, lon, half) => {
    const reportAt = await listOf('WFIGS', HERE);
    await reportAt(0, alder(-121.2, 0.01));
    const { fires, text } = await reportAt(1, alder(lon, half));
    expect(fires).toHaveLength(1);
    expect(fires[0].distanceMiles).toBeLessThan(1.2);
    expect(fires[0].mappedAcres).toBeGreaterThan(800);
    expect(text).not.toContain('redrawn');
  });
});

describe('a position', () => {
  /** A degree is 69 miles, and the fire crosses at about mile 372. */
  const latAt = (mile) => 34 + mile / 68.95;
  const fixAt = (mile, lon = -118) => `inreachlink.com/ABC (${latAt(mile).toFixed(4)}, ${lon.toFixed(4)})`;
  const world = () =>
    replay(
      sandbox({ RIDGETEXT_NOW: new Date(NOW).toISOString() }),
      {
        'perimeters.geojson': collection(perimeter('Bridge', [square(-118, latAt(367), 5 / 69)])),
        'trails/pct.geojson': line(-118, 34, -118, 44),
        'trails/cdt.geojson': line(-116, 34, -116, 44),
      },
      { covers: [-120, 33, -115, 45] },
    );

  test('that is six days old says so first, and takes in the miles since', async () => {
    const box = world();
    expect((await send(box, 'pct mile 230 nobo', SAT)).text).toContain('No fire listed');
    box.setClock(NOW + 144 * HOUR);
    const { text, parts } = await send(box, 'fires ahead?', SAT);
    expect(parts[0]).toMatch(/Your last position, PCT mi 230, is from 6 days ago, so I checked mi 220-480\./);
    expect(text).toContain('Bridge Fire crosses the trail at mi 362.1-372.2');
    expect(text).not.toMatch(/ahead|of you/);
  });

  test('that is dated in the future is of unknown age', async () => {
    const box = world();
    box.setClock(NOW + 216 * HOUR);
    await send(box, 'pct mile 230 nobo', SAT);
    box.setClock(NOW);
    expect((await send(box, 'fires ahead?', SAT)).text).toMatch(/PCT mi 230, is of unknown age.*Bridge Fire crosses/);
  });

  test('turns round with successive fixes', async () => {
    const { text } = await send(
      world(),
      ['pct mile 480 nobo', ...[460, 440, 420, 385].map((mile) => fixAt(mile))],
      SAT,
    );
    expect(text).toMatch(/Bridge Fire crosses the trail 1[23] mi ahead/);
  });

  test('that one step contradicts is checked both ways, and nothing is called behind', async () => {
    const box = world();
    const { text } = await send(box, ['pct mile 480 nobo', 'pct mile 460'], SAT);
    expect(text).toContain('Bridge Fire');
    expect(text).not.toMatch(/behind|ahead/);
    expect((await send(box, 'pct mile 460 nobo', SAT)).text).toContain('No fire listed');
  });

  test.each(['fires near 42.1, -118', 'pct mile 600?', 'any fires southbound?'])(
    'is not moved or turned by "%s"',
    async (question) => {
      const box = world();
      await send(box, ['pct mile 288 nobo', question], SAT);
      expect((await box.session()).memory).toMatchObject({ position: { name: 'PCT mi 288' }, heading: 'north' });
      expect((await send(box, 'fires?', SAT)).text).toContain('Bridge Fire');
    },
  );

  test('keeps its trail, whichever was asked about since', async () => {
    const off = fixAt(290, -118.045);
    const { text } = await send(world(), ['pct mile 288 nobo', off, 'fires on the CDT?', off], SAT);
    expect(text).toMatch(/Bridge Fire crosses the trail 72 mi ahead, mi 36/);
  });
});

test('one fire of 1,000 overlapping circles is one fire', async () => {
  const circle = (n) => [
    Array.from({ length: 64 }, (_, at) => [
      -121.3 + (n % 40) * 0.002 + 0.004 * Math.cos((at * Math.PI) / 32),
      47.5 + Math.floor(n / 40) * 0.002 + 0.004 * Math.sin((at * Math.PI) / 32),
    ]),
  ];
  const box = sandbox();
  box.write(
    'fire.geojson',
    feature(
      'MultiPolygon',
      Array.from({ length: 1000 }, (_, n) => circle(n)),
      { attr_IncidentName: 'Many' },
    ),
  );
  const { fires, text } = await box.json('report', '--near', '47.52,-121.26', '--perimeters', 'fire.geojson');
  expect(fires).toMatchObject([{ name: 'Many', inside: true }]);
  expect(text).toContain('\n1 fire listed');
});
