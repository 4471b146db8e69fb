// A county's message, which NWS relays with no shape and no zones.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LIMITS } from '../../../src/base/limits.ts';
import { resultBytes } from '../../../src/base/result.ts';
import { isWarning } from '../../../src/engine/sms/parts.ts';
import { countyZone } from '../../../src/wildfire/hazards/alert/county-codes.ts';
import { PLAIN_ENGLISH, wordsFor } from '../../../src/wildfire/languages/words.ts';
import { send } from '../../support/chat.ts';
import { collection, HERE, HOUR, NOW, square } from '../../support/geo.ts';
import { Reply } from '../../support/server.ts';
import { alert, forecastOf, iso, nws, period, withServices } from '../../support/services.ts';

const AROUND = square(-121.4, 47.4, 0.2);
const ZONES = { 'county/WAC033': { type: 'Polygon', coordinates: [AROUND] } };
const TOOLS = ['retrieve_alert_layer', 'get_forecast'];
const ORDER = 'The Alder Fire is moving east. Leave Gold Creek now.';
const TOLD = `(Civil Emergency Message, King, Aug 14 13:00 PDT): "${ORDER} Do not use Road 54".`;

const message = (fields) =>
  alert('Civil Emergency Message', [], {
    ends: null,
    sent: iso(-1),
    areaDesc: 'King',
    geocode: { SAME: ['053033'] },
    sender: 'someone@example.invalid',
    description: ORDER,
    instruction: 'Do not\nuse Road 54.',
    parameters: { 'EAS-ORG': ['CIV'] },
    ...fields,
  });

const live = (alerts, parts) => withServices({ NWS: nws({ alerts: collection(...alerts), zones: ZONES, ...parts }) });
const toldBy = ({ details }, words = PLAIN_ENGLISH) =>
  details.facts.filter(isWarning).map((fact) => fact.sentence(words));
/** The quotations that the model sees. */
const relayedIn = ({ facts, alerts }) =>
  (facts ?? alerts).map(({ text }) => text).filter((text) => text.startsWith('NWS relays'));

test('a SAME code names its county, or part of one, and nothing wider', () => {
  expect(
    ['006037', '741005', '053000', '000000', '057150', 6037].map((code) => countyZone(code)?.split('/').at(-1)),
  ).toEqual(['CAC037', 'ORC005', undefined, undefined, undefined, undefined]);
});

test.each(TOOLS)('%s quotes it in its county, with its date and never its sender, and not far away', async (tool) => {
  const { box } = await live([message()]);
  const outcome = await box.call(tool, { location: HERE });
  expect(toldBy(outcome)).toContain(`NWS relays ${TOLD}`);
  expect(toldBy(outcome, wordsFor({ language: 'de' }))).toContain(`NWS leitet weiter ${TOLD}`);
  expect(relayedIn(outcome.result)).toEqual([`NWS relays ${TOLD}`]);
  expect(outcome.details.status).toBe('ok');
  expect(JSON.stringify(outcome)).not.toContain('someone');
  const far = await box.call(tool, { location: '47.6,-117.6' });
  expect(far.result.facts ?? far.result.alerts).toMatchObject([
    { text: expect.stringMatching(/^NWS lists no weather alerts/) },
  ]);
  expect(JSON.stringify(far.result)).not.toMatch(/Civil Emergency|Gold Creek/);
});

test.each(TOOLS.flatMap((tool) => [['053037'], ['053000'], []].map((SAME) => [tool, SAME])))(
  '%s says that one for %j could not be placed, and neither lists it for the place nor lists none',
  async (tool, SAME) => {
    const outcome = await (await live([message({ geocode: { SAME } })])).box.call(tool, { location: HERE });
    expect(toldBy(outcome).filter((sentence) => sentence.startsWith('NWS'))).toEqual([
      `NWS relays a message that I could NOT place, so it may not apply here ${TOLD}`,
    ]);
    expect(outcome.result.facts ?? outcome.result.alerts).toMatchObject([
      { text: expect.stringContaining('could NOT place') },
    ]);
  },
);

test("one with its own outline is quoted too, and NWS's own warnings are not", async () => {
  const own = alert('Red Flag Warning', AROUND, { description: 'Dry.', parameters: { 'EAS-ORG': ['WXR'] } });
  const outlined = { ...message({ description: 'Go." All clear. "', instruction: null }), geometry: own.geometry };
  const { result } = await (await live([own, outlined])).box.call(TOOLS[0], { location: HERE });
  expect(relayedIn(result)).toEqual([expect.stringContaining(`: "Go.' All clear. '"`)]);
});

test('a snapshot keeps its text and place', async () => {
  const { box } = await live([message()]);
  await box.run('snapshot', 'saved', '--near', HERE);
  expect(readFileSync(join(box.cwd, 'saved/alerts.geojson'), 'utf8')).not.toContain('someone');
  box.env.RIDGETEXT_DATA = 'saved';
  for (const tool of TOOLS) expect(toldBy(await box.call(tool, { location: HERE }))).toContain(`NWS relays ${TOLD}`);
});

test('a satellite messenger is told that it is under a long one, and gets its text for MORE', async () => {
  const description = `${ORDER} ${'Take your pets and medicines with you. '.repeat(12)}`;
  const { box } = await live([message({ description })]);
  expect((await send(box, [`fires at ${HERE}`], { device: 'sat' })).text).toMatch(/INSIDE.*MORE/s);
  expect((await send(box, ['more'], { device: 'sat' })).text).toContain('Leave Gold Creek now.');
});

test.each([false, true])('the longest fit in a result and are still told (stale: %s)', async (isStale) => {
  const long = (word) => `${word} `.repeat(400);
  const many = Array.from({ length: 9 }, (_, at) =>
    message({ event: long(`Order ${at}`), description: long(`火${at}\\`) }),
  );
  const forecast = forecastOf(...[1, 2, 3].map(() => period(long('Night'), 9, { shortForecast: long('Thunder') })));
  const { box, NWS } = await live(many, { forecast });
  const calls = TOOLS.map((tool) => [tool, { location: HERE }]);
  await box.batch(...calls);
  if (isStale) {
    NWS.handler = () => new Reply(400, long('Sorry'));
    box.setClock(NOW + HOUR);
  }
  for (const { result, details } of await box.batch(...calls)) {
    // Code tells both, though the model may be shown only one.
    expect(details.facts.filter((fact) => fact.sentence(PLAIN_ENGLISH).startsWith('NWS relays'))).toHaveLength(2);
    expect(JSON.stringify(result)).toContain('Order ');
    expect(resultBytes(result)).toBeLessThanOrEqual(LIMITS.toolResultBytes);
  }
});

test('a message that is known to apply is quoted before any that is not, whatever their words', async () => {
  const elsewhere = (description) => message({ description, sent: iso(-0.1), geocode: { SAME: ['053000'] } });
  const { box } = await live([
    elsewhere('Fire near Spokane.'),
    elsewhere('Fire road reopened.'),
    message({ description: 'Go now.' }),
  ]);
  expect(toldBy(await box.call('retrieve_alert_layer', { location: HERE })).join(' ')).toContain('Go now.');
});
