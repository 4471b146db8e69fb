// News counts as told only once a text has carried it.
import { expect, test } from 'vitest';
import { deliverAll } from '../../../src/commands/watch.ts';
import { forgetText, noteLost } from '../../../src/wildfire/watch/lost-texts.ts';
import { send } from '../../support/chat.ts';
import { HOUR } from '../../support/geo.ts';
import { changingWorld, findAlerts, fireOn, orderOn, savedWorld } from '../../support/watching.ts';

const CAMP = '39.3,-120.4';
const NAMES = ['Alder', 'Birch', 'Cedar', 'Dogwood', 'Elm', 'Hazel'];
const ACROSS_THE_TRAIL = { fires: NAMES.map((name, at) => fireOn(name, -120.4, 39.4 + at * 0.15)) };

/** Finds and confirms one alert, as `serve` does when it queues it. Gives what `serve` does when that is lost. */
async function queued(world, hours, changes) {
  world.pass(hours, changes);
  const { store } = await world.open();
  await store.update('default', ({ memory }) => Object.assign(memory, { ourNumber: '+15550100' }));
  const [alert] = await findAlerts(await world.open());
  await alert.confirm();
  return () => noteLost(store, 'default', alert.id);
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

test('an alert that was queued before a crash, and given up on before it was confirmed, is told afresh', async () => {
  const world = await changingWorld();
  await world.watch('--near', CAMP);
  world.pass(1, { fires: [fireOn('Alder', -120.35, 39.3)] });
  const app = await world.open();
  await app.store.update('default', ({ memory }) => Object.assign(memory, { ourNumber: '+15550100' }));
  const [{ id }] = await findAlerts(app);
  await app.store.update('default', (session) => forgetText(session, id, world.now));
  // The mailbox has seen that id, and would send nothing for it.
  expect(await findAlerts(app)).toMatchObject([{ id: expect.not.stringMatching(id), changes: [{ kind: 'new-fire' }] }]);
});

test('two alerts that could not be sent are both told afresh', async () => {
  const world = await changingWorld();
  await world.watch('--near', CAMP);
  const first = await queued(world, 1, { zones: [orderOn('HOME', -120.4, 39.3)] });
  const second = await queued(world, 0.5, { fires: [fireOn('Alder', -120.37, 39.3)] });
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

test('a lost alert is tried again within a minute, then after growing pauses, and at last no more', async () => {
  const world = savedWorld();
  await send(world.box, ['no pics', CAMP, 'watch'], { ourNumber: '+15550100' });
  world.pass(1, { fires: [fireOn('Alder', -120.4, 39.3)] });
  const pauses = [];
  for (let pause = 0; pause !== undefined; pauses.push(pause)) {
    world.pass((pause - 1000) / HOUR);
    if (pause > 0) expect(await findAlerts(await world.open())).toEqual([]);
    world.pass(1000 / HOUR);
    const app = await world.open();
    const [alert] = await findAlerts(app);
    expect(alert?.parts.join(' '), `after ${pauses}`).toContain('INSIDE');
    await alert.confirm();
    pause = await noteLost(app.store, 'default', alert.id);
  }
  expect(pauses.map((ms) => ms / 1000)).toEqual([
    0,
    30,
    60,
    120,
    240,
    480,
    960,
    1920,
    ...Array(12).fill(3600),
    Number.NaN,
  ]);
  expect(await world.after(5)).toEqual([]);
  await send(world.box, 'thanks');
  expect((await world.box.json('turns', 'show', 'last')).parts.join(' ')).toContain('INSIDE');
});

test('a loss that is known before its alert is confirmed still counts', async () => {
  const world = savedWorld();
  await send(world.box, [CAMP, 'watch'], { ourNumber: '+15550100' });
  world.pass(1, { fires: [fireOn('Alder', -120.4, 39.3)] });
  const app = await world.open();
  const [alert] = await findAlerts(app);
  await noteLost(app.store, 'default', alert.id);
  await alert.confirm();
  expect(await world.kindsAfter(0.01)).toEqual(['inside']);
});

test('what a lost reply carried comes as an alert', async () => {
  const world = savedWorld();
  await send(world.box, [CAMP, 'watch']);
  world.pass(1, { fires: [fireOn('Alder', -120.4, 39.5)] });
  expect((await send(world.box, 'fires?', { textId: 'SM1' })).text).toContain('Alder');
  expect(await world.after(0.1)).toEqual([]);
  await noteLost((await world.open()).store, 'default', 'SM1');
  expect(await world.kindsAfter(0.1)).toEqual(['crosses']);
});

test('a large fire nearby that the first reply had no room for is not taken as told', async () => {
  const world = savedWorld();
  world.pass(0, {
    fires: [
      ...ACROSS_THE_TRAIL.fires,
      fireOn('Maple', -120.34, 39.3),
      fireOn('Larch', -120.47, 39.3, 0.01, { attr_IncidentSize: 5000 }),
    ],
  });
  const reply = await send(world.box, ['no pics', `${CAMP} nobo watch`]);
  const texts = [reply, ...(await nextAlerts(world))].filter(({ text }) => text.includes('Larch'));
  expect([reply.text.includes('Larch'), texts.length]).toEqual([false, 1]);
});

test('of two checks at once, one gives the alert', async () => {
  const world = await changingWorld();
  await world.watch('--near', CAMP);
  world.pass(1, { fires: [fireOn('Alder', -120.35, 39.3)] });
  const options = { onError: expect.unreachable };
  const apps = await Promise.all([world.open(), world.open()]);
  expect((await Promise.all(apps.map((app) => deliverAll(app, options)))).flat()).toHaveLength(1);
});

test('an alert whose delivery throws is given by the next check', async () => {
  const world = await changingWorld();
  await world.watch('--near', CAMP);
  world.pass(1, { fires: [fireOn('Alder', -120.35, 39.3)] });
  await expect(deliverAll(await world.open(), {}, () => Promise.reject(new Error('No paper')))).rejects.toThrow(
    'paper',
  );
  expect(await deliverAll(await world.open(), {})).toHaveLength(1);
});

test('a damaged session is named, and stops no other', async () => {
  const world = await changingWorld();
  for (const session of ['ana', 'ben']) await world.watch('--near', CAMP, '--session', session);
  const { records } = (await world.open()).store.backend;
  const { version, text } = await records.read('session:ana');
  await records.swap('session:ana', version, text.slice(0, 200), null);
  world.pass(1, { fires: [fireOn('Alder', -120.35, 39.3)] });
  expect(await world.box.run('watch', 'check', '--all')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^ben watch-0.*Alder/s),
    stderr: expect.stringContaining('session ana were NOT checked'),
  });
});

test('an alert is a turn, which says why it was sent and can be run again', async () => {
  const world = await changingWorld([fireOn('Alder', -120.2, 39.3)]);
  const { box } = world;
  await world.watch('--near', CAMP);
  world.pass(1, { fires: [fireOn('Alder', -120.3, 39.3, 0.08)] });
  const [{ parts }] = await box.json('watch', 'check');
  const { stdout } = await box.run('turns', 'show', 'last');
  expect(stdout).toMatch(/by watch.*closer: Alder\s+now danger, 1\.07 mi away; was near, 10\.18 mi away.*NIFC/s);
  world.pass(5, { fires: null });
  expect(await box.json('turns', 'replay', 'last')).toMatchObject({ same: true, samePicture: true, after: { parts } });
  expect((await box.json('turns', 'export', 'last', '-o', 'alert.yaml')).error.message).toContain("a watch's alert");
});
