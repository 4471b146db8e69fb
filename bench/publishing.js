// Many maps at once: a batch beside Mapnik, and a bulletin. Both need the reference data.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { grouped, inProject, printTable, race, ridgetext, verdict } from './measure.js';
import { findMapnik } from './peers/install.js';

const VIEWS = 29;
const SIZE = 1024;
const TRAIL_STROKES = [
  ['#ffffff', 10],
  ['#4b1d8f', 6],
];

export function benchPublishing({ workloads, folder, env, runs }) {
  const { files } = workloads.find(({ name }) => name === 'R') ?? {};
  if (!files) return console.log('\nThe batch and the bulletin are left out: there is no reference data.');
  const trail = JSON.parse(readFileSync(files[1], 'utf8'));
  const { coordinates } = (trail.features?.[0] ?? trail).geometry;
  const viewsFor = (program) =>
    Array.from({ length: VIEWS }, (_, at) => {
      const [lon, lat] = coordinates[Math.floor(((at + 0.5) * coordinates.length) / VIEWS)];
      return { lon, lat, zoom: 9, output: join(folder, `view-${at}-${program}.jpg`) };
    });
  const jobs = join(folder, 'jobs.jsonl');
  const lines = viewsFor('batch').map(({ lon, lat, ...job }) => JSON.stringify({ center: `${lat},${lon}`, ...job }));
  writeFileSync(jobs, lines.join('\n'));
  const python = findMapnik();
  const peerJob = { files, views: viewsFor('mapnik'), size: SIZE, hasPoints: false, trailStrokes: TRAIL_STROKES };
  const { batch, mapnik, bulletin } = race(
    {
      batch: ridgetext('render', ...files, '--bare', '--base', 'none', '--size', `${SIZE}x${SIZE}`, '--batch', jobs),
      mapnik: python && [python, inProject('bench/peers/with_mapnik.py'), JSON.stringify(peerJob)],
      bulletin: ridgetext('bulletin', join(folder, 'bulletin'), ...files, '--sections'),
    },
    env,
    runs,
  );
  const ratio = mapnik?.ms / batch.ms;
  printTable(
    'Many maps',
    ['', 'Measured', 'Target'],
    [
      [
        `${VIEWS} bare views along the PCT, over Mapnik`,
        ratio
          ? `${ratio.toFixed(2)}× (${grouped(batch.ms)} against ${grouped(mapnik.ms)} ms)`
          : `${grouped(batch.ms)} ms`,
        ratio ? `1.5× ${verdict(ratio >= 1.5)}` : 'not run',
      ],
      ['A bulletin of its 29 sections', `${grouped(bulletin.ms)} ms`, `8,000 ms ${verdict(bulletin.ms < 8000)}`],
      ['Its peak memory', `${grouped(bulletin.mb)} MB`, `500 MB ${verdict(bulletin.mb < 500)}`],
    ],
  );
}
