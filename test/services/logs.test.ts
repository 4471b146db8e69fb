// Logs as real nginx and Redis write them, in a zone that is not UTC.
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { freePort, startServer } from '../support/programs.ts';
import { sandbox } from '../support/sandbox.ts';

/** A POSIX zone needs no zone files. Its sign is the other way round: this is UTC-7. */
const env = { TZ: 'XXX7' };

async function summarise(box, input) {
  const { result: stored } = await box.call('retrieve_logs', input);
  const question = { datasetId: stored.datasetId, since: '10m' };
  const [levels, issues] = await box.batch(['count_log_levels', question], ['top_log_issues', question]);
  const patterns = issues.result.issues.map(({ pattern, count }) => [pattern, count]);
  return { stored, counts: levels.result, patterns };
}

test("nginx's access and error logs", async () => {
  const box = sandbox();
  const [port, closedPort] = [await freePort(), await freePort()];
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path temp;`);
  const config = box.write(
    'nginx.conf',
    `daemon off; master_process off; pid nginx.pid; error_log error.log; events {}
     http { ${temporary.join(' ')} access_log access.log;
       server { listen 127.0.0.1:${port}; root .;
         location /ok { return 200; }
         location /orders { proxy_pass http://127.0.0.1:${closedPort}; } } }`,
  );
  const nginx = await startServer('nginx', ['-p', box.cwd, '-e', 'error.log', '-c', config], port, { env });
  for (const path of ['ok', 'ok?error=1', 'a.png', 'b.png', 'orders/1', 'orders/22?x=y', 'orders/333'])
    await (await fetch(`http://127.0.0.1:${port}/${path}`)).arrayBuffer();
  await nginx.stop();

  const access = await summarise(box, { path: 'access.log' });
  expect(access.stored).toMatchObject({ formats: ['access'], rowCount: 7, notUnderstood: 0, withoutTime: 0 });
  expect(access.counts.levels).toEqual({ error: 3, warn: 2, info: 2 });
  expect(access.patterns).toEqual([['GET /orders/<n> 502', 3]]);

  const errors = await summarise(box, { path: 'error.log', timeZone: '-07:00' });
  expect(errors.stored).toMatchObject({ formats: ['nginx-error'], notUnderstood: 0, timeZone: '-07:00' });
  expect(errors.patterns).toEqual([
    ['connect() failed (<n>: Connection refused) while connecting to upstream', 3],
    ['open() <str> failed (<n>: No such file or directory)', 2],
  ]);

  // The error log names no zone, so without timeZone it seems to have ended hours ago.
  const { stored, counts } = await summarise(box, { path: 'error.log' });
  expect([stored.timeZone, counts.total]).toEqual(['UTC (assumed)', 0]);
  expect(counts.note).toMatch(/The log ends at .*7h ago.*timeZone/);
});

test("Redis's log, with saves that fail", async () => {
  const box = sandbox();
  const port = await freePort();
  const [dir, logfile] = [join(box.cwd, 'data'), join(box.cwd, 'redis.log')];
  mkdirSync(dir);
  const options = { port, bind: '127.0.0.1', save: '', dir, logfile };
  const args = Object.entries(options).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const redis = await startServer('redis-server', args, port, { env });
  rmSync(dir, { recursive: true });
  const socket = connect(port, '127.0.0.1');
  for (const command of ['SAVE', 'SAVE']) {
    socket.write(`${command}\r\n`);
    await once(socket, 'data');
  }
  socket.destroy();
  await redis.stop();

  const { stored, counts, patterns } = await summarise(box, { path: 'redis.log', timeZone: 'America/Phoenix' });
  const lines = readFileSync(logfile, 'utf8').trimEnd().split('\n');
  expect(stored).toMatchObject({ formats: ['redis'], rowCount: lines.length, notUnderstood: 0, withoutTime: 0 });
  expect([counts.total, counts.note]).toEqual([lines.length, undefined]);
  expect(counts.levels.notice).toBe(lines.filter((line) => /\.\d{3} \* /.test(line)).length);
  expect(patterns).toContainEqual([expect.stringMatching(/^Failed opening the temp RDB file <id>\.rdb/), 2]);
});

test('a program that is missing fails the test that needs it', async () => {
  await expect(startServer('ridgetext-no-such-server', [], await freePort())).rejects.toThrow('is it installed?');
});
