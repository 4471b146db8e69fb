// What people wait for most, beside another release: `--against DIR` names an installed checkout of it.
import { execFile } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { grouped, inProject, median, node, printTable, race, verdict } from './measure.js';
import { serveSeason } from './season.js';

const TEXT = 'fires near the PCT';

export async function benchAgainst({ workloads, folder, env, runs, against }) {
  const { files } = workloads.find(({ name }) => name === 'R') ?? {};
  if (!files || !against)
    return console.log('\nNo other release is compared: that needs --against and the reference data.');
  const roots = [inProject(''), resolve(against)];
  const program = (root, ...args) => node(join(root, 'bin/ridgetext.js'), ...args);
  const renders = roots.map((root, at) => program(root, 'render', ...files, '-o', join(folder, `finished-${at}.jpg`)));
  const finished = Object.values(race(renders, env, runs));

  const season = await serveSeason();
  // Each has a store of its own, as their formats may differ.
  const envs = roots.map(() => ({ ...env, ...season.env, RIDGETEXT_HOME: mkdtempSync(join(env.HOME, 'against-')) }));
  async function timed([command, ...args], at) {
    const start = performance.now();
    const { stdout } = await promisify(execFile)(command, args, { env: envs[at] });
    return { ms: performance.now() - start, ...JSON.parse(stdout) };
  }
  const [chats, warm] = [roots.map(() => []), []];
  for (let run = -1; run < runs; run++) {
    for (const [at, root] of roots.entries()) {
      const { ms, status } = await timed(program(root, 'chat', '--json', '--session', `run ${run}`, TEXT), at);
      if (status !== 'ok') throw new Error(`The reply from ${root} was ${status}.`);
      // The first run fills the cache.
      if (run >= 0) chats[at].push(ms);
    }
  }
  for (const [at, root] of roots.entries())
    warm.push((await timed(node(inProject('bench/warm-turns.js'), root, TEXT), at)).cpuMs);
  season.close();

  const row = (label, [ours, theirs], unit, target) => [
    label,
    `${grouped(ours)} ${unit}`,
    `${grouped(theirs)} ${unit}`,
    `${(theirs / ours).toFixed(2)}× (${target}× ${verdict(theirs / ours >= target)})`,
  ];
  printTable(
    'Beside another release',
    ['', 'This', 'The other', 'Gain (target)'],
    [
      row(
        'A finished map of R',
        finished.map(({ ms }) => ms),
        'ms',
        1.4,
      ),
      row(
        'Its peak memory',
        finished.map(({ mb }) => mb),
        'MB',
        1,
      ),
      row(`\`chat "${TEXT}"\` in a bad season, with a warm cache`, chats.map(median), 'ms', 1.4),
      row('Its CPU in a running app', warm, 'ms', 2),
    ],
  );
}
