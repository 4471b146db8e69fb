// What code does with the small model's reading of a text, and without one.
import { expect, test } from 'vitest';
import { send } from '../../support/chat.ts';
import { driveDeadlines } from '../../support/deadlines.ts';
import { HOUR, NOW } from '../../support/geo.ts';
import { noteIn, READING, resultsIn, serveModel, use } from '../../support/model.ts';
import { sampleSandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';

const SAT = { device: 'sat' };
const AT_2410 = 'inreachlink.com/ABC (47.4621, -121.2879)';
const firstFire = (request) => `{${resultsIn(request)[0].fires[0].ref}}`;

/** The main model reports on the position in our note, or else on `location`. */
async function reading(answer, { location, box = sampleSandbox() } = {}) {
  const model = await serveModel(box, (request) => {
    if (resultsIn(request).length > 0) return firstFire(request);
    const asked = location ?? /Position, from [^:]+: (.+?)\. /.exec(noteIn(request))?.[1];
    return asked ? [use('fire_report', { location: asked })] : '{where}';
  });
  model.reader = () => ({ ...READING, ...answer });
  return { box, model };
}

test('the reader is asked for structured output, with no tools, and sees the pairs and the last exchange', async () => {
  const { box, model } = await reading({});
  await send(box, ['hello', `temps 45.5, 88.2. now at 47.55, -121.15 ${AT_2410}`]);
  const { model: name, tools, output_config, messages } = model.readings[1];
  expect([name, tools, output_config.format.type]).toEqual(['claude-haiku-5-5', undefined, 'json_schema']);
  expect(output_config.format.schema.required).toEqual(expect.arrayContaining(Object.keys(READING)));
  expect(JSON.parse(messages[0].content)).toMatchObject({
    pairs: [{ typedAs: '45.5, 88.2' }, { index: 1, point: '47.550,-121.150' }, { appendedByDevice: true }],
    before: { text: 'hello', reply: expect.stringContaining('I need your coordinates') },
  });
});

test.each([
  ['left 2403 this morning, now at 2417', { mile: 2417 }, /^(?=.*PCT mi 2417).*5\.5 mi NE of you/s],
  ['pct, and this is mile 2,417,  roughly', { mile: 2417 }, /^(?!.*took that).*5\.5 mi NE of you/s],
  ['fires? temps 45.5, 88.2 today. now at 47.55, -121.15', { coordinates: 1 }, /^[^,]*You are INSIDE the Alder Gap/],
  [
    `that fix is old, im really up at stevens ${AT_2410}`,
    { place: 'Stevens Pass' },
    /Marmot Ridge Fire is 5\.5 mi SE of you/,
  ],
  [`whats around ${AT_2410}`, {}, /8 mi NE of you and crosses the trail at mi 2434\.7-2439\.5/],
  [
    `im really at zorbly lake ${AT_2410}`,
    { place: 'Zorbly Lake' },
    /8 mi NE of you.*where you say you are; distances are from your device/,
  ],
  ['walking towards mexico from 2455', { mile: 2455, heading: 'south' }, /Alder Gap.*15 mi ahead/],
  ['at 2417, metric please', { mile: 2417, units: 'km' }, /9 km NE of you/],
  ['bin gerade an der 2417 vorbei', { mile: 2417, language: 'de-AT' }, /Alder Gap liegt 5,5 mi NO von dir/],
])('"%s", read as %j', async (text, answer, words) => {
  expect((await send((await reading(answer)).box, text)).text).toMatch(words);
});

test.each([
  { mile: 2436 },
  { coordinates: 3 },
  { coordinates: -1 },
  { place: 'PCT mile 2436' },
  { place: '47.55,-121.15' },
])('%j is not believed when the text does not hold it', async (answer) =>
  expect((await send((await reading(answer)).box, 'just past 2417 or so')).position).toBeNull(),
);

test.each(['a model', 'no model'])('with %s, a mile that is asked about does not become the hiker’s', async (kind) => {
  const box = sampleSandbox();
  const { position } = await send(box, 'pct mile 2410 nobo', SAT);
  if (kind === 'a model') await reading({}, { box, location: 'PCT mile 2436' });
  const reply = await send(box, 'is mile 2436 ok to camp');
  expect(reply.parts[0]).toContain('PCT mi 2436 is INSIDE the Alder Gap Fire');
  expect(reply.position).toEqual(position);
});

test('a position from days ago is named, and is not "you"', async () => {
  const box = sampleSandbox();
  box.setClock(NOW);
  await send(box, 'pct mile 2410 nobo');
  box.setClock(NOW + 50 * HOUR);
  expect((await send(box, 'fires?')).text).toMatch(
    /PCT mi 2410, is from 2 days ago\.\nAlder Gap Fire crosses the trail at mi 2434(?!.*\byou\b)/s,
  );
});

test.each([
  ['is down', () => new Reply(400, {})],
  ['refuses', () => ({ stop: 'refusal' })],
  ['writes something else', () => ({ emergency: 'perhaps' })],
  ['asks for a minute’s wait', () => new Reply(429, {}, { 'retry-after': '60' }), 3000],
  ['hangs', () => undefined, 3000],
])('when the reader %s, the grammar stands in within about 3 s', async (_, reader, waitedMs) => {
  const { box, model } = await reading({});
  const deadlines = driveDeadlines();
  model.reader = () => {
    if (waitedMs) deadlines.end(waitedMs);
    return reader();
  };
  const reply = await send(box, `something is wrong with him ${AT_2410}`, SAT);
  expect(deadlines.ended.filter((ms) => ms > 3000)).toEqual([]);
  expect(reply.parts[0]).toMatch(/^\(1\/\d\) In danger\? Use SOS or 911\..*of you/);
  expect(reply.warnings).toMatchObject([{ code: 'model-unavailable' }]);
});

test('with the small model off, nothing is read or checked, and only facts go out', async () => {
  const box = sampleSandbox({ RIDGETEXT_SMALL_MODEL: 'none' });
  const model = await serveModel(
    box,
    [use('fire_report', { location: 'PCT mile 2410' })],
    (request) => `Have a look. ${firstFire(request)}`,
  );
  const { text } = await send(box, 'pct mile 2410');
  expect(text).toMatch(/^SAMPLE [\d-]+\.\nAlder Gap Fire is 8 mi NE of you/);
  expect(text).not.toContain('Have a look');
  expect([model.readings, model.checks]).toEqual([[], []]);
});

test('after STOP a text is still read for an emergency, and otherwise not answered', async () => {
  const { box, model } = await reading({});
  expect((await send(box, ['STOP', 'how is the weather'])).parts).toEqual([]);
  model.reader = () => ({ ...READING, emergency: true });
  expect((await send(box, 'he has stopped answering')).text).toContain('call 911 NOW');
  expect(model.bodies).toEqual([]);
});

test('a device that has not moved since they gave their mile is no new position', async () => {
  const { box, model } = await reading({ mile: 2411 });
  await send(box, `at 2411 ${AT_2410}`);
  await serveModel(box, 'Good night.');
  expect((await send(box, `thanks ${AT_2410}`)).parts).toEqual(['SAMPLE 2026-08-14. Good night.']);
  expect(model.bodies).toHaveLength(2);
});

test('"thanks" gets no fire report, unless the position is new and a fire is close', async () => {
  const box = sampleSandbox();
  await serveModel(box, 'Good night.');
  expect((await send(box, `thanks ${AT_2410}`)).text).toMatch(/Good night.*Alder Gap Fire is 8 mi NE of you/);
  expect((await send(box, `thanks ${AT_2410}`)).parts).toEqual(['SAMPLE 2026-08-14. Good night.']);
});

test.each([
  ['he collapsed, we are at 47.55, -121.15', {}, /Your position: 47\.550,-121\.150$/],
  [`he collapsed at Stevens Pass ${AT_2410}`, { place: 'Stevens Pass' }, /Your position: 47\.462,-121\.288$/],
  ['he collapsed at Stevens Pass', { place: 'Stevens Pass' }, /send help\.$/],
  ['he collapsed at 2440', {}, /send help\.$/],
])('whoever notices "%s", the position given is exact and current, or left out', async (text, answer, words) => {
  for (const emergency of [true, false]) {
    const box = sampleSandbox();
    await send(box, 'pct mile 2403', SAT);
    (await serveModel(box, '{sos}')).reader = () => ({ ...READING, ...answer, emergency });
    expect((await send(box, text)).text).toMatch(words);
  }
});

test('a text that opens with a call for help is pointed to SOS though both models pass it over', async () => {
  const box = sampleSandbox();
  await serveModel(box, 'Sorry to hear that.');
  expect((await send(box, "we're trapped by the fire")).text).toMatch(/^In danger\? Use SOS/);
});

test('"you" is one place, though a device is somewhere else', async () => {
  const { box } = await reading({ place: 'Stevens Pass' });
  const { text } = await send(box, 'fires by the pass inreachlink.com/ABC (47.5500, -121.1500)');
  expect(text).toMatch(/47\.550,-121\.150 is INSIDE.*Alder Gap Fire is 12 mi S of you/);
});

test.each([
  ['2410 sobo', true],
  [`2410 sobo ${AT_2410}`, false],
])('%s: which end the miles count from is said unless the device agrees', async (text, isSaid) => {
  const { parts } = await send(sampleSandbox(), [`pct mile ${text}`], { device: 'phone' });
  expect(parts.join(' ').includes('Miles count from Mexico.')).toBe(isSaid);
});
