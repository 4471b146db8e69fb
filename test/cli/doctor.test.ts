import { expect, test } from 'vitest';
import { sharp } from '../../src/render/native.ts';
import { collection, replay } from '../support/geo.ts';
import { sandbox } from '../support/sandbox.ts';
import { Reply } from '../support/server.ts';
import { nws, withServices } from '../support/services.ts';

const KEYS = {
  ANTHROPIC_API_KEY: 'secret-anthropic',
  FIRMS_MAP_KEY: 'secret-firms',
  MAPBOX_TOKEN: 'secret/mapbox',
  AFDC_API_KEY: 'secret-afdc',
};
const TILE = await sharp()({ create: { width: 256, height: 256, channels: 3, background: '#808080' } })
  .png()
  .toBuffer();
const HEALTHY = {
  WFIGS: collection(),
  CWFIS: collection(),
  HMS: collection(),
  NWS: nws(),
  PCTA: collection(),
  FIRMS: 'latitude,longitude,acq_date,acq_time,satellite,confidence,frp\n',
  OVERPASS: { elements: [] },
  NOMINATIM: [],
  USGS: TILE,
  MAPBOX: TILE,
  AFDC: { fuel_stations: [] },
};

async function doctor(box) {
  const { code, json } = await box.run('doctor', '--json');
  const { ok, checks } = json();
  return { code, ok, checks, failed: checks.filter(({ status }) => status === 'failed') };
}

test('with every service answering, each is asked once and all is well', async () => {
  const { box, ...servers } = await withServices(HEALTHY, KEYS);
  const { code, ok, checks } = await doctor(box);
  expect({ code, ok }).toEqual({ code: 0, ok: true });
  // Whether a browser is installed depends on the machine.
  expect(checks.filter(({ name, status }) => status !== 'ok' && name !== 'GL renderer')).toMatchObject([
    { name: 'Model', status: 'skipped' },
  ]);
  for (const [name, { requests }] of Object.entries(servers))
    expect(requests).toHaveLength(name === 'WFIGS' || name === 'NWS' ? 2 : 1);
});

test('offline and with no keys, nothing is a fault, but no source is vouched for', async () => {
  const { code, stdout } = await sandbox().run('doctor');
  expect(code).toBe(0);
  expect(stdout).toMatch(/^unset +FIRMS_MAP_KEY +optional/m);
  expect(stdout).toMatch(/^skipped +NIFC perimeters +offline/m);
  expect(stdout).toMatch(/^skipped +Nominatim places +off;/m);
  expect(stdout).toMatch(/No faults found\. \d+ checks skipped\./);
});

test('errors sent as HTTP 200 are faults: it exits 3, with a next step for each', async () => {
  const { box } = await withServices({
    ...HEALTHY,
    WFIGS: { error: { code: 499, message: 'Token Required' } },
    CWFIS: '<ows:ExceptionReport/>',
    FIRMS: 'Invalid MAP_KEY.',
    OVERPASS: { elements: [], remark: 'runtime error: Query timed out' },
    USGS: '<html>Sign in</html>',
  });
  const { code, ok, failed } = await doctor(box);
  expect({ code, ok }).toEqual({ code: 3, ok: false });
  expect(failed.map(({ hint }) => /RIDGETEXT_URL_(\w+)/.exec(hint)[1])).toEqual([
    'WFIGS',
    'WFIGS',
    'CWFIS',
    'FIRMS',
    'OVERPASS',
    'USGS',
  ]);
  expect(failed[0].detail).toContain('Token Required');
});

test('no key is printed, even when a server says it back', async () => {
  const echo = ({ url }) => new Reply(401, `Bad key in ${url.search || url.pathname}`);
  const { box } = await withServices({ FIRMS: echo, MAPBOX: echo }, KEYS);
  for (const flags of [[], ['--json']]) {
    const { stdout, stderr } = await box.run('doctor', ...flags);
    expect(stdout.match(/\[key\]/g)).toHaveLength(2);
    expect(stdout + stderr).not.toContain('secret');
  }
});

test('a store that cannot be written exits 1, whatever else is wrong', async () => {
  const { box } = await withServices({ NWS: new Reply(403) });
  box.env.RIDGETEXT_HOME = box.write('a-file', '');
  const { code, failed } = await doctor(box);
  expect(code).toBe(1);
  expect(failed[0]).toMatchObject({ name: 'Store', hint: expect.stringContaining('RIDGETEXT_HOME') });
});

test('a replay folder is checked in place of the feeds', async () => {
  const { box, WFIGS } = await withServices({ WFIGS: collection() });
  const { code, checks } = await doctor(replay(box, { 'perimeters.geojson': collection() }));
  expect(code).toBe(0);
  expect(checks).toContainEqual({ name: 'Replay folder', status: 'ok', detail: 'SAMPLE 2026-08-14, 0 fires' });
  expect(WFIGS.requests).toEqual([]);

  expect(await doctor(replay(box, { 'alerts.geojson': '{"fea' }))).toMatchObject({
    code: 3,
    failed: [{ detail: 'alerts.geojson is not JSON.', hint: expect.stringContaining('snapshot') }],
  });
});
