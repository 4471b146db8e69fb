// A pattern that backtracks shows only in the time that it takes, so these need a quiet machine.
import { describe, expect, test } from 'vitest';
import { readLog } from '../../src/data/logs/read.ts';
import { withoutDeviceText } from '../../src/engine/sms/device-text.ts';
import { toParts } from '../../src/engine/sms/parts.ts';
import { newSession } from '../../src/engine/store/session.ts';
import { withoutKeys } from '../../src/engine/tools/given-url.ts';
import { fixedReply } from '../../src/engine/turn/fixed.ts';
import { parseDraft } from '../../src/engine/turn/model/draft.ts';
import { readFeatures } from '../../src/formats/read.ts';
import { findCoordinates, hasUnreadLink } from '../../src/places/coordinates/coordinates.ts';
import { findTrailMile } from '../../src/places/trails/names/mile.ts';
import { parseTrailRequest } from '../../src/places/trails/names/request.ts';
import { readDataset } from '../../src/tables/read.ts';
import { WILDFIRE } from '../../src/wildfire/assistant.ts';
import { parse } from '../../src/wildfire/read/grammar/parse.ts';
import { toMessage } from '../../src/wildfire/read/message.ts';

const AT = '2026-08-14T20:30:00.000Z';

describe('every pattern takes linear time', () => {
  const PIECES = [
    ...[
      ' ',
      '\n',
      'a',
      'a ',
      'A.',
      '1',
      '1 ',
      '1,',
      '1.',
      '1-',
      '-',
      '- ',
      '|',
      ':',
      '*',
      '* ',
      '_',
      '_a',
      '[',
      '[a](',
      '{',
      '{f',
      '"',
      '#',
      '~',
      '`',
    ],
    ...[
      'mile ',
      'mile 1 ',
      'fires near ',
      'the ',
      'pct ',
      'section ',
      'n 1° ',
      '45 99 ',
      '47.5,-121.3 ',
      '10T ',
      'a.b',
      'geo:1',
      'inr.ch/',
      'http://a',
      '?a',
      '/@',
      '火',
      "'",
    ],
  ];
  function readEveryWay(text) {
    const message = toMessage(text);
    fixedReply({ assistant: WILDFIRE, agent: { store: { now: () => 0 } }, text, session: newSession() });
    parse(message, {});
    parseTrailRequest(text);
    withoutKeys(text);
    const { said } = parseDraft(text, new Map(), [text]);
    toParts(
      said.map((words) => ({ text: words, role: 'answer' })),
      'sat',
    );
  }
  /** The better of two tries, unless the first is already under `enough`. */
  function millisecondsFor(text, enough = 0) {
    const time = () => {
      const started = process.cpuUsage();
      readEveryWay(text);
      return process.cpuUsage(started).user / 1000;
    };
    const first = time();
    return first < enough ? first : Math.min(first, time());
  }

  test.each(PIECES)('on a run of %j', (piece) => {
    for (const [before, after] of [
      ['fires near', 'x'],
      ['https://maps.google.com/', ' x'],
    ]) {
      const textOf = (length) => before + piece.repeat(length / piece.length) + after;
      const short = millisecondsFor(textOf(4000));
      expect(short).toBeLessThan(400);
      // Four times the text would take a quadratic pattern sixteen times as long.
      const limit = 8 * short + 40;
      expect(millisecondsFor(textOf(16_000), limit)).toBeLessThan(limit);
    }
  });
});

test.each(['1', ' ', '1 ', '1,', '-1.1 ', 'n 1° ', '45 99 ', 'a.', 'mile ', 'geo:1', 'inr.ch/', '\n', '10T '])(
  '4,000 characters of %j are read quickly',
  (piece) => {
    const text = piece.repeat(4000 / piece.length);
    const started = process.cpuUsage();
    for (const read of [findCoordinates, hasUnreadLink, withoutDeviceText, findTrailMile]) read(text);
    expect(process.cpuUsage(started).user / 1000).toBeLessThan(1000);
  },
);

test('no long line of a log is slow', () => {
  const starts = ['', `${AT} `, `${AT} ERROR `, '<11>1 - a b c d ', 'a=', '::1 - - ', '{"level":50,"msg":"'];
  const fills = [
    ...'a1 "\'[:.-/\\(@\t\0',
    'a.',
    'a=" ',
    '[a]',
    '1.',
    'a@',
    '\\"',
    '] "',
    'a, ',
    'a:1 ',
    '/a?',
    '\x1b[',
  ];
  for (const start of starts) {
    for (const fill of fills) {
      const line = `${start}${fill.repeat(200_000)}x"}`;
      const before = process.cpuUsage();
      readLog(Buffer.from(`${AT} ERROR a\n${line}`), 'a.log', { now: Date.parse('2026-08-14T21:00:00Z') });
      expect(process.cpuUsage(before).user / 1000, JSON.stringify(start + fill)).toBeLessThan(150);
    }
  }
});

const LONG = 100_000;

test.each([
  ['1.', '0'],
  ['', '1'],
  ['1', ' '],
  ['', '1,'],
  ['2026-', '0'],
  ['47°', '1'],
  ['', 'a'],
  ['(', '-'],
  ['1e', '9'],
  ['', '1:'],
])('a cell of "%s", a long run of "%s" and an x is read at once, in any column', async (start, run) => {
  const cell = `"${start}${run.repeat(LONG)}x"`;
  const header = 'latitude,longitude,acq_date,acq_time,confidence,frp,name';
  const row = ['47.5', '-121.3', '2026-08-14', '0910', 'n', '3', 'a'];
  const rows = row.map((_, at) => row.with(at, cell));
  const began = performance.now();
  for (const text of [
    [header, row, ...rows],
    ['lat,lon,a,b,c,d,name', row, ...rows],
    [rows[6], row],
  ]) {
    const bytes = Buffer.from(text.join('\n'));
    await Promise.allSettled([readFeatures(bytes, 'a.csv'), readDataset(bytes, 'a.csv')]);
  }
  // This takes 0.3 s, or ten times that on a busy machine. A pattern that backtracks takes 26 s for one cell.
  expect(performance.now() - began).toBeLessThan(10_000);
});
