import { beforeEach, expect, test } from 'vitest';
import { packagePath } from '../../../src/base/package.ts';
import { send } from '../../support/chat.ts';
import { ALDER, collection, HERE, HOUR, NOW } from '../../support/geo.ts';
import { liveSandbox } from '../../support/live.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';
import { Reply } from '../../support/server.ts';
import { skipWaits } from '../../support/shortcuts.ts';

beforeEach(skipWaits);

const SAT = { device: 'sat' };
const AT_SNOQUALMIE = 'inreachlink.com/ZZ1  (47.4280, -121.4135)';

test('the keyword responder passes the eval', { timeout: 180_000 }, async () => {
  const { code, stdout } = await sandbox().run('test', packagePath('test/eval/texts.yaml'));
  expect(stdout).toMatch(/^(\d\d) of \1 turns passed/m);
  expect(code).toBe(0);
});

test('the session remembers the position and the device', async () => {
  const box = sampleSandbox();
  expect(await send(box, `fires? ${AT_SNOQUALMIE}`)).toMatchObject({ device: 'sat', maps: [] });
  const again = await send(box, 'any fires near me');
  expect(again).toMatchObject({ device: 'sat', maps: [], position: { lat: 47.428, lon: -121.4135 } });
  expect(again.text).toContain('Alder Gap Fire is 14 mi NE of you');
  expect(again.tools[0].result.from).toBe('47.428,-121.414');
  expect((await send(box, ['send pics', 'fires'])).maps).toHaveLength(1);
  expect((await send(box, 'no pics')).device).toBe('sat');
  expect(await box.queued()).toEqual([]);
});

test('what was typed beats what was appended', async () => {
  const box = sampleSandbox();
  expect((await send(box, `fires 47.7,-121.1 ${AT_SNOQUALMIE}`)).position).toEqual({ lat: 47.7, lon: -121.1 });
  expect((await send(box, `fires near Stevens Pass ${AT_SNOQUALMIE}`)).parts[0]).toContain('of Stevens Pass');
  expect((await send(box, `fires near Nosuchplace ${AT_SNOQUALMIE}`)).text).toMatch(/Nosuchplace.*of you/);
});

test.each(['fires? inreachlink.com/ZZ1  (0.0000, 0.0000)', 'fires? we are 2 people, 15.5 miles in'])(
  '"%s" is no position',
  async (text) => {
    const reply = await send(sampleSandbox(), text);
    expect(reply).toMatchObject({ position: null, tools: [] });
    expect(reply.text).toContain('NOT checked');
  },
);

test('a mile that cannot be placed does not leave the old position standing', async () => {
  const reply = await send(sampleSandbox(), [HERE, 'pct mile 300'], SAT);
  expect(reply.position).toBeNull();
  expect(reply.text).toContain('Fires NOT checked');
});

test('a question back can be answered by number or by name', async () => {
  const box = await liveSandbox();
  expect((await send(box, 'fires near Harpers Ferry', SAT)).text).toMatch(
    /1\) Harpers Ferry, IA 2\) Harpers Ferry, WV/,
  );
  expect((await send(box, '2')).text).toContain('within 25 mi of Harpers Ferry, WV');
  const other = await liveSandbox();
  expect((await send(other, ['fires near Harpers Ferry', 'wv'], SAT)).text).toContain('of Harpers Ferry, WV');
});

test('"update?" fetches again for the remembered place, and says how old that position is', async () => {
  const box = await liveSandbox({ perimeters: collection(ALDER) });
  await send(box, `fires ${HERE}`, SAT);
  box.setClock(NOW + 14 * HOUR);
  const { text } = await send(box, 'update?');
  expect(box.wfigs.requests).toHaveLength(4);
  for (const words of ['mapped 23h ago', 'Since 14h ago: same outlines', 'is from 14h ago'])
    expect(text).toContain(words);
});

test('with every source down there is no map to look clean', async () => {
  const down = () => new Reply(500, '<html>');
  const reply = await send(
    await liveSandbox({ perimeters: down, incidents: down, firms: down }),
    `any fires (${HERE})`,
  );
  expect(reply).toMatchObject({ status: 'unavailable', maps: [] });
  expect(reply.text).toMatch(/^Could NOT check fires/);
});

test('a trail that is not loaded is named, and the place is still answered', async () => {
  const { text, maps } = await send(sampleSandbox(), 'fires near Stevens Pass with the Colorado Trail');
  expect(text).toMatch(/Marmot Ridge Fire is.*"Colorado Trail" is not loaded/s);
  expect(maps).toHaveLength(1);
});

test('a new subject starts a new map', async () => {
  const box = sampleSandbox();
  await send(box, ['fires near Stevens Pass with the PCT', 'fires near Skykomish']);
  expect((await box.session()).maps.map(({ layers }) => layers.map(({ type }) => type).join())).toEqual([
    'wildfires,trail,hotspots,evacuations,closures',
    'wildfires,hotspots,evacuations,closures',
  ]);
});

test('Spanish is answered in Spanish, caveats included', async () => {
  const { text } = await send(sampleSandbox(), 'hay incendios cerca? estoy en la milla 2420 del pct rumbo norte', SAT);
  expect(text).toMatch(
    /Incendio Alder Gap cruza el sendero 14 mi adelante.*borde a 4\.6 mi al NE de ti.*CERRADO.*Pueden faltar.*cierres/,
  );
});

test.each([
  'leavenworth',
  'how about leavenworth',
  'firs near Leavenworth',
  'is leavenworth safe',
  'any fires leavenworth area right now or not',
  'Leavenworth fires? we are driving there tomorrow',
  'fires within 900 miles of leavenworth',
])('"%s" is about that town, not the last position', async (text) => {
  expect((await send(sampleSandbox(), [HERE, text], SAT)).parts[0]).toContain('of Leavenworth, WA');
});

test.each([
  ['is it clear ahead?', /cannot judge/],
  ['which way should i go to get out', /cannot judge/],
  ['ash falling on us', /Trust what you see/],
  ['fires, i dont see any smoke', /^(?!.*Trust what you see)/],
  ['🔥?', /Alder Gap/],
  ['marmot ridge fire update', /^[^,]*Marmot Ridge Fire is/],
  ['fires 47.9 -1211.3', /could not read those coordinates.*NOT checked/],
  ['any fires up the zorbly drainage', /Alder Gap.*no new place/],
  ['fires near hay creek', /do not know a place/],
  ['no fires?', /Alder Gap/],
  ['am i in danger', /Alder Gap.*cannot judge/],
  ['what about the fire', /Alder Gap(?!.*no new place)/],
  ['skykomish', /of Skykomish, WA/],
  ['thanks', /^SAMPLE [\d-]+\. Text "update" for a new check\.$/],
])('after a position, "%s" gets %s', async (text, words) => {
  expect((await send(sampleSandbox(), [HERE, text], SAT)).text).toMatch(words);
});
