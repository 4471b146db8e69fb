// A check of everyone's watches skips those with nothing new in reach. It must miss nothing that a look at each would find.
import { expect, test } from 'vitest';
import { send } from '../support/chat.ts';
import { collection, HOUR, line, NOW, perimeter, replay, square } from '../support/geo.ts';
import { calZone, forestClosure } from '../support/orders.ts';
import { sandbox } from '../support/sandbox.ts';
import { withSmallMaps } from '../support/shortcuts.ts';
import { findAlerts } from '../support/watching.ts';

const CAMP = '39.3,-120.4';
const RIDGE = line(-120.4, 37, -120.4, 42);
const FAR_ZONE = calZone('Evacuation Warning', square(-119.2, 36.2, 0.01), { ZONE_ID: 'FAR' });
const QUIET = {
  'perimeters.geojson': collection(),
  'incidents.geojson': collection(),
  'evacuations.geojson': collection(FAR_ZONE),
  'closures.geojson': collection(),
};

const STARTS = {
  'a hiker': (box) => send(box, [CAMP, 'watch']),
  'a northbound hiker': (box) => send(box, [`${CAMP} nobo`, 'watch']),
  'a hiker who turns north later': (box) => send(box, [`${CAMP} sobo`, 'watch', 'nobo']),
  'a place on a trail': (box) => box.run('watch', 'add', '--near', CAMP, '--trail', 'ridge'),
  'a place and a file': (box) => box.run('watch', 'add', 'replay/trails/ridge.geojson', '--near', CAMP),
  'a whole trail': (box) => box.run('watch', 'add', '--trail', 'ridge'),
};

const HAZARDS = {
  crosses: (ring) => ['perimeters.geojson', collection(perimeter('Alder', [ring]))],
  evacuation: (ring) => ['evacuations.geojson', collection(FAR_ZONE, calZone('Evacuation Order', ring))],
  closure: (ring) => ['closures.geojson', collection(forestClosure('Polygon', [ring]))],
};

async function watching(start, files = {}) {
  const all = { ...QUIET, 'trails/ridge.geojson': RIDGE, ...files };
  const box = withSmallMaps(replay(sandbox(), all, { covers: [-123, 36, -119, 43] }));
  box.setClock(NOW);
  await start(box);
  expect(await findAlerts(await box.open())).toEqual([]);
  box.setClock(NOW + HOUR);
  return box;
}

const kindsIn = (alerts) => alerts.flatMap(({ changes }) => changes.map(({ kind }) => kind));

test.each(Object.keys(STARTS))('%s hears of what lies across the trail 40 miles on, past the radius', async (who) => {
  for (const [kind, hazardOn] of Object.entries(HAZARDS)) {
    const box = await watching(STARTS[who]);
    const [file, contents] = hazardOn(square(-120.4, 39.88, 0.01));
    box.write(`replay/${file}`, contents);
    expect(kindsIn(await findAlerts(await box.open()))).toEqual([kind]);
  }
});

test.each(Object.keys(STARTS))('wherever a fire starts, skipping hides nothing from %s', async (who) => {
  const found = [];
  for (const lat of [37.5, 38.7, 39.3, 39.9, 40.6, 41.5]) {
    const box = await watching(STARTS[who]);
    box.write('replay/perimeters.geojson', collection(perimeter('Alder', [square(-120.37, lat, 0.01)])));
    const app = await box.open();
    const everyones = kindsIn(await findAlerts(app));
    expect(everyones, `at ${lat}`).toEqual(kindsIn(await findAlerts(app, { sessionId: 'default' })));
    found.push(...everyones);
  }
  expect(found.length).toBeGreaterThan(1);
});

test('a hiker who names another trail at a junction hears of the fire on that one', async () => {
  const box = await watching(STARTS['a hiker'], {
    'trails/spur.geojson': line(-120.4, 39.3, -121.3, 39.3),
    'perimeters.geojson': collection(perimeter('Alder', [square(-121.2, 39.3, 0.01)])),
  });
  const app = await box.open();
  await app.store.update('default', ({ memory }) => Object.assign(memory, { trail: 'spur' }));
  expect(kindsIn(await findAlerts(app))).toEqual(['crosses']);
});
