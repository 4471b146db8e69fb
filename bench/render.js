// RidgeText beside Mapnik and staticmaps: one view, 1024 pixels square, no base map.
import { join } from 'node:path';
import { grouped, inProject, node, printTable, race, ridgetext, run, verdict } from './measure.js';
import { findMapnik, installStaticmaps } from './peers/install.js';

const SIZE = 1024;
const PROGRAMS = {
  queued: 'RidgeText, queued layers',
  raw: 'RidgeText, raw files',
  mapnik: 'Mapnik',
  staticmaps: 'staticmaps',
  floor: 'Floor',
};
const SPEED_UPS = [
  ['Queued layers, over Mapnik', 'queued', 'mapnik', { L: 1.5, P: 1.5, R: 1.1 }],
  ['Raw files, over Mapnik', 'raw', 'mapnik', { S: 0.6, L: 1.4, P: 2.7, R: 0.9 }],
  ['Raw files, over staticmaps', 'raw', 'staticmaps', { L: 2, P: 2, R: 2 }],
];

export function viewOptions({ lat, lon, zoom }) {
  return ['--center', `${lat},${lon}`, '--zoom', String(zoom), '--size', `${SIZE}x${SIZE}`];
}

export function benchRender({ workloads, folder, env, runs }) {
  const [python, staticmaps] = [findMapnik(), installStaticmaps()];
  const results = workloads.map(({ name, files, view }) => {
    const output = (program) => join(folder, `${name}-${program}.jpg`);
    const widening = Math.min(1, (view.zoom - 4) / 4);
    const trailStrokes = [
      ['#ffffff', 7 + 3 * widening],
      ['#4b1d8f', 4 + 2 * widening],
    ];
    const job = (program) =>
      JSON.stringify({
        files,
        view,
        size: SIZE,
        output: output(program),
        hasPoints: name === 'P',
        trailStrokes,
        staticmaps,
      });
    const ours = (program, ...args) =>
      ridgetext('render', ...args, '--bare', '--base', 'none', ...viewOptions(view), '-o', output(program));
    for (const file of files) run(ridgetext('queue', 'file', file, '--session', name), env);
    const commands = {
      queued: ours('queued', '--keep', '--session', name),
      raw: ours('raw', ...files),
      mapnik: python && [python, inProject('bench/peers/with_mapnik.py'), job('mapnik')],
      staticmaps: staticmaps && node(inProject('bench/peers/with-staticmaps.cjs'), job('staticmaps')),
      floor: node(inProject('bench/peers/floor.cjs'), job('floor')),
    };
    return { name, ...race(commands, env, runs) };
  });

  const names = results.map(({ name }) => name);
  const cell = (result) => (result ? `${grouped(result.ms)} ms, ${grouped(result.mb)} MB` : 'not run');
  printTable(
    'One map',
    ['Whole process', ...names],
    Object.entries(PROGRAMS).map(([key, label]) => [label, ...results.map((result) => cell(result[key]))]),
  );
  const speedUp = (result, ours, peer, target) => {
    const ratio = result[peer]?.ms / result[ours].ms;
    return ratio ? `${ratio.toFixed(2)}×${target ? ` (${target}× ${verdict(ratio >= target)})` : ''}` : 'not run';
  };
  printTable(
    'Speed-ups',
    ['Speed-up (target)', ...names],
    SPEED_UPS.map(([label, ours, peer, targets]) => [
      label,
      ...results.map((result) => speedUp(result, ours, peer, targets[result.name])),
    ]),
  );
  console.log("\nQueued layers were parsed beforehand. Mapnik's were not.");
}
