// News counts as told only once a text has carried it.
import { expect, test } from 'vitest';
import { confirm } from '../../src/watch/alert.ts';
import { receiptOf, takeBack } from '../../src/watch/take-back.ts';
import { send } from '../support/chat.ts';
import { changingWorld, findAlerts, fireOn, orderOn, savedWorld } from '../support/watching.ts';

const CAMP = '39.3,-120.4';
const NAMES = ['Alder', 'Birch', 'Cedar', 'Dogwood', 'Elm', 'Hazel'];
const ACROSS_THE_TRAIL = { fires: NAMES.map((name, at) => fireOn(name, -120.4, 39.4 + at * 0.15)) };

/** Finds and confirms one alert, as `serve` does when it queues it. */
async function queued(world, hours, changes) {
  world.pass(hours, changes);
  const app = await world.open();
  const [alert] = await findAlerts(app);
  await confirm(app.store, alert);
  return () => takeBack(app.store, 'default', receiptOf(alert));
}

async function nextAlerts(world) {
  const alerts = [];
  for (const _ of NAMES) alerts.push(...(await world.after(0.1)));
  return alerts;
}

const timesNamed = (texts) => NAMES.map((name) => texts.filter(({ text }) => text.includes(name)).length);

test('an alert that was found but never delivered is found again, with the same id', async () => {
  const world = await changingWorld();
  await world.watch('--near', CAMP);
  world.pass(1, { fires: [fireOn('Alder', -120.35, 39.3)] });
  const find = async () => findAlerts(await world.box.open());
  const [lost] = await find();
  world.pass(1);
  expect(await find()).toMatchObject([{ id: lost.id, changes: [{ kind: 'new-fire' }] }]);
});

test('two alerts that could not be sent are both told afresh', async () => {
  const world = await changingWorld();
  await world.watch('--near', CAMP);
  const first = await queued(world, 1, { zones: [orderOn('HOME', -120.4, 39.3)] });
  const second = await queued(world, 0.5, { fires: [fireOn('Alder', -120.2, 39.3)] });
  await first();
  await second();
  expect(await world.kindsAfter(1)).toEqual(['evacuation', 'new-fire']);
});

test.each([
  ['blind', 4, { fires: null }],
  ['expired', 15 * 24, {}],
])('so is a %s that could not be sent', async (kind, hours, changes) => {
  const world = await changingWorld();
  await world.watch('--near', CAMP);
  const giveUp = await queued(world, hours, changes);
  await giveUp();
  expect(await world.kindsAfter(1)).toEqual([kind]);
  expect(await world.after(1)).toEqual([]);
});

test('a lost "can see again" is sent again, and losing other news does not erase a BLIND that arrived', async () => {
  const world = await changingWorld();
  await world.watch('--near', CAMP);
  expect(await world.kindsAfter(4, { incidents: null })).toEqual(['blind']);
  await (await queued(world, 1, { zones: [orderOn('HOME', -120.4, 39.3)] }))();
  expect(await world.kindsAfter(1)).toEqual(['evacuation']);
  await (await queued(world, 1, { incidents: [] }))();
  expect(await world.kindsAfter(1)).toEqual(['restored']);
  expect(await world.after(1)).toEqual([]);
});

test('a watch that has been started again is not said to have ended', async () => {
  const world = await changingWorld();
  await world.watch('--near', CAMP);
  const giveUp = await queued(world, 15 * 24, {});
  await world.watch('--near', CAMP);
  await giveUp();
  expect(await world.after(1)).toEqual([]);
});

test('a fire that has outgrown its stated size is not told again after the reply that starts a watch', async () => {
  const world = savedWorld();
  world.pass(0, { fires: [fireOn('Alder', -120.4, 39.5, 0.05)] });
  expect((await send(world.box, `${CAMP} nobo watch`)).text).toMatch(/Watching .*crosses.*23,598 acres/s);
  expect(await world.after(0.1)).toEqual([]);
});

test.each([
  ['starts', []],
  ['renews', ['watch']],
])('what the satellite reply that %s a watch has no room for comes as an alert', async (_, earlier) => {
  const world = savedWorld();
  await send(world.box, ['no pics', `${CAMP} nobo`, ...earlier]);
  world.pass(1, ACROSS_THE_TRAIL);
  const reply = await send(world.box, 'watch');
  expect(timesNamed([reply])).toContain(0);
  expect(timesNamed([reply, ...(await nextAlerts(world))])).toEqual(NAMES.map(() => 1));
});

test('a watch does not end before its urgent news is told', async () => {
  const world = savedWorld();
  await send(world.box, ['no pics', `${CAMP} nobo`, 'watch']);
  world.pass(14 * 24, ACROSS_THE_TRAIL);
  const alerts = await nextAlerts(world);
  expect([timesNamed(alerts), alerts.at(-1).kinds]).toEqual([NAMES.map(() => 1), ['expired']]);
});
