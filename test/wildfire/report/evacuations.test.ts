import { EventEmitter, once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { send } from '../../support/chat.ts';
import { collection, line, perimeter, serveWfigs, square } from '../../support/geo.ts';
import { QUIET_FIRMS } from '../../support/live.ts';
import { READING, serveModel, use } from '../../support/model.ts';
import { bcZone, calZone, oregonZone } from '../../support/orders.ts';
import { Reply } from '../../support/server.ts';
import { hang, withServices } from '../../support/services.ts';

const [CALIFORNIA, OREGON, BC] = ['39.3,-120.4', '44.2,-121.8', '49.5,-120.5'];
const OVER = square(-120.4, 39.3, 0.02);
const ORDER = calZone('Evacuation Order', OVER);
const INSIDE = 'You are INSIDE the EVACUATION ORDER area';

const live = (handlers, settings) =>
  withServices({ WFIGS: collection(), FIRMS: QUIET_FIRMS, NWS: collection(), ...handlers }, settings);
const reportAt = async (near, handlers) => (await live(handlers)).box.json('report', '--near', near);

test('being inside an order leads, in its own words', async () => {
  const CALOES = collection(calZone('Evacuation Order', OVER, { NOTES: 'Flooding' }));
  const { text, evacuations } = await reportAt(CALIFORNIA, { CALOES });
  expect(text.split('\n')[0]).toBe(`${INSIDE}: "Flooding" (Cal OES, Aug 13).`);
  expect(evacuations).toMatchObject([{ level: 'order', inside: true, distanceMiles: 0, asOf: '2026-08-14T01:00:00Z' }]);
});

test('flames beside the hiker come before an order ahead, and that before a distant fire', async () => {
  const CALOES = collection(calZone('Evacuation Order', square(-120.4, 39.45, 0.02)));
  for (const [lat, order] of [
    [39.31, /^Alder Fire.*EVACUATION ORDER on mi/s],
    [39.1, /^EVACUATION ORDER on mi 15\.\d-18\.\d, 8\.\d mi ahead.*Alder Fire/s],
  ]) {
    const { box } = await live({ CALOES });
    const perimeters = collection(perimeter('Alder', [square(-120.42, lat, 0.005)]));
    box.env.RIDGETEXT_URL_WFIGS = (await serveWfigs({ perimeters })).url;
    box.write('walk.geojson', line(-120.4, 39.2, -120.4, 39.6));
    expect((await box.json('report', 'walk.geojson', '--near', CALIFORNIA, '--heading', 'north')).text).toMatch(order);
  }
});

test.each([
  ['CALOES', CALIFORNIA, calZone('Evacuation Warning', OVER), { level: 'warning' }],
  ['CALOES', CALIFORNIA, calZone('Shelter in Place', OVER), { level: 'other', wording: 'Shelter in Place' }],
  ['OREGON_OEM', OREGON, oregonZone(3, square(-121.8, 44.2, 0.02)), { level: 'order' }],
  ['OREGON_OEM', OREGON, oregonZone(2, square(-121.8, 44.2, 0.02)), { level: 'warning' }],
  ['OREGON_OEM', OREGON, oregonZone(1, square(-121.8, 44.2, 0.02)), { level: 'other', wording: 'Level 1 Be Ready' }],
  ['BC_EVAC', BC, bcZone('Order', square(-120.5, 49.5, 0.02)), { level: 'order' }],
  ['BC_EVAC', BC, bcZone('Alert', square(-120.5, 49.5, 0.02)), { level: 'warning', wording: 'Alert' }],
  ['BC_EVAC', BC, bcZone('All Clear', square(-120.5, 49.5, 0.02)), undefined],
])('%s, record %#, has its level', async (service, near, zone, expected) => {
  const { evacuations } = await reportAt(near, { [service]: collection(zone) });
  expect(evacuations).toMatchObject(expected ? [expected] : []);
});

test('an old flood order that adjoins a fire order keeps its own miles, text and date', async () => {
  const CALOES = collection(
    calZone('Evacuation Order', square(-120.4, 39.4, 0.025), {
      NOTES: 'Flooding',
      EDIT_DATE: Date.UTC(2024, 0, 5, 20),
    }),
    calZone('Evacuation Order', square(-120.4, 39.45, 0.025), { NOTES: 'Alder Fire' }),
  );
  const { box } = await live({ CALOES });
  box.write('walk.geojson', line(-120.4, 39.2, -120.4, 39.6));
  expect((await box.json('report', 'walk.geojson', '--near', CALIFORNIA, '--heading', 'north')).text).toMatch(
    /mi 12-15\.6, .*"Flooding" \(Cal OES, Jan 5 2024\)\.\n.* mi 15\.5-19, .*"Alder Fire" \(Cal OES, Aug 13\)/,
  );
});

test('Oregon is asked for named fields, and what else it sends is not stored', async () => {
  const zone = oregonZone(3, square(-121.8, 44.2, 0.02), { Editor_Email: 'someone@example.org' });
  const { box, OREGON_OEM } = await live({ OREGON_OEM: collection(zone) });
  const { details } = await box.call('retrieve_evacuation_layer', { location: OREGON });
  await box.run('doctor');
  expect(OREGON_OEM.requests.length).toBeGreaterThan(1);
  for (const { url } of OREGON_OEM.requests) expect(url.searchParams.get('outFields')).toMatch(/^\w+(,\w+)+$/);
  expect(JSON.stringify(details.layer.features.properties)).not.toContain('example.org');
});

describe('what was not checked', () => {
  test('land that no list covers', async () => {
    const { evacuations, text } = await reportAt('36.1,-112.1', {});
    expect(evacuations).toBeNull();
    expect(text).toContain('Not checked: evacuations, closures.');
  });

  test('a trail that leaves the land of the list', async () => {
    const { box } = await live({ CALOES: collection() });
    box.write('walk.geojson', line(-120.2, 39.3, -119.7, 39.3));
    expect((await box.json('report', 'walk.geojson')).text).toContain('Not checked: evacuations outside California');
  });

  test.each([
    ['is down', new Reply(400)],
    ['never answers', hang],
    ['sends one row of nulls', collection({ type: 'Feature', geometry: null, properties: { STATUS: null } })],
  ])('a list that %s costs the fires nothing', async (_, CALOES) => {
    const { box } = await live({ CALOES }, { RIDGETEXT_TIMEOUT: '0.5' });
    const { code, json } = await box.run('report', '--near', CALIFORNIA, '--json');
    expect({ code, ...json() }).toMatchObject({ code: 0, status: 'ok', evacuations: null });
    expect(json().text).toContain('Evacuations NOT checked: Cal OES did not answer.');
    expect(json().sources).toContainEqual(
      expect.objectContaining({ name: 'Cal OES evacuations', status: 'unavailable' }),
    );
  });
});

test('the lists are asked while the fires still are', async () => {
  const asked = new EventEmitter();
  const hasBeenAsked = once(asked, 'list');
  const { box } = await live({
    WFIGS: () => hasBeenAsked.then(() => collection()),
    CALOES() {
      asked.emit('list');
      return collection(ORDER);
    },
  });
  expect(await box.json('report', '--near', CALIFORNIA)).toMatchObject({
    status: 'ok',
    evacuations: [{ inside: true }],
  });
});

test.each([
  ['asked only for fires', [use('fire_report', { location: CALIFORNIA })], true],
  ['only queued the zones', [use('retrieve_evacuation_layer', { location: CALIFORNIA })], true],
  ['took the text for a check-in', undefined, false],
])('an order over the hiker leads the reply of a model that %s', async (_, calls, asksAboutFires) => {
  const { box } = await live({ CALOES: collection(ORDER) });
  const model = await serveModel(box, ...(calls ? [calls] : []), 'Here.');
  model.reader = () => ({ ...READING, coordinates: 0, asksAboutFires });
  const { parts } = await send(box, `camped at ${CALIFORNIA}`, { device: 'sat' });
  const lead = `${INSIDE} (Cal OES, Aug 13)`;
  expect(parts[0].replace(/^\(1\/\d\) /, '').slice(0, lead.length)).toBe(lead);
});

test('a question about evacuations gets the nearest zone and the list that was checked', async () => {
  const { box } = await live({ CALOES: collection(calZone('Evacuation Warning', square(-120.4, 39.5, 0.02))) });
  const { text } = await send(box, `any evacuations near ${CALIFORNIA}`, { device: 'sat' });
  expect(text).toMatch(/^\(1\/\d\) Evacuation warning 12 mi N of you \(Cal OES.*Lists can miss [^.]*evacuations/);
});
