import { describe, expect, test } from 'vitest';
import { newSession } from '../../../src/engine/store/session.ts';
import { parse } from '../../../src/wildfire/read/grammar/parse.ts';
import { commandIn } from '../../../src/wildfire/read/grammar/whole-text.ts';
import { toMessage } from '../../../src/wildfire/read/message.ts';
import { send } from '../../support/chat.ts';
import { sampleSandbox } from '../../support/sandbox.ts';

const read = (text, memory = {}) => parse(toMessage(text), memory);

test.each([
  ['pct mm 2410 nobo', { locations: ['PCT mile 2410'], hiker: { mile: 2410 }, settings: { heading: 'north' } }],
  ['milla 652,5 del pct rumbo sur', { locations: ['PCT mile 652.5'], language: 'es', settings: { heading: 'south' } }],
  ['je suis au mile 2410 du pct vers le nord', { hiker: { mile: 2410 }, language: 'fr' }],
  ['Feuer bei Stevens Pass in km', { locations: ['Stevens Pass'], language: 'de', settings: { units: 'km' } }],
  ['AT 1025 sobo', { locations: ['AT mile 1025'] }],
  ['FIRES AT STEVENS PASS', { locations: ['STEVENS PASS'], trailName: undefined }],
  ['pct miles 2,400-2,450', { trailName: 'PCT miles 2400-2450', hiker: undefined }],
  ['fires btwn 2393.1, 2464.0 pct', { trailName: 'PCT miles 2393.1-2464' }],
  [
    'fires on WA sec J, last 24h heat, 10 mi either side',
    { trailName: 'PCT WA section J', heatHours: 24, radiusMiles: 10 },
  ],
  ['pct section e in oregon', { trailName: 'PCT oregon section E' }],
  ['oregon pct', { trailName: 'PCT oregon', locations: [] }],
  ['fires in washington', { locations: ['washington'] }],
  ['fires near Bend OR w/in 15mi', { locations: ['Bend OR'], radiusMiles: 15 }],
  ['fires near North Bend within 30 km', { locations: ['North Bend'], radiusMiles: expect.closeTo(18.64) }],
  ['White river fire update', { locations: ['White river fire'] }],
  ['incendio Bolt Creek', { locations: ['Bolt Creek fire'] }],
  ['fires on the wonderland trail', { trailName: 'wonderland trail' }],
  ['from Snoqualmie Pass to Stevens Pass', { trailName: 'PCT Washington Section J', locations: [] }],
])('"%s" is in the grammar', (text, request) => {
  expect(read(text)).toMatchObject({ isWhole: true, ...request });
});

test.each([
  'i am on fire',
  'we are in the fire',
  'fire all around us',
  "I'm in Hurt",
  'met a sobo who said mile 2410',
  'did 20 miles 3 days running',
  'will reach camp by 2300',
])('"%s" is not, and so says nothing of where anyone is', (text) => {
  const memory = { position: { name: 'PCT mi 2290' } };
  expect(read(text, memory)).toMatchObject({ isWhole: false, hiker: undefined, settings: { heading: undefined } });
});

describe('on the sample', () => {
  test.each([
    [['fires? temps 45.5, 88.2 today. now at 47.55, -121.15'], /47\.550,-121\.150 is INSIDE the Alder Gap Fire/],
    [['fires 47-33.0N 121-09.0W'], /You are INSIDE the Alder Gap.*heat 1 mi NE of you/],
    [
      ['any fires ahead? inreachlink.com/ABC (47.4621, -121.2879)'],
      /8 mi NE of you and crosses the trail at mi 2434\.7-2439\.5/,
    ],
    [['I see smoke to the northeast'], /^(?!.*North East).*I need your coordinates.*Trust what you see/],
    [['fires on the pct', 'hows the marmot ridge fire'], /^[^,]*Marmot Ridge Fire is 2\.8 mi SE of mile 2460\.2/],
    [['in km', 'pct mile 2410 nobo'], /crosses the trail 39 km ahead, mi 2434\.7-2439\.5\. 1,678 ha.*32 km ahead/],
    [['pct mile 2436 nobo'], /You are INSIDE.*heat 0\.44 mi SE of you/],
    [['fire around me'], /Fires NOT checked.*SOS/],
    [['in km', 'in miles', 'pct mile 2410'], /8 mi NE of you/],
    [
      ['pct mile 2410', 'let me know if it gets closer'],
      /Watching 25 mi around PCT mi 2410 for 14 days.*not an all-clear/s,
    ],
  ])('%j gets %s', async (texts, reply) => {
    expect((await send(sampleSandbox(), texts, { device: 'sat' })).text).toMatch(reply);
  });

  test('naming a fire keeps the trail, in the text and on later maps', async () => {
    const box = sampleSandbox();
    const { text } = await send(box, ['pct mile 2425 nobo', 'does the alder gap fire cross the trail']);
    expect(text).toContain('crosses the trail 9.7 mi ahead, mi 2434.7-2439.5');
    await send(box, 'zoom out');
    expect((await box.session()).maps.map(({ layers }) => layers.some(({ type }) => type === 'trail'))).toEqual([
      true,
      true,
      true,
    ]);
  });

  test('`report` of a fire is still about that fire', async () => {
    const report = await sampleSandbox().json('report', '--near', 'Alder Gap fire');
    expect(report).toMatchObject({ place: 'Alder Gap Fire (WA)', trail: null });
  });

  test('`report` finds the trail under a position too', async () => {
    const { trail, fires } = await sampleSandbox().json('report', '--near', '47.4621,-121.2879');
    expect([trail.positionMile, fires[0].crossings]).toEqual([expect.closeTo(2410, 1), [[2434.789, 2439.435]]]);
  });
});

describe('a text that an inReach signed', () => {
  const LINK = 'inreachlink.com/ZZ9';

  test.each([
    [`Stop ${LINK}  - Robin Quill`, 'stop'],
    [`stop ${LINK}  - robin quill`, 'stop'],
    [`Stop ${LINK}  - Socorro Vega`, 'stop'],
    [`More ${LINK}  (47.4280, -121.4135) - Robin Quill`, 'more'],
    [`here ${LINK} - Need Help`, 'emergency'],
    [`${LINK}  - Help Broken Leg`, 'emergency'],
    [`stop ${LINK}  - need help`, undefined],
  ])('%s is %s', (text, kind) => {
    expect(commandIn(text, newSession())?.kind).toBe(kind);
  });

  test('places the hiker', async () => {
    const { position } = await send(sampleSandbox(), `pct mile 2410 sobo ${LINK}  - Robin Quill`);
    expect(position).toEqual({ lat: expect.closeTo(47.462), lon: expect.closeTo(-121.288) });
  });
});

test.each([
  ['fires in 30 km', 18.64],
  ['any fires near Bend in 10 miles', 10],
  ['incendios en 30 km', 18.64],
  ['in 30 km', 18.64],
  ['fires? camp in 5 miles', undefined],
  ['Stevens Pass in 5 miles, any fires', undefined],
  ['fire at 2 miles', undefined],
])('the radius of "%s" is %s', (text, miles) => {
  expect(read(text).radiusMiles).toEqual(miles && expect.closeTo(miles));
});

test.each([
  ['fires on the pct from Etna to Ashland', 'PCT from Etna to Ashland'],
  ['pct between Skykomish and Stevens Pass', 'PCT from Skykomish to Stevens Pass'],
  ['fires near Etna and Ashland on the pct', 'PCT'],
])('the trail of "%s" is %s', (text, trailName) => {
  expect(read(text).trailName).toBe(trailName);
});

test.each([
  [['fires in 30 km'], 'fire_report', { location: 'PCT mi 2410', radiusMiles: expect.closeTo(18.64) }],
  [['how far is that from me'], 'fire_report', { location: 'PCT mi 2410' }],
  [['the Tin Cup fire', 'how far is that from me'], 'fire_report', { location: 'Tin Cup fire' }],
  [['fires in 30 km', 'how far away is it?'], 'fire_report', { location: 'PCT mi 2410' }],
  [
    ['fires near Stevens Pass', 'how far is that from me'],
    'measure_way',
    { location: 'PCT mi 2410', to: 'Stevens Pass' },
  ],
])('%j is answered from the position, which stands', async (texts, tool, input) => {
  const box = sampleSandbox();
  const { tools } = await send(box, ['pct mile 2410 nobo', ...texts]);
  expect(tools.find(({ name }) => name === tool)?.input).toEqual(input);
  const { position, heading } = (await box.session()).memory;
  expect([position.mile, position.maybeNowAt, heading]).toEqual([2410, undefined, 'north']);
});
