// Small ways in which real services differ from what one would assume.
import { createHmac } from 'node:crypto';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { localTime } from '../../../src/places/local-time.ts';
import { PCTA_ROADS } from '../../../src/places/services/pcta.ts';
import { collection, feature, HOUR, NOW } from '../../support/geo.ts';
import { liveSandbox, QUIET_FIRMS } from '../../support/live.ts';
import { sampleSandbox } from '../../support/sandbox.ts';
import { Reply, serve } from '../../support/server.ts';
import { withServices } from '../../support/services.ts';
import { HIKER, OUR_NUMBER, PUBLIC_URL, standInTwilio, startServe } from '../../support/twilio.ts';
import { heatAt } from '../../support/watching.ts';

test("heat in Alaska is read from Alaska's own files, with no key", async () => {
  const firms = ({ path }) =>
    path.includes('_Alaska_') ? QUIET_FIRMS + heatAt(-149.01, 63.7, NOW - HOUR) : new Reply(404);
  const box = await liveSandbox({ firms });
  const { findings } = await box.json('report', '--near', '63.7,-149');
  expect(findings).toMatchObject([{ hazard: 'heat', level: 'danger' }]);
});

test('British Columbia stays on UTC-7 in winter, and Washington does not', () => {
  const hourAt = (point) => localTime(Date.UTC(2026, 11, 31, 20), point).clock.slice(0, 5);
  expect([hourAt([-123.1, 49.3]), hourAt([-122.3, 47.6])]).toEqual(['13:00', '12:00']);
});

test.each([
  [{ Name: 'Hwy2J', Snippet: 'Highway 2 at Stevens Pass' }, 'Highway 2'],
  [{ Name: 'Hwy2J', PopupInfo: '<div><b>Cross</b>&nbsp;Highway 2, paved</div>' }, 'Highway 2'],
  [{ Name: 'Hwy2J' }, 'road'],
])('the road crossing %j is %j', async (fields, name) => {
  const { box } = await withServices({ PCTA: collection(feature('Point', [-121.09, 47.75], fields)) });
  expect(await PCTA_ROADS.fetch((await box.open()).services)).toMatchObject([{ name }]);
});

test("a view past a tile server's deepest level gets that level, enlarged", async () => {
  const tile = await sharp({ create: { width: 256, height: 256, channels: 3, background: '#00f' } })
    .png()
    .toBuffer();
  const tiles = await serve(({ path }) => (path.split('/')[1] <= 12 ? tile : new Reply(404)));
  const box = sampleSandbox();
  const view = ['--center', '47.5,-121.3', '--zoom', '12', '--base', `${tiles.url}/{z}/{x}/{y}.png`];
  const { path, warnings } = await box.json('render', '--trail', 'PCT', ...view);
  const { dominant } = await sharp(path).stats();
  expect([warnings, dominant.b > 200 && dominant.r < 80]).toEqual([[], true]);
});

test("a webhook's own latitude and longitude are a device's fix", async () => {
  const box = sampleSandbox();
  const twilio = await standInTwilio(box);
  const { post } = await startServe(box);
  await post('47.3,-121.5');
  await twilio.until(1);
  await post('', { Latitude: '47.5', Longitude: '-121.2' });
  expect((await twilio.until(2))[1].Body).toMatch(/Alder Gap Fire.* of you/);
  expect((await box.session(HIKER)).memory).toMatchObject({ fix: [-121.2, 47.5], position: { point: [-121.2, 47.5] } });
});

test('a webhook may be signed with a shared key and SHA-256', async () => {
  const box = sampleSandbox({ TWILIO_WEBHOOK_SECRET: 'shared-secret' });
  await standInTwilio(box);
  const { url } = await startServe(box);
  const form = { Body: 'HELP', From: HIKER, MessageSid: 'SM1', To: OUR_NUMBER };
  async function statusWith(secret) {
    const signature = createHmac('sha256', secret)
      .update(`${PUBLIC_URL}/sms${Object.entries(form).flat().join('')}`)
      .digest('base64');
    const request = { method: 'POST', headers: { 'x-twilio-signature': signature }, body: new URLSearchParams(form) };
    return (await fetch(`${url}/sms`, request)).status;
  }
  expect([await statusWith('shared-secret'), await statusWith('another')]).toEqual([200, 403]);
});
