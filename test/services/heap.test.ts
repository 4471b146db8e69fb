// Hostile files, at full size, in a process whose heap is limited.
import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { zip } from '../support/files.ts';
import { sandbox } from '../support/sandbox.ts';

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
])('a file over %s is refused under a 1 GB heap (%#)', async (limit, make) => {
  const box = sandbox({ NODE_OPTIONS: '--max-old-space-size=1024' });
  box.write('big', make());
  expect((await box.start(['queue', 'file', 'big', '--json']).done).json().error).toMatchObject({
    code: 'too-large',
    message: `big is over the limit of ${limit}.`,
  });
});

test.each([
  [1024, /^big would not fit in the [\d.]+ MB of memory that Node has\.$/],
  [4096, /^big is over the limit of 10,000,000 values\.$/],
])('a table of too many values is refused under a heap of %i MB', { timeout: 120_000 }, async (heap, message) => {
  const box = sandbox({ NODE_OPTIONS: `--max-old-space-size=${heap}` });
  box.write('big', wrapped('lat,lon\n', repeated('1,2\n', 10 * MB), ''));
  const { error } = (await box.start(['queue', 'file', 'big', '--json']).done).json();
  expect(error).toMatchObject({ code: 'too-large', message: expect.stringMatching(message) });
});

test('a file that would fill the heap is refused, and does not abort', { timeout: 120_000 }, async () => {
  const box = sandbox({ NODE_OPTIONS: '--max-old-space-size=128' });
  const point = `{"type":"Feature","properties":{"name":"${'x'.repeat(70)}中","id":1234567890123456789},"geometry":{"type":"Point","coordinates":[-121.1,47.1]}}`;
  box.write('a.json', `{"type":"FeatureCollection","features":[${Array(200_000).fill(point)}]}`);
  for (const args of [
    ['tools', 'call', 'retrieve_dataset', '{"path":"a.json"}'],
    ['render', 'a.json'],
  ])
    expect(await box.start(args).done).toMatchObject({ code: 2, stderr: expect.stringContaining('would not fit') });
});

/** Rewrites the size that a zip's directory gives for its one entry. */
function claiming(size, archive) {
  archive.writeUInt32LE(size, archive.indexOf('PK\x01\x02') + 24);
  return archive;
}
