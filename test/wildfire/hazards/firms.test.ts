import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { send } from '../../support/chat.ts';
import { collection, HERE, replay } from '../../support/geo.ts';
import { QUIET_FIRMS } from '../../support/live.ts';
import { sandbox } from '../../support/sandbox.ts';
import { Reply, serve } from '../../support/server.ts';
import { agencyList, withServices } from '../../support/services.ts';

const HEADER = 'latitude,longitude,acq_date,acq_time,satellite,confidence,frp\n';
const KEY = 'secret-map-key';

async function live(handler, settings = {}) {
  const firms = await serve(handler);
  const box = sandbox({ RIDGETEXT_URL_FIRMS: firms.url, RIDGETEXT_NOW: '2026-08-15T01:30:00Z', ...settings });
  return { box, firms, heat: (input) => box.call('retrieve_hotspot_layer', { location: HERE, ...input }) };
}

test('a 24-hour window just after midnight UTC reaches into yesterday, and no further', async () => {
  const rows = '47.5,-121.3,2026-08-14,2110,N20,n,5\n47.5,-121.3,2026-08-13,2000,N20,n,5\n';
  const { firms, heat } = await live(
    ({ path }) => HEADER + (path.endsWith('/1') || path.includes('NOAA21') ? '' : rows),
    { FIRMS_MAP_KEY: KEY },
  );
  expect((await heat({ hours: 24 })).details.layer.features.properties).toMatchObject([
    { detectedAt: '2026-08-14T21:10:00Z' },
  ]);
  expect(firms.requests.map(({ path }) => path).sort()).toEqual(
    ['20', '21'].map((number) => `/api/area/csv/${KEY}/VIIRS_NOAA${number}_NRT/-122,47,-120.5,48/2`),
  );
});

test('a week takes two requests, as one may span only five days', async () => {
  const { firms, heat } = await live(() => HEADER, { FIRMS_MAP_KEY: KEY });
  await heat({ hours: 168 });
  expect(new Set(firms.requests.map(({ path }) => path.split(',48/')[1]))).toEqual(new Set(['5', '3/2026-08-08']));
});

test.each([200, 400])(
  'a bad key as HTTP %i prose is an error with the key hidden, and a bare header is a true zero',
  async (status) => {
    const { box, firms, heat } = await live(() => new Reply(status, `Invalid MAP_KEY ${KEY}.`), { FIRMS_MAP_KEY: KEY });
    expect((await heat()).result.error.message).toContain('Invalid MAP_KEY [key]');
    firms.handler = () => HEADER;
    expect(await heat()).toMatchObject({ result: { featureCount: 0 }, details: { status: 'ok' } });
    const files = readdirSync(box.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    expect(files.length).toBeGreaterThan(2);
    for (const { parentPath, name } of files) expect(readFileSync(join(parentPath, name), 'latin1')).not.toContain(KEY);
  },
);

test('without a key it merges the two keyless files, in either dialect, and filters them here', async () => {
  const { firms, heat } = await live(({ path }) => {
    if (path.endsWith('48h.csv')) return new Reply(404);
    return (
      HEADER +
      (path.includes('J1')
        ? '47.5,-121.3,2026-08-14,0603,N20,nominal,5\n31,-88,2026-08-14,0603,N20,high,5\n'
        : '47.4,-121.3,2026-08-15,45,T,78,\n')
    );
  });
  expect((await heat()).details.layer.features.properties).toMatchObject([
    { detectedAt: '2026-08-14T06:03:00Z', confidence: 'nominal', frp: 5 },
    { detectedAt: '2026-08-15T00:45:00Z', confidence: 'nominal', frp: null },
  ]);
  expect(firms.requests.map(({ path }) => path)).toContain(
    '/data/active_fire/noaa-21-viirs-c2/csv/J2_VIIRS_C2_USA_contiguous_and_Hawaii_7d.csv',
  );
  expect((await heat({ location: '13.4,144.7' })).result.error).toMatchObject({
    code: 'no-coverage',
    message: expect.stringContaining('FIRMS_MAP_KEY'),
  });
});

test('a keyless file that has stopped growing is not "no heat", and what it holds is kept', async () => {
  const { firms, heat } = await live(() => `${HEADER}47.5,-121.3,2026-08-14,0129,N20,n,5\n`);
  const warning = expect.stringMatching(/^partial: .*nothing new for over a day/);
  expect((await heat({ hours: 24 })).result.warning).toEqual(warning);
  expect((await heat({ hours: 48 })).result).toMatchObject({ featureCount: 2, warning });
  firms.handler = () => `${HEADER}31,-88,2026-08-14,0130,N20,n,5\n`;
  const { status, layer } = (await heat()).details;
  expect(status).toBe('ok');
  expect(layer.features.properties).toMatchObject([{ unlistedAt: expect.any(String) }]);
});

test.each([HERE, '52,-121'])('a national file with no rows is an outage at %s', async (location) => {
  const { result } = await (await live(() => HEADER)).heat({ location });
  expect(result.error).toMatchObject({ code: 'source-unavailable', message: expect.stringContaining('an outage') });
});

test('Canada has its own files, and at the border a detection in both counts once', async () => {
  const row = (lat) => `${lat},-120.8,2026-08-14,2110,N20,n,5\n`;
  const { firms, heat } = await live(({ path }) =>
    path.includes('J2') ? QUIET_FIRMS : HEADER + row(49.01) + row(path.includes('Canada') ? 49.6 : 48.8),
  );
  expect((await heat({ location: '49.8,-120.8' })).result.featureCount).toBe(1);
  expect(firms.requests.map(({ path }) => path.split('/').at(-1)).sort()).toEqual(
    ['J1', 'J2'].map((satellite) => `${satellite}_VIIRS_C2_Canada_48h.csv`),
  );
  expect(await heat({ location: '49.06,-120.8', radiusMiles: 50 })).toMatchObject({
    result: { featureCount: 3 },
    details: { status: 'ok', warnings: [] },
  });
});

test("Alaska's panhandle is not taken for Canada", async () => {
  const { heat, firms } = await live(() => QUIET_FIRMS);
  expect((await heat({ location: '59.7,-135.1' })).details.warnings).toEqual([]);
  const regions = firms.requests.map(({ path }) => /C2_(\w+)_48h/.exec(path)[1]);
  expect(new Set(regions)).toEqual(new Set(['Alaska', 'Canada']));
});

test('in winter an empty Canadian file is "not checked": no alarm, and no claim that there is no heat', async () => {
  const { box } = await withServices({ FIRMS: HEADER, CWFIS: collection(), CWFIF: agencyList() });
  box.setClock(Date.UTC(2027, 0, 15));
  const { result } = await box.call('fire_report', { location: '52,-121' });
  expect(result).toMatchObject({ status: 'ok', hotspots: { count: null } });
  const { text } = await send(box, ['fires near 52,-121']);
  expect(text).toContain('Not checked: satellite heat');
  expect((await box.call('retrieve_hotspot_layer', { location: HERE })).result.error.code).toBe('source-unavailable');
});

test("a winter snapshot of the border does not pass the US file off as Canada's", async () => {
  const { box, heat } = await live(({ path }) => (path.includes('Canada') ? HEADER : QUIET_FIRMS), {
    RIDGETEXT_NOW: '2027-01-15T00:00:00Z',
  });
  await box.run('snapshot', 'saved', '--near', '49.06,-120.8');
  box.env.RIDGETEXT_DATA = 'saved';
  expect((await heat({ location: '49.6,-120.8' })).result.warning).toMatch(/^partial: .*not checked in Canada/);
});

test('one satellite failing makes the answer partial', async () => {
  const { heat } = await live(({ path }) => (path.includes('J1') ? new Reply(403) : QUIET_FIRMS));
  expect((await heat()).details.status).toBe('partial');
});

test('a replay folder with no detections file says "not checked", and is no failure', async () => {
  const { result, details } = await replay(sandbox(), {}).call('retrieve_hotspot_layer', { location: HERE });
  expect(result.warning).toContain('not checked');
  expect(details.status).toBe('ok');
});
