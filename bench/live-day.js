// The first PCT text of a bad season over a slow link, the next hundred, and a warm one.
import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createApp } from '../bin/library.mjs';
import { grouped, inProject, median, printTable, ridgetext, verdict } from './measure.js';
import { dataPath, serveSeason } from './season.js';

const TEXT = 'fires near the PCT';
const TEXTS = 100;

const bytesIn = (folder) =>
  readdirSync(folder, { recursive: true }).reduce((sum, name) => {
    const stats = statSync(join(folder, name));
    return sum + (stats.isFile() ? stats.size : 0);
  }, 0);

export async function benchLiveDay({ env: plain, runs }) {
  if (!existsSync(dataPath('fires'))) return console.log('\nThe live day needs the reference data.');
  const season = await serveSeason();
  const newHome = () => ({ ...plain, ...season.env, RIDGETEXT_HOME: mkdtempSync(join(plain.HOME, 'day-')) });
  async function chat(env, session) {
    const [program, ...args] = ridgetext('chat', '--json', '--session', session, TEXT);
    const weighed = {
      ...env,
      BENCH_PEAK: '1',
      NODE_OPTIONS: `--require=${JSON.stringify(inProject('bench/peak.cjs'))}`,
    };
    const start = performance.now();
    const { stdout, stderr } = await promisify(execFile)(program, args, { env: weighed });
    const { status, maps, parts } = JSON.parse(stdout);
    if (status !== 'ok' || maps.length === 0) throw new Error(`The reply was ${status}: ${parts}`);
    const [kb, cpuMs] = /peak-kb (\d+) cpu-ms (\d+)/.exec(stderr).slice(1).map(Number);
    return { ms: performance.now() - start, mb: kb / 1024, cpuMs };
  }
  // The stand-ins simplify each layer when it is first asked for, which a real server would not keep us waiting on.
  await chat(newHome(), 'first');

  const env = newHome();
  Object.assign(season, { bytesPerSecond: 800_000, requests: [] });
  const first = await chat(env, 'first');
  const { requests } = season;
  Object.assign(season, { bytesPerSecond: Infinity, requests: [] });
  const lines = requests.filter(({ path }) => path.includes('Centerline'));
  const megabytes = (some) => (some.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6).toFixed(1);

  const app = await createApp({ env });
  async function hundred(textFor) {
    const before = bytesIn(env.RIDGETEXT_HOME);
    const cpu = [];
    for (let at = 0; at < TEXTS; at++) {
      const start = process.cpuUsage();
      await app.respond(textFor(at), { session: `${textFor(at)} ${at}` });
      cpu.push(Object.values(process.cpuUsage(start)).reduce((user, system) => user + system) / 1000);
    }
    return { kb: (bytesIn(env.RIDGETEXT_HOME) - before) / TEXTS / 1000, cpuMs: median(cpu) };
  }
  const same = await hundred(() => TEXT);
  const along = await hundred((at) => `pct mile ${20 + at * 26} nobo`);
  await app.close();
  const processes = [];
  for (let run = 0; run < runs; run++) processes.push((await chat(env, `warm ${run}`)).cpuMs);
  season.close();

  const row = (label, value, unit, most) => [
    label,
    `${grouped(value)} ${unit}`,
    `${grouped(most)} ${unit} ${verdict(value < most)}`,
  ];
  printTable(
    'A live day',
    ['', 'Measured', 'Target'],
    [
      [
        'The first text: downloads of the line',
        `${lines.length}, of ${megabytes(lines)} MB; ${megabytes(requests)} MB in all`,
        `1 ${verdict(lines.length === 1)}`,
      ],
      row('The first text: time at 800 KB/s', first.ms, 'ms', 15_000),
      row('The first text: peak memory', first.mb, 'MB', 350),
      row('Stored for each of a hundred more', same.kb, 'KB', 400),
      row('The same, from a hundred different miles', along.kb, 'KB', 400),
      row('CPU when warm, in a running app', same.cpuMs, 'ms', 1500),
      ['CPU of a whole `chat` process, with a warm cache', `${grouped(median(processes))} ms`, ''],
    ],
  );
}
