// Many maps at once: a batch beside Mapnik, and a bulletin. Both need the reference data.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { grouped, inProject, printTable, race, ridgetext, verdict } from './measure.js';
import { findMapnik } from './peers/install.js';

const VIEWS = 29;
const SIZE = 1024;
const ZOOMS_AND_TARGETS = [
  [9, 1.8],
  [8, 1.3],
];
const TRAIL_STROKES = [
  ['#ffffff', 10],
  ['#4b1d8f', 6],
];

export function benchPublishing({ workloads, folder, env, runs }) {
  const { files } = workloads.find(({ name }) => name === 'R') ?? {};
  if (!files) return console.log('\nThe batch and the bulletin are left out: there is no reference data.');
  const trail = JSON.parse(readFileSync(files[1], 'utf8'));
  const { coordinates } = (trail.features?.[0] ?? trail).geometry;
  const python = findMapnik();
  function batchAt([zoom, target]) {
    const viewsFor = (program) =>
      Array.from({ length: VIEWS }, (_, at) => {
        const [lon, lat] = coordinates[Math.floor(((at + 0.5) * coordinates.length) / VIEWS)];
        return { lon, lat, zoom, output: join(folder, `view-${zoom}-${at}-${program}.jpg`) };
      });
    const jobs = join(folder, 'jobs.jsonl');
    const lines = viewsFor('batch').map(({ lon, lat, ...job }) => JSON.stringify({ center: `${lat},${lon}`, ...job }));
    writeFileSync(jobs, lines.join('\n'));
    const peerJob = { files, views: viewsFor('mapnik'), size: SIZE, hasPoints: false, trailStrokes: TRAIL_STROKES };
    const { batch, mapnik } = race(
      {
        batch: ridgetext('render', ...files, '--bare', '--base', 'none', '--size', `${SIZE}x${SIZE}`, '--batch', jobs),
        mapnik: python && [python, inProject('bench/peers/with_mapnik.py'), JSON.stringify(peerJob)],
      },
      env,
      runs,
    );
    const ratio = mapnik?.ms / batch.ms;
    return [
      `${VIEWS} bare views along the PCT at zoom ${zoom}, over Mapnik`,
      ratio
        ? `${ratio.toFixed(2)}× (${grouped(batch.ms)} against ${grouped(mapnik.ms)} ms)`
        : `${grouped(batch.ms)} ms`,
      ratio ? `${target}× ${verdict(ratio >= target)}` : 'not run',
    ];
  }
  const batches = ZOOMS_AND_TARGETS.map(batchAt);
  const { bulletin } = race(
    { bulletin: ridgetext('bulletin', join(folder, 'bulletin'), ...files, '--sections') },
    env,
    runs,
  );
  printTable(
    'Many maps',
    ['', 'Measured', 'Target'],
    [
      ...batches,
      ['A bulletin of its 29 sections', `${grouped(bulletin.ms)} ms`, `8,000 ms ${verdict(bulletin.ms < 8000)}`],
      ['Its peak memory', `${grouped(bulletin.mb)} MB`, `500 MB ${verdict(bulletin.mb < 500)}`],
    ],
  );
}
