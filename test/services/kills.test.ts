import { cpSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/base/package.ts';
import { loadLayer } from '../../src/engine/store/queue.ts';
import { line } from '../support/geo.ts';
import { ofFile } from '../support/pixels.ts';
import { sandbox, tempFolder } from '../support/sandbox.ts';

test.each([
  { args: ['queue', 'file', 'trail.geojson'], after: 'trail-0 trail-1 /' },
  { args: ['render', '--bare', '--size', '64x64'], after: '/ map-0' },
])('a kill at any write of $args.0 leaves the store as it was before or after', async ({ args, after }) => {
  const box = sandbox();
  box.write('trail.geojson', line(-121.4, 47.4, -121.3, 47.5));
  await box.run('queue', 'file', 'trail.geojson');
  const before = tempFolder();
  cpSync(box.home, before, { recursive: true });

  const states = new Set();
  for (let write = 1; ; write++) {
    rmSync(box.home, { recursive: true });
    cpSync(before, box.home, { recursive: true });
    const env = { CRASH_AT: `${write}`, NODE_OPTIONS: `--require="${packagePath('test/support/crash-at-write.cjs')}"` };
    const { signal, stderr } = await box.start(args, { env }).done;
    if (stderr.includes('never crashed')) break;
    expect(signal).toBe('SIGKILL');

    const { store } = await box.open();
    const { queue, maps } = await store.read('default');
    for (const ref of [...queue, ...maps.flatMap((map) => map.layers)])
      expect((await loadLayer(store, ref)).features.count).toBe(1);
    for (const { path } of maps) expect((await ofFile(path)).width).toBe(64);
    states.add([...queue.map(({ layerId }) => layerId), '/', ...maps.map(({ mapId }) => mapId)].join(' '));
    expect((await box.call('retrieve_file_layer', { path: 'trail.geojson' })).result.status).toBe('queued');
  }
  expect([...states]).toEqual(['trail-0 /', after]);
});
