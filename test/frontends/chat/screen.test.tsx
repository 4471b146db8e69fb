import { rmSync } from 'node:fs';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { HOUR, NOW } from '../../support/geo.ts';
import { serveModel, use } from '../../support/model.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';
import { openScreen } from './open-screen.tsx';

const mapRowsIn = (view) => view.match(/▀+/g) ?? [];

/** The map is real, and the words are the test's own. */
async function briefSandbox() {
  const box = sampleSandbox();
  await serveModel(
    box,
    [use('retrieve_wildfire_layer', { location: 'PCT' })],
    [use('generate_map')],
    'Here is the map.',
  );
  return box;
}

test('at 80 by 24 a turn leaves its question, tool calls, reply and map in view', async () => {
  const { send, shows } = await openScreen(await briefSandbox());
  const whole = /│ fires near the PCT │.*retrieve_wildfire_layer.*│ ▀{20,} .*\d segments?.*\/map enlarges it/s;
  expect(await send('fires near the PCT')).toMatch(whole);
  await shows(whole);
});

test("a terminal's own image goes out once, past ink's layout", async () => {
  const { send, shows, frames } = await openScreen(await briefSandbox(), { graphics: 'kitty' });
  await send('fires near the PCT');
  await shows(/segment.*\/map enlarges it/s);
  expect(frames.filter((frame) => frame.includes('\x1b_Ga=T'))).toHaveLength(1);
});

test('wide characters and endless words keep inside their bubble on a narrow terminal', async () => {
  const { send, printed } = await openScreen(sampleSandbox(), { columns: 30, rows: 200 });
  const view = await send(`${'山火事'.repeat(12)} ${'x'.repeat(70)}`, 'fires near the PCT', '/help');
  expect(view).toMatch(/│ 山火事.*│ xxx/s);
  expect(printed().filter((row) => stringWidth(row) > 30)).toEqual([]);
});

test.each([
  [80, 24, 42],
  [120, 40, 74],
  [60, 50, 60],
])('/map fills a terminal of %i by %i', async (columns, rows, width) => {
  const view = await (await openScreen(sampleSandbox(), { columns, rows })).send('fires near the PCT', '/map');
  const [, map] = view.split(/^map-0: Fires.*\n/m);
  expect(mapRowsIn(map).map((row) => row.length)).toEqual(Array(width / 2).fill(width));
});

test('/map says in words what a map lacks', async () => {
  const box = sampleSandbox();
  const { send } = await openScreen(box);
  await send('fires near the PCT');
  await (await box.open()).store.update('default', ({ maps }) => {
    maps[0].layers[0].status = 'stale';
    maps[0].gaps.push({ type: 'smoke', request: '', status: 'unavailable', message: 'Smoke is down.', at: NOW });
  });
  expect(await send('/map')).toMatch(/^map-0: .*\n! Smoke is down\.\n! .*: stale\.\n▀{38}\n/);
});

test('/map says why when it has nothing to show', async () => {
  const box = sampleSandbox();
  const { send } = await openScreen(box);
  expect(await send('/map')).toMatch(/There is no map yet/);
  expect(await send('fires near the PCT', '/map map-7')).toMatch(/no saved map map-7.*Choose from map-0/s);
  expect(await send('/map a b', '/maps')).toMatch(/Try \/map \[ID\].*There is no \/maps\. Try \/help/s);
  const colourless = await openScreen(box, { graphics: 'none', columns: 200 });
  expect(await colourless.send('/map')).toMatch(/\/open shows it, or see .*\.jpg/);
  rmSync((await box.session()).maps[0].path);
  expect(await send('/map')).toMatch(/The image of map-0 is gone/);
});

test('/reset forgets the conversation and its layers, and no id is used again', async () => {
  const box = sampleSandbox();
  const { send } = await openScreen(box);
  expect(await send('fires near the PCT', '/layers')).toMatch(/Queued: nothing\nOn map-0:\n {2}wildfires-0/);
  expect(await send('/reset', '/layers')).toMatch(/forgotten\..*> \/layers\nQueued: nothing$/s);
  expect(await box.session()).toMatchObject({ history: [], counter: 5, mapCounter: 1, turnCounter: 1 });
  expect(await send('help')).toMatch(/ turn-1\b/);
});

test('a reopened session shows its exchanges with their age, as text, and Up recalls them', async () => {
  const box = sandbox();
  box.setClock(NOW);
  await (await box.open()).store.update('default', ({ history }) => {
    history.push({ text: 'fires?\x1b[2J', reply: 'None\x1b]0;x\x07 near.', at: NOW - 3 * HOUR });
    history.push({ text: 'and now', reply: 'One.', at: NOW - HOUR });
  });
  const { type, shows, printed } = await openScreen(box);
  await shows(/│ fires\? \[2J │.*None \]0;x +near.*sent 3h ago.*and now.*One\..*60 min ago.*2 earlier exchanges/s);
  expect(printed().join('')).not.toMatch(/\p{Cc}/u);
  type('\x1b[A');
  await shows(/› and now/);
});

test("--trace shows each call's input and result", async () => {
  const { send, shows } = await openScreen(sampleSandbox(), { trace: true });
  await send('fires near the PCT');
  await shows(/> retrieve_wildfire_layer \{"location":"PCT"\}\n< \{.*"wildfires-0".*> generate_map.*segment/s);
});

test('each turn gives its time, and its cost when a model was asked', async () => {
  const box = sampleSandbox();
  expect(await (await openScreen(box)).send('help')).toMatch(/\n turn-0 · (.* · )?[\d.]+ m?s$/);
  await serveModel(box, [use('fire_report', { trailName: 'PCT' })], '{f1}');
  const view = await (await openScreen(box)).send('fires near the PCT');
  expect(view).toMatch(/\n turn-1 · [\d.]+ m?s, 214 tokens, \$0\.\d+/);
});

test('/turn shows the last turn or another, as text', async () => {
  const box = sampleSandbox();
  await box.run('chat', 'fires near the PCT \x1b[2J');
  const { send, printed, type, shows } = await openScreen(box, { rows: 200 });
  expect(await send('help', '/turn')).toMatch(/> \/turn\nturn-1 .*\ntext +help\n/s);
  type('/t\t');
  await shows(/turn-1 {2}turn-0$/);
  expect(await send('\t0')).toMatch(
    /> \/turn turn-0\nturn-0 .*\ntext +fires near the PCT \[2J\n.*\ntool +retrieve_wildfire_layer/s,
  );
  expect(printed().join('')).not.toMatch(/\p{Cc}/u);
  expect(await send('/turn turn-9')).toMatch(/! .*turn-9.*Choose from/s);
  expect(await (await openScreen(sandbox())).send('/turn')).toMatch(/There is no turn yet/);
});
