// "How far to" and "next road", on the sample: a closure over miles 2430-2443, and a fire over 2434-2439.
import { expect, test } from 'vitest';
import { PLAIN_ENGLISH } from '../../../src/wildfire/languages/words.ts';
import { send } from '../../support/chat.ts';
import { collection, feature, line, perimeter, replay, square } from '../../support/geo.ts';
import { serveModel, use } from '../../support/model.ts';
import { calZone } from '../../support/orders.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';

const SAT = { device: 'sat' };
const NOBO = 'pct mile 2410 nobo';
const replyTo = async (texts, options) => (await send(sampleSandbox(), texts, options)).text;

test.each([
  [[NOBO, 'how far to Stevens Pass'], /Stevens Pass is at PCT mi 2467, 57 mi northbound from you by trail/],
  [
    [NOBO, 'how far is Sample Peak?'],
    /Sample Peak is 31 mi northbound from you by trail to PCT mi 2441, and then 1\.7 mi W/,
  ],
  [[NOBO, 'how far to mile 2400'], /PCT mi 2400 is 10 mi southbound from you by trail/],
  [[NOBO, 'how far to Leavenworth'], /Leavenworth, WA is 30 mi E of you in a straight line, not by trail/],
  [
    [NOBO, 'next road crossing'],
    /Next listed road crossing, not a way out: Sample Creek Road is at PCT mi 2424, 14 mi north/,
  ],
  [['pct mile 2424 nobo next road'], /Sample Highway 2 is at PCT mi 2467, 43 mi/],
  [['pct mile 2432 nobo', 'nearest road'], /Sample Creek Road.* 8 mi southbound/],
  [[NOBO, 'how far back to Sample Highway 1'], /14 mi southbound/],
  [['pct mile 2410 next road'], /Sample Creek Road.* northbound.*Sample Highway 1.* southbound/],
  [[NOBO, 'next trailhead'], /Sample Creek Trailhead is at PCT mi 2423\.7/],
  [['how far from Snoqualmie Pass to Stevens Pass'], /71 mi northbound from Snoqualmie Pass by trail/],
])('%j is a distance, and no way out', async (texts, distance) => {
  const text = await replyTo(texts, SAT);
  expect(text).toMatch(distance);
  expect(text).toContain('not a way out');
});

test.each([
  ['how far to Stevens Pass', /I need your coordinates/],
  [[NOBO, 'how far is the fire from Stevens Pass'], /^SAMPLE [^.]*\.\n\w+ [\w ]*Fire .* of Stevens Pass/],
  [[NOBO, 'how far is the Alder Gap fire'], /^SAMPLE [^.]*\.\nAlder Gap Fire .*8 mi NE of you/],
  ['pct mile 2430 nobo next trailhead', /My list has no trailhead for 37 mi northbound/],
  ['47.3,-121.0 next road', /on no trail that I have/],
  [[NOBO, 'cuánto falta a Stevens Pass'], /a 57 mi rumbo norte de ti por el sendero.*no una salida/s],
])('%j', async (texts, reply) => expect(await replyTo(texts)).toMatch(reply));

test('asking the way to a mile does not move the hiker there', async () => {
  const box = sampleSandbox();
  await send(box, [NOBO, 'how far to mile 2436'], SAT);
  expect((await box.session()).memory.position.name).toBe('PCT mi 2410');
});

test('the fire and the closure on the way are told, though they are behind the hiker', async () => {
  const text = await replyTo(['pct mile 2460 nobo', 'how far to Snoqualmie Pass']);
  expect(text).toMatch(
    /Alder Gap Fire .* crosses the trail at mi 2434\.7-2439\.5.*Trail CLOSED on mi 2430\.4-2443\.5/s,
  );
  expect(text).not.toContain('behind');
});

test('a place inside a fire is said to be, in the first part', async () => {
  const { parts } = await send(sampleSandbox(), [NOBO, 'how far to mile 2436'], SAT);
  expect(parts[0]).toContain('PCT mi 2436 is INSIDE the Alder Gap Fire');
});

test('a model that gives only the distance still sends what lies on the way', async () => {
  const box = sampleSandbox();
  await serveModel(box, [use('measure_way', { location: 'PCT mile 2410', to: 'Stevens Pass' })], '{f1}');
  const { text } = await send(box, 'how far to the pass', SAT);
  expect(text).toMatch(/57 mi northbound.*Alder Gap Fire.* crosses the trail at mi 2434\.7-2439\.5/);
  expect(text).toMatch(/57 mi northbound.*Trail CLOSED on mi 2430\.4-2443\.5/);
});

function longTrail(files) {
  const trail = { ...line(-121, 36, -121, 42), properties: { name: 'Long Trail' } };
  const place = (name, lat) => feature('Point', [-121, lat], { name });
  const empty = { 'perimeters.geojson': collection(), 'incidents.geojson': collection() };
  const places = collection(place('Near Lake', 38.5), place('Far Lake', 41.9));
  const box = replay(
    sandbox(),
    { ...empty, 'trails/long.geojson': trail, 'places.geojson': places, ...files },
    { covers: [-123, 35, -119, 43] },
  );
  return async (input) => {
    const { details } = await box.call('measure_way', { location: '36.1,-121', heading: 'north', ...input });
    return details.facts.map((fact) => fact.sentence(PLAIN_ENGLISH)).join(' ');
  };
}

test('the way is checked past the usual 100 miles, and an order at its end is told', async () => {
  const ask = longTrail({
    'perimeters.geojson': collection(perimeter('Alder', [square(-121, 38.2, 0.02)])),
    'evacuations.geojson': collection(calZone('Evacuation Order', square(-121, 38.5, 0.02))),
  });
  expect(await ask({ to: 'Near Lake' })).toMatch(
    /Near Lake is INSIDE the EVAC.*165\.\d mi northbound.*Alder Fire crosses/,
  );
});

test('what was not checked is said: a place too far off, and roads that nobody lists', async () => {
  const ask = longTrail();
  expect(await ask({ to: 'Far Lake' })).toMatch(/I did NOT check Far Lake.*250 mi ahead/);
  expect(await ask({ next: 'road' })).toContain('I could NOT check for a road crossing');
});
