// Starting and ending watches, by text, model, command and library, and how their alerts arrive.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { openScreen } from '../../frontends/chat/open-screen.tsx';
import { send } from '../../support/chat.ts';
import { collection, HOUR, line, NOW, replay } from '../../support/geo.ts';
import { resultsIn, serveModel, use } from '../../support/model.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';
import { changingWorld, fireOn, savedWorld } from '../../support/watching.ts';

const CAMP = '39.3,-120.4';
const fireAt = (lon, lat = 39.3, name = 'Alder') => fireOn(name, lon, lat);
const NEAR = { fires: [fireAt(-120.35)] };

describe('by text', () => {
  test.each(['watch', 'let me know if it gets closer', `${CAMP} watch`])(
    '%j starts one, and says for how long',
    async (text) => {
      const world = await changingWorld();
      expect((await send(world.box, [CAMP, text])).text).toMatch(/25 mi.*14 days.*stop watching/is);
      expect(await world.box.json('watch')).toMatchObject([{ watchId: 'watch-0', follows: true }]);
      expect(await world.kindsAfter(1, NEAR)).toEqual(['new-fire']);
    },
  );

  test('with no place, none is started, and the place is asked for', async () => {
    const { box } = await changingWorld();
    expect((await send(box, 'watch')).text).toMatch(/coordinates/i);
    expect(await box.json('watch')).toEqual([]);
  });

  test("it follows the hiker's latest position", async () => {
    const world = savedWorld({});
    await send(world.box, [CAMP, 'watch']);
    world.pass(24);
    await send(world.box, '40.3,-120.4');
    const [alert] = await world.after(1, { fires: [fireAt(-120.35), fireAt(-120.35, 40.3, 'Birch')] });
    expect(alert.changes).toEqual([{ kind: 'new-fire', name: 'Birch' }]);
  });

  test('what an ordinary reply has told is not told again', async () => {
    const world = await changingWorld();
    await send(world.box, [CAMP, 'watch']);
    world.pass(1, NEAR);
    expect((await send(world.box, CAMP)).text).toContain('Alder');
    expect(await world.after(1)).toEqual([]);
  });

  test.each(['stop watching', 'STOP'])('%j ends it, and START does not bring it back', async (text) => {
    const world = await changingWorld();
    await send(world.box, [CAMP, 'watch', text, 'START']);
    expect(await world.after(1, NEAR)).toEqual([]);
  });

  test('START after STOP says that no watch is on', async () => {
    const { box } = await changingWorld();
    expect((await send(box, [CAMP, 'watch', 'STOP', 'START'])).text).toContain('No watch is on');
    expect((await send(box, [CAMP, 'watch', 'START'])).text).not.toContain('No watch is on');
  });

  test.each(["don't alert me", 'never warn me'])('%j starts none, and says so', async (text) => {
    const { box } = await changingWorld();
    expect((await send(box, [CAMP, text])).text).toContain('No watch is on');
    expect(await box.json('watch')).toEqual([]);
  });

  test('one of a fire that they name reaches as far as that fire', async () => {
    const world = savedWorld();
    world.pass(0, { fires: [fireAt(-119.6)] });
    expect((await send(world.box, [CAMP, 'watch the Alder Fire'])).text).toContain('Watching 43 mi around');
    expect(await world.kindsAfter(7, { fires: [fireOn('Alder', -119.7, 39.3, 0.15)] })).toEqual(['closer']);
  });

  test.each(["don't stop watching", 'how do I stop watching?', "I can't stop watching the flames, they are close"])(
    '%j does not end it',
    async (text) => {
      const { box } = await changingWorld();
      await send(box, [CAMP, 'watch', text]);
      expect(await box.json('watch')).toHaveLength(1);
    },
  );

  test('by satellite, a request is confirmed, and no fire is told twice', async () => {
    const { text } = await send(sampleSandbox(), ['no pics', 'pct mile 2410 nobo', 'alert me']);
    expect(text).toContain('Watching from PCT mi 2410 on, northbound');
    // The reply before it has just told that fire.
    expect(text).not.toContain('Alder Gap Fire');
  });

  test.each([
    ["a new fire at the hiker's feet", [fireAt(-120.2), fireAt(-120.385, 39.3, 'Birch')], 'new-fire'],
    ['an outline that has jumped onto the hiker', [fireAt(-120.4)], 'inside'],
  ])('%s waits for nothing, though they have slept since they last texted', async (_, fires, kind) => {
    const world = await changingWorld();
    await send(world.box, [CAMP, 'watch']);
    await world.after(8, { fires: [fireAt(-120.2)] });
    const [alert] = await world.after(1, { fires });
    expect([alert.kinds, alert.text]).toEqual([[kind], expect.stringContaining('SOS')]);
  });

  test('the model starts one, and code says so', async () => {
    const world = await changingWorld();
    const model = await serveModel(world.box, [use('start_watch', { location: CAMP, days: 3 })], 'Will do.');
    expect((await send(world.box, `tell me if fire nears my cabin at ${CAMP}`)).text).toContain('3 days');
    expect(resultsIn(model.bodies[1])).toMatchObject([{ status: 'watching', watchId: 'watch-0' }]);
  });

  test('the chat screen shows an alert as an incoming text', async () => {
    const world = await changingWorld();
    await send(world.box, [CAMP, 'watch']);
    world.pass(1, NEAR);
    const { conversation, printed } = await openScreen(world.box);
    await conversation.checkWatches();
    await expect.poll(() => printed().join('\n')).toContain('Alder Fire');
    expect(await world.after(1)).toEqual([]);
  });
});

describe('by command', () => {
  test('add, list, check and rm', async () => {
    const world = await changingWorld();
    const { box } = world;
    expect(await world.watch('--near', CAMP)).toMatchObject({ watchId: 'watch-0', expiresAt: '2026-08-28T21:00:00Z' });
    expect(await box.run('watch', 'check')).toMatchObject({ code: 0, stdout: '' });
    world.pass(1, NEAR);
    expect(await box.json('watch', 'check', '--session', 'other')).toEqual([]);
    expect(await box.json('watch', 'check', '--all', '--session', 'other')).toEqual([
      {
        watchId: 'watch-0',
        session: 'default',
        parts: [expect.stringContaining('Alder Fire')],
        maps: [expect.stringMatching(/\.jpg$/)],
        changes: [{ kind: 'new-fire', name: 'Alder' }],
      },
    ]);
    expect(await box.json('watch', 'check')).toEqual([]);
    expect((await box.json('watch', 'rm', 'watch-7')).error.code).toBe('watch-not-found');
    await box.run('watch', 'rm', 'watch-0');
    expect(await box.json('watch')).toEqual([]);
  });

  test("a sender's watches are limited, and the same one again is renewed", async () => {
    const world = await changingWorld();
    for (const lat of [39, 40, 41, 39]) await world.watch('--near', `${lat}.3,-120.4`);
    expect((await world.box.json('watch', 'add', '--near', '38.3,-120.4')).error.code).toBe('watch-refused');
    expect(await world.box.json('watch')).toHaveLength(3);
  });

  test('two files with one name are two watches', async () => {
    const world = await changingWorld();
    for (const lon of [-120.35, -118.4]) await world.watch(world.box.write('walk.geojson', line(lon, 39.2, lon, 39.6)));
    expect(await world.kindsAfter(1, NEAR)).toEqual(['crosses']);
  });

  test('a watched file is kept, though the original goes and the queue is cleared', async () => {
    const world = await changingWorld();
    const path = world.box.write('walk.geojson', line(-120.35, 39.2, -120.35, 39.6));
    await world.watch(path);
    rmSync(path);
    await world.box.run('layers', 'clear');
    expect(await world.kindsAfter(24 * 10, NEAR)).toEqual(['crosses']);
  });
});

test('a folder that has lost its outlines blinds a watch, and delists no fire', async () => {
  const files = { 'perimeters.geojson': collection(...NEAR.fires), 'incidents.geojson': collection() };
  const box = replay(sandbox(), files, { covers: [-122, 38, -119, 41] });
  box.setClock(NOW);
  await send(box, [CAMP, 'watch']);
  rmSync(join(box.cwd, 'replay/perimeters.geojson'));
  box.setClock(NOW + 4 * HOUR);
  expect(await box.json('watch', 'check')).toMatchObject([{ changes: [{ kind: 'blind' }] }]);
  expect((await send(box, 'fires?')).text).not.toContain('no longer listed');
});
