// Replies that once went wrong, on real days. The model is a script.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findTrail } from '../../src/places/find-trail.ts';
import { send } from '../support/chat.ts';
import { collection, feature } from '../support/geo.ts';
import { READING, resultsIn, serveModel, use } from '../support/model.ts';
import { sandbox } from '../support/sandbox.ts';
import { dataPath } from './data.ts';
import { DAYS, withDay } from './must-hear.ts';

const SAT = { device: 'sat' };
const on = (day) => withDay(sandbox(), DAYS[day]);

test('a fire that the model cites goes whole, with its distance from the trail', async () => {
  const box = on('blue');
  let cited = '';
  await serveModel(box, [use('fire_report', { location: 'Blue Fire', trailName: 'PCT' })], (request) => {
    const [{ fires }] = resultsIn(request);
    cited = fires[0].text;
    return `{${fires[0].ref}}`;
  });
  const { parts } = await send(box, 'Blue fire how close to trail inreachlink.com/A (41.705, -123.248)', SAT);
  expect(cited).toMatch(/^Blue Fire is .* mi from mile 16\d\d/);
  expect(parts.filter((part) => part.includes(cited))).toHaveLength(1);
});

test('a large fire by the trail ahead is told beside the road ahead, and no road far behind', async () => {
  const box = on('y2024');
  const trail = (await findTrail('PCT', { feeds: await (await box.open()).feeds(), memory: {} })).trail;
  const road = (name, mile) => feature('Point', trail.route.pointAt(trail.toMeasured(mile)), { name, kind: 'road' });
  box.write('day/places.geojson', collection(road('Ahead Road', 1880), road('Behind Road', 2077)));
  const model = await serveModel(
    box,
    [use('measure_way', { next: 'road' }), use('get_forecast', { location: 'PCT mile 1907' })],
    (request) => {
      const [{ ways }, { forecast }] = resultsIn(request);
      return [...forecast, ...ways].map(({ ref }) => `{${ref}}`).join(' ');
    },
  );
  model.reader = () => ({ ...READING, mile: 1907, heading: 'south', asksAboutFires: true });
  const { text } = await send(box, '1907 sobo fires? wind tmrw? next rd?', SAT);
  expect(text).toMatch(/Ahead Road.*11,225 acres/);
  expect(text).not.toContain('Behind Road');
});

test('the biggest fire on the PCT in Oregon is answered', async () => {
  const box = on('y2024');
  const query = {
    layerId: 'wildfires-0',
    near: 'trail-1',
    withinMiles: 1,
    sort: [{ column: 'acres', order: 'desc' }],
    limit: 1,
  };
  const calls = [
    use('retrieve_wildfire_layer', { location: 'PCT Oregon' }),
    use('retrieve_trail_layer', { trailName: 'PCT Oregon' }),
    use('query_layer', query),
  ];
  const model = await serveModel(box, calls, (request) => `{${resultsIn(request)[2].matches[0].ref}}`);
  model.reader = () => ({ ...READING, asksAboutFires: true });
  expect((await send(box, 'whats the biggest fire on the pct in oregon', SAT)).parts).toEqual([
    expect.stringMatching(/208 Mf Fire is 0\.12 mi W of mile 1895\.3\. 11,225 acres/),
    expect.stringContaining('Whisky Creek Fire crosses the trail at mi 2140.7-2140.8'),
    expect.stringContaining('more fires: text MORE'),
  ]);
});

test('the trail between two places is that stretch', async () => {
  const input = '{"trailName":"PCT Etna Summit to Seiad Valley"}';
  expect((await on('blue').json('tools', 'call', 'retrieve_trail_layer', input)).miles).toBe(56.9);
});

test('by satellite, the order with its instruction, the warning and the fire come before any housekeeping', async () => {
  const { text } = await send(on('blue'), 'pct mile 1669 sobo', SAT);
  expect(text).toMatch(
    /EVACUATION ORDER on mi 1644\.9-1658\.9.*LEAVE IMMEDIATELY.*warning on mi 1658\.6-1665\.2.*3\.8 mi ahead.*Blue Fire/,
  );
  expect(text.match(/EVACUATION ORDER/g)).toHaveLength(1);
});

test('a satellite alert of that order holds its instruction', async () => {
  const box = on('blue');
  const zones = readFileSync(dataPath(DAYS.blue.evacuations), 'utf8');
  box.write('day/evacuations.geojson', collection());
  await send(box, 'pct mile 1669 sobo alert me', SAT);
  box.write('day/evacuations.geojson', zones);
  const [{ parts }] = await box.json('watch', 'check');
  expect(parts.join(' ')).toMatch(/EVACUATION ORDER.*LEAVE IMMEDIATELY"/);
});

test('in a report, an order and what was not checked each have their text', async () => {
  const { evacuations, closures } = await on('blue').json(
    'tools',
    'call',
    'fire_report',
    '{"location":"PCT mile 1630"}',
  );
  expect(evacuations[0].text).toContain('EVACUATION ORDER on mi 1644.9-1658.9');
  expect(closures).toEqual([{ ref: expect.any(String), text: 'Closures NOT checked: there may be some.' }]);
});

test("an inReach's signature costs neither the position, MORE nor STOP", async () => {
  const box = on('cascades');
  const replies = [];
  for (const text of readFileSync(dataPath('../cases/signature.txt'), 'utf8').trim().split('\n'))
    replies.push(await send(box, text));
  expect(replies.map(({ text }) => text)).toEqual([
    expect.stringMatching(/^[^?]*of you/),
    expect.stringMatching(/^[^?]*Fire/),
    expect.stringContaining('no more texts'),
  ]);
});

test('a town off the trail is told of the trail near it, and not of a crossing in another state', async () => {
  const box = on('y2022');
  await serveModel(box, [use('fire_report', { location: 'Skykomish', trailName: 'PCT' })], '{f1}');
  expect((await send(box, 'is the fire at skykomish near the trail', SAT)).text).toMatch(
    /^(?!.*Cedar Creek).*Loch Katrine/,
  );
});
