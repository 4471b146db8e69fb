// Archives are opened in memory: no path in one is ever written.
import { crc32, gunzipSync } from 'node:zlib';
import { errnoOf, NamedError } from '../base/errors.ts';
import { LIMITS } from '../base/limits.ts';
import { tooLarge, unreadable } from './refusals.ts';

export type Entries = Map<string, Buffer>;

const MOST_GZIP_LAYERS = 3;

/** Undoes gzip, even if it was applied more than once. Bytes that are not gzip come back unchanged. */
export function gunzipped(bytes: Buffer, label: string, layers = 0): Buffer {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  if (layers === MOST_GZIP_LAYERS) throw unreadable(label, 'is gzipped over and over');
  let inner: Buffer;
  try {
    inner = gunzipSync(bytes, { maxOutputLength: LIMITS.unzippedBytes });
  } catch (error) {
    if (errnoOf(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(label, 'unzippedBytes');
    throw unreadable(label, 'is a gzip file that is damaged or cut short', 'Download or compress it again.');
  }
  return gunzipped(inner, label, layers + 1);
}

export function isZip(bytes: Buffer): boolean {
  return bytes.length > 4 && [0x504b0304, 0x504b0506].includes(bytes.readUInt32BE());
}

/** The entries whose names match, without the metadata files that macOS adds. */
export async function unzip(bytes: Buffer, wanted: RegExp, label: string): Promise<Entries> {
  const { unzipSync } = await import('fflate');
  let total = 0;
  let count = 0;
  try {
    const entries = unzipSync(bytes, {
      filter({ name, originalSize, size }) {
        // A damaged directory can claim billions of entries.
        if (++count > bytes.length / 46) throw new Error('too many entries');
        if (!wanted.test(name) || /(^|\/)(__MACOSX\/|\._)/.test(name)) return false;
        // Nothing is inflated past its declared size, so a false size cannot get round this limit.
        total += Math.max(originalSize, size);
        if (total > LIMITS.unzippedBytes) throw tooLarge(label, 'unzippedBytes');
        return true;
      },
    });
    const listed = checksumsIn(bytes);
    // fflate verifies no checksums, and a damaged entry often inflates with no error, but to wrong numbers.
    if (!Object.values(entries).every((entry) => listed.has(crc32(entry)))) throw new Error('damaged entry');
    return new Map(
      Object.entries(entries).map(([name, entry]) => [name, Buffer.from(entry.buffer, entry.byteOffset, entry.length)]),
    );
  } catch (error) {
    if (error instanceof NamedError) throw error;
    throw unreadable(
      label,
      'is a zip file that is damaged, cut short or locked',
      'Download or zip it again, with no password.',
    );
  }
}

/** The CRC-32 of each entry, from the zip's central directory. */
function checksumsIn(zip: Buffer): Set<number> {
  const checksums = new Set<number>();
  const next = (from: number): number => zip.indexOf('PK\x01\x02', from, 'latin1');
  for (let at = next(0); at >= 0 && at + 20 <= zip.length; at = next(at + 4)) checksums.add(zip.readUInt32LE(at + 16));
  return checksums;
}
