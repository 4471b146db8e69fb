// What must be the same the second time.
import { expect, test } from 'vitest';
import { collection, line, perimeter, replay, square } from '../../support/geo.ts';
import { serveModel, use } from '../../support/model.ts';
import { sampleSandbox, sandbox } from '../../support/sandbox.ts';

test('the demo prints the same each time', async () => {
  const box = sandbox();
  const demo = async () => (await box.run('demo')).stdout.replace(/Map: .*/, '');
  const first = await demo();
  expect(first).toContain('Lists can miss fires');
  expect(await demo()).toBe(first);
});

test.each(['keywords', 'model'])('with nothing near, a reply by %s keeps all of its scope', async (responder) => {
  const box = replay(sandbox(), {
    'perimeters.geojson': collection(perimeter('Out', [square(-121, 47.5, 0.01)], { attr_PercentContained: 100 })),
    'incidents.geojson': collection(),
    'trails/Sky Trail.geojson': collection(line(-121.3, 47, -121.3, 48)),
  });
  const turn = [[use('fire_report', { trailName: 'Sky Trail' })], 'Here is the list.'];
  if (responder === 'model') await serveModel(box, ...turn, ...turn);
  const ask = async () => (await box.json('chat', 'fires near the Sky Trail')).parts.join(' ');
  for (const reply of [await ask(), await ask()])
    for (const words of [/1 fire listed/, /Lists can miss/, /not checked/i, /Miles are measured/])
      expect(reply).toMatch(words);
});

test('a redraw keeps its base until another is named', async () => {
  const box = sampleSandbox({ RIDGETEXT_BASE: undefined });
  const bytesOf = async (...args) => (await box.json('render', ...args)).bytes;
  await bytesOf('--near', 'Stevens Pass', '--fires', '--size', '400', '--save', '--base', 'none');
  const plain = await bytesOf('--from', 'map-0', '--base', 'none');
  expect(await bytesOf('--from', 'map-0')).toBe(plain);
  expect(await bytesOf('--from', 'last')).toBe(plain);
  expect(await bytesOf('--from', 'last', '--base', 'atlas')).toBeGreaterThan(plain);
});
