// Where two rows, shapes or days disagree, the worse stands.
import { expect, test } from 'vitest';
import { at } from '../../support/assess.ts';
import { collection, feature, HOUR, NOW, perimeter, replay } from '../../support/geo.ts';
import { calZone } from '../../support/orders.ts';
import { sandbox } from '../../support/sandbox.ts';

const OREGON = { covers: [-124, 42, -118, 48] };
const NEAR = ['--near', '45,-121'];
const ring = (west, south, east, north) => [
  at(west, south),
  at(east, south),
  at(east, north),
  at(west, north),
  at(west, south),
];
const BESIDE = ring(0.5, -0.5, 1.5, 0.5);
const unnamed = (status, ...edges) => calZone(`Evacuation ${status}`, ring(...edges), { ZONE_ID: null });
const trail = (name, ...points) =>
  feature(
    'LineString',
    points.map((point) => at(...point)),
    { name },
  );

/** The findings once `file` has held each list in turn. */
async function findingsAfter(file, lists, args = NEAR, box = sandbox()) {
  let findings = [];
  for (const rows of lists) {
    replay(box, { 'perimeters.geojson': collection(), [file]: collection(...rows) }, OREGON);
    ({ findings } = await box.json('report', ...args));
  }
  return findings;
}

test.each([
  [
    'warnings that ring it',
    'Warning',
    [
      [-4, -4, -1, 4],
      [1, -4, 4, 4],
      [-1, 1, 1, 4],
      [-1, -4, 1, -1],
    ],
  ],
  [
    'orders that ring it',
    'Order',
    [
      [-4, -4, -1, 4],
      [1, -4, 4, 4],
      [-1, 1, 1, 4],
      [-1, -4, 1, -1],
    ],
  ],
  ['a warning that holds it', 'Warning', [[-4, -4, 4, 4]]],
])('an order that leaves the list is not replaced by %s, under the same name', async (_, status, boxes) => {
  const others = boxes.map((edges) => unnamed(status, ...edges));
  const findings = await findingsAfter('evacuations.geojson', [[unnamed('Order', -1, -1, 1, 1), ...others], others]);
  expect(findings.filter(({ unlistedAt }) => unlistedAt)).toMatchObject([
    { level: 'danger', text: expect.stringContaining('ORDER') },
  ]);
});

test('an order that is redrawn larger has not left the list', async () => {
  const lists = [[unnamed('Order', -1, -1, 1, 1)], [unnamed('Order', -1, -1, 2, 2)]];
  expect(await findingsAfter('evacuations.geojson', lists)).toMatchObject([{ level: 'danger', unlistedAt: null }]);
});

test("an unnamed zone's key does not depend on which others are in range", async () => {
  const zones = [unnamed('Order', -1, -1, 1, 1), unnamed('Order', 15, 15, 16, 16)];
  const [wide, narrow] = await Promise.all(
    ['25', '5'].map((radius) => findingsAfter('evacuations.geojson', [zones], [...NEAR, '--radius', radius])),
  );
  expect([wide.length, narrow.length, narrow[0].key]).toEqual([2, 1, wide[0].key]);
});

test('a relayed message with no shape is told after it lapses', async () => {
  const properties = {
    event: 'Evacuation Immediate',
    sent: '2026-08-14T20:30:00Z',
    description: 'Level 3 GO NOW.',
    parameters: { 'EAS-ORG': ['CIV'] },
  };
  expect(await findingsAfter('alerts.geojson', [[{ type: 'Feature', geometry: null, properties }], []])).toMatchObject([
    { level: 'near', text: expect.stringMatching(/MAY apply.*GO NOW.*LEFT THE LIST/), unlistedAt: expect.any(String) },
  ]);
});

test.each([
  ['is a burn', { attr_IncidentTypeCategory: 'RX' }],
  ['is contained, at a date to come', { attr_PercentContained: 100, attr_ModifiedOnDateTime_dt: NOW + 9000 * HOUR }],
])('an outline that says it %s does not hide a wildfire', async (_, fields) => {
  const incident = feature('Point', at(1, 0), {
    IncidentName: 'Ridge',
    UniqueFireIdentifier: 'X1',
    IncidentTypeCategory: 'WF',
    PercentContained: 0,
    ModifiedOnDateTime_dt: NOW - HOUR,
  });
  const box = replay(
    sandbox(),
    {
      'perimeters.geojson': collection(perimeter('Ridge', [BESIDE], { attr_UniqueFireIdentifier: 'X1', ...fields })),
      'incidents.geojson': collection(incident),
    },
    OREGON,
  );
  expect((await box.json('report', ...NEAR)).findings).toMatchObject([{ level: 'danger' }]);
});

test('an outline that shrinks keeps its size as well as its distance', async () => {
  const drawn = (...edges) => [perimeter('Ridge', [ring(...edges)], { attr_IncidentSize: 1 })];
  const findings = await findingsAfter('perimeters.geojson', [drawn(3.5, -2, 7.5, 2), drawn(7, 0, 7.05, 0.05)]);
  expect(findings).toMatchObject([{ level: 'near' }]);
});

test('of two files with one outline, the order does not matter', async () => {
  const box = sandbox();
  for (const percent of [100, 10])
    box.write(`${percent}.geojson`, collection(perimeter('Ridge', [BESIDE], { attr_PercentContained: percent })));
  for (const order of [
    [100, 10],
    [10, 100],
  ]) {
    const files = order.flatMap((percent) => ['--perimeters', `${percent}.geojson`]);
    expect((await box.json('report', ...NEAR, ...files)).findings).toMatchObject([{ level: 'danger' }]);
  }
});

test('a camp far off its track is measured too', async () => {
  const box = sandbox();
  box.write('trip.geojson', collection(trail('Main', [0, -20], [0, 20]), feature('Point', at(4, 0), { name: 'Camp' })));
  const fire = perimeter('Ridge', [ring(3.96, -0.04, 4.04, 0.04)], { attr_IncidentSize: 5 });
  expect(await findingsAfter('perimeters.geojson', [[fire]], ['trip.geojson'], box)).toMatchObject([
    { level: 'danger', text: expect.stringContaining('Camp is INSIDE') },
  ]);
});

test('a side track that forks ahead is part of the way, wherever it bends', async () => {
  const box = sandbox();
  box.write(
    'side.geojson',
    collection(trail('Main', [0, -20], [0, 2], [0, 20]), trail('Spur', [0, 2], [4, 2], [4, -8])),
  );
  const args = ['side.geojson', ...NEAR, '--heading', 'north'];
  expect(await findingsAfter('evacuations.geojson', [[unnamed('Order', 3, -8, 5, -7)]], args, box)).toMatchObject([
    { level: 'blocking' },
  ]);
});
