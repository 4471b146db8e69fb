// Start-up, memory, the cost of the map's furniture, and the report.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { grouped, inProject, median, node, printTable, race, ridgetext, verdict } from './measure.js';
import { viewOptions } from './render.js';

const MAPS = 200;

export function benchBudgets({ workloads, folder, env, runs }) {
  const { S, L, R } = Object.fromEntries(workloads.map((workload) => [workload.name, workload]));
  const render = ({ files, view }, ...options) =>
    ridgetext('render', ...files, ...viewOptions(view), ...options, '-o', join(folder, 'budget.jpg'));
  const BARE = ['--bare', '--base', 'none'];
  const { empty, help, layers } = race(
    { empty: node('-e', ''), help: ridgetext('--help'), layers: ridgetext('layers') },
    env,
    runs * 3,
  );
  const { bare, whole, large, report } = race(
    {
      bare: render(S, ...BARE),
      whole: render(S),
      large: render(L, ...BARE),
      report: R && ridgetext('report', ...R.files),
    },
    env,
    runs,
  );
  const [early, late] = memoryOverMaps(env);
  const times = (label, ours, base, most) => [
    label,
    `${(ours.ms / base.ms).toFixed(2)}× (${grouped(ours.ms)} against ${grouped(base.ms)} ms)`,
    `${most}× ${verdict(ours.ms / base.ms <= most)}`,
  ];
  printTable(
    'Budgets',
    ['', 'Measured', 'Target'],
    [
      ['Peak memory on L, from raw files', `${grouped(large.mb)} MB`, `250 MB ${verdict(large.mb < 250)}`],
      times('`--help`, over an empty Node process', help, empty, 2.5),
      times('`layers`, over an empty Node process', layers, empty, 2.5),
      times('The default map of S, over the bare one', whole, bare, 2),
      [
        `Memory over ${MAPS} maps in one process`,
        `${grouped(early)} MB over maps 26-75, ${grouped(late)} MB over the last 50`,
        `within 10% ${verdict(late < early * 1.1)}`,
      ],
      ...(report
        ? [
            [
              'The report of the whole PCT against R',
              `${grouped(report.ms)} ms`,
              `2,000 ms ${verdict(report.ms < 2000)}`,
            ],
          ]
        : []),
    ],
  );
}

/** One chat, which prints its resident memory with each reply. */
function memoryOverMaps(env) {
  const [program, ...args] = node(
    '--require',
    inProject('bench/resident.cjs'),
    ...ridgetext('chat', '--sample', '--json').slice(1),
  );
  const input = 'fires near the PCT\n'.repeat(MAPS);
  const { stdout, stderr } = spawnSync(program, args, { env, input, encoding: 'utf8', maxBuffer: 1e9 });
  const drawn = stdout
    .trim()
    .split('\n')
    .flatMap((line) => JSON.parse(line).maps).length;
  if (drawn !== MAPS) throw new Error(`Only ${drawn} maps were drawn. ${stderr}`);
  const megabytes = [...stderr.matchAll(/resident (\d+)/g)].map(([, bytes]) => bytes / 2 ** 20);
  return [median(megabytes.slice(25, 75)), median(megabytes.slice(-50))];
}
