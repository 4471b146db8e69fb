import { truncateSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../src/base/errors.ts';
import { bytesOf, FILES, POINTS_CSV, read, shapefile, WALK, zip } from '../support/files.ts';
import { seeded } from '../support/mutate.ts';
import { sandbox } from '../support/sandbox.ts';

const edits = fc.array(
  fc.record({
    at: fc.nat(2000),
    cut: fc.nat(12),
    put: fc.oneof(
      fc.uint8Array({ maxLength: 4 }),
      fc.constantFrom(...'[ ] { } " , ; < > / - e null 1e999 \\ __proto__'.split(' ')).map(bytesOf),
    ),
  }),
  { minLength: 1, maxLength: 4 },
);
const mutated = (bytes, changes) =>
  changes.reduce((result, { at, cut, put }) => {
    const start = at % (result.length + 1);
    return Buffer.concat([result.subarray(0, start), put, result.subarray(start + (cut % 2 ? cut : put.length))]);
  }, bytesOf(bytes));

const parts = { ...shapefile(5, [[...WALK, WALK[0]]], 'x'), 'data/walk.prj': '+proj=utm +zone=10' };
const SEEDS = {
  ...Object.fromEntries(
    Object.entries({
      ...FILES,
      CSV: POINTS_CSV,
      FIRMS: 'latitude,longitude,acq_date,acq_time\n47,-121,8/14/2026,45\n',
    }).map(([name, bytes]) => [name, (changes) => mutated(bytes, changes)]),
  ),
  ...Object.fromEntries(
    Object.keys(parts).map((name) => [name, (changes) => zip({ ...parts, [name]: mutated(parts[name], changes) })]),
  ),
};

test.each(Object.keys(SEEDS))('a mutated %s gives features on the globe, or a user error', (name) =>
  fc.assert(
    fc.asyncProperty(edits, async (changes) => {
      const outcome = await read(SEEDS[name](changes)).catch((error) => error);
      if (outcome instanceof Error) expect(outcome, outcome.stack).toBeInstanceOf(UserError);
      else expect(outcome.features.geometry.coords.every((degrees) => Math.abs(degrees) < 1e4)).toBe(true);
    }),
    seeded(250),
  ),
);

test('a file over the size limit is refused unread', async () => {
  const box = sandbox();
  truncateSync(box.write('big', ''), 201_000_000);
  expect((await box.json('queue', 'file', 'big')).error.message).toBe('big is over the limit of 200 MB.');
});
