import fc from 'fast-check';
import { SegmentedMessage } from 'sms-segments-calculator';
import { expect, test } from 'vitest';
import { toParts, vital } from '../../src/sms/parts.ts';
import { toPlainSms } from '../../src/sms/plain.ts';

const SEEDED = { seed: 2026, numRuns: 300 };
const draft = (text) => [{ text, rank: 1 }];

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
    (name) => `${name} Fire edge 4.2 mi NE of you near Mt. Daniel, mapped 9h ago, 4,147 acres, 15% contained.`,
  );
  expect(toParts(draft(fires.join(' ')), 'sat')).toEqual(fires.slice(0, 3).map((fire, at) => `(${at + 1}/3) ${fire}`));
});

test('a warning moves to a part with room before it is dropped', () => {
  const long = (length) => vital(`${'x'.repeat(length - 1)}.`);
  const parts = toParts([long(100), long(100), long(150), vital('Closures not checked.')], 'sat');
  expect(parts[0]).toMatch(/x\. Closures not checked\.$/);
});

test('any text fits its device in GSM-7, and keeps what is vital', () => {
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
        expect(message.encodingName).toBe('GSM-7');
        expect(message.messageSize / 7).toBeLessThanOrEqual(device === 'sat' ? 160 : 1600);
      }
      expect(parts[0]).toMatch(/^(\(1\/\d\) )?OLD DATA\./);
      expect(parts.at(-1)).toMatch(/Closures not checked\.$/);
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
