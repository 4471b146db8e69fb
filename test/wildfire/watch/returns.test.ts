// Good news must not stand once it has stopped being true: a threat that returns, or a source that is still down.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { send } from '../../support/chat.ts';
import { replay, square } from '../../support/geo.ts';
import { calZone } from '../../support/orders.ts';
import { fireOn, savedWorld } from '../../support/watching.ts';

const CAMP = '39.3,-120.4';
const [ORDER, WARNING] = ['Evacuation Order', 'Evacuation Warning'];
const INSIDE_ORDER = 'INSIDE the EVACUATION ORDER';
const zone = (status, ZONE_ID, lon = -120.4, half = 0.01) => calZone(status, square(lon, 39.3, half), { ZONE_ID });
const replyTo = async (world, text) => (await send(world.box, text, { device: 'sat' })).text;
const alertAfter = async (world, hours, changes) => (await world.after(hours, changes)).map(({ text }) => text).join();

async function watchedCamp() {
  const world = savedWorld();
  await send(world.box, [CAMP, 'watch']);
  return world;
}

describe('an order that returns to a camp', () => {
  // The zone that sorts first gives an order its key, so the camp's own does or does not.
  const cases = ['A', 'Z'].flatMap((id) =>
    [WARNING, 'Lifted'].flatMap((less) =>
      ['reply', 'check', 'reply check', 'check reply', 'check reply check'].map((steps) => [id, less, steps]),
    ),
  );
  test.each(cases)('is news beside zones that never changed: zone %s, %s, then %s', async (id, less, steps) => {
    const world = await watchedCamp();
    const zones = (status) => ({
      zones: [zone(ORDER, 'M', -120.42), zone(WARNING, 'N', -120.4, 0.05), zone(status, id)],
    });
    expect(await alertAfter(world, 1, zones(ORDER))).toContain(INSIDE_ORDER);
    world.pass(1, zones(less));
    for (const step of steps.split(' '))
      expect(await (step === 'reply' ? replyTo(world, 'any fires?') : alertAfter(world, 0.1))).not.toContain(
        INSIDE_ORDER,
      );
    expect(await alertAfter(world, 1, zones(ORDER))).toContain(INSIDE_ORDER);
    expect(await alertAfter(world, 1)).toBe('');
  });

  test.each([
    ['Lifted', 'No evacuations listed'],
    ['Shelter in Place', 'Shelter in Place'],
  ])('is news when only a reply saw it as %j', async (status, told) => {
    const world = await watchedCamp();
    await world.after(1, { zones: [zone(ORDER, 'A')] });
    world.pass(1, { zones: [zone(status, 'A')] });
    expect(await replyTo(world, 'any evacuations?')).toContain(told);
    expect(await alertAfter(world, 1, { zones: [zone(ORDER, 'A')] })).toContain(INSIDE_ORDER);
  });
});

describe('a fire that was contained for four hours', () => {
  async function alertAfterFlare(texts) {
    const world = await watchedCamp();
    const fires = (percent) => ({ fires: [fireOn('Alder', -120.43, 39.3, 0.01, { attr_PercentContained: percent })] });
    expect(await alertAfter(world, 1, fires(50))).toContain('Alder');
    await world.after(4, fires(100));
    for (const text of texts) await replyTo(world, text);
    return alertAfter(world, 4, fires(50));
  }

  test('is no news to someone who never heard that', async () => expect(await alertAfterFlare([])).toBe(''));

  test.each([['any fires?'], ['fires near Truckee CA']])('is news to someone who asked %j meanwhile', async (text) =>
    expect(await alertAfterFlare([text])).toContain('Alder'),
  );
});

test('a source is back only when it answers, and not when the trail fails too', async () => {
  const world = savedWorld();
  await world.watch('--trail', 'ridge');
  const trail = readFileSync(`${world.box.cwd}/replay/trails/ridge.geojson`, 'utf8');
  const faults = { 'perimeters.geojson': { status: 'unavailable', asOf: '2026-08-14T00:00:00Z', problem: 'Down.' } };
  replay(world.box, {}, { covers: [-123, 36, -119, 43], faults });
  await world.after(1);
  expect(await world.kindsAfter(3)).toEqual(['blind']);
  world.box.write('replay/trails/ridge.geojson', '{broken');
  expect(await world.kindsAfter(0.1)).not.toContain('restored');
  world.box.write('replay/trails/ridge.geojson', trail);
  expect(await world.kindsAfter(0.1)).toEqual([]);
  replay(world.box, {}, { covers: [-123, 36, -119, 43] });
  expect(await world.kindsAfter(0.1)).toEqual(['restored']);
});
