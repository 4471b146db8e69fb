// What someone meets in their first few texts and maps.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { collection, feature } from '../../support/geo.ts';
import { sandbox } from '../../support/sandbox.ts';

test('MORE keeps the label of the data that it came from, whatever data is now in use', async () => {
  const box = sandbox();
  await box.json('chat', '--sample', '--device', 'satellite', 'fires near the PCT');
  for (const _ of ['first', 'second'])
    expect((await box.json('chat', 'more')).parts[0]).toMatch(/^(\(\d\/\d\) )?SAMPLE 2026-08-14\./);
});

test('with no model, a text in unknown words is told so', async () => {
  const { parts } = await sandbox().json('chat', '--sample', 'where can I get off the trail?');
  expect(parts.join(' ')).toMatch(/SOS.*I did not understand\.\sFires NOT checked/s);
});

test('waypoints keep their names when they are coloured by a field', async () => {
  const box = sandbox();
  const point = (name, type, lon) => feature('Point', [lon, 47.5], { name, type });
  const file = box.write('w.geojson', collection(point('Larch', 'camp', -121.4), point('Tarn', 'water', -121.3)));
  const { path } = await box.json('render', file, '--color-by', 'type', '-o', 'w.svg');
  expect(readFileSync(path, 'utf8')).toMatch(/>Larch<\/text>/);
});
