import fc from 'fast-check';
import { SegmentedMessage } from 'sms-segments-calculator';
import { expect, test } from 'vitest';
import { toParts as fitted, inLines } from '../../../src/engine/sms/parts.ts';
import { toPlainSms } from '../../../src/engine/sms/plain.ts';

const SEEDED = { seed: 2026, numRuns: 300 };
const draft = (text, device = 'sat') => inLines(text, device).map((line) => ({ text: line, role: 'answer' }));
const vital = (text, role = 'also') => ({ text, role });
const long = (letter, length, role) => vital(`${letter.repeat(length - 1)}.`, role);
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
  const parts = toParts([long('a', 100), long('b', 100), long('c', 150), vital('Closures NOT checked.')], 'sat');
  expect(parts[0]).toMatch(/a\. Closures NOT checked\.$/);
});

test('any text fits its device in its own encoding, and keeps what is vital', () => {
  const texts = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 900 }),
    fc.lorem({ maxCount: 60, mode: 'sentences' }),
  );
  fc.assert(
    fc.property(texts, fc.constantFrom('sat', 'phone'), (text, device) => {
      const parts = toParts(
        [vital('OLD DATA.', 'danger'), ...draft(text, device), vital('Text MORE.', 'overflow')],
        device,
      );
      expect(parts.length).toBeLessThanOrEqual(device === 'sat' ? 3 : 1);
      for (const part of parts) {
        const message = new SegmentedMessage(part);
        if (device === 'sat') expect(message.segmentsCount).toBe(1);
        expect(part.length).toBeLessThanOrEqual(1600);
        if (message.encodingName !== 'GSM-7') expect(toPlainSms(text)).toMatch(/[^\P{L}a-z]/iu);
      }
      expect(parts[0]).toMatch(/^(\(1\/\d\) )?OLD DATA\./);
      expect(parts.join(' ')).toContain('Text MORE.');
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
  (text) => expect(toParts(draft(`${text} 🔥`, 'phone'), 'phone')).toEqual([text]),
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

test('what finds no room is handed back, and no later part of the answer passes it', () => {
  const lines = [...'abcd'].map((letter) => long(letter, 100, 'answer'));
  const { parts, left } = fitted([...lines, vital('Short.', 'answer')], 'sat');
  expect([parts.length, left.map(({ text }) => text[0])]).toEqual([3, ['d', 'S']]);
});

test('the opening words never have a part to themselves', () => {
  const [first] = toParts(
    [vital('SAMPLE 2026-08-14.', 'stamp'), vital(`${'a'.repeat(99)}. ${'b'.repeat(45)}.`)],
    'sat',
  );
  expect(first).toMatch(/^\(1\/2\) SAMPLE 2026-08-14\. a+\.$/);
});

test('no part is paid for to carry only the closing line', () => {
  const scope = vital('Not checked: evacuations, closures, heat.', 'scope');
  const lastOf = (...lines) => toParts([...lines, scope], 'sat').at(-1);
  expect(lastOf(long('a', 70), long('b', 70))).toMatch(/^\(2\/2\) b+\. Not checked/);
  expect(lastOf(long('a', 140), long('b', 70, 'more'))).toMatch(/^\(2\/2\) b+\. Not checked/);
  expect(toParts([long('a', 140), long('b', 30, 'aside'), long('c', 30, 'further')], 'sat')).toHaveLength(1);
});

test('no warning waits while housekeeping goes, and every line goes whole or waits', () => {
  const roles = fc.constantFrom('danger', 'answer', 'also', 'scope', 'further', 'more', 'aside');
  const anyLines = fc
    .array(fc.tuple(roles, fc.integer({ min: 5, max: 150 })), { maxLength: 12 })
    .map((list) => list.map(([role, length], at) => long('abcdefghijkl'[at], length, role)));
  fc.assert(
    fc.property(anyLines, (lines) => {
      const { parts, sent, left } = fitted(lines, 'sat');
      expect(lines.filter(({ text }) => parts.some((part) => part.includes(text)))).toEqual(
        lines.filter((line) => !left.includes(line)),
      );
      if (left.some(({ role }) => role === 'danger' || role === 'also'))
        expect(sent.filter(({ role }) => !['danger', 'answer', 'also'].includes(role))).toEqual([]);
    }),
    SEEDED,
  );
});
