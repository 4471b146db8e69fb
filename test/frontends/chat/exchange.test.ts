import { stripVTControlCharacters } from 'node:util';
import sharp from 'sharp';
import stringWidth from 'string-width';
import { describe, expect, test } from 'vitest';
import { PROMPT_ROWS } from '../../../src/frontends/chat/display.ts';
import { exchangeEntries } from '../../../src/frontends/chat/exchange.ts';
import { sentRows } from '../../../src/frontends/chat/rows.ts';

const QUESTION = 'pct mile 2410 nobo';
const TYPICAL = [
  'SAMPLE 2026-08-14.',
  'Alder Gap Fire is across the trail 24 mi ahead, mi 2434.7-2439.5. 4,147 acres, 15% contained, mapped 9h ago.',
  'Trail CLOSED mi 2430.4-2443.5, 20 mi ahead, until Sep 30.',
  'Marmot Ridge Fire is 29 mi N of you, 2.8 mi from mile 2460. 7,618 acres, 40% contained, mapped 20h ago.',
  '3 more fires: text MORE. Lists can miss fires and orders.',
].join('\n');
/** Six lines. */
const ofLength = (length) => `${TYPICAL}\n${TYPICAL.replaceAll('\n', ' ').repeat(3)}`.slice(0, length).trim();
const MAP = await sharp({ create: { width: 200, height: 200, channels: 3, background: 'green' } })
  .png()
  .toBuffer();

const used = (name, error) => ({ call: { name }, outcome: { name, result: {}, details: { error, keptBytes: 0 } } });
const WORKED = ['one', 'two', 'three', 'four'].map((name) => used(name));
const FAILED = used('five', { message: 'It is down.' });
const wordsIn = (text) => text.split(/[\s│▀]+/).join(' ');

/** The exchange as it is printed, from the question down. */
async function layOut(text, { columns = 80, rows = 24, graphics = 'blocks', tools = WORKED, ...more } = {}) {
  const reply = { turnId: 'turn-0', parts: [text], maps: [MAP], warnings: [], responder: 'keywords', ms: 1, ...more };
  const entries = await exchangeEntries({ question: QUESTION, tools, reply, notes: [] }, { columns, rows, graphics });
  const printed = [...sentRows(QUESTION, columns), ...entries.flatMap((entry) => entry.rows)];
  const view = stripVTControlCharacters(printed.join('\n'));
  const fits = printed.length + PROMPT_ROWS <= rows && printed.every((row) => stringWidth(row) <= columns);
  return { entries, view, fits };
}

describe.each([250, TYPICAL.length, 450, 650])('at 80 by 24, a reply of %i characters', (length) => {
  const text = ofLength(length);

  test('shares its bubble with a map in blocks, and the screen with its question', async () => {
    const { view, fits } = await layOut(text);
    expect(fits).toBe(true);
    expect(wordsIn(view)).toContain(wordsIn(text));
    expect(view).toMatch(/^ {40,}╭.*\n ✓ 4 calls[^\n]*\n╭─+╮\n(│ ▀{14,} [^\n]*│\n){7}/s);
    if (length <= 450) expect(view).toMatch(/▀{28}/);
  });

  test.each([
    ['iterm', /width=(\d+);height=(\d+)/],
    ['kitty', /c=(\d+),r=(\d+)/],
  ])('leaves blank the cells that an image of %s covers', async (graphics, size) => {
    const { entries, view, fits } = await layOut(text, { graphics });
    expect(fits).toBe(true);
    expect(wordsIn(view)).toContain(wordsIn(text));
    const [{ rows, picture }] = entries;
    const [save, up, column, ...rest] = picture.split('\x1b').slice(1);
    expect([save, column, rest.at(-1)]).toEqual(['7', '[3G', '8']);
    const [width, height] = picture.match(size).slice(1).map(Number);
    const covered = rows.slice(-up.slice(1, -1)).slice(0, height).map(stripVTControlCharacters);
    expect(covered.map((row) => row.slice(0, 2 + width))).toEqual(Array(height).fill('│'.padEnd(2 + width)));
  });
});

test('a failure is not folded away to make room for the map', async () => {
  const { view, fits } = await layOut(TYPICAL, { tools: [...WORKED, FAILED] });
  expect(fits).toBe(true);
  expect(view).toMatch(/✓ 4 calls.*\n ✗ five\(\)\n +failed: It is down\.\n╭─+╮\n│ ▀/);
});

test.each([
  [120, 40, /│ ▀{48,} SAMPLE/],
  [80, 60, /│ ▀{48,} +│\n│ SAMPLE/],
])('at %i by %i every call is listed, and the map takes the room that is left', async (columns, rows, placed) => {
  const { view, fits } = await layOut(TYPICAL, { columns, rows });
  expect(fits).toBe(true);
  expect(view).toMatch(/✓ one\(\).*✓ four\(\)/s);
  expect(view).toMatch(placed);
});

test('the words win over the map, then over the calls, and the longest reply repeats its question', async () => {
  const viewOf = async (words) => (await layOut('fire '.repeat(words), { tools: [...WORKED, FAILED] })).view;
  expect(await viewOf(180)).toMatch(/✓ 4 calls.*✗ five\(\)\n[^\n]*\n╭─+╮\n│ fire.*\/map shows the map/s);
  expect(await viewOf(240)).toMatch(/✓ 4 calls.*✗ five.*╭─ › pct mile 2410 nobo ─+╮/s);
});

test('a map that cannot be read does not cost the reply', async () => {
  expect(wordsIn((await layOut(TYPICAL, { maps: ['gone.jpg'] })).view)).toContain(wordsIn(TYPICAL));
});

test.each([[[MAP]], [[]]])('the footer names keywords as the writer, and no one else (%#)', async (maps) => {
  const footerOf = async (responder) => (await layOut(TYPICAL, { responder, maps })).view.split('\n').at(-1);
  expect(await footerOf('keywords')).toMatch(/^ turn-0 · keyword reply, not the AI model · 1 ms/);
  for (const responder of ['model', 'fixed']) expect(await footerOf(responder)).toMatch(/^ turn-0 · 1 ms/);
});
