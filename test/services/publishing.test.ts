// What needs Redis or a browser: alerts from workers, and the bulletin as it is laid out.
import { pathToFileURL } from 'node:url';

import { expect, test } from 'vitest';
import { findBrowser, launch } from '../../src/render/gl/browser.ts';
import { afterTest } from '../support/cleanup.ts';
import { startRedis } from '../support/engines.ts';
import { perimeter, square } from '../support/geo.ts';
import { calZone } from '../support/orders.ts';
import { sampleSandbox } from '../support/sandbox.ts';
import { Reply } from '../support/server.ts';
import { standInTwilio, startServe, startService } from '../support/twilio.ts';
import { changingWorld, savedWorld } from '../support/watching.ts';

const SENDERS = ['+15555550101', '+15555550102', '+15555550103'];

test.each(['checks', 'sends'])(
  'a worker that is killed as it %s loses no alert',
  async (moment) => {
    const world = await changingWorld();
    const { box, wfigs } = world;
    await startRedis(box);
    const twilio = await standInTwilio(box);
    const { post } = await startServe(box);
    const first = await startService(box, 'worker');
    for (const From of SENDERS) await post('39.3,-120.4 let me know if it gets closer', { From });
    await twilio.untilMaps(SENDERS.length);
    first.child.kill('SIGTERM');
    await first.done;

    world.pass(1, { fires: [perimeter('Alder', [square(-120.35, 39.3, 0.01)])] });
    box.env.RIDGETEXT_WATCH_EVERY = '1';
    const doomed = box.start(['worker']);
    const { handler } = wfigs;
    const kill = () => doomed.child.kill('SIGKILL') && new Reply(503);
    if (moment === 'checks') wfigs.handler = kill;
    else twilio.refuse = kill;
    await doomed.done;
    wfigs.handler = handler;
    twilio.refuse = () => undefined;

    await startService(box, 'worker');
    const alerted = () => twilio.sent.filter(({ Body }) => Body.includes('Alder')).map(({ To }) => To);
    await expect.poll(() => alerted().sort(), { timeout: 90_000 }).toEqual(SENDERS);
  },
  150_000,
);

/** With scripts and the network off. */
async function phone(viewport) {
  const browser = await launch(findBrowser(process.env), 60_000);
  afterTest(() => browser.close());
  return browser.newPage({ viewport, javaScriptEnabled: false, offline: true });
}

test("a phone's first screen has the order and its miles, whatever else the bulletin holds", async () => {
  const world = savedWorld();
  const NOTES = 'The sheriff has a great deal to say about this zone. '.repeat(6);
  const zones = (status, lats) =>
    lats.map((lat) => calZone(`Evacuation ${status}`, square(-120.4, lat, 0.01), { ZONE_ID: `Z${lat}`, NOTES }));
  world.pass(0, { zones: [...zones('Warning', [38, 38.2, 38.4, 38.6]), ...zones('Order', [39, 39.02, 39.04])] });
  const own = ['--title', 'Ridge Trail Association fire news', '--note', 'Our shuttle runs daily. '.repeat(40)];
  const { path } = await world.box.json('bulletin', 'site', '--trail', 'ridge', ...own);
  const page = await phone({ width: 390, height: 844 });
  await page.goto(pathToFileURL(path).href);
  const first = page.locator('h3').first();
  expect(await first.innerText()).toBe('Evacuation order, mi 137.2-141.5');
  const { y, height } = await first.boundingBox();
  expect(y + height).toBeLessThan(600);
});

test('a bulletin fits a phone, with scripts off, and loads nothing but its own images', async () => {
  const box = sampleSandbox();
  const { path } = await box.json('bulletin', 'site', '--trail', 'PCT');
  const page = await phone({ width: 360, height: 700 });
  const loaded = [];
  page.on('request', (request) => loaded.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  expect(loaded.filter((url) => !url.startsWith(pathToFileURL(box.cwd).href))).toEqual([]);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  const images = await page.evaluate('[...document.images].map((image) => image.naturalWidth > 0)');
  expect(images).toEqual([true]);
});
