import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { startRedis } from '../support/engines.ts';
import { collection, perimeter, replay, square } from '../support/geo.ts';
import { sandbox } from '../support/sandbox.ts';
import { standInTwilio, startServe, startService } from '../support/twilio.ts';

const TEXTS_EACH = 10;
const TURNS_AT_ONCE = 8;

/** Each is far from the rest, beside a fire that has its number. */
const SENDERS = Array.from({ length: 50 }, (_, at) => ({
  number: `+155555501${String(at).padStart(2, '0')}`,
  fire: `Sender${at}`,
  lon: -120 + (at % 10) * 1.5,
  lat: 38 + Math.floor(at / 10) * 1.5,
}));

test('500 texts from 50 senders are all answered, in order, though one of two workers is killed', {
  timeout: 600_000,
}, async () => {
  const fires = SENDERS.map(({ fire, lon, lat }) => perimeter(fire, [square(lon + 0.06, lat, 0.02)]));
  const box = replay(
    sandbox({ RIDGETEXT_BASE: 'atlas' }),
    { 'perimeters.geojson': collection(...fires) },
    { covers: [-125, 35, -100, 48] },
  );
  await startRedis(box);
  const twilio = await standInTwilio(box);
  const { post } = await startServe(box);
  const [doomed] = await Promise.all([1, 2].map(() => startService(box, 'worker')));

  const start = performance.now();
  const waits = [];
  await Promise.all(
    SENDERS.map(async ({ number, lon, lat }, at) => {
      await sleep(at * 20);
      for (let text = 0; text < TEXTS_EACH; text++) {
        const posted = performance.now();
        // The radius says which of its texts a reply is to.
        const { status } = await post(`fires ${lat.toFixed(3)},${lon.toFixed(3)} within ${10 + text} mi`, {
          From: number,
        });
        waits.push(performance.now() - posted);
        expect(status).toBe(200);
        await sleep(1000);
      }
    }),
  );
  await twilio.until(250, 400_000);
  doomed.child.kill('SIGKILL');
  await expect
    .poll(() => new Set(twilio.sent.map(({ Body }) => Body)).size, { timeout: 400_000, interval: 250 })
    .toBe(500);
  const seconds = (performance.now() - start) / 1000;

  const { store } = await box.open();
  for (const { number, fire, lon } of SENDERS) {
    const replies = twilio.sent.filter(({ To }) => To === number);
    const radii = replies.map(({ Body }) => Number(/within (\d+) mi/.exec(Body)[1]));
    expect(radii.filter((radius, at) => radius !== radii[at - 1])).toEqual(
      Array.from({ length: TEXTS_EACH }, (_, text) => 10 + text),
    );
    expect(new Set(replies.flatMap(({ Body }) => Body.match(/Sender\d+/g)))).toEqual(new Set([fire]));
    const { maps } = await store.read(number);
    for (const { MediaUrl } of replies) expect(maps.some(({ path }) => path.endsWith(MediaUrl.slice(-36)))).toBe(true);
    for (const { featureCount, bbox } of maps.flatMap(({ layers }) => layers))
      expect([featureCount, bbox[0]]).toEqual([1, expect.closeTo(lon + 0.04)]);
  }
  // Only a reply that the killed worker had sent but not recorded may go twice.
  expect(twilio.sent.length - 500).toBeLessThanOrEqual(TURNS_AT_ONCE);
  const p99 = waits.sort((a, b) => a - b)[Math.floor(waits.length * 0.99)];
  expect(p99).toBeLessThan(500);
  console.log(
    `Turns a second: ${(500 / seconds).toFixed(1)}. Webhook p99: ${Math.round(p99)} ms. Repeats: ${twilio.sent.length - 500}.`,
  );
});
