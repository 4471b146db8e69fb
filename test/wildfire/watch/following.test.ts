// A watch that follows a hiker, as they walk, turn, change trails and ask about other places.
import { expect, test } from 'vitest';
import { send } from '../../support/chat.ts';
import { line, pairs, perimeter } from '../../support/geo.ts';
import { fireOn, savedWorld } from '../../support/watching.ts';

const CAMP = '39.3,-120.4';
const RIDGE = line(-120.4, 37, -120.4, 42);
const alderOver = (west, south, east, north) => ({
  fires: [perimeter('Alder', [pairs(west, south, east, south, east, north, west, north, west, south)])],
});

async function remember(world, learned) {
  await (await world.open()).store.update('default', ({ memory }) => Object.assign(memory, learned));
}

test('one who names another trail at a junction hears of the fire on that one', async () => {
  const world = savedWorld({ ridge: RIDGE, spur: line(-120.4, 39.3, -121.3, 39.3) });
  await send(world.box, [CAMP, 'watch']);
  expect(await world.after(1, { fires: [fireOn('Alder', -121.2, 39.3)] })).toEqual([]);
  await remember(world, { trail: 'spur' });
  expect(await world.kindsAfter(1)).toEqual(['crosses']);
});

test.each([[[]], [['watch']]])(
  'asking about a distant trail, then %j, leaves the watch on their own',
  async (after) => {
    const world = savedWorld({ pct: RIDGE });
    await send(world.box, ['I am at 39.3,-120.44 on the PCT nobo', 'watch', 'any fires on the CDT?', ...after]);
    expect(await world.kindsAfter(1, { fires: [fireOn('Alder', -120.4, 39.88)] })).toEqual(['crosses']);
    await send(world.box, '39.31,-120.44');
    expect(await world.after(1)).toEqual([]);
  },
);

test("one trail's miles do not hide a crossing at the same miles of the next", async () => {
  const world = savedWorld({ ridge: line(-120.4, 39.3, -120.4, 39.8), spur: line(-120.3, 39.3, -120.3, 39.8) });
  await send(world.box, [`${CAMP} nobo`, 'watch']);
  expect(await world.kindsAfter(1, alderOver(-120.49, 39.41, -120.303, 39.59))).toEqual(['crosses']);
  await send(world.box, '39.31,-120.3 nobo');
  expect(await world.after(1)).toEqual([]);
  expect(await world.kindsAfter(1, alderOver(-120.49, 39.41, -120.28, 39.59))).toEqual(['crosses']);
});

test('a crossing is not told again because they have walked towards it', async () => {
  const world = savedWorld();
  await send(world.box, [`${CAMP} nobo`, 'watch']);
  await world.after(1, { fires: [fireOn('Alder', -120.4, 39.88)] });
  await remember(world, { position: { point: [-120.4, 39.35], at: world.now } });
  expect(await world.after(7)).toEqual([]);
});

test('after they turn round, a fire that nears the trail ahead is closer', async () => {
  const world = savedWorld();
  world.pass(0, alderOver(-120.28, 39, -120.1, 39.04));
  await send(world.box, [`${CAMP} nobo`, 'watch']);
  await remember(world, { heading: 'south' });
  expect(await world.after(1)).toEqual([]);
  expect(await world.kindsAfter(7, alderOver(-120.395, 39, -120.1, 39.04))).toEqual(['closer']);
});

test.each([
  ['is the trail clear southbound?', undefined],
  ['any fires near 41.5,-122.5?', undefined],
  ['southbound', 'Your watch now follows 39.300,-120.400, southbound.'],
  ['im at 41.5,-122.5', 'Your watch now follows 41.500,-122.500, northbound.'],
  ['39.4,-120.4', undefined],
  ['41.5,-122.5 stop watching', undefined],
])('%j says where the watch has gone, if it has turned or left its radius', async (text, note) => {
  const { box } = savedWorld();
  await send(box, [`${CAMP} nobo`, 'watch']);
  expect((await send(box, text)).text.match(/Your watch now .*?bound\./)?.[0]).toBe(note);
});

test('their stretch grows while they send nothing, for longer than a position is kept', async () => {
  const world = savedWorld({ ridge: line(-120.4, 36.1, -120.4, 42.9) });
  await send(world.box, '36.2,-120.4 nobo alert me');
  expect(await world.after(24, { fires: [fireOn('Alder', -120.4, 41.2)] })).toEqual([]);
  expect(await world.after(8 * 24)).toEqual([]);
  const [alert] = await world.after(24);
  expect([alert.kinds, alert.text]).toEqual([['crosses'], expect.stringMatching(/at mi 351.*last position.*10 days/s)]);
  expect([await world.after(1), await world.after(24)]).toEqual([[], []]);
});

test.each(['fires near 41.5,-122.5', 'any fires southbound?', 'fires 39.25,-120.4?'])(
  'the question %j does not take the watch off their way',
  async (question) => {
    const world = savedWorld();
    await send(world.box, [`${CAMP} nobo`, 'watch', question]);
    world.pass(1, { fires: [fireOn('Alder', -120.4, 40.6)] });
    expect((await world.box.run('watch', 'check')).stdout.match(/crosses the trail/g)).toHaveLength(1);
  },
);

test('where a text may have been their position, that place is watched too, until they say', async () => {
  const world = savedWorld();
  await send(world.box, [`${CAMP} nobo`, 'watch', 'fires near 41.5,-122.5']);
  const fires = [fireOn('Alder', -122.5, 41.5)];
  expect(await world.after(1, { fires })).toMatchObject([{ watchId: 'watch-0', kinds: ['inside'] }]);
  expect([await world.after(1), await world.box.json('watch')]).toMatchObject([[], [{ watchId: 'watch-0' }]]);
  await send(world.box, `I am at ${CAMP}`);
  expect(await world.after(1, { fires: [...fires, fireOn('Birch', -122.48, 41.52)] })).toEqual([]);
});
