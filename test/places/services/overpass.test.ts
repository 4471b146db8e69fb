import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { LANDMARKS } from '../../../src/places/trails/list.ts';
import { collection, feature, pairs } from '../../support/geo.ts';
import { Reply } from '../../support/server.ts';
import { overpass, queryOf, relation, section, way, withServices } from '../../support/services.ts';
import { skipWaits } from '../../support/shortcuts.ts';

beforeEach(skipWaits);

const NAME = 'Alder Ridge Trail';
/** Five points, northwards, 6.9 miles apart. */
const [A, B, C, D, E] = [47.0, 47.1, 47.2, 47.3, 47.4].map((lat) => [-121.4, lat]);

async function live(handler, others = {}) {
  const { box, OVERPASS: server } = await withServices({ OVERPASS: handler, ...others });
  return { box, server, trail: (trailName = NAME) => box.call('retrieve_trail_layer', { trailName }) };
}

const walkOf = ({ details }) =>
  details.layer.features
    .parts(0)
    .flatMap((part) => pairs(...part))
    .filter((point, at, all) => `${point}` !== `${all[at - 1]}`);

test.each([
  ['in order', [way(1, [A, B]), way(2, [B, C]), way(3, [C, D, E])]],
  ['all reversed', [way(1, [B, A]), way(2, [C, B]), way(3, [E, D, C])]],
  ['out of order', [way(1, [A, B]), way(3, [D, C]), way(2, [B, C]), way(4, [D, E])]],
  ['listed twice', [way(1, [A, B, C]), way(2, [C, D, E]), way(1, [A, B, C])]],
  ['with nodes among them', [{ type: 'node', ref: 9, role: 'guidepost' }, way(1, [A, B, C]), way(2, [C, D, E])]],
  ...['alternate', 'alternative', 'excursion', 'approach', 'connection'].map((role) => [
    `beside an ${role} route`,
    [way(1, [A, B]), way(9, [B, [-121, 47.1]], role), way(2, [B, C, D, E])],
  ]),
])('ways %s make one line', async (_, members) => {
  const outcome = await (await live(overpass(relation(1, NAME, members)))).trail();
  expect(walkOf(outcome)).toEqual([A, B, C, D, E]);
  expect(outcome.result).toMatchObject({ trail: NAME, miles: 27.6 });
  expect(outcome.details.layer.sources).toMatchObject([{ status: 'ok', credit: '© OpenStreetMap contributors' }]);
});

test('a gap is neither drawn nor counted', async () => {
  const { result, details } = await (await live(overpass(relation(1, NAME, [way(1, [B, A]), way(2, [E, D])])))).trail();
  expect(details.layer.features.parts(0).map((part) => pairs(...part))).toEqual([
    [A, B],
    [D, E],
  ]);
  expect(result.miles).toBe(13.8);
});

const SECTIONS = [
  relation(1, NAME, [section(2), section(9, 'alternative'), section(3)]),
  relation(2, NAME, [way(1, [A, B, C])]),
  relation(3, `${NAME} North`, [section(4), section(1)]),
  relation(4, 'Last Leg', [way(2, [E, D, C])]),
];

test('a relation of sections is read level by level, and its sections are no namesakes of it', async () => {
  const { server, trail } = await live(overpass(...SECTIONS));
  expect(walkOf(await trail())).toEqual([A, B, C, D, E]);
  expect(server.requests.slice(1).map((request) => /id:([\d,]+)/.exec(queryOf(request))[1])).toEqual(['1', '2,3', '4']);
});

test.each([
  ['a section', SECTIONS.slice(0, 3)],
  ["a way's nodes", [relation(1, NAME, [way(1, [A, B]), { type: 'way', ref: 2, role: '' }])]],
])('a trail that lacks %s is refused', async (_, relations) => {
  const { result } = await (await live(overpass(...relations))).trail();
  expect(result.error).toMatchObject({ code: 'source-unavailable', message: expect.stringContaining('only part') });
});

test.each(['out body', 'out geom'])('a timeout as HTTP 200 on "%s" is a failure, and is never cached', async (step) => {
  const whole = overpass(relation(1, NAME, [way(1, [A, B]), way(2, [B, C, D, E])]));
  const cut = { elements: [relation(1, NAME, [way(1, [A, B])])], remark: 'runtime error: Query timed out after 26 s.' };
  const { server, trail } = await live((request) => (queryOf(request).includes(step) ? cut : whole(request)));
  expect((await trail()).result.error.message).toContain('Overpass gave up: Query timed out');
  server.handler = whole;
  expect(walkOf(await trail())).toEqual([A, B, C, D, E]);
});

test('after a 429, Overpass is left alone for 30 seconds', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const { box, server } = await live(new Reply(429, '<html>Busy</html>'));
  const feeds = await (await box.open()).feeds();
  const trail = () => feeds.trail(NAME, ([first]) => first);
  await expect(trail()).rejects.toThrow('HTTP 429');
  server.handler = overpass(relation(1, NAME, [way(1, [A, B])]));
  vi.advanceTimersByTime(29_999);
  await expect(trail()).rejects.toThrow('HTTP 429');
  expect(server.requests).toHaveLength(1);
  vi.advanceTimersByTime(1);
  expect((await trail()).trail.name).toBe(NAME);
});

test('no match is "not found", and offers what is similar', async () => {
  expect((await (await live({ elements: [] })).trail()).result.error.code).toBe('trail-not-found');
  const { result } = await (await live(overpass(relation(1, 'Alder Ridge Loop', [way(1, [A, B])])))).trail();
  expect(result.error).toMatchObject({ code: 'trail-not-found', hint: expect.stringContaining('"Alder Ridge Loop"') });
});

test('a name is escaped for the regular expression, and then for the string', async () => {
  const { server, trail } = await live({ elements: [] });
  await trail(String.raw`St. "Joe" (a\b)* Trail`);
  expect(queryOf(server.requests[0])).toContain(String.raw`["name"~"^(The )?St\\. \"Joe\" \\(a\\\\b\\)\\*",i]`);
});

test.each([
  ['CT', 'The Colorado Trail'],
  ['arizona trail', 'Arizona National Scenic Trail'],
  ['the alder ridge trail', 'Alder Ridge Trail #1234'],
])('"%s" finds "%s"', async (typed, name) => {
  expect((await (await live(overpass(relation(1, name, [way(1, [A, B])])))).trail(typed)).result.miles).toBe(6.9);
});

const NAMESAKES = overpass(
  relation(1, NAME, [way(1, pairs(-111.7, 40.6, -111.6, 40.6))]),
  relation(2, NAME, [way(2, [D, E])]),
  relation(3, NAME, [way(3, pairs(7, 46, 7.1, 46))]),
);

test('namesakes are asked about, in words that find each one again', async () => {
  const { trail } = await live(NAMESAKES);
  const { code, candidates } = (await trail()).result.error;
  expect(code).toBe('ambiguous-place');
  expect(candidates).toEqual([expect.stringMatching(/area\), UT$/), expect.stringMatching(/area\), WA$/)]);
  expect(walkOf(await trail(candidates[1]))).toEqual([D, E]);
  expect(walkOf(await trail(candidates[0]))[0]).toEqual([-111.7, 40.6]);
});

test('a state, or the conversation, settles namesakes; a state that has none is not overruled', async () => {
  const { trail } = await live(NAMESAKES);
  expect(walkOf(await trail(`${NAME}, WA`))).toEqual([D, E]);
  expect(walkOf(await trail())).toEqual([D, E]);
  expect((await trail(`${NAME}, Maine`)).result.error.code).toBe('trail-not-found');
});

/** Southbound, as OpenStreetMap is free to be. */
const PCT = overpass(relation(1225378, 'Pacific Crest Trail', [way(1, LANDMARKS.map(({ point }) => point).reverse())]));

test('with PCTA down, the PCT comes from OpenStreetMap, but no mile is placed on it', async () => {
  const { trail } = await live(PCT, { PCTA: new Reply(400) });
  const outcome = await trail('PCT Washington Section J');
  expect(walkOf(outcome)[0]).toEqual([-121.415, 47.427]);
  expect(outcome.result.warning).toMatch(/^partial: PCTA answered HTTP 400.*measured, not official/);
  expect((await trail('PCT mile 2410')).result.error.message).toContain('Official miles could not be loaded');
});

test("PCTA's markers give OpenStreetMap's line its official miles", async () => {
  const markers = collection(...LANDMARKS.map(({ point, mile }) => feature('Point', point, { Mile: mile })));
  const { trail } = await live(PCT, { PCTA: ({ path }) => (path.includes('Centerline') ? collection() : markers) });
  expect((await trail('PCT miles 2396-2467')).details.layer.features.bounds()).toEqual([
    -121.415, 47.427, -121.089, 47.746,
  ]);
});

test('with both down, the PCT is a failure', async () => {
  const { result } = await (await live(new Reply(400), { PCTA: new Reply(400) })).trail('PCT');
  expect(result.error).toMatchObject({ code: 'source-unavailable', hint: expect.stringContaining('GPX') });
});
