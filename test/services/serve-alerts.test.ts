import { expect, test } from 'vitest';
import { perimeter, square } from '../support/geo.ts';
import { Reply } from '../support/server.ts';
import { HIKER, logOf, standInTwilio, startServe } from '../support/twilio.ts';
import { changingWorld } from '../support/watching.ts';

/** A hiker has asked for a watch, and an hour later, with the server stopped, a fire is listed. */
async function withNews() {
  const world = await changingWorld();
  const twilio = await standInTwilio(world.box);
  const { post, child, done } = await startServe(world.box);
  await post('39.3,-120.4 let me know if it gets closer');
  await twilio.untilMaps(1);
  child.kill('SIGTERM');
  await done;
  world.pass(1, { fires: [perimeter('Alder', [square(-120.35, 39.3, 0.01)])] });
  world.box.env.RIDGETEXT_WATCH_EVERY = '1';
  return Object.assign(world, { twilio });
}

test('serve texts an alert and its map, once, though `watch check` has shown it', async () => {
  const { box, twilio } = await withNews();
  expect(await box.json('watch', 'check', '--all')).toHaveLength(1);
  const running = await startServe(box);
  await twilio.untilMaps(2);
  expect(twilio.sent.slice(1)).toMatchObject([{ To: HIKER, Body: expect.stringContaining('Alder Fire') }]);
  expect(await box.json('watch', 'check', '--all')).toEqual([]);
  expect(logOf(running)).toContainEqual(expect.objectContaining({ event: 'alerted', kinds: ['new-fire'] }));
  expect(running.printed.stdout).not.toContain(HIKER.slice(2));
});

test('an alert that could not be sent within its hour is found afresh', async () => {
  const world = await withNews();
  const { box, twilio } = world;
  twilio.refuse = () => new Reply(503);
  const first = await startServe(box);
  await expect.poll(() => logOf(first).map(({ event }) => event), { timeout: 20_000 }).toContain('alerted');
  first.child.kill('SIGKILL');
  await first.done;
  twilio.refuse = () => undefined;
  world.pass(2);
  const second = await startServe(box);
  expect((await twilio.until(2))[1].Body).toContain('Alder Fire');
  expect(logOf(second).map(({ event }) => event)).toContain('given-up');
});

test('an alert that Twilio refuses, and then reports as undelivered, is sent again without waiting for a round', async () => {
  const world = await withNews();
  const { box, twilio } = world;
  let refused = 0;
  twilio.refuse = () => (refused++ === 0 ? new Reply(400, { code: 21211 }) : undefined);
  const first = await startServe(box);
  await expect.poll(() => logOf(first).map(({ event }) => event), { timeout: 20_000 }).toContain('send-refused');
  const [, second] = await twilio.until(2);
  await twilio.untilMaps(2);
  first.child.kill('SIGTERM');
  await first.done;
  expect(second.Body).toContain('Alder Fire');

  box.env.RIDGETEXT_WATCH_EVERY = '3600';
  const { post, callBack } = await startServe(box);
  await post('fires?');
  const reply = (await twilio.until(3))[2];
  await callBack(reply, 'undelivered', { ErrorCode: '30003' });
  expect((await twilio.until(4))[3].Body).toMatch(/^WATCH ALERT.*Alder Fire/s);
});

test('a number that has opted out is not tried again', async () => {
  const world = await withNews();
  const { callBack } = await startServe(world.box);
  await callBack((await world.twilio.until(2))[1], 'failed', { ErrorCode: '21610' });
  world.pass(1);
  expect(await world.box.json('watch', '--session', HIKER)).toEqual([]);
});
