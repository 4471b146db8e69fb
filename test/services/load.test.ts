import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { badSeason } from '../real/season.ts';
import { startRedis } from '../support/engines.ts';
import { collection, perimeter, replay, square } from '../support/geo.ts';
import { sandbox } from '../support/sandbox.ts';
import { answerIn, logOf, standInTwilio, startServe, startService } from '../support/twilio.ts';

const TEXTS_EACH = 10;
const TURNS_AT_ONCE = 8;

/** Each is far from the rest, beside a fire that has its number. */
const SENDERS = Array.from({ length: 50 }, (_, at) => ({
  number: `+155555501${String(at).padStart(2, '0')}`,
  fire: `Sender${at}`,
  lon: -120 + (at % 10) * 1.5,
  lat: 38 + Math.floor(at / 10) * 1.5,
}));

const percentile = (times, rank) => times.toSorted((a, b) => a - b)[Math.ceil((times.length * rank) / 100) - 1];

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
        // Each text comes from further west, so the fire's distance says which text a reply answers.
        const { status } = await post(`fires ${lat.toFixed(3)},${(lon - text / 100).toFixed(3)}`, { From: number });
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
  await expect.poll(() => new Set(twilio.maps.map(({ MediaUrl }) => MediaUrl)).size, { timeout: 60_000 }).toBe(500);
  const seconds = (performance.now() - start) / 1000;

  const { store } = await box.open();
  for (const { number, fire, lon } of SENDERS) {
    const replies = twilio.sent.filter(({ To }) => To === number);
    const miles = replies.map(({ Body }) => Number(/([\d.]+) mi E of you/.exec(Body)[1]));
    expect(miles).toEqual(miles.toSorted((a, b) => a - b));
    expect(new Set(miles).size).toBe(TEXTS_EACH);
    expect(new Set(replies.flatMap(({ Body }) => Body.match(/Sender\d+/g)))).toEqual(new Set([fire]));
    const { maps } = await store.read(number);
    for (const { MediaUrl } of twilio.maps.filter(({ To }) => To === number))
      expect(maps.some(({ path }) => path.endsWith(MediaUrl.slice(-36)))).toBe(true);
    for (const { featureCount, bbox } of maps.flatMap(({ layers }) => layers))
      expect([featureCount, bbox[0]]).toEqual([1, expect.closeTo(lon + 0.04)]);
  }
  // Only a reply that the killed worker had sent but not recorded may go twice.
  expect(twilio.all.length - 1000).toBeLessThanOrEqual(TURNS_AT_ONCE);
  const p99 = percentile(waits, 99);
  expect(p99).toBeLessThan(500);
  console.log(
    `Turns a second: ${(500 / seconds).toFixed(1)}. Webhook p99: ${Math.round(p99)} ms. Repeats: ${twilio.all.length - 1000}.`,
  );
});

const HEAVY_TEXTS = ['fires near the PCT', 'hotspots within 200 mi of Redding CA'];
const CALLS = 200;

test.each(['files', 'redis'])(
  'on %s, an SOS waits for none of eight heavy turns',
  { timeout: 600_000 },
  async (store) => {
    const box = badSeason(sandbox({ RIDGETEXT_BASE: 'atlas', RIDGETEXT_RATE_LIMIT: '1000' }));
    if (store === 'redis') await startRedis(box);
    const twilio = await standInTwilio(box);
    const server = await startServe(box);
    const answerer = store === 'redis' ? await startService(box, 'worker') : server;
    const repliesTo = (number) => twilio.sent.filter(({ To }) => To === number);
    const untilReply = (number, count) =>
      expect.poll(() => repliesTo(number).length, { timeout: 300_000, interval: 20 }).toBeGreaterThanOrEqual(count);

    let isCalling = true;
    const heavy = SENDERS.slice(0, TURNS_AT_ONCE).map(async ({ number }, at) => {
      for (let count = 1; isCalling; count++) {
        await server.post(HEAVY_TEXTS[at % 2], { From: number });
        await untilReply(number, count);
      }
    });
    const callers = Array.from({ length: CALLS }, (_, at) => `+1555556${String(at).padStart(4, '0')}`);
    const calls = [];
    for (const number of callers) {
      await sleep(150);
      const posted = performance.now();
      const call = async () => {
        // A store that is slow enough has it answered in the response.
        if ((await answerIn(server.post('sos', { From: number })))[1]) return performance.now() - posted;
        await untilReply(number, 1);
        expect(repliesTo(number)[0].Body).toContain('call 911 NOW');
        return repliesTo(number)[0].at - posted;
      };
      calls.push(call());
    }
    const waits = await Promise.all(calls);
    isCalling = false;
    await Promise.all(heavy);

    const turns = logOf(answerer)
      .filter(({ event }) => event === 'answered')
      .map(({ ms }) => ms);
    const [usual, p99, turn] = [percentile(waits, 50), percentile(waits, 99), percentile(turns, 50)].map(Math.round);
    const peak = Math.round(
      /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${answerer.child.pid}/status`, 'utf8'))[1] / 1024,
    );
    console.log(
      `On ${store}. SOS: median ${usual} ms, p99 ${p99} ms. ${turns.length} heavy turns: median ${turn} ms. Peak: ${peak} MB.`,
    );
    for (const { number } of SENDERS.slice(0, 2)) expect(repliesTo(number)[0].Body).toMatch(/^ARCHIVE.*\d mi/s);
    expect(twilio.maps.length).toBeGreaterThanOrEqual(TURNS_AT_ONCE);
    // A busy machine slows both alike. On the turns' own thread, an SOS takes about as long as one of them.
    expect(p99).toBeLessThan(Math.max(300, turn / 8));
  },
);
