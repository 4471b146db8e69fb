// A model's draft, from its refs to the parts that are sent.
import { expect, test } from 'vitest';
import { send } from '../../support/chat.ts';
import { ALDER, collection, HERE, HOUR, line, NOW, perimeter, replay, square } from '../../support/geo.ts';
import { liveSandbox, QUIET_FIRMS } from '../../support/live.ts';
import { noteIn, READING, resultsIn, serveModel, use } from '../../support/model.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';

const SAT = { device: 'sat' };
const report = (location = HERE) => [use('fire_report', { location })];
const ALDER_SENTENCE = 'Alder Fire is 5.6 mi NE of you. 3,312 acres, 10% contained, mapped 9h ago.';
const ALDER_BRIEFLY = 'Alder Fire is 5.6 mi NE of you. 3,312 acres, mapped 9h ago.';
/** The PCT passes here, and no stand-in serves it. */
const CLOSING = 'Lists can miss fires and closures. Not checked: trails, evacuations.';
const withAlder = () => liveSandbox({ perimeters: collection(ALDER) });

test('a ref becomes its sentence, and a draft of refs alone is not checked', async () => {
  const box = await withAlder();
  const model = await serveModel(box, report(), '**{f1}**. {f1}');
  expect((await send(box, HERE)).text).toBe(`${ALDER_SENTENCE}\n${CLOSING}`);
  expect(model.checks).toEqual([]);
});

test('the answer to the question leads, and the checker sees it beside the facts', async () => {
  const box = await withAlder();
  const model = await serveModel(box, report(), 'I have nothing on highway 2. {roads}');
  const { text } = await send(box, `is highway 2 open inreachlink.com/A (${HERE})`, { device: 'phone' });
  expect(text).toMatch(/^(\(1\/2\) )?I have nothing on highway 2\. I have no road data: call 511\..*Alder Fire is/);
  expect(JSON.parse(model.checks[0].messages[0].content)).toEqual({
    before: null,
    text: 'is highway 2 open',
    reply: [{ own: 'I have nothing on highway 2.' }, { fact: 'I have no road data: call 511.' }],
    facts: expect.arrayContaining([ALDER_SENTENCE]),
  });
  expect(model.checks[0].tools).toBeUndefined();
});

test('being inside a fire and a failed source come before it', async () => {
  const box = await liveSandbox({
    perimeters: collection(perimeter('Ring', [square(-121.41, 47.43, 0.05)])),
    incidents: () => new Reply(400, ''),
  });
  await serveModel(
    box,
    [use('retrieve_wildfire_layer', { location: HERE }), ...report(), use('generate_map')],
    'Here. {f2}',
  );
  expect((await send(box, HERE)).text).toMatch(
    /^You are INSIDE the Ring Fire.*\n.*911\.\nINCOMPLETE: could NOT check new fire reports\.\nHere\.\nLists can miss.*$/,
  );
});

test.each([
  ['It is 9 mi off.', 'the number 9'],
  ['It is ９ mi off.', 'the number 9'],
  ['It is 4~`~7 mi off.', 'the number 47'],
  ['See {f77}.', 'No fact has the ref f77'],
  ['See {the map}.', 'Braces'],
  ['You are fine.', 'reassure'],
])('"%s" is tried once more, and the better draft is sent', async (draft, correction) => {
  const box = await withAlder();
  const model = await serveModel(box, report(), draft, 'Yes. {f1}');
  model.checker = ({ reply }) => ({ fault: reply[0].own === 'Yes.' ? 'none' : 'reassures' });
  expect(await send(box, HERE)).toMatchObject({ text: `Yes.\n${ALDER_SENTENCE}\n${CLOSING}`, warnings: [] });
  expect(model.bodies[2].messages.at(-1)).toEqual({ role: 'user', content: expect.stringContaining(correction) });
  expect(model.rejections).toEqual([]);
});

test('after a second fault the facts go alone, and with no facts the keyword reply goes', async () => {
  for (const [steps, responder] of [
    [[report(), 'Go south. {f1}'], 'model'],
    [['Go south.'], 'keywords'],
  ]) {
    const box = await withAlder();
    const model = await serveModel(box, ...steps);
    model.checker = () => ({ fault: 'directs' });
    const reply = await send(box, HERE);
    expect(reply).toMatchObject({ responder, warnings: [{ code: 'draft-rejected' }] });
    expect(reply.text.startsWith(ALDER_SENTENCE)).toBe(true);
    expect(model.checks).toHaveLength(2);
  }
});

test('a name that the model made up is not said back by an error', async () => {
  const box = await withAlder();
  await serveModel(box, report('All Clear 99'), '{f1}');
  expect((await send(box, 'fires near the lake')).text).toBe('I do not know that place.\nFires NOT checked.');
});

test("a language with no file gets the model's words unharmed, beside English facts", async () => {
  const box = await withAlder();
  const model = await serveModel(box, report(), '近くに山火事があります。{f1}');
  model.reader = () => ({ ...READING, language: 'ja', coordinates: 0 });
  const { parts } = await send(box, `山火事はありますか ${HERE}`, SAT);
  expect(parts).toEqual(['(1/2) 近くに山火事があります。', `(2/2) ${ALDER_BRIEFLY} ${CLOSING}`]);
});

test('the model is told how near each fire and the heat come to the way ahead', async () => {
  const box = replay(sandbox(), {
    'perimeters.geojson': collection(
      ...[0, 1, 2].map((at) =>
        perimeter(`Behind ${at}`, [square(-121.45 - at / 20, 47.1, 0.001)], { attr_IncidentSize: 5 }),
      ),
      perimeter('Ahead', [square(-121.14, 47.68, 0.01)]),
    ),
    'hotspots.csv': `${QUIET_FIRMS}47.5,-121.31,2026-08-14,1800,N,n,5\n`,
    'trails/pct.geojson': line(-121.3, 47.2, -121.3, 47.7),
  });
  const model = await serveModel(box, report('PCT mile 1'), '{f1}');
  const { text } = await send(box, 'pct mile 1 nobo');
  const [{ fires, hotspots }] = resultsIn(model.bodies[1]);
  expect(fires[0]).toMatchObject({ name: 'Ahead', trailDistanceMiles: 6.9, distanceMiles: expect.closeTo(32.2, 0) });
  expect(hotspots.nearest.milesAhead).toBe(19.7);
  expect(text).toMatch(/Ahead Fire is 32 mi N of you, 6\.9 mi from mile.*heat.*, 19 mi ahead/s);
});

test('the map shows the heat that leads the text, and the trail that it gives miles on', async () => {
  const box = replay(sandbox(), {
    'perimeters.geojson': collection(ALDER),
    'hotspots.csv': `${QUIET_FIRMS}47.43,-121.38,2026-08-14,1800,N,n,5\n`,
    'trails/pct.geojson': line(-121.41, 47.2, -121.41, 47.7),
  });
  await serveModel(box, [use('retrieve_wildfire_layer', { location: HERE }), use('generate_map')], 'Here is the map.');
  const { text, tools } = await send(box, HERE);
  expect(text).toMatch(/^SAMPLE [\d-]+\.\nSatellite heat 1\.5 mi E of you/);
  expect((await box.session()).maps[0].layers.map(({ type }) => type)).toEqual(['wildfires', 'trail', 'hotspots']);
  expect(tools).toHaveLength(2);
});

test('a base that fell back is a fact', async () => {
  const box = sampleSandbox();
  const calls = [use('retrieve_trail_layer', { trailName: 'PCT' }), use('generate_map', { style: 'topo' })];
  const model = await serveModel(box, calls, 'Here is the map.');
  expect((await send(box, 'topo of the pct')).text).toContain('That background could not be loaded');
  expect(resultsIn(model.bodies[1])[1].facts).toEqual([
    { ref: 'f2', text: expect.stringContaining('could not be loaded') },
  ]);
});

test('MORE sends what did not fit, once, and a new check when that is old', async () => {
  const box = sampleSandbox();
  box.setClock(NOW);
  const replies = [];
  for (const text of ['pct mile 2410 nobo', 'more', 'MORE', 'more', 'more', 'more'])
    replies.push((await send(box, text, SAT)).text);
  expect(replies[0]).toContain('text MORE.');
  for (const fire of [
    'Alder Gap Fire',
    'Marmot Ridge Fire is',
    'Pine Flat',
    'Tin Cup',
    'Lookout',
    'CLOSED',
    'EVACUATION',
  ])
    expect(replies.join().split(fire), fire).toHaveLength(2);
  expect(replies.at(-1)).toContain('no more of that reply');

  await send(box, 'fires?');
  box.setClock(NOW + HOUR);
  expect((await send(box, 'more')).text).toContain('Alder Gap Fire crosses');
});

test('each reply has the next turn id', async () => {
  const box = sampleSandbox();
  const ids = [];
  for (const text of ['hi', 'HELP', 'sos']) ids.push((await send(box, text)).turnId);
  expect(ids).toEqual(['turn-0', 'turn-1', 'turn-2']);
});

const SAMPLE_HIKER = 'pct mile 2410 nobo';
const asHiker = () => ({ ...READING, mile: 2410, heading: 'north', asksAboutFires: true });

test('a plain satellite question takes one request, as the note holds the findings and the room', async () => {
  const box = sampleSandbox();
  const model = await serveModel(box, '{h1}');
  model.reader = asHiker;
  const { parts, tools } = await send(box, SAMPLE_HIKER, SAT);
  const sentence = 'Alder Gap Fire crosses the trail 24 mi ahead, mi 2434.7-2439.5. 4,147 acres, mapped 9h ago.';
  expect(noteIn(model.bodies[0])).toContain(JSON.stringify({ ref: 'h1', text: sentence, sent: 'after' }));
  expect(noteIn(model.bodies[0])).toMatch(/Room: \d+ characters/);
  expect([model.bodies.length, tools, model.checks]).toEqual([1, [], []]);
  expect(parts[0]).toContain(sentence);
  expect(parts.join()).toContain('Trail CLOSED');
});

test('a draft that does not fit goes back once, and is then sent whole', async () => {
  const box = sampleSandbox();
  const model = await serveModel(box, `${'I looked at all of it. '.repeat(25)}{h1}`, 'I looked. {h1}');
  model.reader = asHiker;
  expect((await send(box, SAMPLE_HIKER, SAT)).text).toMatch(/\. I looked\. Alder Gap Fire/);
  expect(model.bodies[1].messages.at(-1).content).toMatch(/characters too long/);
});

test('the checker sees the last exchange, and the model is told which sentence it refused', async () => {
  const box = sampleSandbox();
  const model = await serveModel(box, '{h1}', 'I looked again. It is fine.', '{cannot_judge}');
  model.reader = asHiker;
  model.checker = () => ({ fault: 'reassures', sentence: 'It is fine.' });
  await send(box, [SAMPLE_HIKER, 'ok then?'], SAT);
  expect(JSON.parse(model.checks[0].messages[0].content).before).toMatchObject({
    text: SAMPLE_HIKER,
    reply: expect.stringContaining('Alder Gap'),
  });
  expect(model.bodies[2].messages.at(-1).content).toContain('The fault is in: "It is fine."');
});

test('of three look-ups, only the one that is cited adds anything', async () => {
  const box = sampleSandbox();
  const asked = [{ location: 'Stevens Pass' }, { location: 'Snoqualmie Pass', radiusMiles: 50 }, { trailName: 'PCT' }];
  await serveModel(
    box,
    asked.map((input) => use('fire_report', input)),
    (request) => `{${resultsIn(request)[0].ref}}`,
  );
  const { text } = await send(box, 'fires?');
  expect(text.match(/\d+ fires listed/g)).toHaveLength(1);
  expect(text).toMatch(/Marmot Ridge Fire is 5\.5 mi SE of Stevens Pass/);
  expect(text).not.toMatch(/Snoqualmie|of mile \d/);
});

test.each([true, false])(
  'that heat was not checked is said first to whoever asks for it (model: %s)',
  async (hasModel) => {
    const box = replay(sandbox(), { 'perimeters.geojson': collection(ALDER) });
    if (hasModel) await serveModel(box, report(), '{f1}');
    expect((await send(box, `any new hotspots inreachlink.com/A (${HERE})`)).parts[0]).toMatch(
      /^(\(1\/\d\) )?SAMPLE [\d-]+\. Satellite heat NOT checked/,
    );
  },
);

test('a mile in words is used, and said back first', async () => {
  const box = sampleSandbox();
  (await serveModel(box, '{h1}')).reader = asHiker;
  expect((await send(box, 'pct mile twenty four ten nobo', SAT)).text).toMatch(
    /\. I have you at PCT mi 2410\. Alder Gap Fire crosses/,
  );
  // Its own digits are never overruled.
  expect((await send(box, 'now 2140 or so', SAT)).text).not.toContain('I have you at');
});

test('what was told is not told again unasked, unless it is upon them, has changed, or hours have passed', async () => {
  const box = sampleSandbox();
  const at = (hours, text) => {
    box.setClock(NOW + hours * HOUR);
    return send(box, text).then((reply) => reply.text);
  };
  await at(0, SAMPLE_HIKER);
  expect(await at(0, 'has it grown?')).toMatch(/^SAMPLE [\d-]+\.\nAlder Gap Fire grew 1,212 acres[^\n]*$/);
  expect(await at(0, 'thanks')).not.toMatch(/Fire|NOT/);
  expect(await at(0, 'more')).toContain('Marmot Ridge Fire');
  expect(await at(0, 'fires?')).toContain('Alder Gap Fire crosses');
  expect(await at(4, 'thanks')).toContain('Alder Gap Fire crosses');
  await at(4, 'pct mile 2437 nobo');
  expect(await at(4, 'thanks')).toMatch(/INSIDE the Alder Gap Fire[^%]*$/);
});

test('what found no room is not counted as told', async () => {
  const box = sampleSandbox();
  const { text } = await send(box, SAMPLE_HIKER, SAT);
  const told = Object.values((await box.session()).told).filter(({ standing }) => standing?.hazard === 'wildfire');
  expect(told).toHaveLength(text.match(/ Fire /g).length);
  expect(told.length).toBeLessThan(5);
});

test("a watch's confirmation says what is watched, and where", async () => {
  expect((await send(sampleSandbox(), [SAMPLE_HIKER, 'alert me'], SAT)).text).toMatch(
    /Watching from PCT mi 2410 on, northbound, for 14 days: fires,.* evacuations.*Silence is not an all-clear/,
  );
});

test('every fact has its text, from any front door', async () => {
  const result = await sampleSandbox().json('tools', 'call', 'fire_report', '{"location":"PCT mile 2410"}');
  const facts = JSON.stringify(result).match(/"ref":/g);
  expect(JSON.stringify(result).match(/"text":/g)).toHaveLength(facts.length);
  expect(result.closures[0].text).toMatch(/^Trail CLOSED on mi 2430\.4-2443\.5/);
  expect(JSON.stringify(result).length).toBeLessThan(2000);
});

test('fires upon them that find no room are never left unmentioned', async () => {
  const ring = Array.from({ length: 12 }, (_, at) =>
    perimeter(`F${at}`, [square(-121.8 + 0.028 * Math.cos(at / 2), 47.3 + 0.019 * Math.sin(at / 2), 0.001)]),
  );
  const { text } = await send(replay(sandbox(), { 'perimeters.geojson': collection(...ring) }), '47.3,-121.8', SAT);
  const [, waiting] = /(\d+) more fires: text MORE/.exec(text);
  expect(text.match(/F\d+ Fire/g).length + Number(waiting)).toBe(12);
});

test('a contained fire across the trail that becomes active is news', async () => {
  const box = sandbox();
  const listed = (percent) =>
    replay(box, {
      'perimeters.geojson': collection(
        perimeter('Across', [square(-121.3, 47.4, 0.02)], { attr_PercentContained: percent }),
      ),
      'trails/pct.geojson': line(-121.3, 47.2, -121.3, 47.7),
    });
  await send(listed(100), 'pct mile 1 nobo', SAT);
  expect((await send(box, 'thanks')).text).not.toContain('Across');
  expect((await send(listed(15), 'thanks')).text).toMatch(/Across Fire crosses(?!.*100%)/);
});

test('whoever asks outright is told again, though the draft cites nothing', async () => {
  const box = sampleSandbox();
  (await serveModel(box, '{h1}', 'I cannot tell. {closures}')).reader = asHiker;
  expect((await send(box, [SAMPLE_HIKER, 'any fires or closures ahead?'])).text).toMatch(
    /Alder Gap Fire crosses.*Trail CLOSED/s,
  );
});

test('only a query of fires answers a question about them, and one with no place hides no crossing', async () => {
  const retrieved = [
    use('retrieve_wildfire_layer', { location: 'PCT' }),
    use('retrieve_trail_layer', { trailName: 'PCT' }),
  ];
  const firstMatch = (request) => `{${resultsIn(request).at(-1).matches[0].ref}}`;
  for (const [query, hasReport] of [
    [{ layerId: 'trail-1' }, false],
    [{ layerId: 'wildfires-0', filter: { name: 'Alder Gap' } }, true],
  ]) {
    const box = sampleSandbox();
    const calls = [
      ...retrieved,
      ...(hasReport ? [use('fire_report', { trailName: 'PCT' })] : []),
      use('query_layer', query),
    ];
    const model = await serveModel(
      box,
      calls,
      (request) => firstMatch(request) + (hasReport ? ` {${resultsIn(request)[2].ref}}` : ''),
    );
    model.reader = () => ({ ...READING, asksAboutFires: true });
    expect((await send(box, 'any fires on the PCT?')).text).toContain('Alder Gap Fire crosses');
  }
});

test('MORE after a move is a new check, and not an empty one', async () => {
  const box = sampleSandbox();
  const model = await serveModel(box, '{h1}', 'Got it.', '{h1}');
  model.reader = ({ text }) => ({ ...READING, mile: Number(/\d+/.exec(text)), heading: 'north' });
  expect((await send(box, [SAMPLE_HIKER, 'camped at mile 2411', 'more'], SAT)).text).toContain('23 mi ahead');
});

test('of a crowd of fires only the first are put into words, and no count is given of just those', async () => {
  const crowd = Array.from({ length: 300 }, (_, at) =>
    perimeter(`F${at}`, [square(-121.6 + (at % 20) / 100, 47.5 + at / 5000, 0.001)]),
  );
  const box = replay(sandbox(), { 'perimeters.geojson': collection(...crowd) });
  const { text, turnId } = await send(box, '47.3,-121.5', SAT);
  expect(text).toContain('Many more fires: text MORE');
  expect((await box.json('turns', 'show', turnId)).steps.at(-1).unsent).toHaveLength(40);
});
