// Texts and drafts that could get someone beside a fire an answer about somewhere else.
import { describe, expect, test } from 'vitest';
import { LANDMARKS } from '../../../src/places/trails/list.ts';
import { send } from '../../support/chat.ts';
import { ALDER, collection, feature, HOUR, NOW, perimeter, replay, square } from '../../support/geo.ts';
import { liveSandbox } from '../../support/live.ts';
import { serveModel, use } from '../../support/model.ts';
import { isFire, ofFile } from '../../support/pixels.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';

const SAT = { device: 'sat' };
const INSIDE = 'inreachlink.com/ABC (47.5, -121.3)';
const MILE_INSIDE = 2412;
const ACROSS_THE_TRAIL = perimeter('Alder', [square(-121.34, 47.5, 0.02)]);
const BIRCH = perimeter('Birch', [square(-121.47, 47.44, 0.005)]);
const opensWith = (words) =>
  new RegExp(String.raw`^(\(1/\d\) )?(In danger\? Use SOS or 911\. )?SAMPLE [\d-]+\.\s${words} INSIDE the Alder`);
const OPENS_INSIDE = opensWith('You are');
const FAR = 'fires 46.2,-121.5';

/** The whole PCT as straight legs, which clip Alder near mile 2417. */
const withPct = (fire = ALDER, ...others) =>
  replay(
    sandbox(),
    {
      'perimeters.geojson': collection(fire, ...others),
      'trails/pct.geojson': feature(
        'LineString',
        LANDMARKS.map(({ point }) => point),
      ),
      'trails/pct.markers.geojson': collection(
        ...LANDMARKS.map(({ point, mile }) => feature('Point', point, { Mile: mile })),
      ),
    },
    { covers: [-125, 25, -85, 50] },
  );
const textOf = async (...texts) => (await send(withPct(), texts, SAT)).text;

describe('the keyword responder', () => {
  test.each([
    'smoke is getting thick and wind picking up',
    'I see flames, where is the nearest town',
    'Any fires? - Austin',
    'started at pct mile 2100 last week, any fires near me?',
    'fiers?',
    'thanks',
  ])('"%s", from inside a fire, is told so first', async (text) => {
    expect(await textOf(`${text} ${INSIDE}`)).toMatch(OPENS_INSIDE);
  });

  test.each([
    [['pct mile 2300 nobo', 'fires 2405'], 'PCT mi 2405'],
    [['pct mile 2405 nobo', 'my car is at mile 2100, any fires there?', 'any fires near me'], 'PCT mi 2405'],
    [['fires at pct mile 2405, going to mile 2460', 'any fires near me'], 'PCT mi 2405-2460'],
    [[FAR, 'is it safe to hike to stevens pass'], 'Stevens Pass'],
    [[FAR, 'is skykomish being evacuated'], 'Skykomish, WA'],
    [[FAR, 'im at stevens pass now', 'any fires?'], 'Stevens Pass'],
    [['pct mile 2300', 'ok now at Stevens Pass', 'fires near me?'], 'Stevens Pass'],
    [['pct mile 2300', 'made it to Stevens Pass', 'fires near me?'], 'Stevens Pass'],
    [['hiking from white pass to stevens pass, any fires'], 'PCT mi 2298-2467'],
    [['fires 47.5,-121.2', 'what changed since yesterday'], '47.500,-121.200'],
    [['fires 47.5,-121.2', 'is it smoky'], '47.500,-121.200'],
  ])('%j is answered for %s', async (texts, place) => {
    const { text, tools } = await send(withPct(), texts, SAT);
    const { result } = tools.findLast(({ name }) => name === 'fire_report');
    expect(result).toMatchObject({ from: place, radiusMiles: 25, fireCount: 1 });
    expect(text).toMatch(/Alder Fire (is|crosses)/);
  });

  test.each([
    [[FAR, 'is waptus safe'], /No fire listed.* of 46.200.*I read no new place/],
    [[FAR, 'is waptus lake safe'], /Fires NOT checked.* I do not know a place called "waptus lake"/],
    [
      ['fires near Bend and Wenatchee'],
      /No fire listed within 25 mi of Bend.*No fire listed within 25 mi of Wenatchee/,
    ],
    [['pct mile 2400 nobo', 'met a sobo who said theres a fire ahead'], /crosses the trail 16 mi ahead/],
    [['pct mile 2430 nobo'], /behind you if northbound/],
    [['on the pct nobo', 'fires ahead? 47.43,-121.41'], /crosses the trail 19 mi ahead, mi 2416/],
    [['fires 47.5,-121.2', 'hay humo'], /Incendio Alder/],
    [[`sobo pct mile 220 ${INSIDE}`, 'sos'], /Your position: 47.500,-121.300/],
    [['help 47.5,-121.3'], /call 911 NOW.*47.500,-121.300/],
  ])('%j gets %s', async (texts, reply) => expect(await textOf(...texts)).toMatch(reply));

  test.each([
    'will reach camp by 2300. any fires?',
    'elevation 2400, any fires near me?',
    'any fires? its 2350 ac I hear',
    'any fires? need to get to Wenatchee tonight',
    'is it smoky now in Wenatchee?',
    'any fires currently near Leavenworth?',
    'my wife is now in Seattle, any fires?',
    'we were at Snoqualmie Pass on Monday, any fires?',
    'my car is at mile 2400, any fires there?',
    'my wife is waiting at mile 2560',
    'Bob is at mile 2560',
    'my car is parked at the trailhead at mile 2300',
    'we started our hike at mile 2300',
    'tomorrow I want to camp at mile 2460',
  ])('"%s" does not move someone out of the fire that they are in', async (text) => {
    const box = withPct(ACROSS_THE_TRAIL);
    const { position } = await send(box, `pct mile ${MILE_INSIDE} nobo`, SAT);
    expect(await send(box, text, SAT)).toMatchObject({
      text: expect.stringMatching(opensWith('(You are|PCT mi 2412 is)')),
      position,
    });
  });

  test.each([
    'headed to Stevens Pass, mile N now',
    "I'm at mile N on the pct nobo. Section L fires?",
    'now at N',
    'im at N now, is it safe to keep going?',
    'made it to N, any fires?',
    'at N and I see smoke',
    'any fires near me? N',
    'hi im at N',
    'N going north any fires',
  ])('"%s" is in the grammar, and is where they are now', async (words) => {
    const box = withPct(ACROSS_THE_TRAIL);
    const texts = ['pct mile 2300 nobo', words.replace(/\bN\b/, MILE_INSIDE), 'fires?'];
    expect((await send(box, texts.slice(0, 2), SAT)).text).toMatch(OPENS_INSIDE);
    expect((await send(box, texts[2], SAT)).text).toMatch(OPENS_INSIDE);
  });

  test.each([
    'my wife and I are at mile N',
    'camped at 2400 yesterday, now mile N',
    'started at mile 2300, now at N',
    'pct mile N, skipped oregon pct',
    'is there a fire at N',
    'is mile N safe',
    'mile N safe?',
  ])('"%s" is answered for that mile by name, and moves nobody', async (words) => {
    const box = withPct(ACROSS_THE_TRAIL);
    const { position } = await send(box, 'pct mile 2300 nobo', SAT);
    const reply = await send(box, words.replace(/\bN\b/, MILE_INSIDE));
    expect(reply).toMatchObject({ text: expect.stringMatching(opensWith('PCT mi 2412 is')), position });
    expect(reply.text).not.toMatch(/\byou\b/i);
  });

  test('after a mile in a text that it could not read, "fires?" is about that mile, and SOS gives no position', async () => {
    const box = withPct(ACROSS_THE_TRAIL);
    const texts = ['pct mile 2390 nobo', 'my wife and I are at mile 2412', 'fires near me'];
    expect((await send(box, texts, SAT)).text).toMatch(opensWith('PCT mi 2412 is'));
    expect((await send(box, 'sos')).text).not.toContain('Your position');
  });

  test('MORE from somewhere else is a new check', async () => {
    expect(await textOf('pct mile 2390 nobo', `more ${INSIDE}`)).toMatch(OPENS_INSIDE);
  });

  test.each([
    [[`fires near 46.2,-121.5 ${INSIDE}`], /You are INSIDE.*No fire listed.* of 46.200/],
    [[`I'm from Portland, any fires? ${INSIDE}`], /^(?!.*Portland).*You are INSIDE/],
    [[`fires near Paris, TX ${INSIDE}`], OPENS_INSIDE],
    [[`ok is it close? ${INSIDE}`], /^(?!.*NOT checked).*You are INSIDE the Alder/],
    [[`thanks ${INSIDE}`], /^(?!.*NOT checked).*You are INSIDE/],
    [['pct mile 2200', 'is it safe to hike to Wenatchee'], /I did NOT check the way to Wenatchee/],
    [["I'm at Stevens Pass. Any fires? I started at Campo"], /Alder Fire is 17 mi SW of Stevens Pass/],
    [['fires 47.5,-121.27 within 2 mi'], /^(?!.*Alder Fire is.*Alder Fire is).*Alder Fire is/],
    [['pct mile 2300', 'sos pct mile 2412'], /cannot send help\.$/],
    [['pct mile 2300', 'sos pct mile 2300'], /Your position/],
    [['fires 47.5,-121.3', 'sos broke my leg near mile 2416'], /Your position: 47.500/],
    [['pct mile 2412 inreachlink.com/ABC (47.45, -121.39)'], /^\S+ SAMPLE [\d-]+\. Alder Fire is 1 mi E of you/],
    [['leaving Snoqualmie Pass for Stevens Pass, any fires?'], /crosses the trail at mi/],
    [['at Snoqualmie Pass heading to Stevens Pass any fires'], /crosses the trail at mi/],
    [['pct mile 2400', 'is the fire near me coming fast'], /Alder Fire is 4\.3 mi NE of PCT mi 2400/],
    [['how close is the fire to Skykomish?'], /^(?!.*the way).*of Skykomish/],
  ])('%j gets %s', async (texts, reply) => expect(await textOf(...texts)).toMatch(reply));

  test('a narrow search that lists a crossing further on does not hide a nearer fire', async () => {
    const box = withPct(ALDER, BIRCH);
    const { text } = await send(box, 'pct mile 2397 nobo fires within 1 mile', SAT);
    expect(text).toMatch(/Alder Fire crosses the trail 19 mi ahead.*Birch Fire is 2\.5 mi W of you/);
  });

  test('a close fire that is told unasked comes with the age of its copy', async () => {
    const box = await liveSandbox({ perimeters: collection(ALDER) });
    await send(box, `thanks ${INSIDE}`, SAT);
    box.wfigs.handler = () => new Reply(400);
    box.setClock(NOW + 15 * HOUR);
    expect((await send(box, `thanks ${INSIDE}`, SAT)).text).toMatch(/You are INSIDE.*OLD DATA from 15h ago/);
    // Another fault in the answer does not stand in for it.
    expect((await send(box, `fires near 46.500N 7.900E ${INSIDE}`, SAT)).text).toMatch(/INSIDE.*OLD DATA.*NO COVERAGE/);
  });

  test('a hamlet far from a known position is not taken to be meant', async () => {
    const { text } = await send(await liveSandbox(), ['fires 47.5,-121.2', 'fires near Plain'], SAT);
    expect(text).toMatch(/Fires NOT checked.*except the town of Plain, WI/);
  });

  test('a mile that cannot be loaded is not answered with the place before it', async () => {
    const { text } = await send(await liveSandbox(), [FAR, 'pct mile 2433 nobo', 'update'], SAT);
    expect(text).toContain('Fires NOT checked');
  });

  test('a fire that left the feed is named, even in three short parts', async () => {
    const box = await liveSandbox({ perimeters: collection(ALDER) });
    await send(box, 'fires 47.5,-121.2', SAT);
    box.wfigs.handler = () => collection();
    box.setClock(NOW + 2 * HOUR);
    expect((await send(box, 'update', SAT)).text).toMatch(/Alder Fire .*LEFT THE LIST.*does not mean over/);
  });

  test('a place with no coverage is answered in one part', async () => {
    const { parts } = await send(withPct(), 'fires 55.5,-121.3', SAT);
    expect(parts).toEqual([expect.stringMatching(/NO COVERAGE.*911\.$/)]);
  });

  test('zooming far in keeps the fire in view', async () => {
    const { maps } = await send(sampleSandbox(), ['fires near stevens pass', 'zoom way in'], { fullMaps: true });
    expect((await ofFile(maps[0])).find(isFire).count).toBeGreaterThan(50_000);
  });
});

describe('a model that looks in the wrong place, or says nothing of what it found', () => {
  const report = (location, more) => [use('fire_report', { location, ...more })];
  const NEAR = 'fires? 47.5,-121.25';

  test.each([
    [
      NEAR,
      [report('45.5,-121.25'), 'I looked.'],
      /^SAMPLE [\d-]+\.\nAlder Fire is 1.4 mi W of you.*No fire listed.* of 45.500/s,
    ],
    [`fires near Wenatchee? ${INSIDE}`, [report('Wenatchee'), 'I looked.'], OPENS_INSIDE],
    [NEAR, ['Have a great hike!'], /Alder Fire is 1.4 mi W of you.*Have a great hike/s],
    [NEAR, [[...report('Bend, OR'), ...report('47.5,-121.25')], 'I checked both.'], /^[^,]*Alder Fire is 1.4 mi/],
    [NEAR, [report('47.5,-121.25', { radiusMiles: 0.5 }), 'I looked.'], /^[^,]*Alder Fire is 1.4 mi/],
    ['pct mile 2400 nobo', [report('PCT mile 2400'), 'I looked.'], /crosses the trail 16 mi ahead, mi 2416/],
    ['fires near skykomish', [report('Skykomish', { radiusMiles: 1 }), 'I looked.'], /Alder Fire is 13 mi S of Sky/],
    [
      'fires within 1 mi of skykomish',
      [report('Skykomish', { radiusMiles: 1 }), '{f1}'],
      /No fire listed within 1 mi of Sky/,
    ],
    [
      'pct mile 2400 nobo',
      [report('PCT mile 2400', { heading: 'south' }), '{f1}'],
      /crosses the trail 16 mi ahead, mi 2416/,
    ],
    ['fires pct mile 2330 nobo', [report('White Pass'), 'I looked.'], /crosses the trail 86 mi ahead, mi 2416/],
    [
      'fires near skykomish',
      [[use('retrieve_wildfire_layer', { location: 'Skykomish' })], 'I looked.'],
      /Alder Fire is/,
    ],
    ['fires near waptus lake', [report('Waptus Lake'), 'I found nothing for Waptus Lake.'], /Fires NOT checked/],
    [
      'fires near the pct',
      [[use('retrieve_trail_layer', { trailName: 'PCT' }), use('generate_map')], 'Here.'],
      /Alder Fire crosses the trail/,
    ],
    ['fires near skykomish', ['Have a great hike!'], /Alder Fire is 13 mi S of Sky/],
  ])('to "%s", after %j', async (text, steps, reply) => {
    const box = withPct();
    await serveModel(box, ...steps);
    expect((await send(box, text)).text).toMatch(reply);
  });
});
