// A store that version 1.1 wrote from the sample, with what is new in it. Like store-v1, it is never written again.
import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/base/package.ts';
import { collection, perimeter, replay, square } from '../support/geo.ts';
import { isFire, ofFile } from '../support/pixels.ts';
import { sampleSandbox } from '../support/sandbox.ts';

function opened() {
  const box = sampleSandbox({ RIDGETEXT_NOW: '2026-08-14T21:10:00Z', RIDGETEXT_SESSION: 'hiker' });
  cpSync(packagePath('test/fixtures/store-v1.1'), box.home, { recursive: true });
  return box;
}

test('its watches know what was told, and still have their file', async () => {
  const box = opened();
  expect(await box.json('watch')).toMatchObject([
    { watchId: 'watch-0', follows: true, expiresAt: '2026-08-28T21:00:00Z' },
    { watchId: 'watch-1', follows: false, expiresAt: '2026-09-13T21:00:00Z' },
  ]);
  expect(await box.json('watch', 'check')).toEqual([]);
  replay(box, { 'perimeters.geojson': collection(perimeter('Birch', [square(-121.6, 47.35, 0.01)])) });
  expect(await box.json('watch', 'check')).toContainEqual(
    expect.objectContaining({ watchId: 'watch-1', changes: [{ kind: 'crosses', name: 'Birch' }] }),
  );
});

test('its growth, closures and evacuations are listed and drawn, and so is its saved map', async () => {
  const box = opened();
  expect((await box.json('layers')).map(({ type }) => type)).toEqual(['growth', 'closures', 'evacuations']);
  expect((await box.json('render')).status).toBe('ok');
  const { path } = await box.json('render', '--from', 'map-0');
  expect((await ofFile(path)).find(isFire).count).toBeGreaterThan(3000);
});

test('its logged turn is shown and replayed, and who sent STOP stays stopped', async () => {
  const box = opened();
  const { parts, steps } = await box.json('turns', 'show', 'turn-0');
  expect([parts[0], steps.length > 0]).toEqual([expect.stringContaining('Watch ON for 14 days'), true]);
  expect((await box.json('turns', 'replay', 'turn-0')).after.parts[0]).toContain(
    'Alder Gap Fire crosses the trail 24 mi ahead',
  );
  expect((await box.json('chat', 'fires near the PCT', '--session', 'stopped')).parts).toEqual([]);
});
