import { expect, test } from 'vitest';
import { DAY } from '../../../src/base/time.ts';
import { collection, NOW } from '../../support/geo.ts';
import { watchPrinted } from '../../support/printed.ts';
import { sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';
import { hit, withServices } from '../../support/services.ts';

const MIRROR_LAKES = [
  hit('Mirror Lake', 'Utah', [-110.888, 40.704]),
  hit('Mirror Lake', 'Washington', [-121.44, 47.34]),
];
const TARN = [hit('Quillwort Tarn', 'Washington', [-121.4, 47.4])];

async function live(handler, settings) {
  const { box, NOMINATIM: server } = await withServices({ NOMINATIM: handler, WFIGS: collection() }, settings);
  return { box, server, fires: (location) => box.call('retrieve_wildfire_layer', { location }) };
}

test('it is off until it is turned on', async () => {
  const geocoderWith = async (settings) => (await (await sandbox(settings).open()).feeds()).geocode;
  expect(await geocoderWith({})).toBeUndefined();
  expect(await geocoderWith({ RIDGETEXT_GEOCODER: 'nominatim' })).toBeTypeOf('function');

  const { server, fires } = await live(TARN, { RIDGETEXT_GEOCODER: 'none' });
  expect((await fires('Quillwort Tarn')).result.error).toMatchObject({
    code: 'place-not-found',
    hint: expect.stringContaining('RIDGETEXT_GEOCODER=nominatim'),
  });
  expect(server.requests).toEqual([]);
});

test('towns and coordinates are never sent to it', async () => {
  const { server, fires } = await live(TARN);
  for (const place of ['Leavenworth, WA', '47.428,-121.4135'])
    expect((await fires(place)).result.status).toBe('queued');
  expect(server.requests).toEqual([]);
});

test.each(['Mirror Lake WA', 'mirror lake, washington', 'Mirror Lake in WA'])(
  '"%s" is in Washington, though Utah is listed first',
  async (words) => {
    const { server, fires } = await live(MIRROR_LAKES);
    const { result, details } = await fires(words);
    expect(result.place).toBe('Mirror Lake, Washington');
    expect(details.layer.subject.point).toEqual([-121.44, 47.34]);
    expect(server.requests[0].query).toMatchObject({
      q: expect.stringMatching(/^mirror lake, washington$/i),
      format: 'jsonv2',
      countrycodes: 'us,ca',
    });
  },
);

test('namesakes are asked about, in words that find each one again', async () => {
  const { fires } = await live([...TARN, hit('Quillwort Tarn', 'Washington', [-118.2, 48.6])]);
  const { candidates } = (await fires('Quillwort Tarn WA')).result.error;
  expect(candidates).toHaveLength(2);
  expect((await fires(candidates[1])).details.layer.subject.point).toEqual([-118.2, 48.6]);
});

test('a lake and its campground are one place, and a park has no one point', async () => {
  const { server, fires } = await live([...TARN, hit('Quillwort Tarn Camp', 'Washington', [-121.41, 47.4])]);
  expect((await fires('Quillwort Tarn')).result.place).toBe('Quillwort Tarn, Washington');
  server.handler = () => [hit('Quillwort Wilderness', 'Washington', [-121, 47.5], 0.25)];
  const { point, box } = (await fires('Quillwort Wilderness')).details.layer.subject;
  expect(point).toBeUndefined();
  expect(box).toEqual([-121.25, 47.25, -120.75, 47.75]);
});

test.each([
  ['an empty reply', []],
  ['a result in another state', [hit('Quillwort Tarn', 'Utah', [-110.9, 40.7])]],
  ['a result with no position', [{ ...TARN[0], lat: undefined }]],
])('%s is "not found"', async (_, reply) => {
  expect((await (await live(reply)).fires('Quillwort Tarn WA')).result.error.code).toBe('place-not-found');
});

test('a name is asked for once, and its old answer stands in when the server is down', async () => {
  const { box, server, fires } = await live(TARN);
  await fires('Quillwort Tarn');
  await fires('quillwort  TARN');
  expect(server.requests).toHaveLength(1);
  server.handler = () => new Reply(403);
  box.setClock(NOW + 31 * DAY);
  expect((await fires('Quillwort Tarn')).result.place).toBe('Quillwort Tarn, Washington');
  expect(server.requests).toHaveLength(2);
});

test('the map of a place that it found credits OpenStreetMap', async () => {
  const { box, fires } = await live(TARN);
  const printed = watchPrinted();
  await fires('Quillwort Tarn');
  await box.call('generate_map');
  expect(printed()).toContain('NIFC, © OpenStreetMap contributors');
});
