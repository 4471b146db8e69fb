// Ways in which a true answer could still read as "no fires".
import { expect, test } from 'vitest';
import { send } from '../../support/chat.ts';
import { ALDER, collection, HERE, HOUR, line, NOW, perimeter, replay, square } from '../../support/geo.ts';
import { liveSandbox, QUIET_FIRMS } from '../../support/live.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';

const SAT = { device: 'sat' };
const detection = (lat, lon) => `${lat},${lon},2026-08-14,1800,N,n,5\n`;
const down = () => new Reply(400, '');

test.each([
  ['pct 2436 nobo i see flames is it safe', /INSIDE/, [/SOS/, /cannot judge/, /Trust/, /CLOSED|More WARNINGS/]],
  ['estoy en la milla 2436 del pct, veo llamas, es seguro?', /DENTRO/, [/SOS/, /No puedo juzgar/, /CERRADO|AVISOS/]],
  ['pct 2420 sobo, i see smoke, is it safe', /Alder Gap/, [/Trust/, /cannot judge/]],
])('"%s" has its key fact first, and every warning', async (text, first, warnings) => {
  const reply = await send(sampleSandbox(), text, SAT);
  expect(reply.parts[0]).toMatch(first);
  for (const warning of warnings) expect(reply.text).toMatch(warning);
});

test.each(['pct 2436 nobo i see flames is it safe', 'ok is it close? inreachlink.com/ABC (47.55, -121.15)'])(
  '"%s" is pointed to SOS once, which leaves the room to its warnings',
  async (text) => expect((await send(sampleSandbox(), text, SAT)).text.match(/SOS/g)).toHaveLength(1),
);

test('an old copy, a failed source, a sighting and an old position all fit three parts', async () => {
  const box = await liveSandbox({ perimeters: collection(ALDER) });
  // This is said once, and not again for three hours.
  expect((await send(box, HERE, SAT)).text).toMatch(/(Lists can miss|Not checked:)[^.]*closures/);
  box.wfigs.handler = down;
  box.firms.handler = down;
  box.setClock(NOW + 2 * HOUR);
  const { text, parts } = await send(box, 'i see smoke, is it safe');
  expect(parts[0]).toMatch(/^\(1\/\d\) In danger\? Use SOS or 911\. OLD DATA/);
  for (const words of ['Alder Fire is 5.6 mi NE', 'Trust what', 'cannot judge', 'is from 2h ago'])
    expect(text).toContain(words);
});

test('the nearest fire shares the first part with the warning that its copy is old', async () => {
  const box = await liveSandbox({
    perimeters: collection(perimeter('Little Chiwaukum Headwaters', ALDER.geometry.coordinates)),
  });
  await send(box, HERE, SAT);
  box.wfigs.handler = down;
  box.setClock(NOW + 2 * HOUR);
  expect((await send(box, 'update')).parts[0]).toMatch(/OLD DATA.*Headwaters Fire is 5\.6 mi NE/);
});

test('asking about a distant fire does not hide one just behind the reader', async () => {
  const far = perimeter('Far', [square(-120.95, 47.75, 0.01)]);
  const behind = perimeter('Behind', [square(-121.6, 47.3, 0.01)]);
  const { text } = await send(
    replay(sandbox(), { 'perimeters.geojson': collection(far, behind) }),
    [HERE, 'hows the far fire'],
    SAT,
  );
  expect(text).toMatch(/Far Fire is 30 mi NE of you.*Behind Fire is 11 mi SW of you/);
});

test('a queued search that takes in only part of the radius says so', async () => {
  const box = await liveSandbox();
  await box.batch(
    ['retrieve_wildfire_layer', { location: 'Stevens Pass' }],
    ['retrieve_hotspot_layer', { location: HERE }],
  );
  expect((await box.json('report')).text).toMatch(/No fire listed.*Not checked: part of that area/s);
});

test('heat on the trail ahead is told, though a fire and other heat are nearer', async () => {
  const box = replay(sandbox(), {
    'perimeters.geojson': collection(perimeter('Side', [square(-121.4, 47.2, 0.01)])),
    'hotspots.csv': QUIET_FIRMS + detection(47.2, -121.4) + detection(47.5, -121.31),
    'trails/pct.geojson': line(-121.3, 47.2, -121.3, 47.7),
  });
  expect((await send(box, 'pct mile 1 nobo', SAT)).text).toContain('Satellite heat 0.46 mi W of mile 20.7');
});

test('when heat leads, the heat on the trail and the nearest fire are still told', async () => {
  const box = replay(sandbox(), {
    'perimeters.geojson': collection(perimeter('Side', [square(-121.5, 47.2, 0.01)])),
    'hotspots.csv': QUIET_FIRMS + detection(47.2, -121.35) + detection(47.5, -121.31),
    'trails/pct.geojson': line(-121.3, 47.2, -121.3, 47.7),
  });
  const { text } = await send(box, 'pct mile 1 nobo', SAT);
  // The last two fill whichever part has room for them.
  for (const next of [/Satellite heat 2\.5 mi SW of you/, /Side Fire is 8\.9 mi W of you/])
    expect(text).toMatch(new RegExp(`Satellite heat 0.46 mi W of mile 20.7.*${next.source}.*Checked 33 mi ahead`));
});
