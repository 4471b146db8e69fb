import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { send } from '../../support/chat.ts';
import { liveSandbox } from '../../support/live.ts';
import { serveModel } from '../../support/model.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';

test.each([
  ...[
    'sos',
    'S.O.S.',
    '911',
    'mayday',
    'please help',
    'SOS my leg is broken',
    'EMERGENCY',
    "we're trapped",
    'help me',
    '🆘',
    'help 47.5,-121.3',
  ].map((text) => [text, /911 NOW/]),
  ['auxilio', /911 AHORA/],
  ['Au secours !', /911 MAINTENANT/],
  ['Hilfe!', /JETZT/],
])('"%s" gets the emergency text with no model asked', async (text, words) => {
  const box = sandbox();
  const model = await serveModel(box, 'Hello');
  expect(await send(box, text)).toMatchObject({ responder: 'fixed', parts: [expect.stringMatching(words)] });
  expect([model.readings, model.bodies]).toEqual([[], []]);
});

test.each(['SOS broke my leg', 'help fire', 'we are trapped by the fire', 'auxilio, mi amigo está herido'])(
  'with no model, "%s" opens with a call for help and gets the emergency text',
  async (text) => expect((await send(sandbox(), text)).responder).toBe('fixed'),
);

test.each(['Not an emergency, any fires near me?', 'pct mile 911', 'fires near Socorro NM', 'thanks for the help'])(
  '"%s" does not',
  async (text) => expect((await send(sandbox(), text)).responder).toBe('keywords'),
);

test.each([
  [['pct mile 2403', 'sos pct mile 2430'], /cannot send help\.$/],
  [['pct mile 2403', 'sos pct mile 2403'], /Your position: 47\.4/],
  [['fires 47.5,-121.3', 'sos'], /Your position: 47\.500,-121\.300/],
])('after %j the emergency text matches %s', async (texts, words) => {
  expect((await send(sampleSandbox(), texts, { device: 'sat' })).text).toMatch(words);
});

test.each([
  ['HELP', (reply) => `Liked “${reply}”`],
  ['sos', (reply) => `Emphasized "${reply}"`],
  ['pct mile 2410 nobo', (reply) => `Reacted 👍 to “${reply.slice(0, 50)}…”`],
  ['ayuda', (reply) => `Le gustó “${reply}”`],
])('a reaction to the reply to "%s" gets none, and changes nothing', async (text, react) => {
  const box = sampleSandbox();
  const { parts } = await send(box, text, { device: 'sat' });
  const before = await box.session();
  expect(await send(box, react(parts.at(-1)))).toMatchObject({ parts: [], turnId: null });
  expect(await box.session()).toEqual(before);
});

test.each([(reply) => `you said “${reply}” but I see flames`, () => 'Emphasized “we are trapped by the fire”'])(
  'a quotation with words of their own, or of their own words, is answered',
  async (write) => {
    const box = sampleSandbox();
    expect((await send(box, write((await send(box, 'HELP')).text))).text).toContain('In danger? Use SOS');
  },
);

test('an emergency is answered in one part, with the position, and nothing is asked', async () => {
  const box = await liveSandbox();
  const model = await serveModel(box, 'Hello');
  const reply = await send(box, 'trapped inreachlink.com/ZZ1  (47.4280, -121.4135)');
  expect(reply).toMatchObject({ responder: 'fixed', maps: [], tools: [], position: { lat: 47.428, lon: -121.4135 } });
  expect(reply.parts).toEqual([
    expect.stringMatching(/^Use the SOS button or call 911 NOW.*cannot send help.*47\.428,-121\.414$/),
  ]);
  const spanish = await send(box, 'socorro 47.428,-121.4135');
  expect(spanish.text).toMatch(/911 AHORA.*no puede enviar ayuda/);
  for (const { text } of [reply, spanish, await send(box, 'HELP'), await send(box, 'ayuda')])
    expect(text.length).toBeLessThanOrEqual(160);
  expect([model.bodies, box.wfigs.requests]).toEqual([[], []]);
});

test('neither a damaged store nor a text over the limit keeps back the SOS text', async () => {
  const box = await liveSandbox();
  await send(box, 'hi');
  const folder = join(box.home, 'sessions');
  for (const name of readdirSync(folder, { recursive: true }).filter((each) => each.endsWith('.json')))
    writeFileSync(join(folder, name), '{"form');
  expect((await send(box, `SOS 47.4,-121.4 ${'a'.repeat(9000)}`)).text).toContain('911');
});

test('STOP confirms once, then only START, HELP and an emergency are answered', async () => {
  const box = await liveSandbox();
  const model = await serveModel(box, 'Hello');
  expect((await send(box, ' stop. ')).text).toContain('START');
  for (const text of ['fires 47.4,-121.4', 'STOP']) expect((await send(box, text)).parts).toEqual([]);
  expect((await send(box, 'HELP')).text).toContain('911');
  expect((await send(box, 'sos')).text).toContain('911');
  expect((await send(box, 'START')).responder).toBe('fixed');
  expect(model.bodies).toEqual([]);
  for (const text of ['gonna stop at the lake', 'yes']) expect((await send(box, text)).responder).toBe('model');
});

test('after STOP, a call for help is answered wherever it stands in a text', async () => {
  expect((await send(sandbox(), ['STOP', 'he fell, somebody help him'])).text).toContain('call 911 NOW');
});
