// 100,000 rows joined to 100,000, as one process that reads both from the store and stores the result.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { grouped, median, ridgetext, run, verdict } from './measure.js';

const ROWS = 100_000;

export function benchJoin({ folder, env, runs }) {
  const write = (name, header, rowOf) => {
    const path = join(folder, name);
    writeFileSync(path, [header, ...Array.from({ length: ROWS }, (_, row) => rowOf(row))].join('\n'));
    return path;
  };
  // The right is in another order, and a tenth of its keys are not on the left.
  const paths = [
    write('join-left.csv', 'id,name,zip,ports,lat,lon', (row) =>
      [`ST-${row}`, `Station ${row}`, String(row).padStart(5, '0'), row % 12, 45 + (row % 999) / 256, -121.25].join(),
    ),
    write('join-right.csv', 'id,name,uptime,price', (row) =>
      [`ST-${((row * 7919) % ROWS) + ROWS / 10}`, `Site ${row}`, 80 + (row % 200) / 10, (row % 60) / 100].join(),
    ),
  ];
  const call = (name, input) => {
    const options = ['--session', 'bench-join', '--allow', folder];
    const { ms, stdout } = run(ridgetext('tools', 'call', name, JSON.stringify(input), ...options), env);
    return { ms, ...JSON.parse(stdout) };
  };
  const [left, right] = paths.map((path) => call('retrieve_dataset', { path }));
  const times = Array.from({ length: runs }, () => {
    const { ms, matched, datasetId } = call('join_datasets', {
      left: left.datasetId,
      right: right.datasetId,
      on: 'id',
    });
    if (matched !== ROWS * 0.9) throw new Error(`The join matched ${matched} rows.`);
    run(ridgetext('layers', 'rm', datasetId, '--session', 'bench-join'), env);
    return ms;
  });
  const ms = median(times);
  return [
    `Join ${grouped(ROWS)} rows to ${grouped(ROWS)}`,
    `${grouped(ms)} ms, after loading them in ${grouped(left.ms)} and ${grouped(right.ms)} ms`,
    `2,000 ms ${verdict(ms < 2000)}`,
  ];
}
