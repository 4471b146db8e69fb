// A million lines of a mixed log: loaded, counted and grouped by three whole processes.
import { appendFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnvironment, grouped, median, race, ridgetext, run, verdict } from './measure.js';

const LINES = 1_000_000;
const BATCH = 10_000;
const START = Date.UTC(2026, 7, 14);

/** Every tenth line is an error, and no two messages are the same. */
function lineAt(at) {
  const date = new Date(START + at * 80);
  const time = date.toISOString();
  const isError = at % 10 === 0;
  const level = isError ? 'error' : 'info';
  const ip = `10.${at % 200}.${at % 251}.${at % 241}`;
  const id = Math.imul(at, 2654435761) >>> 0;
  const message = isError
    ? `Connection to ${ip}:5432 timed out after ${at % 9000}ms`
    : `Order ${id.toString(16)} paid by user${at}@example.com`;
  switch (Math.floor(at / 10) % 5) {
    case 0:
      return JSON.stringify({ level: isError ? 50 : 30, time: date.getTime(), pid: 41, name: 'shop', msg: message });
    case 1:
      return `ts=${time} level=${level} logger=shop msg="${message}"`;
    case 2:
      return `<${isError ? 11 : 14}>Aug 14 ${time.slice(11, 19)} web1 shop[41]: ${message}`;
    case 3:
      return `${ip} - - [14/Aug/2026:${time.slice(11, 19)} +0000] "GET /orders/${id}?page=2 HTTP/1.1" ${isError ? 502 : 200} 512 "-" "Mozilla/5.0"`;
    default:
      return `${time.replace('T', ' ').slice(0, 23)} ${level.toUpperCase()} [http-${at % 8}] shop.Orders - ${message}`;
  }
}

export function benchLogs({ folder, env, runs }) {
  const path = join(folder, 'million.log');
  writeFileSync(path, '');
  for (let from = 0; from < LINES; from += BATCH)
    appendFileSync(path, Array.from({ length: BATCH }, (_, at) => `${lineAt(from + at)}\n`).join(''));
  const call = (name, input) => ridgetext('tools', 'call', name, JSON.stringify(input), '--allow', folder);
  const commands = {
    load: call('retrieve_logs', { path }),
    count: call('count_log_levels', { datasetId: 'logs-0', since: '1 day' }),
    issues: call('top_log_issues', { datasetId: 'logs-0' }),
  };
  // A store of its own for each round, as a session holds only a few logs of this size.
  function inNewStore(measure) {
    const home = join(folder, 'logs-home');
    const result = measure({ ...env, ...cleanEnvironment(home), RIDGETEXT_NOW: '2026-08-15T00:00:00Z' });
    rmSync(home, { recursive: true });
    return result;
  }
  const peaks = inNewStore((own) => race(commands, own, 0));
  const rounds = Array.from({ length: runs }, () =>
    inNewStore((own) => {
      const steps = Object.values(commands).map((command) => run(command, own));
      const [, count, issues] = steps.map(({ stdout }) => JSON.parse(stdout));
      if (count.total !== LINES || issues.errors !== LINES / 10) throw new Error(`Miscounted: ${steps[1].stdout}`);
      return steps.reduce((sum, { ms }) => sum + ms, 0);
    }),
  );
  const ms = median(rounds);
  const mb = Math.max(...Object.values(peaks).map((peak) => peak.mb));
  const size = grouped(statSync(path).size / 1e6);
  rmSync(path);
  return [
    [`Load and summarise a million log lines (${size} MB)`, `${grouped(ms)} ms`, `10,000 ms ${verdict(ms < 10_000)}`],
    ['Peak memory on a million log lines', `${grouped(mb)} MB`, `1,000 MB ${verdict(mb < 1000)}`],
  ];
}
