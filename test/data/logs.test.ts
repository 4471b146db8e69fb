import { readFileSync, rmSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../src/base/errors.ts';
import { packagePath } from '../../src/base/package.ts';
import { countLevels, topIssues } from '../../src/data/logs/answers.ts';
import { mask } from '../../src/data/logs/patterns.ts';
import { readLog } from '../../src/data/logs/read.ts';
import { startOfWindow } from '../../src/data/logs/since.ts';
import { serveModel, use } from '../support/model.ts';
import { mutatedBytes, seeded } from '../support/mutate.ts';
import { sandbox } from '../support/sandbox.ts';

const NOW = Date.parse('2026-08-14T21:00:00Z');
const AT = '2026-08-14T20:30:00.000Z';
const SAMPLE = readFileSync(packagePath('samples/data/app.log'), 'utf8');

const read = (text, options) => readLog(Buffer.from(text), 'a.log', { now: NOW, ...options });
const ask = (answer, text, since, now = NOW) => answer({ ...read(text), since, now });
function rowsOf(text, options) {
  const { table } = read(text, options);
  return Array.from({ length: table.rowCount }, (_, row) =>
    Object.fromEntries(table.row(row).map((cell, at) => [table.columns[at], cell])),
  );
}
function expectSmall(result) {
  expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThan(1000);
  JSON.stringify(result, (_, value) => {
    if (typeof value === 'string') expect(value).not.toMatch(/[\p{Cc}\u202a-\u202e]/u);
    return value;
  });
}

/** Format, line, level, message. Each was written at AT. */
// biome-ignore format: one case a line
const LINES = [
  ['json', '{"level":50,"time":1786739400000,"msg":"db down","err":{"stack":"Error: x"}}', 'error', 'db down'],
  ['json', '{"name":"a","level":60,"msg":"db down","time":"2026-08-14T20:30:00.000Z","v":0}', 'fatal', 'db down'],
  ['json', '{"ts":1786739400.0,"level":"warning","msg":"slow"}', 'warn', 'slow'],
  ['json', '{"@timestamp":"2026-08-14T13:30:00-07:00","log":{"level":"ERR"},"message":"db down"}', 'error', 'db down'],
  ['json', '{"asctime":"2026-08-14 20:30:00,000","levelno":40,"message":"db down"}', 'error', 'db down'],
  ['json', '{"__REALTIME_TIMESTAMP":"1786739400000000","PRIORITY":"2","MESSAGE":"db down"}', 'critical', 'db down'],
  ['json', '{"t":{"$date":"2026-08-14T20:30:00.000+00:00"},"s":"E","msg":"db down"}', 'error', 'db down'],
  ['json', '{"time":"2026-08-14T20:30:00Z","request":"GET /a HTTP/1.1","status":"503"}', 'error', 'GET /a 503'],
  ['json', '{"time":"2026-08-14T20:30:00Z","level":"info","msg":"no error here"}', 'info', 'no error here'],
  ['docker', '{"log":"ERROR db down\\n","stream":"stderr","time":"2026-08-14T20:30:00.000000001Z"}', 'error', 'db down'],
  ['docker', 'web-1  | 2026-08-14T20:30:00Z ERROR db down', 'error', 'db down'],
  ['cri', '2026-08-14T20:30:00Z stdout F {"level":"error","msg":"db down"}', 'error', 'db down'],
  ['logfmt', 'ts=2026-08-14T20:30:00Z msg="said \\"level=info\\"" level=err', 'error', 'said "level=info"'],
  ['logfmt', '2026/08/14 20:30:00 level=warn msg=slow', 'warn', 'slow'],
  ['logfmt', '2026/08/14 20:30:00 level=info msg="an ERROR rate of 0"', 'info', 'an ERROR rate of 0'],
  ['json', '{"time":"2026-08-14T20:30:00Z","priority":3,"msg":"queued"}', 'unknown', 'queued'],
  ['syslog', '<30>Aug 14 20:30:00 web1 app[12]: ERROR db down', 'error', 'db down'],
  ['json', '{"time":"2026-08-14T20:30:00Z","level":"ERROR","msg":"db down","ratio": NaN,}', 'error', 'db down'],
  ['syslog', '<11>Aug 14 20:30:00 web1 app[12]: db down', 'error', 'db down'],
  ['syslog', 'Aug 14 20:30:00 web1 sshd[12]: error: no key', 'error', 'no key'],
  ['syslog', 'Aug 14 20:30:00 web1 cron: retrying after error', 'unknown', 'retrying after error'],
  ['syslog', 'Aug 14 20:30:00 web1 daemon.err app[12]: db down', 'error', 'db down'],
  ['syslog', '2026-08-14T22:30:00.000000+02:00 web1 app[12]: [WARN] slow', 'warn', 'slow'],
  ['syslog', '<162>1 2026-08-14T20:30:00Z web1 app 12 ID7 [a@1 b="c\\]"][d@1] db down', 'critical', 'db down'],
  ['text', '2026-08-14 20:30:00,000 [main] ERROR com.shop.Db - db down', 'error', 'db down'],
  ['text', '2026-08-14 20:30:00.000  WARN 41 --- [   main] c.s.Db     : slow', 'warn', 'slow'],
  ['text', '2026-08-14 20:30:00,000 - shop.db - CRITICAL - db down', 'critical', 'db down'],
  ['text', '2026-08-14 20:30:00 INFO saw ERROR twice', 'info', 'saw ERROR twice'],
  ['text', '2026-08-14 20:30:00 retrying after error', 'unknown', 'retrying after error'],
  ['text', '2026-08-14 20:30:00 ERROR db: down', 'error', 'db: down'],
  ['text', '2026-08-14 13:30:00 PDT [12] FATAL:  db down', 'fatal', 'db down'],
  ['text', '2026-08-14 22:30:00 +0200 CEST error: db down', 'error', 'db down'],
  ['text', '[2026-08-14 20:30:00] production.ERROR: db down', 'error', 'db down'],
  ['text', '[ERROR] 2026-08-15T02:00:00+05:30 db down', 'error', 'db down'],
  ['text', '14-Aug-2026 20:30:00.000 SEVERE [main] db down', 'error', 'db down'],
  ['text', '8/14/2026 8:30:00 PM | Error | db down', 'error', 'db down'],
  ['text', 'E, [2026-08-14T20:30:00.000000 #12] ERROR -- : db down', 'error', 'db down'],
  ['text', '\x1b[2m2026-08-14T20:30:00Z\x1b[0m \x1b[31mERROR\x1b[0m db down', 'error', 'db down'],
  ['glog', 'E0814 20:30:00.000000      12 db.go:41] db down', 'error', 'db down'],
  ['access', '192.0.2.1 - - [14/Aug/2026:13:30:00 -0700] "GET /a HTTP/1.1" 502 15 "-" "curl"', 'error', 'GET /a 502'],
  ['access', 'a.example:80 ::1 - bo [14/Aug/2026:20:30:00 +0000] "GET /error HTTP/1.0" 404 -', 'warn', 'GET /error 404'],
  ['nginx-error', '2026/08/14 20:30:00 [crit] 12#12: *7 db down, client: ::1, server: a', 'critical', 'db down'],
  ['apache-error', '[Fri Aug 14 20:30:00.000000 2026] [proxy:error] [pid 1:tid 2] [client ::1:5] db down', 'error', 'db down'],
  ['apache-error', '[Fri Aug 14 20:30:00 2026] [warn] slow', 'warn', 'slow'],
  ['redis', '12:M 14 Aug 2026 20:30:00.000 * Ready', 'notice', 'Ready'],
  ['redis', '12:M 14 Aug 2026 20:30:00.000 # WARNING it may fail', 'warn', 'WARNING it may fail'],
  ['redis', '12:M 14 Aug 2026 20:30:00.000 # Background saving error', 'error', 'Background saving error'],
];
const MIXED = LINES.map(([, line]) => line).join('\n');

describe('formats', () => {
  test.each(LINES)('%s: %s', (format, line, level, message) => {
    expect(rowsOf(line)).toMatchObject([{ time: AT, level, message }]);
    expect(read(line).formats).toEqual([format]);
  });

  test('one file can mix them all', () => {
    expect(rowsOf(MIXED).map(({ level }) => level)).toEqual(LINES.map(([, , level]) => level));
  });

  test('JSON that was indented or saved as an array', () => {
    const items = [50, 30].map((level) => ({ time: AT, level, msg: 'a', more: { level: 10 } }));
    const indented = items.map((item) => JSON.stringify(item, null, 2)).join('\n');
    for (const text of [JSON.stringify(items), JSON.stringify(items, null, 2), indented])
      expect(ask(countLevels, text)).toEqual({ total: 2, levels: { error: 1, info: 1 }, errors: 1 });
  });

  test('lines that are not understood are counted, and qualify every answer', () => {
    const text = `${AT} INFO up\nwhat is this\n{"level":"error","msg":"cut sh\nERROR:root:no clock`;
    expect(read(text)).toMatchObject({ lines: 4, notUnderstood: 2, withoutTime: 1 });
    expect(ask(topIssues, text).note).toBe('2 lines not understood and left out; the first is line 2.');
  });
});

describe('times', () => {
  const timesOf = (stamps, options) =>
    rowsOf(stamps.map((stamp) => `${stamp} INFO up`).join('\n'), options).map(({ time }) => time?.slice(0, 16));

  test('timeZone applies to times with no zone, through both clock changes', () => {
    const stamps = ['03-08 01:59', '03-08 03:00', '11-01 01:50', '11-01 01:10', '11-01 12:00Z'];
    expect(
      timesOf(
        stamps.map((stamp) => `2026-${stamp}`),
        { timeZone: 'America/Los_Angeles' },
      ),
    ).toEqual(['2026-03-08T09:59', '2026-03-08T10:00', '2026-11-01T08:50', '2026-11-01T09:10', '2026-11-01T12:00']);
  });

  test('an abbreviation that zones share is owned up to, and yields to timeZone', () => {
    expect(read('2026-08-14 12:00:00 CST INFO up').warnings[0].message).toContain('CST as US Central');
    expect(timesOf(['2026-08-14 12:00:00 CST'], { timeZone: 'Asia/Shanghai' })).toEqual(['2026-08-14T04:00']);
  });

  test('a missing year is the latest that is not in the future', () => {
    const now = Date.parse('2027-01-01T00:10Z');
    expect(timesOf(['Dec 31 23:59:00', 'Jan  1 00:01:00', 'Feb 29 00:00:00'], { now })).toEqual([
      '2026-12-31T23:59',
      '2027-01-01T00:01',
      '2024-02-29T00:00',
    ]);
  });

  test('the order of day and month is proved or given, never guessed', () => {
    expect(timesOf(['03/08/2026 10:00', '14/08/2026 10:00'])[0]).toBe('2026-08-03T10:00');
    expect(timesOf(['03/08/2026 10:00'], { dateOrder: 'month-first' })).toEqual(['2026-03-08T10:00']);
    expect(() => timesOf(['03/08/2026 10:00'])).toThrow('day first or month first');
  });

  test('an impossible time, or one with no date, is no time', () => {
    expect(timesOf(['2026-02-30 10:00:00', '2026-08-14 25:00:00', '10:00:00.123'])).toEqual(Array(3).fill(undefined));
  });

  test.each([
    ['1h', 60],
    ['30m', 30],
    ['2 days', 2880],
    ['last hour', 60],
    ['in the past 24 hours', 1440],
    ['1h30m', 90],
    ['an hour ago', 60],
    ['2026-08-14T13:00:00-07:00', 60],
    ['2026-08-14', 1260],
  ])('since %s', (since, minutes) => expect(NOW - startOfWindow(since, NOW)).toBe(minutes * 60_000));

  test.each(['5', '1 month', 'lately', '0h', '2026-02-30', '2026-08-14T10:00 Mars'])('since %s is refused', (since) =>
    expect(() => startOfWindow(since, NOW)).toThrow(UserError),
  );
});

describe('stack traces', () => {
  const PYTHON = 'Traceback (most recent call last):\n  File "a.py", line 1, in f\n    g()\nKeyError: 7';
  const TRACES = {
    java: 'java.sql.SQLException: no\nERROR_CODE 7\n\tat a.B.c(B.java:1)\nCaused by: a.Oops: x\n\t... 3 more',
    python: `${PYTHON}\n\nDuring handling of the above exception, another exception occurred:\n\n${PYTHON}`,
    node: "Error: boom\n    at f (/a.js:1:2)\n    at async g (/a.js:3:4) {\n  code: 'E',\n  error: true\n}",
    go: 'panic: nil map\n\ngoroutine 1 [running]:\nmain.(*T).f(0x1)\n\t/a/main.go:12 +0x1d\nexit status 2',
  };

  test.each(Object.entries(TRACES))('%s belongs to its entry', (_, trace) => {
    const text = `${AT} ERROR failed\n${trace}\n${AT} INFO up`;
    expect(ask(countLevels, text)).toEqual({ total: 2, levels: { error: 1, info: 1 }, errors: 1 });
    expect(rowsOf(text)[0].detail).toContain(trace.split('\n').at(-1).trim());
  });

  test.each(['python', 'node', 'go'])('%s does so too when every line of it is stamped', (name) => {
    const lines = `ERROR failed\n${TRACES[name]}\nINFO up`.split('\n');
    const text = lines.map((line) => `${AT} web1 app[1]: ${line}`).join('\n');
    expect(ask(countLevels, text).levels).toEqual({ error: 1, info: 1 });
  });

  test('a crash that no logger announced is an entry of its own', () => {
    expect(rowsOf(`${AT} INFO up\n${TRACES.go}`)[1]).toMatchObject({ level: 'fatal', message: 'panic: nil map' });
    expect(rowsOf(`{"level":30,"msg":"up"}\n${PYTHON}\n${PYTHON}`).map(({ message }) => message)).toEqual([
      'up',
      'KeyError: 7',
      'KeyError: 7',
    ]);
    expect(ask(topIssues, `${AT} INFO up\n${PYTHON}`).note).toBe('1 entry below error level had a stack trace.');
  });
});

describe('patterns', () => {
  test.each([
    ['took 1,200.5ms, 3 of -4', 'took <n>ms, <n> of <n>'],
    ['job 7c9e6679-7425-40de-944b-e07fc1f90ae7 at 0x7ffe ord_8Fk2 deadbeef', 'job <id> at <id> <id> <id>'],
    ['from 192.0.2.1:80, [2001:db8::1]:443 and ::1 in std::vector', 'from <ip>, <ip> and <ip> in std::vector'],
    [`can't mail a.b+c@example.com "Hi \\"x\\"" or 'Bo'`, "can't mail <email> <str> or <str>"],
    ['GET /api/v2/orders/12/items?page=2', 'GET /api/v2/orders/<n>/items'],
    ['no /home/ana/photos/lake.png on S3 user=ana', 'no /home/<id>/photos/<file>.png on S3 user=<id>'],
  ])('%s', (message, pattern) => expect(mask(message)).toBe(pattern));

  test('an id that happens to be all digits stays with its kind, and statuses stay apart', () => {
    const request = (status) => `::1 - - [14/Aug/2026:20:30:00 +0000] "GET /a/1 HTTP/1.1" ${status} 0`;
    const text = ['ERROR lost 12ab34', 'ERROR lost 123456', request(502), request(503)].join('\n');
    expect(ask(topIssues, text).issues.map(({ pattern, count }) => [pattern, count])).toEqual([
      ['lost <id>', 2],
      ['GET /a/<n> 502', 1],
      ['GET /a/<n> 503', 1],
    ]);
  });
});

test('names with digits in them keep patterns apart', () => {
  const text = ['S3 down', 'EC2 down', 'ORA-00942 at 1', 'ORA-00001 at 2', 'ORA-00942 at 3'].join('\nERROR ');
  expect(rowsOf(`ERROR ${text}`).map(({ pattern }) => pattern)).toEqual([
    'S3 down',
    'EC2 down',
    'ORA-00942 at <n>',
    'ORA-00001 at <n>',
    'ORA-00942 at <n>',
  ]);
});

describe('answers', () => {
  test('a log that ended before the window says so', () => {
    expect(ask(countLevels, SAMPLE, '1h', NOW + 3 * 86_400_000)).toMatchObject({
      total: 0,
      note: expect.stringContaining('The log ends at 2026-08-14T20:58:49.621Z, 3 days ago'),
    });
  });

  test('entries with no time are counted apart, and those from the future are pointed out', () => {
    const text = `${AT} INFO up\nERROR no clock\n2026-08-15T03:00:00Z INFO up`;
    const { note, ...counts } = ask(countLevels, text, '1h');
    expect(counts).toMatchObject({ total: 2, errors: 0, withoutTime: 1 });
    expect(note).toMatch(/1 entry with no time \(1 error\).*1 entry dated in the future/);
  });

  test('what does not fit is counted', () => {
    const word = (at) => [...String(at)].map((digit) => 'ghijklmnop'[digit]).join('');
    const lines = Array.from({ length: 500 }, (_, at) => [
      { time: AT, level: 'error', msg: `${word(at)}\x07\u202e ${'火\\\ud800'.repeat(200)}` },
      { time: AT, level: word(at).padEnd(12, 'z') },
    ]);
    const text = `${lines.flat().map(JSON.stringify).join('\n')}\n?\nERROR a\n2027-01-01 10:00 b\n at a(b)\n2026-08-14 10:00 CST c`;
    const [levels, issues] = [countLevels, topIssues].map((answer) => ask(answer, text, '1h'));
    [levels, issues].forEach(expectSmall);
    expect(Object.values(levels.levels).reduce((a, b) => a + b)).toBe(levels.total);
    expect(issues.issues.length).toBeGreaterThan(0);
    expect(issues.issues.length + issues.moreIssues).toBe(500);
  });
});

describe('bad input', () => {
  test('a damaged log is read or refused, and its answers stay small', () => {
    const property = fc.property(mutatedBytes(Buffer.from(`${MIXED}\n${SAMPLE}`)), (bytes) => {
      try {
        for (const answer of [countLevels, topIssues]) expectSmall(ask(answer, bytes, '1h'));
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
      }
    });
    fc.assert(property, seeded(500));
  });

  test('each refusal is named and small', async () => {
    const box = sandbox();
    const files = { 'a.log': SAMPLE, empty: '\n', prose: 'Dear Ana,\nhello', binary: Buffer.alloc(99, 1) };
    for (const [name, contents] of Object.entries(files)) box.write(name, contents);
    const outcomes = await box.batch(
      ...['empty', 'prose', 'binary', '../a.log', '火/\x1b'.repeat(300)].map((path) => ['retrieve_logs', { path }]),
      ['retrieve_logs', { path: 'a.log', timeZone: 'Mars/\x1b' }],
      ['retrieve_logs', { path: 'a.log', ['\x9b火'.repeat(900)]: 1 }],
      ['top_log_issues', { datasetId: 'logs-9' }],
    );
    for (const { result } of outcomes) expectSmall(result);
    expect(outcomes.map(({ result }) => result.error.code).join(' ')).toBe(
      'bad-file not-a-log bad-file path-not-allowed file-not-found bad-time-zone bad-input dataset-not-found',
    );
  });
});

describe('the tools', () => {
  test.each([
    ['gzipped', gzipSync(SAMPLE)],
    ['from Windows', Buffer.from(`\ufeff${SAMPLE.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['cut by logrotate', Buffer.concat([Buffer.alloc(4096), Buffer.from(SAMPLE)])],
  ])('read a log that is %s', async (_, bytes) => {
    const box = sandbox();
    const { result } = await box.call('retrieve_logs', { path: box.write('a.log', bytes) });
    expect(result).toMatchObject({ rowCount: 18, lines: 23, notUnderstood: 0, first: '2026-08-14T18:02:11.204Z' });
  });

  test('a scripted model loads once, and asks two questions after the file is gone', async () => {
    const box = sandbox();
    box.setClock(NOW);
    const path = box.write('app.log', SAMPLE);
    const model = await serveModel(
      box,
      [use('retrieve_logs', { path: 'app.log' })],
      () => {
        rmSync(path);
        return [use('count_log_levels', { datasetId: 'logs-0', since: 'last hour' })];
      },
      '6 errors in the last hour.',
      [use('top_log_issues', { datasetId: 'logs-0' })],
      'Mostly database timeouts.',
    );
    const first = await box.json('chat', '--tools', 'data', 'How many errors in app.log in the last hour?');
    const second = await box.json('chat', '--tools', 'data', 'What are the main issues?');
    const results = [...first.tools, ...second.tools].map(({ result }) => result);
    results.forEach(expectSmall);
    expect([...first.parts, ...second.parts]).toEqual(['6 errors in the last hour.', 'Mostly database timeouts.']);
    expect(results).toMatchObject([
      { status: 'stored', datasetId: 'logs-0', formats: ['text'] },
      { total: 12, errors: 6, levels: { fatal: 1, error: 5, warn: 1, info: 4, debug: 1 } },
      { errors: 8, issues: [{ count: 4 }, { count: 2 }, { count: 1 }, { count: 1 }] },
    ]);
    expect(results[2].issues[0]).toEqual({
      pattern: 'Connection to <ip> timed out after <n>ms',
      count: 4,
      first: '2026-08-14T19:52:18.467Z',
      last: '2026-08-14T20:31:38.662Z',
    });
    expect(model.rejections).toEqual([]);
    expect(JSON.stringify(model.bodies)).not.toContain('example.com');
  });
});

test('errors that differ only in a bare name are one issue, and a few different troubles are not', () => {
  const names = 'ana ben chloe dev eli fay gus hana ivo'.split(' ');
  const messages = [...names.map((name) => `No account for ${name} exists`), 'The disk is full', 'The disk is slow'];
  const { issues } = ask(topIssues, messages.map((message) => `${AT} ERROR ${message}`).join('\n'));
  expect(issues.map(({ pattern, count }) => [pattern, count])).toEqual([
    ['No account for <name> exists', 9],
    ['The disk is full', 1],
    ['The disk is slow', 1],
  ]);
});

test.each([
  ['[2026-08-14T20:30:00Z ERROR my_app] db down', 'error'],
  ['[2026-08-14 20:30:00,000: ERROR/ForkPoolWorker-2] db down', 'error'],
  ['[14-Aug-2026 13:30:00 America/Los_Angeles] PHP Fatal error:  db down', 'fatal'],
  ['Aug 14, 2026 8:30:00 PM com.acme.App main\nSEVERE: db down', 'error'],
  ['api  | 2026-08-14 20:30:00,000 ERROR db down', 'error'],
  [
    'web-1  | 2026-08-14 20:30:00,000 ERROR db down\nweb-1  | Traceback (most recent call last):\nweb-1  |   File "a.py", line 1\nweb-1  | OSError: x',
    'error',
  ],
])('%j is one entry', (text, level) => expect(rowsOf(text)).toMatchObject([{ time: AT, level, message: 'db down' }]));

test('a quoted message is not masked away, and a folded run counts in full', () => {
  const lines = [
    'E0814 20:30:00.123456   12 a.go:12] "Failed to pull image" pod="a"',
    'E0814 20:30:01.123456   12 b.go:12] "Unable to attach volume" pod="b"',
    '<11>Aug 14 20:30:03 web1 app[5]: db down',
    '<11>Aug 14 20:30:33 web1 app[5]: message repeated 41 times: [ db down]',
  ];
  expect(ask(topIssues, lines.join('\n')).issues).toMatchObject([
    { pattern: 'db down', count: 42 },
    { pattern: 'Failed to pull image pod=<str>' },
    { pattern: 'Unable to attach volume pod=<str>' },
  ]);
});

test("a window with no zone is in the log's", async () => {
  const box = sandbox({ RIDGETEXT_NOW: '2026-08-14T21:00:00Z' });
  box.write('a.log', '2026-08-14 09:00:00 ERROR early\n2026-08-14 13:30:00 ERROR late\n');
  await box.call('retrieve_logs', { path: 'a.log', timeZone: 'America/Los_Angeles' });
  const { result } = await box.call('count_log_levels', { datasetId: 'logs-0', since: '2026-08-14T13:00' });
  expect(result).toMatchObject({ total: 1, since: '2026-08-14T20:00:00Z' });
});

test.each([
  JSON.stringify({ level: '\x1b[31merror\x1b[39m', message: '\x1b[1mdb down\x1b[0m' }),
  JSON.stringify({ stream: 'stdout', log: JSON.stringify({ level: '\x1b[31merror\x1b[39m', message: 'db down' }) }),
  'level="\\x1b[31merror\\x1b[0m" msg="db down"',
  'Aug 14 20:30:33 web1 app[5]: #033[31mERROR#033[0m db down',
])('colour codes hide no error in %s', (line) => {
  expect(rowsOf(line)).toMatchObject([{ level: 'error', message: 'db down' }]);
});
