import { expect, test } from 'vitest';
import { LANDMARKS } from '../../../src/places/trails/list.ts';
import { sharp } from '../../../src/render/native.ts';
import { collection, feature, replay } from '../../support/geo.ts';
import { QUIET_FIRMS } from '../../support/live.ts';
import { hourlyAir, monitor } from '../../support/orders.ts';
import { forestTrailhead, gnis, gnisRow, pctaPlaces } from '../../support/places.ts';
import { sandbox } from '../../support/sandbox.ts';
import { Reply, serve } from '../../support/server.ts';
import { agencyList, hit, nws, overpass, relation, way, withServices } from '../../support/services.ts';
import { atc, cdtc } from '../../support/trails.ts';

const KEYS = {
  ANTHROPIC_API_KEY: 'secret-anthropic',
  FIRMS_MAP_KEY: 'secret-firms',
  MAPBOX_TOKEN: 'secret/mapbox',
  AFDC_API_KEY: 'secret-afdc',
};
const TILE = await sharp()({ create: { width: 256, height: 256, channels: 3, background: '#808080' } })
  .png()
  .toBuffer();
const LINE = collection(
  feature(
    'LineString',
    LANDMARKS.map(({ point }) => point),
  ),
);
const MARKERS = collection(...LANDMARKS.map(({ point, mile }) => feature('Point', point, { Mile: mile })));
const pcta = (line, markers) => pctaPlaces({}, ({ path }) => (path.includes('Centerline') ? line : markers));
const SECTION = relation(1296807, 'Section J', [
  way(1, [
    [-121.4, 47.4],
    [-121.1, 47.7],
  ]),
]);
const ENDS = [
  [-80, 37],
  [-80, 38],
];
const POSTS = ENDS.map((point, at) => [...point, at * 70]);
const HEALTHY = {
  WFIGS: collection(),
  CWFIS: collection(),
  CWFIF: agencyList(),
  HMS: collection(),
  NWS: nws(),
  PCTA: pcta(LINE, MARKERS),
  CDTC: cdtc(['CDT Primary Route', ENDS, POSTS]),
  ATC: atc([ENDS], POSTS),
  FIRMS: QUIET_FIRMS,
  OVERPASS: overpass(SECTION),
  NOMINATIM: [hit('Mount Rainier', 'Washington', [-121.76, 46.85])],
  GNIS: gnis(gnisRow('Mount Rainier', 'Summit', 'WA', [-121.76, 46.85])),
  USFS: collection(forestTrailhead('QUILLWORT CREEK', [-121.2, 47.7])),
  USGS: TILE,
  TERRAIN: TILE,
  MAPBOX: TILE,
  CALOES: collection(),
  OREGON_OEM: collection(),
  BC_EVAC: collection(),
  USFS_R6: collection(),
  AIRNOW: hourlyAir(monitor('Fir Flat', [-121.77, 47.49], 58)),
  AFDC: { fuel_stations: [] },
};

async function doctor(box) {
  const { code, json } = await box.run('doctor', '--json');
  const { ok, checks } = json();
  return { code, ok, checks, failed: checks.filter(({ status }) => status === 'failed') };
}

test('with every service answering, all is well, and no copy stands in the next time', async () => {
  const { box, ...servers } = await withServices(HEALTHY, KEYS);
  const { code, ok, checks } = await doctor(box);
  expect({ code, ok }).toEqual({ code: 0, ok: true });
  // Whether a browser is installed depends on the machine.
  expect(checks.filter(({ name, status }) => status !== 'ok' && name !== 'GL renderer')).toMatchObject([
    { name: 'Model', status: 'skipped' },
    { name: 'Small model', status: 'skipped' },
  ]);
  await box.call('retrieve_trail_layer', { trailName: 'PCT' });
  servers.PCTA.handler = pcta(new Reply(400), new Reply(400));
  expect((await doctor(box)).failed).toMatchObject([{ name: 'PCTA trail' }]);
});

const only = (pattern, fault, otherwise) => (request) => (pattern.test(request.url.href) ? fault : otherwise);

test.each([
  ['CDTC trail', 'only another route', { CDTC: cdtc(['Great Divide Trail', ENDS, POSTS]) }],
  [
    'ATC trail',
    'markers that are somewhere else',
    {
      ATC: atc(
        [ENDS],
        [
          [-70, 45, 1],
          [-70, 46, 2],
        ],
      ),
    },
  ],
  ['PCTA trail', 'no line', { PCTA: pcta(new Reply(400), MARKERS) }],
  ['PCTA trail', 'markers with no miles', { PCTA: pcta(LINE, collection(feature('Point', [-121.4, 47.4]))) }],
  [
    'NOAA smoke',
    'a field that it cannot sort by',
    { HMS: only(/orderByFields/, { error: { code: 400 } }, collection()) },
  ],
  ['CWFIS perimeters', 'a filter that it refuses', { CWFIS: only(/CQL_FILTER/, new Reply(400), collection()) }],
  ['CWFIS incidents', 'no fires in August', { CWFIF: collection() }],
  ['FIRMS heat', "one satellite's Canadian file gone", { FIRMS: only(/J2.*Canada/, new Reply(403), QUIET_FIRMS) }],
  ['NWS forecast', 'a point but no forecast', { NWS: nws({ forecast: new Reply(404) }) }],
  ['Overpass trails', 'no trails', { OVERPASS: { elements: [] } }],
  ['Nominatim places', 'no places', { NOMINATIM: [] }],
  ['GNIS places', 'no places', { GNIS: gnis() }],
  ['USFS trailheads', 'names in another field', { USFS: collection(feature('Point', [-121, 47], { x: 'Creek' })) }],
  ['USGS base map', 'only its top level', { USGS: only(/tile\/0\//, TILE, new Reply(404)) }],
])('%s fails with %s, as a turn would', async (name, _, broken) => {
  const { box } = await withServices({ ...HEALTHY, ...broken });
  expect(await doctor(box)).toMatchObject({ code: 3, failed: [{ name }] });
});

test.each([
  [{}, []],
  [{ RIDGETEXT_MODEL: 'claude-typo' }, [{ name: 'Model', detail: expect.stringContaining('model: claude-typo') }]],
  [{ RIDGETEXT_SMALL_MODEL: 'claude-typo' }, [{ name: 'Small model', hint: expect.stringContaining('SMALL_MODEL') }]],
  [{ ANTHROPIC_API_KEY: 'wrong-key' }, Array(2).fill({ detail: expect.stringContaining('refused the key') })],
])('each model is asked what a turn would ask it: %j', async (settings, faults) => {
  const box = sandbox();
  await serveModel(box, 'Ready.');
  const real = box.env.ANTHROPIC_BASE_URL;
  const api = await serve(async ({ path, headers: { authorization }, body }) => {
    if (authorization !== 'Bearer test-key') return new Reply(401, {});
    if (JSON.parse(body).model === 'claude-typo') return new Reply(404, { error: { message: 'model: claude-typo' } });
    const response = await fetch(real + path, { method: 'POST', headers: { authorization }, body });
    return new Reply(200, await response.text(), { 'content-type': response.headers.get('content-type') });
  });
  Object.assign(box.env, { ANTHROPIC_BASE_URL: api.url, ...settings });
  expect(await doctor(box)).toMatchObject({ code: faults.length > 0 ? 3 : 0, failed: faults });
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
    'WFIGS',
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
    expect(stdout.match(/\[key\]/g)).toHaveLength(3);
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

import { serveModel } from '../../support/model.ts';
