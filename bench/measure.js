// Times whole processes. They take turns, so that a busy moment on the machine falls on all of them.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

/** No key or setting of the user's reaches a run. */
export function cleanEnvironment(home) {
  return { PATH: process.env.PATH, HOME: home, RIDGETEXT_HOME: home, RIDGETEXT_OFFLINE: '1' };
}

export const node = (...args) => [process.execPath, ...args];
export const ridgetext = (...args) => node(inProject('bin/ridgetext.js'), ...args);

export function run([program, ...args], env) {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, { env, encoding: 'utf8', maxBuffer: 1e9 });
  if (status !== 0) throw new Error(`${args.join(' ')} failed: ${error?.message ?? stderr}`);
  return { ms: performance.now() - start, stdout, stderr };
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** For each command: its median time, and its peak memory in a first run that is not timed. */
export function race(commands, env, runs) {
  const entries = Object.entries(commands).filter(([, command]) => command);
  const weighing = {
    ...env,
    BENCH_PEAK: '1',
    NODE_OPTIONS: `--require=${JSON.stringify(inProject('bench/peak.cjs'))}`,
  };
  const peaks = entries.map(([, command]) => Number(/peak-kb (\d+)/.exec(run(command, weighing).stderr)?.[1]) / 1024);
  const rounds = Array.from({ length: runs }, () => entries.map(([, command]) => run(command, env).ms));
  return Object.fromEntries(
    entries.map(([name], at) => [name, { ms: median(rounds.map((round) => round[at])), mb: peaks[at] }]),
  );
}

export function printTable(title, heading, rows) {
  const lines = [heading, heading.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`);
  console.log(`\n## ${title}\n\n${lines.join('\n')}`);
}

export const grouped = (number) => Math.round(number).toLocaleString('en-US');
export const verdict = (isMet) => (isMet ? 'met' : 'MISSED');
