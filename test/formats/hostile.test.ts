import { randomBytes } from 'node:crypto';
import { truncateSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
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

const MB = 1_000_000;
const repeated = (text, count) => Buffer.alloc(text.length * count, text);
const wrapped = (start, middle, end) => Buffer.concat([Buffer.from(start), middle, Buffer.from(end)]);

test.each([
  ['200 MB when unzipped', () => Buffer.concat(Array(21).fill(gzipSync(Buffer.alloc(10 * MB))))],
  ['200 MB when unzipped', () => claiming(300 * MB, zip({ 'doc.kml': randomBytes(MB) }))],
  ['64 levels of nesting', () => repeated('[', MB)],
  ['64 levels of nesting', () => wrapped('<kml>', repeated('<Folder>', 1000), '')],
  ['5,000,000 vertices', () => wrapped('{"type":"LineString","coordinates":[', repeated('[1,2],', 5 * MB), '[1,2]]}')],
  [
    '5,000,000 vertices',
    () =>
      wrapped(
        '<kml><Placemark><LineString><coordinates>',
        repeated('1,2 ', 5.1 * MB),
        '</coordinates></LineString></Placemark></kml>',
      ),
  ],
  ['10,000,000 values', () => wrapped('{"type":"FeatureCollection","features":[', repeated('{},', 20 * MB), '{}]}')],
  ['10,000,000 values', () => wrapped('lat,lon\n', repeated('1,2\n', 10 * MB), '')],
])('a file over %s is refused under a 1 GB heap (%#)', async (limit, make) => {
  const box = sandbox({ NODE_OPTIONS: '--max-old-space-size=1024' });
  box.write('big', make());
  expect((await box.json('queue', 'file', 'big')).error).toMatchObject({
    code: 'too-large',
    message: `big is over the limit of ${limit}.`,
  });
});

test('a file over the size limit is refused unread', async () => {
  const box = sandbox();
  truncateSync(box.write('big', ''), 201 * MB);
  expect((await box.json('queue', 'file', 'big')).error.message).toBe('big is over the limit of 200 MB.');
});

/** Rewrites the size that a zip's directory gives for its one entry. */
function claiming(size, archive) {
  archive.writeUInt32LE(size, archive.indexOf('PK\x01\x02') + 24);
  return archive;
}
