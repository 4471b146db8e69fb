// Evacuations and air, on what their agencies really sent.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { send } from '../support/chat.ts';
import { collection } from '../support/geo.ts';
import { QUIET_FIRMS } from '../support/live.ts';
import { sandbox } from '../support/sandbox.ts';
import { Reply } from '../support/server.ts';
import { withServices } from '../support/services.ts';
import { dataJson, dataText } from './data.ts';

const zones = (name) => dataText(`evacuations/${name}.geojson`);
const FIRES = { WFIGS: collection(), FIRMS: QUIET_FIRMS };

describe('the Blue Fire, on 2025-09-04', () => {
  function replayed() {
    const box = sandbox({ RIDGETEXT_DATA: 'data' });
    const outlines = dataJson('growth/wfigs-daily-blue-2025.geojson').features;
    box.write('data/scenario.json', { now: '2025-09-04T18:00:00Z', covers: [-125, 32, -114, 46] });
    box.write('data/perimeters.geojson', collection(outlines.find(({ properties }) => properties.BurnPeriod === 12)));
    box.write('data/incidents.geojson', collection());
    box.write('data/evacuations.geojson', zones('caloes-2025-09-04'));
    box.write('data/trails/pct.geojson', dataText('trails/pct-full.geojson'));
    box.write('data/trails/pct.markers.geojson', dataText('trails/pcta-half-mile-markers.geojson'));
    return box;
  }

  test('a hiker northbound at mile 1630 is told of the order first', async () => {
    const { parts } = await send(replayed(), 'PCT mile 1630 nobo', { device: 'sat' });
    expect(parts[0]).toMatch(
      /^\(1\/3\) ARCHIVE 2025-09-04\. EVACUATION ORDER on mi 1644\.9-1658\.9, 14 mi ahead: ".*LEAVE IMMEDIATELY" \(Cal OES, Sep 3\)\./,
    );
  });

  test('a bulletin opens with the order, and quotes the sheriff on it once', async () => {
    const { path } = await replayed().json('bulletin', 'site', '--trail', 'PCT');
    const page = readFileSync(path, 'utf8');
    expect(/<h3>(.*?)<\/h3>/.exec(page)[1].replace(/<[^>]*>/g, '')).toBe('Evacuation order, mi 1644.9-1658.9');
    expect(page.match(/ORDER for this zone due to the Blue Fire/g)).toHaveLength(1);
  });

  test.each(['1650 sobo', '1658 nobo', '1660 nobo'])('a hiker at mile %s is told all of its miles', async (where) => {
    const { text } = await send(replayed(), `PCT mile ${where}`, { device: 'sat' });
    expect(text).toMatch(/EVACUATION ORDER( area)? on mi 1644\.9-1658\.9/);
  });

  test('a hiker inside a warning is told of the order beside it', async () => {
    const { text } = await send(replayed(), 'inreachlink.com/A (41.735, -123.2)');
    expect(text).toMatch(/INSIDE the Evacuation warning area.*EVACUATION ORDER 0\.3\d mi/);
  });

  test('the markers inside the reported miles are those inside the zones', async () => {
    const truth = dataJson('evacuations/truth-caloes-2025-09-04.json');
    const { evacuations } = await replayed().json('report', '--trail', 'PCT miles 0-1720');
    const markers = Array.from({ length: 3441 }, (_, half) => half / 2);
    const within = (ranges) => markers.filter((mile) => ranges.some(([from, to]) => from <= mile && mile <= to));
    for (const wording of ['Evacuation Order', 'Evacuation Warning']) {
      const crossings = evacuations.filter((zone) => zone.wording === wording).flatMap((zone) => zone.crossings);
      expect(within(crossings), wording).toEqual(within(truth[wording]));
    }
  });
});

describe('during the Los Angeles fires', () => {
  const ALTADENA = '34.19,-118.13';

  test('a row of nulls is an outage', async () => {
    const { box } = await withServices({ ...FIRES, CALOES: zones('caloes-null-row-2025-01-09') });
    const { evacuations, text, status } = await box.json('report', '--near', ALTADENA);
    expect({ evacuations, status }).toEqual({ evacuations: null, status: 'ok' });
    expect(text).toContain('Evacuations NOT checked: Cal OES did not answer.');
  });

  test('an empty list with nothing before it is not said to mean none', async () => {
    const { box } = await withServices({ ...FIRES, CALOES: zones('caloes-empty-2025-01-08') });
    const { text } = await box.json('report', '--near', ALTADENA);
    expect(text.match(/[^.\n]*evacuation[^.]*\./gi)).toEqual(['Lists can miss fires and evacuations.']);
  });
});

test.each([
  ['CALOES', 'caloes-2026-03-07', '36.06,-119.0', /EVACUATION ORDER [^:]*: "Flooding" \(Cal OES, Sep 20 2023\)\./],
  [
    'OREGON_OEM',
    'oregon-oem-2026-08-15-subset',
    '44.81,-123.96',
    /EVACUATION ORDER "Level 3 Go Now".*: "HWY 229 Landslide" \(Oregon OEM, Dec 14 2025\)/,
  ],
])("%s's old order is dated, and no fire is blamed for it", async (service, name, near, sentence) => {
  const { box } = await withServices({ ...FIRES, [service]: zones(name) });
  const { text } = await box.json('report', '--near', near);
  expect(text).toMatch(sentence);
  expect(text.split('\n').filter((each) => /EVACUATION/.test(each) && /fire/i.test(each))).toEqual([]);
});

test.each([
  [
    'airnow-hourlyaqobs-2026092715-subset.dat',
    /Hourly/,
    '30.5,-87.9',
    { aqi: 52, place: 'FAIRHOPE', observedAt: '2026-09-27T15:00:00Z' },
  ],
  [
    'airnow-reportingarea-2023-06-08.dat',
    /reportingarea/,
    '39.95,-75.15',
    { place: 'Philadelphia', observedAt: '2023-06-08T14:00:00Z' },
  ],
])('%s is read', async (file, path, location, reading) => {
  const files = (request) => (path.test(request.path) ? dataText(`air/${file}`) : new Reply(404));
  const { box } = await withServices({ AIRNOW: files });
  box.setClock(Date.parse(reading.observedAt) + 90 * 60_000);
  expect((await box.call('get_air_quality', { location })).result).toMatchObject(reading);
});
