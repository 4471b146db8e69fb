// What the log adds to a turn. The model would add seconds to both sides, so these are the keyword responder's.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createApp } from '../bin/library.mjs';
import { grouped, inProject, median, printTable, ridgetext, run, verdict } from './measure.js';

const MOST_ADDED = 0.1;

export async function benchTurns({ workloads, folder, env, runs }) {
  const real = workloads.find(({ name }) => name === 'R');
  const sample = inProject('samples');
  const cases = [
    ['The sample, with a map', sample, 'phone', 'pct mile 2410 nobo'],
    ['The sample, by satellite', sample, 'sat', 'pct mile 2410 nobo'],
    ...(real ? [['R, the whole PCT with a map', replayFolder(folder, real.files), 'phone', 'fires near the PCT']] : []),
  ];
  const settings = ['on', 'off'].map((RIDGETEXT_TURN_LOG) => ({ ...env, RIDGETEXT_TURN_LOG }));
  const rows = [];
  for (const [label, data, device, text] of cases) {
    const chat = (side, round) =>
      run(
        ridgetext('chat', '--data', data, '--device', device, '--session', `${label} ${side} ${round}`, text),
        settings[side],
      );
    const apps = await Promise.all(settings.map((each) => createApp({ env: each, data })));
    const respond = (side, round) => apps[side].respond(text, { device, session: `warm ${label} ${side} ${round}` });
    rows.push([label, await compare(chat, runs), await compare(respond, runs * 5)]);
    await Promise.all(apps.map((app) => app.close()));
  }
  printTable(
    'The log of turns',
    [`Added (target: under ${MOST_ADDED * 100}%)`, 'A whole `chat` process', 'In a running app'],
    rows,
  );
}

async function compare(turn, runs) {
  const times = [[], []];
  for (let round = 0; round <= runs; round++) {
    for (const side of round % 2 ? [0, 1] : [1, 0]) {
      const start = performance.now();
      await turn(side, round);
      if (round > 0) times[side].push(performance.now() - start);
    }
  }
  const [on, off] = times.map(median);
  return `${Math.round((on / off - 1) * 100)}% (${grouped(on)} against ${grouped(off)} ms) ${verdict(on / off - 1 < MOST_ADDED)}`;
}

function replayFolder(parent, [fires, trail]) {
  const folder = join(parent, 'real');
  mkdirSync(join(folder, 'trails'), { recursive: true });
  copyFileSync(fires, join(folder, 'perimeters.geojson'));
  copyFileSync(trail, join(folder, 'trails/pct.geojson'));
  writeFileSync(
    join(folder, 'scenario.json'),
    JSON.stringify({ now: '2025-12-01T00:00:00Z', covers: [-126, 31, -113, 50] }),
  );
  return folder;
}
