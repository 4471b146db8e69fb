import fc from 'fast-check';
import { SegmentedMessage } from 'sms-segments-calculator';
import { expect, test } from 'vitest';
import { toParts as fitted, RANKS } from '../../src/sms/parts.ts';
import { toPlainSms } from '../../src/sms/plain.ts';

const SEEDED = { seed: 2026, numRuns: 300 };
const draft = (text) => [{ forms: [text], rank: RANKS.answer }];
const vital = (...forms) => ({ forms, rank: RANKS.mustTell });
const toParts = (lines, device) => fitted(lines, device).parts;

test('an en dash does not turn one segment into three', () => {
  const text = `${'Alder Fire crosses the trail at miles 2431–2434.'.padEnd(140, ' Ok.')}.`;
  expect(new SegmentedMessage(text).segmentsCount).toBe(3);
  const [part] = toParts(draft(text), 'phone');
  expect(part).toContain('2431-2434');
  expect(new SegmentedMessage(part).segmentsCount).toBe(1);
});

test('Markdown and symbols become plain text', () => {
  expect(toPlainSms('## Fires\n* **Alder** – 4½ mi at 45°, “near” 🔥 [map](http://x.test)')).toBe(
    'Fires\n- Alder - 4 1/2 mi at 45 deg, "near" map http://x.test',
  );
});

test('parts are numbered, and break between fires', () => {
  const fires = ['Alder', 'Birch', 'Cedar', 'Dune'].map(
    (name) => `${name} Fire is 4.2 mi NE of you near Mt. Daniel, mapped 9h ago, 4,147 acres, 15% contained.`,
  );
  expect(toParts(draft(fires.join(' ')), 'sat')).toEqual(fires.slice(0, 3).map((fire, at) => `(${at + 1}/3) ${fire}`));
});

test('a warning moves to a part with room before it is dropped', () => {
  const long = (length) => vital(`${'x'.repeat(length - 1)}.`);
  const parts = toParts([long(100), long(100), long(150), vital('Closures not checked.')], 'sat');
  expect(parts[0]).toMatch(/x\. Closures not checked\.$/);
});

test('any text fits its device in its own encoding, and keeps what is vital', () => {
  const texts = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 900 }),
    fc.lorem({ maxCount: 60, mode: 'sentences' }),
  );
  fc.assert(
    fc.property(texts, fc.constantFrom('sat', 'phone'), (text, device) => {
      const parts = toParts([vital('OLD DATA.'), ...draft(text), vital('Closures not checked.')], device);
      expect(parts.length).toBeLessThanOrEqual(device === 'sat' ? 3 : 1);
      for (const part of parts) {
        const message = new SegmentedMessage(part);
        if (device === 'sat') expect(message.segmentsCount).toBe(1);
        expect(part.length).toBeLessThanOrEqual(1600);
        if (message.encodingName !== 'GSM-7') expect(toPlainSms(text)).toMatch(/[^\P{L}a-z]/iu);
      }
      expect(parts[0]).toMatch(/^(\(1\/\d\) )?OLD DATA\./);
      expect(parts.join(' ')).toContain('Closures not checked.');
    }),
    SEEDED,
  );
});

test('what is sent of a draft is its start, with no word lost or moved', () => {
  fc.assert(
    fc.property(fc.lorem({ maxCount: 12, mode: 'sentences' }), (text) => {
      const sent = toParts(draft(text), 'sat')
        .map((part) => part.replace(/^\(\d\/\d\) /, ''))
        .join(' ');
      expect(sent.length).toBeGreaterThan(0);
      expect(text.startsWith(sent)).toBe(true);
    }),
    SEEDED,
  );
});

test.each(['Sí, está a la vista.', 'Es-tu sûr de ça?', '火事は近いです。気をつけて。', 'می‌خواهم بدانم'])(
  'no letter of "%s" is changed',
  (text) => expect(toParts(draft(`${text} 🔥`), 'phone')).toEqual([text]),
);

test('a UCS-2 part holds 70 characters, and the facts beside it keep their 160', () => {
  const fact = `${'Alder Fire is 4 mi NE of you,'.padEnd(149, ' x')}.`;
  const parts = toParts([...draft('近くに山火事があります。'.repeat(8)), vital(fact)], 'sat');
  expect(parts.map((part) => new SegmentedMessage(part)).map((sms) => [sms.encodingName, sms.segmentsCount])).toEqual([
    ['UCS-2', 1],
    ['UCS-2', 1],
    ['GSM-7', 1],
  ]);
  expect(parts[2]).toBe(`(3/3) ${fact}`);
});

test('a fact is shortened before another is cut, and lengthened while it keeps its part', () => {
  const fact = (letter) => vital(`${letter.repeat(140)}.`, `${letter.repeat(60)}.`);
  const { parts, left } = fitted([vital('SAMPLE 2026-08-14.'), ...[...'abcd'].map(fact)], 'sat');
  expect(parts.map((part) => part.match(/([a-d])\1+/g).map(({ length }) => length))).toEqual([[60, 60], [140], [140]]);
  expect(left).toEqual([]);
});

test('what is cut is handed back, from where it was cut', () => {
  const { parts, left } = fitted(
    draft(['a', 'b', 'c', 'd', 'e'].map((letter) => `${letter.repeat(99)}.`).join(' ')),
    'sat',
  );
  expect(parts).toHaveLength(3);
  expect(left.map(({ forms }) => forms)).toEqual([[`${'d'.repeat(99)}. ${'e'.repeat(99)}.`]]);
});

test('no message is paid for to carry only housekeeping, where a shorter form makes room', () => {
  const lines = [
    vital(`${'a'.repeat(150)}.`, `${'a'.repeat(100)}.`),
    { ...vital('Closures not checked.'), isHousekeeping: true },
  ];
  expect(toParts(lines, 'sat')).toEqual([`${'a'.repeat(100)}. Closures not checked.`]);
});
