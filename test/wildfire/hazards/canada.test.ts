// The list of Canada's agencies, and how it is joined with the outlines.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { send } from '../../support/chat.ts';
import { collection, feature, replay, square } from '../../support/geo.ts';
import { QUIET_FIRMS } from '../../support/live.ts';
import { sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';
import { agencyFire, agencyList, iso, outline, withServices } from '../../support/services.ts';

const PLACE = '52,-121';
const CENTER = [-121, 52.1];
const BURNT = outline(square(...CENTER, 0.02), { area: 1200 });

async function live(CWFIF, CWFIS = collection()) {
  const stand = await withServices({ CWFIF, CWFIS, FIRMS: QUIET_FIRMS });
  const { box } = stand;
  return {
    ...stand,
    fires: async () => (await box.json('report', '--near', PLACE)).fires,
    text: () => textOf(box),
  };
}

const textOf = async (box, words = `fires near ${PLACE}`) => (await send(box, [words])).text;

test('a fire that no satellite has outlined is told by its number, size and stage', async () => {
  const { CWFIF, fires, text } = await live(agencyList(agencyFire('K51234', CENTER, { fire_size: 10 })));
  expect(await text()).toMatch(
    /K51234 Fire is reported 6\.9 mi N of you\. 25 acres, out of control, no outline yet, updated 3h ago/,
  );
  expect(await fires()).toMatchObject([
    { id: '2026_BC_K51234', acres: 24.7, containedPercent: null, stageOfControl: 'out-of-control', state: 'BC' },
  ]);
  expect(CWFIF.requests.map(({ query }) => query)).toMatchObject([
    {
      typeNames: 'public:cwfif_national_activefires',
      CQL_FILTER: "record_start <= '2026-08-14T21:00:00Z' AND record_end > '2026-08-14T21:00:00Z'",
      sortBy: 'id',
    },
  ]);
});

test('only the present version of a fire counts, across pages; -1 is unknown, and one that is out is dropped', async () => {
  const records = [
    agencyFire('K1', CENTER, { fire_size: 40, record_start: iso(-2) }),
    agencyFire('K2', CENTER, { record_end: iso(-1) }),
    agencyFire('K3', CENTER, { stage_of_control_status: 'EX' }),
    agencyFire('K1', CENTER, { fire_size: 4, record_start: iso(-30) }),
    agencyFire('K4', [-121, 52.2], { fire_size: -1, stage_of_control_status: 'UC', fire_was_prescribed: 1 }),
  ];
  const page = (start) => ({ ...collection(...records.slice(start, start + 3)), numberMatched: 5 });
  expect(await (await live(({ query }) => page(Number(query.startIndex ?? 0)))).fires()).toMatchObject([
    { name: 'K1', acres: 98.8 },
    { name: 'K4', acres: null, category: 'prescribed', stageOfControl: 'under-control' },
  ]);
});

const big = (number, point, fields) => agencyFire(number, point, { fire_size: 1000, ...fields });
const small = (number, point, stage) => agencyFire(number, point, { fire_size: 0.5, stage_of_control_status: stage });
const UNNAMED = { name: 'Unnamed', hasOutline: true };

test.each([
  [
    'a fire inside names it',
    [big('K1', CENTER)],
    [{ name: 'K1', hasOutline: true, acres: 2471.1, mappedAt: '2026-08-14T16:00:00Z' }],
  ],
  [
    'two inside are told as one, by the worse stage',
    [big('K1', CENTER, { stage_of_control_status: 'UC' }), small('K2', CENTER, 'OC')],
    [{ name: 'K1/K2', acres: 2472.3, stageOfControl: 'out-of-control' }],
  ],
  [
    'a small one under control does not name it',
    [small('K1', CENTER, 'UC')],
    [UNNAMED, { name: 'K1', hasOutline: false }],
  ],
  ['one that has outrun its report takes its size', [small('K1', CENTER, 'OC')], [{ name: 'K1', acres: 2965.3 }]],
  ['one a mile away is another fire', [big('K1', [-121, 52.135])], [UNNAMED, { name: 'K1', hasOutline: false }]],
  [
    'a new one at the edge of a named fire stays apart',
    [big('K1', CENTER), small('K2', [-121, 52.122], 'OC')],
    [
      { name: 'K1', hasOutline: true },
      { name: 'K2', hasOutline: false },
    ],
  ],
])('an outline: %s', async (_, listed, expected) => {
  expect(await (await live(agencyList(...listed), collection(BURNT))).fires()).toMatchObject(expected);
});

test('a fire reported just outside its outline is one fire, and no farther off than its point', async () => {
  const listed = agencyList(big('K1', [-121, 52.077]));
  const [[alone], joined] = await Promise.all([
    (await live(listed)).fires(),
    (await live(listed, collection(BURNT))).fires(),
  ]);
  expect(joined).toMatchObject([{ name: 'K1', hasOutline: true, distanceMiles: alone.distanceMiles }]);
});

test('an outline is named by a point beyond the search, and other points there are left out', async () => {
  const listed = agencyList(big('K1', [-121, 52.65]), big('K2', [-120, 52.65]));
  const { box } = await live(listed, collection(outline(square(-121, 52.5, 0.2))));
  const { result } = await box.call('retrieve_wildfire_layer', { location: PLACE });
  expect(result).toMatchObject({ featureCount: 1, largest: ['K1'] });
});

test('an outline that gains its name is not a new fire', async () => {
  const { box, CWFIF } = await live(agencyList(), collection(BURNT));
  await box.call('fire_report', { location: PLACE });
  CWFIF.handler = () => agencyList(big('K1', CENTER));
  box.setClock(Date.parse(iso(3)));
  const { changes } = (await box.call('fire_report', { location: PLACE })).details.report;
  expect([...changes.byKey.values()]).toMatchObject([{ newlyListed: false, sameOutline: true }]);
  expect(changes.noLongerListed).toEqual([]);
});

test('a fire is found by its number, and a number is not unknown while the list is down', async () => {
  const find = async (CWFIF, location) =>
    (
      await (
        await withServices({ CWFIF, WFIGS: collection(), CWFIS: collection() })
      ).box.call('fire_report', { location })
    ).result;
  expect((await find(agencyList(big('K51234', CENTER)), 'K51234 fire')).fires).toMatchObject([{ name: 'K51234' }]);
  expect((await find(new Reply(400), 'K51234 fire')).error.code).toBe('source-unavailable');
  expect((await find(new Reply(400), 'Quillwort fire')).error.code).toBe('fire-not-found');
});

const NONE_LISTED = /No fire listed within 25 mi of \S+ \(CWFIS, /;

test('"No fire listed" comes from the list', async () => {
  expect(await (await live(agencyList())).text()).toMatch(NONE_LISTED);
});

test.each([
  ['is down', new Reply(400)],
  ['is empty in August', collection()],
  ['has a fire with no location', agencyList({ ...agencyFire('K1', [null, null]), geometry: null })],
])('and never when the list %s', async (_, list) => {
  const text = await (await live(list)).text();
  expect(text).toContain('INCOMPLETE: could NOT check Canada.');
  expect(text).not.toContain('No fire listed');
});

test('in January the list may be empty', async () => {
  const { box, text } = await live(collection());
  box.setClock(Date.UTC(2027, 0, 15));
  expect(await text()).toMatch(NONE_LISTED);
});

test('when only the outlines are down, it is they that were not checked', async () => {
  const text = await (await live(agencyList(big('K1', CENTER)), new Reply(400))).text();
  expect(text).toMatch(/INCOMPLETE: could NOT check fire outlines\..*K1 Fire is reported/s);
});

test('a snapshot saves the list, and a folder with outlines alone still works', async () => {
  const { box, fires } = await live(agencyList(big('K1', CENTER), small('K2', [-121, 51.8], 'BH')), collection(BURNT));
  const before = await fires();
  expect((await box.json('snapshot', 'saved', '--near', PLACE)).files).toContain('cwfis-incidents.geojson');
  box.env.RIDGETEXT_DATA = 'saved';
  box.env.RIDGETEXT_HOME = sandbox().home;
  expect(await fires()).toEqual(before);
  expect(before).toHaveLength(2);

  rmSync(join(box.cwd, 'saved/cwfis-incidents.geojson'));
  box.env.RIDGETEXT_HOME = sandbox().home;
  const { details } = await box.call('retrieve_wildfire_layer', { location: PLACE });
  expect(details).toMatchObject({ status: 'ok', warnings: [{ code: 'not-checked' }] });
  expect(details.layer.features.properties).toMatchObject([{ name: 'Unnamed' }]);
});

test('a folder with no outlines in it, and no list, does not say that none is listed', async () => {
  const files = { 'cwfis.geojson': collection(feature('Polygon', [square(-122.9, 53.9, 0.01)])) };
  const text = await textOf(replay(sandbox(), files, { fictional: false, covers: [-123, 50, -119, 54] }));
  expect(text).toContain('What I have shows nothing within 25 mi');
});

test.each([
  ['a prescribed burn just outside', [-120.968, 52.1], { fire_size: 200, fire_was_prescribed: 1 }],
  [
    'a report of control from ten days before',
    CENTER,
    { fire_size: 200, stage_of_control_status: 'UC', status_date: iso(-240) },
  ],
])('%s does not make a fresh outline harmless', async (_, point, fields) => {
  const { fires } = await live(agencyList(agencyFire('K1', point, fields)), collection(BURNT));
  expect((await fires()).find(({ hasOutline }) => hasOutline)).toMatchObject({
    name: 'Unnamed',
    acres: expect.closeTo(2965, -1),
  });
});
