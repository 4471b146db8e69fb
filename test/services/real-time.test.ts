// Deadlines and pauses, by the real clock.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { ALDER, collection, HERE } from '../support/geo.ts';
import { liveSandbox } from '../support/live.ts';
import { serveModel, use } from '../support/model.ts';
import { Reply, serve } from '../support/server.ts';
import { alert, withServices } from '../support/services.ts';
import { standInTwilio, startServe } from '../support/twilio.ts';

const SAT = ['--device', 'sat'];
const never = () => undefined;

test('with the trail hanging, a text still gets its fires by the deadline, and asks for the trail once', async () => {
  const box = await liveSandbox({ perimeters: collection(ALDER) });
  const [pcta, osm] = await Promise.all([serve(never), serve(never)]);
  Object.assign(box.env, {
    RIDGETEXT_URL_PCTA: pcta.url,
    RIDGETEXT_URL_OVERPASS: osm.url,
    RIDGETEXT_FEED_DEADLINE: '2',
  });
  const start = performance.now();
  const { stdout } = await box.start(['chat', `fires ${HERE}`]).done;
  expect(stdout).toContain('Alder Fire is');
  // The request's own timeout is 15 s, and the process must not wait that out before it ends either.
  expect(performance.now() - start).toBeLessThan(12_000);
  expect(pcta.requests.filter(({ path }) => path.includes('Centerline'))).toHaveLength(1);
  expect(osm.requests).toHaveLength(1);
});

test('weather that hangs, or whose zones are slow, leaves the fires their time', async () => {
  const box = await liveSandbox({ perimeters: () => sleep(1100).then(() => collection(ALDER)) });
  const zones = Array.from({ length: 30 }, (_, at) => `fire/WAZ${600 + at}`);
  const weather = await serve(({ path }) =>
    path.includes('alerts') ? collection(alert('Red Flag Warning', zones)) : undefined,
  );
  Object.assign(box.env, { RIDGETEXT_URL_NWS: weather.url, RIDGETEXT_FEED_DEADLINE: '10' });
  await serveModel(
    box,
    [use('retrieve_alert_layer', { location: HERE })],
    [use('fire_report', { location: HERE })],
    '{f1}',
  );
  const { tools, ms } = await box.json('chat', ...SAT, 'fires?');
  expect(tools[1].result).toMatchObject({ status: 'ok', fireCount: 1 });
  expect(ms).toBeLessThan(14_000);
});

test('apps that share a store send at most one request a second to Nominatim between them', async () => {
  const times = [];
  const { box } = await withServices({ NOMINATIM: () => times.push(performance.now()) && [], WFIGS: collection() });
  const fires = (location) => box.call('retrieve_wildfire_layer', { location });
  await Promise.all(['Quillwort Tarn', 'Quillwort Peak', 'Quillwort Gap'].map(fires));
  expect(times).toHaveLength(3);
  expect(Math.min(times[1] - times[0], times[2] - times[1])).toBeGreaterThanOrEqual(1000);
});

test('a send is retried with back-off', async () => {
  const box = await liveSandbox({ perimeters: collection(ALDER) });
  const twilio = await standInTwilio(box);
  const { post } = await startServe(box);
  const failures = [new Reply(503), new Reply(429, { code: 20429 })];
  const times = [];
  twilio.refuse = () => failures[times.push(performance.now()) - 1];
  await post(HERE);
  const [sent] = await twilio.until(1);
  expect([sent.Body, sent.MediaUrl]).toEqual([expect.stringContaining('Alder Fire'), undefined]);
  expect(times[1] - times[0]).toBeGreaterThan(450);
  expect(times[2] - times[1]).toBeGreaterThan(950);
});
