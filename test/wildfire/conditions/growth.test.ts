import sharp from 'sharp';
import { expect, test } from 'vitest';
import { send } from '../../support/chat.ts';
import { collection, HOUR, incident, NOW, pairs, perimeter, square } from '../../support/geo.ts';
import { liveSandbox } from '../../support/live.ts';
import { sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';

/** It spreads east by 0.02 degrees, which is about 830 acres, with each step. */
const stage = (step, fields = {}) => {
  const east = -121.3 + step * 0.02;
  return perimeter('Alder', [pairs(-121.3, 47.5, east, 47.5, east, 47.52, -121.3, 47.52, -121.3, 47.5)], {
    OBJECTID: step,
    BurnPeriod: step,
    poly_DateCurrent: NOW - (4 - step) * 25 * HOUR,
    ...fields,
  });
};
const STAGES = [1, 2, 3].map((step) => stage(step));
const between = (ring) => perimeter('Alder', [ring], { BurnPeriod: 2.5, poly_DateCurrent: NOW - 49.5 * HOUR });

function withDaily(daily) {
  const perimeters = ({ path }) => (path.includes('Daily') ? daily : collection(STAGES[2]));
  return liveSandbox({ perimeters, incidents: collection(incident('Alder', [-121.29, 47.51])) });
}

const growthFrom = async (...outlines) =>
  (await (await withDaily(collection(...outlines))).call('retrieve_growth_layer', { fire: 'Alder' })).result;

test.each([
  ['in order', STAGES],
  ['out of order', STAGES.toReversed()],
  ['lagging behind the current one', STAGES.slice(0, 2)],
  ['with a speck', [...STAGES, between(square(-121.29, 47.51, 0.0001))]],
  ["with a neighbour's", [...STAGES, between(square(-121, 47.8, 0.02))]],
])('outlines %s give acres and a side', async (_, outlines) => {
  const { acres, acresGrown, towards, inHours } = await growthFrom(...outlines);
  expect([acres / 100, acresGrown / 100, towards, inHours]).toEqual([
    expect.closeTo(24.8, 0),
    expect.closeTo(8.3, 0),
    'E',
    25,
  ]);
});

test('with one outline, growth is unknown, and not zero', async () => {
  expect(await growthFrom(STAGES[2])).toMatchObject({ acresGrown: null, towards: null });
});

test('"has it grown?" is answered on a first text, and an outage is not "no growth"', async () => {
  const ask = async (daily) => (await send(await withDaily(daily), 'has the Alder Fire grown?')).text;
  expect(await ask(collection(...STAGES))).toMatch(/^Alder Fire grew 828 acres in 25h, mostly on its E side/);
  expect(await ask(new Reply(403))).toMatch(/growth.*NOT|NOT.*growth/is);
});

test.each(['gif', 'webp'])('a .%s has a frame for each stage, in one view', async (format) => {
  const box = sandbox();
  box.write('alder.geojson', collection(...STAGES, between(square(-121.29, 47.51, 0.0001))));
  const { path, warnings } = await box.json(
    'render',
    'alder.geojson',
    '--growth',
    '--size',
    '400x400',
    '-o',
    `a.${format}`,
  );
  expect(await sharp(path).metadata()).toMatchObject({ format, pages: 3, width: 400 });
  expect(warnings).toContainEqual(expect.objectContaining({ message: expect.stringContaining('left out 1 outline') }));
});

test('a file of several fires is no series, and a map with no growth is a still', async () => {
  const box = sandbox();
  box.write('two.geojson', collection(stage(1), stage(2, { attr_UniqueFireIdentifier: '2026-Birch' })));
  expect((await box.json('render', 'two.geojson', '--growth')).error.message).toBe('two.geojson holds 2 fires.');
  expect((await sharp((await box.json('render', 'two.geojson', '-o', 'a.gif')).path).metadata()).pages).toBe(1);
});
