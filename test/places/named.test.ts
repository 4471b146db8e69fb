import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { DAY } from '../../src/base/time.ts';
import { Route } from '../../src/geo/route.ts';
import { findPlace } from '../../src/places/find-place.ts';
import { ALDER, collection, feature, line, NOW, replay, square } from '../support/geo.ts';
import { QUIET_FIRMS } from '../support/live.ts';
import { forestTrailhead, gnis, gnisRow, pctaPlaces } from '../support/places.ts';
import { sampleSandbox, sandbox } from '../support/sandbox.ts';
import { Reply } from '../support/server.ts';
import { withServices } from '../support/services.ts';
import { skipWaits } from '../support/shortcuts.ts';

const HIKER = [-121.41, 47.43];
const [NEAR, EAST, UTAH] = [
  [-121.44, 47.34],
  [-118.2, 48.6],
  [-110.89, 40.7],
];
const CREEK = [
  [-121.2, 47.71],
  [-121.18, 47.6],
];
const ROWS = [
  gnisRow('Mirror Lake', 'Lake', 'UT', UTAH),
  gnisRow('Mirror Lake', 'Lake', 'WA', EAST),
  gnisRow('Mirror Lake', 'Lake', 'WA', NEAR),
  gnisRow('Little Mirror Lake', 'Lake', 'WA', HIKER),
  gnisRow('Mount Daniel', 'Summit', 'WA', [-121.18, 47.56]),
  gnisRow('Mount Daniel', 'Summit', 'WA', [0, 0]),
  gnisRow('Lake Virginia', 'Lake', 'CA', [-118.93, 37.51]),
  gnisRow('Saint Marys Pass', 'Gap', 'CA', [-119.65, 38.34]),
  gnisRow('Twin Lakes', 'Lake', 'WA', [-121.43, 47.35]),
  gnisRow('Echo Lake', 'Lake', 'WA', [-121.42, 47.04]),
  gnisRow('Deception Creek', 'Stream', 'WA', ...CREEK),
  gnisRow('Quillwort Creek', 'Stream', 'WA', [-121.3, 47.6]),
];
const FIRES = { WFIGS: collection(ALDER), FIRMS: QUIET_FIRMS };
const SERVICES = {
  GNIS: gnis(...ROWS),
  USFS: collection(forestTrailhead('DECEPTION CREEK', [-121.193, 47.712])),
  PCTA: pctaPlaces(),
};

const at = (point) => ({ memory: { near: point, position: { point, at: NOW } } });
const finderIn =
  (box) =>
  async (words, lookup = {}) =>
    findPlace(words, { feeds: await (await box.open()).feeds(), memory: {}, ...lookup });

async function live(handlers = {}) {
  const servers = await withServices({ ...SERVICES, ...handlers });
  return { ...servers, find: finderIn(servers.box) };
}

test.each([
  ['mt. daniel', 'Mount Daniel, WA'],
  ["St. Mary's Pass", 'Saint Marys Pass, CA'],
  ['Lake Virginia', 'Lake Virginia, CA'],
  ['mirror lk, utah', 'Mirror Lake, UT'],
  ['Deception Creek trail head', 'Deception Creek Trailhead'],
  ['stevens pass north TH', 'Stevens Pass North Trailhead'],
  ['Hwy 2', 'Highway 2 crossing'],
  ['Quillwort Creek', 'Quillwort Creek mouth, WA'],
])('"%s" is %s, which finds it again', async (words, name) => {
  const { find } = await live();
  const place = await find(words);
  expect(place.name).toBe(name);
  expect(await find(name)).toEqual(place);
});

describe('of namesakes', () => {
  const along = new Route([[-118.21, 48.5, -118.21, 48.7]]);

  test.each([
    ['the hiker', at(HIKER), NEAR],
    ['a named trail', { along }, EAST],
    ['a named trail far from the hiker', { ...at(HIKER), along }, EAST],
    ['the last place', { memory: { near: [-111.5, 40.6] } }, UTAH],
  ])('the one by %s is meant', async (_, lookup, point) => {
    expect((await (await live()).find('Mirror Lake', lookup)).point).toEqual(point);
  });

  test('with nothing to go by they are offered, in words that find each', async () => {
    const { find } = await live();
    const { candidates } = await find('Mirror Lake').catch((error) => error);
    expect(await Promise.all(candidates.map(async (name) => (await find(name)).point))).toEqual([UTAH, EAST, NEAR]);
  });

  test('two about as near, and by one town, are offered by their coordinates', async () => {
    const points = [
      [-121.45, 47.45],
      [-121.42, 47.46],
    ];
    const { find } = await live({ GNIS: gnis(...points.map((point) => gnisRow('Mud Lake', 'Lake', 'WA', point))) });
    const { candidates } = await find('Mud Lake', at(HIKER)).catch((error) => error);
    const found = await Promise.all(candidates.map(async (name) => (await find(name)).point));
    expect(found.toSorted()).toEqual(points.toSorted());
  });

  test("the conversation's trail decides between two that are both near", async () => {
    const box = sandbox();
    const lake = (point) => feature('Point', point, { name: 'Mud Lake' });
    replay(box, {
      'places.geojson': collection(lake([-121.6, 47.43]), lake([-121.41, 47.6])),
      'trails/pct.geojson': collection(line(-121.41, 47.2, -121.41, 47.8)),
    });
    const { memory } = at(HIKER);
    await expect(finderIn(box)('Mud Lake', { memory })).rejects.toMatchObject({ code: 'ambiguous-place' });
    expect((await finderIn(box)('Mud Lake', { memory: { ...memory, trail: 'pct' } })).point).toEqual([-121.41, 47.6]);
  });

  test.each([
    ['Twin Lakes', [-121.43, 47.35]],
    ['Twin Lakes WA', [-121.43, 47.35]],
    ['Echo Lake', [-121.42, 47.04]],
  ])('%s by the hiker beats a distant town or landmark', async (words, point) => {
    expect((await (await live()).find(words, at(HIKER))).point).toEqual(point);
  });

  test('a distant landmark stands when no namesake is near', async () => {
    expect((await (await live()).find('Echo Lake', at([-116.5, 32.7]))).point).toEqual([-120.044, 38.835]);
  });
});

test('a creek is its point by the hiker or the trail, and otherwise all of it', async () => {
  const { find } = await live();
  expect((await find('Deception Creek', at(HIKER))).point).toEqual(CREEK[1]);
  expect((await find('Deception Creek', { along: new Route([[-121.3, 47.72, -121.1, 47.72]]) })).point).toEqual(
    CREEK[0],
  );
  const { point, box } = await find('Deception Creek');
  expect({ point, box }).toEqual({ point: undefined, box: [-121.2, 47.6, -121.18, 47.71] });
});

test('names that are settled offline ask no service', async () => {
  const { find, GNIS } = await live();
  for (const words of ['Stevens Pass', 'Stevns Pass', 'Levenworth', 'Mt Rainier', 'Salt Lake City', 'Lake Stevens'])
    await find(words, at(HIKER));
  for (const words of ['Kennedy Meadows', 'Trout Lake, WA', 'Mammoth Lakes', 'Donner Pass']) await find(words);
  expect(GNIS.requests).toEqual([]);
});

test('a service gets only the letters of a name, and no position', async () => {
  const { find, GNIS, USFS } = await live();
  for (const words of ["O'Neil%_; -- Lake", "O'Neil%') OR 1=1 trailhead"])
    await expect(find(words, at(HIKER))).rejects.toMatchObject({ code: 'place-not-found' });
  expect(GNIS.requests.map(({ query }) => query.searchText)).toEqual(['ONeil Lake']);
  expect(USFS.requests[0].query.where).toBe("SITE_TYPE = 'TRAILHEAD' AND UPPER(SITE_NAME) LIKE '%ONEIL%'");
  expect([...GNIS.requests, ...USFS.requests].map(({ url }) => url.search).join()).not.toMatch(/121\.|47\./);
});

test('a search that may have been cut short is asked again in pages', async () => {
  const many = { results: Array.from({ length: 2000 }, () => ROWS[0]) };
  const { find, GNIS } = await live({
    GNIS: (request) => (request.path.endsWith('find') ? many : SERVICES.GNIS(request)),
  });
  expect((await find('Mirror Lake', at(HIKER))).point).toEqual(NEAR);
  expect(GNIS.requests[1].query.where).toBe("UPPER(gaz_name) = 'MIRROR LAKE'");
});

describe('when a service fails', () => {
  beforeEach(skipWaits);

  test.each([
    ['HTTP 500', new Reply(500)],
    ['an error in a 200', { error: { code: 400, message: 'Invalid' } }],
    ['a page of HTML', '<html></html>'],
    ['rows with no position', { results: [{ attributes: { gaz_name: 'Twin Lakes' } }] }],
  ])('with %s, no distant town stands in for a lake', async (_, reply) => {
    const { find } = await live({ GNIS: reply });
    await expect(find('Twin Lakes', at(HIKER))).rejects.toMatchObject({ code: 'source-unavailable' });
    await expect(find('Loon Lake', at(HIKER))).rejects.toMatchObject({ code: 'source-unavailable' });
    expect(await find('Loon Lake, WA', at(HIKER))).toMatchObject({ warning: { code: 'not-checked' } });
    await expect(find('Zorbly')).rejects.toMatchObject({ code: 'place-not-found' });
  });

  test("the other's trailhead is taken only close by", async () => {
    const { find } = await live({ USFS: new Reply(500) });
    expect((await find('Stevens Pass North TH', at([-121.1, 47.7]))).warning.code).toBe('not-checked');
    await expect(find('Stevens Pass North TH', at(UTAH))).rejects.toMatchObject({ code: 'source-unavailable' });
  });

  test('its last answer is used, and asked for only once a month', async () => {
    const { box, find, GNIS } = await live();
    await find('Mt Daniel');
    await find('mount daniel');
    expect(GNIS.requests).toHaveLength(1);
    GNIS.handler = () => new Reply(400);
    box.setClock(NOW + 40 * DAY);
    expect((await find('Mt Daniel')).name).toBe('Mount Daniel, WA');
    expect(GNIS.requests).toHaveLength(2);
  });

  test('the hiker is told that fires were not checked, and what to send', async () => {
    const { box } = await live({ ...FIRES, GNIS: new Reply(500) });
    const { parts } = await box.json('chat', 'fires near Mirror Lake');
    expect(parts.join(' ')).toMatch(/Fires NOT checked.*could not look up "Mirror Lake".*Give coordinates/s);
  });
});

describe('in a text', () => {
  test.each([
    ['fires near Mt. Daniel', /of Mount Daniel, WA/],
    ['Mt Daniel', /of Mount Daniel, WA/],
    ['is deception creek trailhead safe?', /of Deception Creek Trailhead/],
    ['fires near mirror lake utah', /of Mirror Lake, UT/],
    ['any smoke at Mirror Lake, UT', /of Mirror Lake, UT/],
    ['fires near hwy 2', /of Highway 2 crossing/],
    ['im at Mount Daniel', /Alder Fire is [\d.]+ mi SW of you/],
    ['fires near Wenatchee Creek', /do not know a place called "Wenatchee Creek".* of Wenatchee, WA/],
  ])('"%s"', async (text, reply) => {
    const { box } = await live(FIRES);
    expect((await box.json('chat', '--device', 'sat', text)).parts.join(' ')).toMatch(reply);
  });

  test('a question is answered by number, and the turn replays and exports without the service', async () => {
    const { box, GNIS } = await live(FIRES);
    const say = async (text) => (await box.json('chat', '--device', 'sat', text)).parts.join(' ');
    expect(await say('fires near Mirror Lake')).toMatch(/1\) Mirror Lake, UT.*3\) Mirror Lake \(.* area\), WA/);
    expect(await say('3')).toMatch(/Alder Fire is .* of Mirror Lake/);
    GNIS.handler = () => new Reply(500);
    box.setClock(NOW + 1);
    expect(await box.json('turns', 'replay', 'last')).toMatchObject({ same: true });
    await say('fires near 47.4,-121.4');
    GNIS.handler = SERVICES.GNIS;
    await say('fires near Mt Daniel');
    await box.run('turns', 'export', 'last', '-o', 'lake.yaml');
    const { code, stdout } = await box.run('test', 'lake.yaml');
    expect(code, stdout).toBe(0);
  });
});

describe('places.geojson', () => {
  test('`snapshot` saves it, and the folder then finds what the services did', async () => {
    const { box, find, GNIS } = await live(FIRES);
    const words = ['Mirror Lake', 'Quillwort Creek', 'Deception Creek', 'Deception Creek TH', 'Highway 2'];
    const points = () => Promise.all(words.map(async (each) => (await find(each, at(HIKER))).point));
    const before = await points();
    expect((await box.json('snapshot', 'saved', '--near', '47.43,-121.41')).files).toContain('places.geojson');
    expect(GNIS.requests.at(-1).query.geometry).toBe('-122.5,46.5,-120,48.5');
    box.env.RIDGETEXT_DATA = 'saved';
    expect(await points()).toEqual(before);
    await expect(find('Lake Virginia')).rejects.toMatchObject({ code: 'place-not-found' });
  });

  test('a service that failed is a warning and a fault in the folder', async () => {
    const { box } = await live({ ...FIRES, GNIS: new Reply(400) });
    const { status, warnings } = await box.json('snapshot', 'saved', '--near', '47.43,-121.41');
    expect(status).toBe('ok');
    expect(warnings).toContainEqual({ code: 'source-unavailable', message: 'GNIS answered HTTP 400.' });
    const { faults } = JSON.parse(readFileSync(join(box.cwd, 'saved/scenario.json')));
    expect(faults['places.geojson'].status).toBe('partial');
  });

  test('one written by hand needs only names, which beat distant towns', async () => {
    const places = collection(
      feature('Point', [-121.3, 47.5], { Name: 'Paradise' }),
      feature('Point', [-121.2, 47.5], { name: 'Tarn', kind: 'Trailhead' }),
      feature('Polygon', [square(-121, 47, 0.25)], { name: 'Big Tarn' }),
      feature('Point', [-121.1, 47.5], { name: null }),
    );
    const find = finderIn(replay(sandbox(), { 'places.geojson': places }));
    expect((await find('paradise')).point).toEqual([-121.3, 47.5]);
    expect((await find('Tarn WA')).name).toBe('Tarn Trailhead');
    expect((await find('Big Tarn')).point).toEqual([-121, 47]);
    expect((await find('Seattle')).name).toBe('Seattle, WA');
  });

  test.each(['{"type":', collection(feature('Point', [-121.3, 47.5], { nom: 'Big Tarn' }))])(
    'one that cannot be read is named, and costs no town: %j',
    async (contents) => {
      const find = finderIn(replay(sandbox(), { 'places.geojson': contents }));
      await expect(find('Big Tarn')).rejects.toMatchObject({
        exitCode: 3,
        message: expect.stringContaining('places.geojson'),
      });
      expect((await find('Skykomish')).name).toBe('Skykomish, WA');
    },
  );

  test("the sample's are found", async () => {
    const { stdout } = await sampleSandbox().run('report', '--near', 'sample peak');
    expect(stdout).toMatch(/Alder Gap Fire is .* of Sample Peak/);
  });
});
