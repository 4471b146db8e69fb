import { FitBaseType, FitEncoder } from 'fit-file-parser';
import { expect, test } from 'vitest';
import { read } from '../support/files.ts';

const POINTS = 50;
const RECORD_BYTES = 9;

function recording() {
  const encoder = new FitEncoder();
  const degrees = (number, value) => ({
    number,
    size: 4,
    baseType: FitBaseType.Sint32,
    value: Math.round((value / 180) * 2 ** 31),
  });
  for (let at = 0; at < POINTS; at++) encoder.writeMessage(20, [degrees(0, 47 + at / 1000), degrees(1, -121)]);
  return Buffer.from(encoder.close());
}

const WHOLE = recording();
const UNCLOSED = Buffer.from(WHOLE.subarray(0, -2)).fill(0, 4, 8);

test.each([
  ['bytes after its end', [WHOLE, Buffer.from('made by a watch')], POINTS, [], false],
  ['another after padding', [WHOLE, Buffer.alloc(7), WHOLE], 2 * POINTS, [], false],
  ['no size', [UNCLOSED], POINTS, ['file-cut-short'], false],
  ['no size and a torn record', [UNCLOSED.subarray(0, -2)], POINTS - 1, ['file-cut-short'], false],
  [
    'a torn record and unwritten space',
    [UNCLOSED.subarray(0, -1), Buffer.alloc(999, 0xff)],
    POINTS - 1,
    ['file-cut-short'],
    false,
  ],
  ['a size that it falls short of', [WHOLE.subarray(0, -2 - 10 * RECORD_BYTES)], POINTS - 10, ['file-cut-short'], true],
])('a FIT file with %s is read', async (_, pieces, points, codes, hasLostLine) => {
  const got = await read(Buffer.concat(pieces));
  expect([got.features.geometry.coords.length / 2, got.warnings.map(({ code }) => code), got.hasLostLine]).toEqual([
    points,
    codes,
    hasLostLine,
  ]);
});

test('a FIT file with a changed byte, or with no records, is refused', async () => {
  await expect(read(Buffer.from(WHOLE).fill(7, 100, 101))).rejects.toThrow('CRC mismatch');
  await expect(read(UNCLOSED.subarray(0, 16))).rejects.toMatchObject({ code: 'bad-file' });
});
