import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findEmergency } from '../../src/agent/emergency.ts';
import { send } from '../support/chat.ts';
import { liveSandbox } from '../support/live.ts';
import { serveModel } from '../support/model.ts';

test.each([
  'sos',
  'S.O.S.',
  'SOS!!! fire',
  'No, SOS',
  'mayday',
  '911',
  'please call 911',
  'EMERGENCY',
  'this is an emergency',
  'need help now',
  'help me',
  'help, we are trapped',
  'surrounded by flames',
  "can't breathe, smoke everywhere",
  'my partner is unconscious',
  'broke my ankle at mile 2410',
  'not an emergency yet but we are trapped',
  "I'm lost and it's getting dark",
  'fire is closing in on us',
  'no way out',
  'send rescue',
  '🆘',
  'SOSSOS',
  'soos',
  'emergancy!!',
  'HELLLP',
  'somebody help',
  'fire! please help',
  'help im stuck',
  "we're surrounded",
  'the fire is coming right at us',
  'running from the fire',
  'stuck between two fires',
  'my tent is on fire',
  'friend passed out',
  "he isn't breathing",
  'I can not breathe',
  'my leg is broken',
  'got bit by a rattler',
  'need medical attention',
  'we are going to die',
])('"%s" is an emergency', (text) => expect(findEmergency(text)).toBe('en'));

test.each([
  'socorro',
  'AUXILIO!',
  'es una emergencia',
  'necesito ayuda',
  'estamos atrapados por el fuego',
  'no puedo respirar',
  'ayúdame',
  'por favor ayuda',
  'ayuda, hay fuego',
  'estamos rodeados',
  'me perdí',
  'el fuego nos está alcanzando',
])('"%s" is an emergency in Spanish', (text) => expect(findEmergency(text)).toBe('es'));

test.each([
  'Not an emergency, any fires near me?',
  'no emergency just checking',
  'this is not a real emergency',
  'no es una emergencia',
  'gonna stop at the lake',
  'pct mile 911',
  'fires 47.911,-121.4',
  'any emergency closures?',
  'help me find fires near Bend',
  "I don't need help, just a map",
  'nobody is injured',
  'is the trail burned?',
  'sosa fire update',
  'so smoky here',
  'fires near Socorro NM',
  'fires near Rescue CA',
  'need help with the map',
  'how much of the trail is burned',
  'the forest is burnt here',
  'need evac info for Skykomish',
  'ayúdame a encontrar incendios',
  'is Skykomish surrounded?',
  'is the trail on fire',
  "we're not trapped, just curious",
  'thanks for the help',
  'fires near Emergency Shelter',
])('"%s" is not', (text) => expect(findEmergency(text)).toBeUndefined());

test('an emergency is answered in one part, with the position, and nothing is asked', async () => {
  const box = await liveSandbox();
  const model = await serveModel(box, 'Hello');
  const reply = await send(box, 'trapped by fire inreachlink.com/ZZ1  (47.4280, -121.4135)');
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
