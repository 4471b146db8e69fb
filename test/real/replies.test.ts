// What hikers at 91 places are told on six real days, with no model. FIGURES names a file for the figures.
import { appendFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { respond } from '../../src/engine/turn/respond.ts';
import { sandbox } from '../support/sandbox.ts';
import { withSmallMaps } from '../support/shortcuts.ts';
import { CASES, DAYS, withDay } from './must-hear.ts';

const BOUND = { north: ' nobo', south: ' sobo' };
const replies = { phone: [], sat: [] };

beforeAll(async () => {
  for (const [name, day] of Object.entries(DAYS)) {
    const app = await withSmallMaps(withDay(sandbox(), day)).open();
    for (const [at, { mile, heading, hear }] of CASES.filter((each) => each.day === name).entries())
      for (const device of ['phone', 'sat']) {
        const text = `pct mile ${mile}${BOUND[heading] ?? ''}`;
        const { parts } = await respond(app, `${device}-${at}`, text, { device });
        replies[device].push({ text: `${name}: ${text}`, parts, hear });
      }
  }
}, 600_000);

/** Judged from the words alone, as the hiker has nothing else. */
function isTold({ kind, name, mile, miles }, text) {
  const lines = text.split(/\n|(?=Satellite heat|EVACUATION|Evacuation|Trail CLOSED)|(?<=[).]) (?=[A-Z][^.]* Fire )/);
  const figures = (line, pattern) => [...line.matchAll(pattern)].map((match) => match.slice(1).map(Number));
  const covers = (line) =>
    figures(line, /([\d.]*\d)-([\d.]*\d)/g).some(([from, to]) => from - 0.3 <= mile && mile <= to + 0.3);
  const isNamed = (line) => line.toUpperCase().includes(name.toUpperCase());
  const heat = lines.filter((line) => line.startsWith('Satellite heat'));
  if (kind === 'heat-near')
    return heat.some((line) => figures(line, /([\d.]+) mi \w+ of you/g).some(([off]) => off <= miles + 0.1));
  if (kind === 'heat-by-trail')
    return heat.some((line) => figures(line, /mile ([\d.]*\d)/g).some(([at]) => Math.abs(at - mile) <= 2));
  if (kind === 'order') return lines.some((line) => line.startsWith('EVACUATION ORDER') && covers(line));
  if (kind === 'warning') return lines.some((line) => line.startsWith('Evacuation warning') && covers(line));
  if (kind === 'crossing') return lines.some((line) => isNamed(line) && covers(line));
  return lines.some((line) => isNamed(line) && (kind !== 'inside' || line.includes('INSIDE')));
}

const missedOn = (device) =>
  replies[device].flatMap(({ text, parts, hear }) =>
    hear
      .filter((item) => !isTold(item, parts.join('\n')))
      .map((item) => `${text}: ${JSON.stringify(item)}\n${parts.join('\n')}`),
  );

function record(name, figure) {
  if (process.env.FIGURES) appendFileSync(process.env.FIGURES, `${name}: ${[figure].flat().join('\n')}\n`);
  return figure;
}

test('a phone is told every item, in a median of at most 400 characters', () => {
  expect(record('missed by phone', missedOn('phone'))).toEqual([]);
  const lengths = replies.phone.map(({ parts }) => parts[0].length).sort((a, b) => a - b);
  expect(record('median', lengths[lengths.length >> 1])).toBeLessThanOrEqual(400);
});

test('a satellite messenger is told 97% of them, with one in the first part nine times in ten', () => {
  const items = replies.sat.flatMap(({ hear }) => hear);
  const missed = record('missed by satellite', missedOn('sat'));
  expect(record(`of ${items.length}`, 1 - missed.length / items.length)).toBeGreaterThanOrEqual(0.97);
  const asked = replies.sat.filter(({ hear }) => hear.length > 0);
  const led = asked.filter(({ parts, hear }) => hear.some((item) => isTold(item, parts[0])));
  record(
    'not led',
    asked.filter((each) => !led.includes(each)).map(({ text, parts }) => `${text} ${parts[0]}`),
  );
  expect(record(`first part, of ${asked.length}`, led.length / asked.length)).toBeGreaterThanOrEqual(0.9);
});

test.each([
  ['blue', 'pct mile 1850'],
  ['blue', 'pct mile 1850 sobo'],
  ['blue', 'pct mile 2200 nobo'],
  ['blue', 'pct mile 2200.5'],
  ['y2022', 'pct mile 1100 sobo'],
  ['y2022', 'fires 38.9,-120.15'],
])('"nothing near you" is one part: on %s, %s', async (day, text) => {
  const { parts } = await respond(await withDay(sandbox(), DAYS[day]).open(), 'default', text, { device: 'sat' });
  expect(parts).toEqual([
    expect.stringMatching(/No fire listed within 25 mi.*Lists can miss fires.*Not checked: .*closures/),
  ]);
});

test('no part is housekeeping alone', () => {
  const bare = replies.sat
    .flatMap(({ parts }) => parts)
    .filter((part) => !/Fire|Complex|SOS|fires? listed|heat \d|heat under|(?:ORDER|warning) /.test(part));
  expect(bare).toEqual([]);
});
