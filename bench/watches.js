// Ten thousand hikers along the PCT, each with a watch, over the 1,077 real fires. It needs the reference data.
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createApp } from '../bin/library.mjs';
import { grouped, printTable, ridgetext, run, verdict } from './measure.js';

const WATCHES = 10_000;
const AT_ONCE = 16;
/** About as many outlines as NIFC redraws in a busy day. */
const REDRAWN = 30;

export async function benchWatches({ workloads, folder, env: usual }) {
  const { files } = workloads.find(({ name }) => name === 'R') ?? {};
  if (!files) return console.log('\nWatches are left out: there is no reference data.');
  const data = join(folder, 'watched');
  const env = { ...usual, RIDGETEXT_HOME: join(folder, 'watchers'), RIDGETEXT_DATA: data };
  mkdirSync(join(data, 'trails'), { recursive: true });
  writeFileSync(
    join(data, 'scenario.json'),
    JSON.stringify({ now: '2026-04-01T00:00:00Z', covers: [-130, 30, -110, 52] }),
  );
  copyFileSync(files[0], join(data, 'perimeters.geojson'));
  copyFileSync(files[1], join(data, 'trails/pct.geojson'));
  copyFileSync(join(dirname(files[1]), 'pcta-half-mile-markers.geojson'), join(data, 'trails/pct.markers.geojson'));
  await startWatches(env);

  function checkAll() {
    const { ms, stdout } = run(ridgetext('watch', 'check', '--all', '--json'), env);
    return { ms, alerts: JSON.parse(stdout).length };
  }
  function check() {
    const { ms, alerts } = checkAll();
    if (alerts > 0) throw new Error(`${alerts} watches had news.`);
    return [`${grouped(ms)} ms`, `30,000 ms ${verdict(ms < 30_000)}`];
  }
  // A watch that a tool started first tells what is already there, which may take several texts.
  const first = checkAll();
  while (checkAll().alerts > 0);
  const quiet = check();
  redraw(join(data, 'perimeters.geojson'));
  const redrawn = check();
  // A watch that was last measured in the future is measured again.
  env.RIDGETEXT_NOW = new Date(Date.now() - 86_400_000).toISOString();
  printTable(
    'Watches',
    [`Checking ${grouped(WATCHES)}`, 'Measured', 'Target'],
    [
      ['With no news, and the same outlines as at the last check', ...quiet],
      [`With ${REDRAWN} outlines redrawn by a few metres`, ...redrawn],
      ['With every one measured afresh', ...check()],
      [`The first check, with ${grouped(first.alerts)} alerts of what is already there`, `${grouped(first.ms)} ms`, ''],
    ],
  );
}

async function startWatches(env) {
  const app = await createApp({ env });
  let next = 0;
  async function startEach() {
    while (next < WATCHES) {
      const at = next++;
      const location = `PCT mile ${(1 + (at * 2650) / WATCHES).toFixed(1)}`;
      const { error } = await app.callTool('start_watch', { location }, { session: `hiker-${at}` });
      if (error) throw new Error(error.message);
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, startEach));
  await app.close();
}

/** Slides one vertex of each a little way along its edge. */
function redraw(path) {
  const fires = JSON.parse(readFileSync(path, 'utf8'));
  const every = Math.floor(fires.features.length / REDRAWN);
  for (const { geometry } of fires.features.filter((_, at) => at % every === 0).slice(0, REDRAWN)) {
    const [ring] = geometry.type === 'Polygon' ? geometry.coordinates : geometry.coordinates[0];
    ring[1] = ring[1].map((degrees, axis) => degrees + (ring[2][axis] - degrees) / 20);
  }
  writeFileSync(path, JSON.stringify(fires));
}
