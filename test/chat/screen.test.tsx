import { rmSync } from 'node:fs';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { exchangeEntries } from '../../src/chat/exchange.ts';
import { HOUR, NOW } from '../support/geo.ts';
import { serveModel, use } from '../support/model.ts';
import { sampleSandbox, sandbox } from '../support/sandbox.ts';
import { openScreen } from './open-screen.tsx';

const USAGE = { inputTokens: 0, outputTokens: 0, dollars: 0 };
const mapRowsIn = (view) => view.match(/▀+/g) ?? [];

test('at 80 by 24 the question, each tool call and the reply stay in view', async () => {
  const { send, shows } = await openScreen(sampleSandbox());
  const whole =
    /│ fires near Index │.*retrieve_wildfire_layer.* B to the model, [\d.]+ KB kept.*generate_map.*│ SAMPLE.*\d segments.*\/map shows the map/s;
  const view = await send('fires near Index');
  expect(view).toMatch(whole);
  expect(mapRowsIn(view)).toEqual([]);
  await shows(whole);
});

test.each([
  [120, 40, /│ SAMPLE.*│ +▀{48,}\n/],
  [80, 60, /^▀{48,}\n╭─+╮\n│ SAMPLE/m],
])('at %i by %i the map takes the room that is left', async (columns, rows, placed) => {
  const view = await (await openScreen(sampleSandbox(), { columns, rows })).send('fires near the PCT');
  expect(view).toMatch(/│ fires near the PCT │.*retrieve_wildfire_layer.*\/map enlarges it/s);
  expect(view).toMatch(placed);
  expect(Math.max(...view.split('\n').map((row) => stringWidth(row)))).toBeLessThanOrEqual(columns);
});

test("a terminal's own image goes out once, past ink's layout", async () => {
  const { send, shows, frames } = await openScreen(sampleSandbox(), { rows: 40, graphics: 'kitty' });
  await send('fires near the PCT');
  await shows(/│ SAMPLE.*\/map enlarges it/s);
  expect(frames.filter((frame) => frame.includes('\x1b_Ga=T'))).toHaveLength(1);
});

test('a longer reply folds the calls that worked, and the longest repeats its question', async () => {
  const used = (name, error) => ({ call: { name }, outcome: { name, result: {}, details: { error, keptBytes: 0 } } });
  const tools = [used('one'), used('two'), used('three'), used('four', { message: 'It is down.' })];
  const layOut = async (words) => {
    const reply = { parts: ['fire '.repeat(words)], maps: [], warnings: [], ms: 1, usage: USAGE };
    const display = { columns: 80, rows: 24, graphics: 'none' };
    return (await exchangeEntries({ question: 'any fires?', tools, reply, notes: [] }, display))[0].rows.join('\n');
  };
  expect(await layOut(150)).toMatch(/✓ one\(\).*✓ two\(\).*✗ four\(\)\n +failed: It is down\.\n╭─+╮/s);
  expect(await layOut(190)).toMatch(/✓ 3 calls: one, two, three\n ✗ four\(\)\n +failed: It is down\.\n╭─+╮/);
  expect(await layOut(240)).toMatch(/✓ 3 calls.*╭─ › any fires\? ─+╮/s);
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
  await shows(/> retrieve_wildfire_layer \{"location":"PCT"\}\n< \{.*"wildfires-0".*> generate_map.*│ SAMPLE/s);
});

test('each turn gives its time, and its cost when a model was asked', async () => {
  const box = sampleSandbox();
  expect(await (await openScreen(box)).send('help')).toMatch(/\n turn-0 · [\d.]+ m?s$/);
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
