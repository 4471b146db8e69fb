// A reply may be about one place while a watch is on another. What the reply said must count for the watch too.
import { expect, test } from 'vitest';
import { send } from '../../support/chat.ts';
import { feature, line, pairs, perimeter, square } from '../../support/geo.ts';
import { citeLast, noteIn, resultsIn, serveModel, use } from '../../support/model.ts';
import { calZone } from '../../support/orders.ts';
import { alert, iso } from '../../support/services.ts';
import { alertAfter, changingWorld, fireOn, heatAt, orderOn, replyTo, savedWorld } from '../../support/watching.ts';

const queryAt = (world, tool, location, query) =>
  serveModel(
    world.box,
    [use(tool, { location })],
    (request) => [use('query_layer', { layerId: resultsIn(request)[0].layerId, ...query })],
    citeLast,
  );
const contained = (percent) => ({ attr_PercentContained: percent });

test('a flare is news after a hiker was told that the fire far ahead is contained', async () => {
  const world = savedWorld();
  await replyTo(world, 'watch the ridge trail');
  const fires = (percent) => ({ fires: [fireOn('Alder', -120.4, 39.8, 0.01, contained(percent))] });
  await world.after(1, fires(50));
  world.pass(4, fires(100));
  expect(await replyTo(world, 'I am at 39.3,-120.4 heading north. any fires?')).toContain('100% contained');
  await world.after(0.1);
  expect(await alertAfter(world, 4, fires(50))).toContain('Alder');
});

test.each([
  ['an order far ahead', (world) => replyTo(world, 'watch the ridge trail'), [orderOn('Z', -120.4, 39.8, 0.02)], 4],
  [
    'a wide order, partly on their way,',
    (world) => world.watch('--near', '39.8,-120.2'),
    [0, 1, 2, 3, 4, 5, 6].map((at) => orderOn(`Z${6 - at}`, -120.4 + at * 0.1, 39.8, 0.05)),
    1,
  ],
])('the return of %s is news after a hiker was told that it had left the list', async (_, watch, zones, hours) => {
  const world = savedWorld();
  await watch(world);
  await world.after(1, { zones });
  await world.after(1, { zones: [] });
  expect(await replyTo(world, 'I am at 39.3,-120.4 heading north. any evacuations?')).toContain('LEFT THE LIST');
  await world.after(0.1);
  expect(await alertAfter(world, hours, { zones })).toContain('ORDER');
});

test("a flare is news though the middle of the fire lay outside the reply's radius", async () => {
  const world = savedWorld();
  await world.watch('--near', '39.3,-120.4');
  const fires = (percent) => ({ fires: [fireOn('Alder', -120.62, 39.3, 0.2, contained(percent))] });
  await world.after(1, fires(50));
  world.pass(4, fires(100));
  await replyTo(world, 'fires near 39.3,-120.1');
  expect(await replyTo(world, 'MORE')).toContain('100% contained');
  await world.after(0.1);
  expect(await alertAfter(world, 4, fires(50))).toContain('Alder');
});

test.each(['report', 'query'])(
  'a relayed evacuation that returns is news after a %s showed it unlisted',
  async (by) => {
    const world = await changingWorld();
    await world.watch('--near', '39.5,-116');
    const { properties } = alert('Evacuation Immediate', [], {
      description: 'Level 3. GO NOW.',
      sent: iso(0),
      ends: iso(30),
      expires: iso(30),
      parameters: { 'EAS-ORG': ['CIV'] },
    });
    const alerts = [feature('Polygon', [square(-116, 39.5, 0.1)], properties)];
    expect(await alertAfter(world, 1, { alerts })).toContain('GO NOW');
    await world.after(0.5, { alerts: [] });
    if (by === 'query') await queryAt(world, 'retrieve_alert_layer', '39.52,-116.02');
    const question = by === 'query' ? 'is that alert still on?' : 'evacuations near 39.52,-116.02';
    expect(await replyTo(world, question)).toContain('LEFT THE LIST');
    await world.after(0.1);
    expect(await alertAfter(world, 0.5, { alerts })).toContain('GO NOW');
  },
);

test('a fire that is back before the next check is news after a reply showed that ground given up', async () => {
  const world = savedWorld();
  await world.watch('--near', '39.33,-120.19');
  const outline = (...middle) => ({
    fires: [perimeter('Alder', [pairs(-120.4, 39.1, -120.15, 39.1, ...middle, -120.4, 39.36, -120.4, 39.1)])],
  });
  await world.after(1, outline(-120.15, 39.36));
  await world.after(1, outline(-120.15, 39.15, -120.35, 39.15, -120.35, 39.36));
  await world.after(25);
  expect(await replyTo(world, 'fires near 39.32,-120.2')).not.toContain('INSIDE');
  expect(await alertAfter(world, 0.08, outline(-120.15, 39.36))).toContain('Alder');
});

test('an order that returns is news to a hiker who left the trail and heard of none', async () => {
  const world = savedWorld();
  await replyTo(world, 'I am at 39.3,-120.4 heading north');
  await replyTo(world, 'let me know if it gets closer');
  const zones = (status) => ({ zones: [calZone(status, square(-120.33, 39.8, 0.08), { ZONE_ID: 'Z' })] });
  await world.after(1, zones('Evacuation Order'));
  world.pass(20, zones('Lifted'));
  await replyTo(world, 'I am at 39.8,-120.2. any evacuations?');
  expect(await alertAfter(world, 0.08, zones('Evacuation Order'))).toContain('ORDER');
});

test("replies about a fire's far side repeat nothing while an earlier outline is recalled", async () => {
  const world = savedWorld();
  await world.watch('--near', '39.3,-120.4');
  await world.after(1, { fires: [fireOn('Alder', -120.44, 39.3, 0.02)] });
  await world.after(1, { fires: [fireOn('Alder', -120.443, 39.3, 0.02)] });
  const texts = [];
  for (let each = 0; each < 3; each++) {
    await replyTo(world, 'fires near 39.3,-120.6');
    texts.push(await alertAfter(world, 0.1));
  }
  expect(texts).toEqual(['', '', '']);
});

test('an order that returns is news from one watch after another said that it had left the list', async () => {
  const world = savedWorld();
  await world.watch('--near', '39.8,-120.4', '--days', '1');
  await world.watch('--trail', 'ridge', '--days', '7');
  const zones = [orderOn('Z', -120.4, 39.8, 0.02)];
  await world.after(18, { zones });
  await world.after(1, { zones: [] });
  expect(await alertAfter(world, 3.1)).toContain('LEFT THE LIST');
  await world.after(2);
  expect(await alertAfter(world, 1, { zones })).toContain('ORDER');
});

test('a crossing that is back before the next check is news after a reply showed it given up', async () => {
  const world = savedWorld();
  await replyTo(world, 'watch the ridge trail');
  const fires = (half) => ({ fires: [fireOn('Alder', -120.5, 39.5, half)] });
  await world.after(1, fires(0.12));
  await world.after(1, fires(0.02));
  await world.after(25);
  await replyTo(world, 'I am at 39.3,-120.4 heading north. any fires?');
  expect(await alertAfter(world, 0.08, fires(0.12))).toContain('Alder');
});

test('replies about the far record of a fire repeat nothing of the near one', async () => {
  const world = savedWorld();
  await world.watch('--near', '39.3,-120.1');
  await world.after(1, { fires: [fireOn('Alder', -120.08, 39.3), fireOn('Alder', -120.08, 39.72)] });
  const texts = [];
  for (let each = 0; each < 3; each++) {
    await replyTo(world, 'fires near 39.75,-120.1');
    texts.push(await alertAfter(world, 0.1));
  }
  expect(texts).toEqual(['', '', '']);
});

test('a watch says again that it is blind if its source answered one reply and then failed', async () => {
  const world = await changingWorld();
  await world.watch('--near', '39.5,-116');
  expect(await world.kindsAfter(4, { fires: null })).toEqual(['blind']);
  world.pass(1, { fires: [] });
  expect(await replyTo(world, 'fires near 39.5,-116')).not.toContain('NOT checked');
  expect(await world.kindsAfter(1, { fires: null })).toEqual([]);
  expect(await alertAfter(world, 2.1)).toMatch(/BLIND.*3 ?h/);
  expect(await world.kindsAfter(4)).toEqual([]);
  expect(await world.kindsAfter(1, { fires: [] })).toEqual(['restored']);
});

test('a source that answers replies now and then does not put off the news that a watch is blind', async () => {
  const world = await changingWorld();
  await world.watch('--near', '39.5,-116');
  await world.after(1, { fires: null });
  world.pass(1, { fires: [] });
  await replyTo(world, 'fires near 45,-116');
  expect(await world.kindsAfter(1.1, { fires: null })).toEqual(['blind']);
});

test('MORE does not send good news that an alert has overturned', async () => {
  const world = savedWorld();
  await world.watch('--near', '39.3,-120.4');
  const fires = (percent) => ({ fires: [fireOn('Alder', -120.62, 39.3, 0.2, contained(percent))] });
  await world.after(1, fires(50));
  world.pass(4, fires(100));
  await replyTo(world, 'fires near 39.3,-120.1');
  expect(await alertAfter(world, 0.2, fires(50))).toContain('Alder');
  expect(await replyTo(world, 'MORE')).toContain('Alder Fire went from 100% to 50% contained');
});

test.each([
  ['renewed', async () => undefined],
  ['removed and added', (world, watchId) => world.box.json('watch', 'rm', watchId)],
])('an order that returns is news to a watch that was %s while it was lifted', async (_, end) => {
  const world = await changingWorld();
  const zones = (status) => ({ zones: [calZone(status, square(-120.4, 39.3, 0.01), { ZONE_ID: 'A' })] });
  const { watchId } = await world.watch('--near', '39.3,-120.4');
  expect(await alertAfter(world, 1, zones('Evacuation Order'))).toContain('INSIDE');
  await end(world, watchId);
  world.pass(0.5, zones('Lifted'));
  await world.watch('--near', '39.3,-120.4');
  expect(await alertAfter(world, 30)).toBe('');
  expect(await alertAfter(world, 1, zones('Evacuation Order'))).toContain('INSIDE');
});

test.each([
  ['a reply to "thanks"', (world) => replyTo(world, 'thanks')],
  ['a new watch', (world) => world.watch('--near', '39.3,-121.0')],
])('MORE does not send good news that %s has overturned', async (_, overturn) => {
  const world = savedWorld();
  const fires = (percent) => ({
    fires: [fireOn('Birch', -121.2, 39.3), fireOn('Alder', -121.03, 39.3, 0.01, contained(percent))],
  });
  world.pass(0, fires(100));
  await replyTo(world, 'I am at 39.3,-121.0. any fires?');
  world.pass(0.3, fires(50));
  await overturn(world);
  expect(await replyTo(world, 'MORE')).toContain('50% contained');
});

test('a watch says again that it is blind if its trail loaded for one reply and then failed', async () => {
  const world = savedWorld();
  await replyTo(world, 'watch the ridge trail');
  const saveTrail = (content) => world.box.write('replay/trails/ridge.geojson', content);
  saveTrail('{broken');
  await world.after(1);
  expect(await world.kindsAfter(3)).toEqual(['blind']);
  world.pass(1);
  saveTrail(line(-120.4, 37, -120.4, 42));
  expect(await replyTo(world, 'any fires on the ridge trail?')).toContain('No fire listed');
  saveTrail('{broken');
  expect([await world.kindsAfter(0.1), await world.kindsAfter(3)]).toEqual([[], ['blind']]);
});

test('a flare is news after a query of the layer, and no report, said that the fire was contained', async () => {
  const world = savedWorld();
  await world.watch('--near', '39.3,-120.4');
  const fires = (percent) => ({ fires: [fireOn('Alder', -120.43, 39.3, 0.01, contained(percent))] });
  await world.after(1, fires(50));
  await world.after(4, fires(100));
  await serveModel(
    world.box,
    ['39.3,-120.3', '41.5,-121.5'].map((location) => use('retrieve_wildfire_layer', { location })),
    (request) => [use('query_layer', { layerId: resultsIn(request)[0].layerId })],
    citeLast,
  );
  expect(await replyTo(world, 'how contained is the Alder Fire?')).toContain('100% contained');
  expect(await alertAfter(world, 4, fires(50))).toContain('Alder');
});

test('a watch that a tool starts tells what is already there', async () => {
  const world = savedWorld();
  world.pass(0, { fires: [fireOn('Alder', -120.42, 39.3)], zones: [orderOn('A', -120.4, 39.3)] });
  await world.box.run('tools', 'call', 'start_watch', '{"location":"39.3,-120.4"}');
  expect(await alertAfter(world, 0.1)).toMatch(/ORDER.*Alder|Alder.*ORDER/s);
});

test("a reply does not query an earlier map's layer, and so tells of a fire that has started since", async () => {
  const world = savedWorld();
  const far = fireOn('Far', -120.7, 39.3);
  world.pass(0, { fires: [far] });
  await send(world.box, 'map of fires near 39.3,-120.4');
  world.pass(5, { fires: [far, fireOn('Alder', -120.42, 39.3)] });
  const refusals = [];
  const nearestOn = (layerId) => [use('query_layer', { layerId, near: '39.3,-120.4', limit: 1 })];
  await serveModel(
    world.box,
    (request) => nearestOn(/wildfires-\d+/.exec(noteIn(request))[0]),
    (request) => {
      refusals.push(...resultsIn(request));
      return [use('retrieve_wildfire_layer', { location: '39.3,-120.4' })];
    },
    (request) => nearestOn(resultsIn(request).at(-1).layerId),
    citeLast,
  );
  expect(await replyTo(world, 'which fire is nearest to him now?')).toContain('Alder');
  expect(JSON.stringify(refusals)).toContain('earlier search');
});

test("a flare is news after a query named the fire from beyond a report's radius", async () => {
  const world = savedWorld();
  await world.watch('--near', '39.3,-120.4');
  const fires = (percent) => ({ fires: [fireOn('Alder', -120.56, 39.2, 0.15, contained(percent))] });
  await world.after(1, fires(50));
  world.pass(4, fires(100));
  await queryAt(world, 'retrieve_wildfire_layer', '39.6,-120.05');
  expect(await replyTo(world, 'how contained is the Alder Fire?')).toContain('100% contained');
  expect(await alertAfter(world, 4, fires(50))).toContain('Alder');
});

test.each([
  [100, /100% contained but with fresh heat/g],
  [50, /Alder Fire/g],
])('a query of a fire that is %i percent contained, with heat on it, tells its danger once', async (percent, told) => {
  const world = await changingWorld([fireOn('Alder', -116.03, 39.5, 0.01, contained(percent))]);
  world.pass(0, { heat: [heatAt(-116.03, 39.5, world.now)] });
  await queryAt(world, 'retrieve_wildfire_layer', '39.5,-116', { near: '39.5,-116' });
  expect((await send(world.box, 'which fire is nearest the cabin?')).text.match(told)).toHaveLength(1);
});
