// A payload is a JSON header and then sections of raw bytes, each on an 8-byte boundary so that
// typed arrays can be laid over it without a copy. A CRC-32 ends it: one changed byte
// could otherwise move a shape, and nothing would look wrong.
import { crc32 } from 'node:zlib';
import { Features, type Properties } from '../../geo/features.ts';
import { checkFormat, damaged, FORMAT_VERSION } from './format.ts';

const MAGIC = 'RTXP';
const PRELUDE_BYTES = 16;
const CHECKSUM_BYTES = 4;
const REMOVE_HINT = 'Remove it with `ridgetext layers clear`, and retrieve it again.';

const padded = (length: number): number => Math.ceil(length / 8) * 8;

export function pack(header: unknown, sections: ArrayBufferView[] = []): Buffer {
  const head = Buffer.from(JSON.stringify({ header, lengths: sections.map((section) => section.byteLength) }));
  const all = [head, ...sections];
  const end = all.reduce((size, section) => size + padded(section.byteLength), PRELUDE_BYTES);
  const bytes = Buffer.alloc(end + CHECKSUM_BYTES);
  bytes.write(MAGIC);
  bytes.writeUInt32LE(FORMAT_VERSION, 4);
  bytes.writeUInt32LE(bytes.length, 8);
  bytes.writeUInt32LE(head.length, 12);
  let at = PRELUDE_BYTES;
  for (const { buffer, byteOffset, byteLength } of all) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    at += padded(byteLength);
  }
  bytes.writeUInt32LE(crc32(bytes.subarray(0, end)), end);
  return bytes;
}

/** Undefined for bytes that are no payload. */
export function formatOfPayload(stored: Buffer): number | undefined {
  const isPayload = stored.length >= PRELUDE_BYTES && stored.toString('latin1', 0, 4) === MAGIC;
  return isPayload ? stored.readUInt32LE(4) : undefined;
}

function isIntact(stored: Buffer): boolean {
  if (stored.readUInt32LE(8) !== stored.length) return false;
  const end = stored.length - CHECKSUM_BYTES;
  return stored.readUInt32LE(end) === crc32(stored.subarray(0, end));
}

export function unpack<Header>(
  stored: Buffer,
  what: string,
  hint = REMOVE_HINT,
): { header: Header; sections: Buffer[] } {
  const format = formatOfPayload(stored);
  if (format === undefined) throw damaged(what, hint);
  checkFormat(format, what);
  if (!isIntact(stored)) throw damaged(what, hint);
  const bytes = stored.byteOffset % 8 === 0 ? stored : Buffer.from(new Uint8Array(stored).buffer);
  let at = PRELUDE_BYTES;
  const take = (length: number): Buffer => {
    const start = at;
    at += padded(length);
    return bytes.subarray(start, start + length);
  };
  const { header, lengths } = parseSection<{ header: Header; lengths: number[] }>(take(bytes.readUInt32LE(12)), what);
  return { header, sections: lengths.map(take) };
}

export function parseSection<T>(section: Buffer, what: string): T {
  try {
    return JSON.parse(section.toString());
  } catch {
    throw damaged(what, REMOVE_HINT);
  }
}

export function packFeatures<T extends { features: Features }>({ features, ...header }: T): Buffer {
  return pack(header, [...geometrySections(features), Buffer.from(JSON.stringify(features.properties))]);
}

export function unpackFeatures<T extends { features: Features }>(stored: Buffer, what: string): T {
  const { header, sections } = unpack<Omit<T, 'features'>>(stored, what);
  return { ...header, features: featuresOf(sections, () => parseSection(sections[5], what)) } as T;
}

export function geometrySections({ geometry }: Features): ArrayBufferView[] {
  const { coords, boxes, partStarts, featureStarts, shapes } = geometry;
  return [coords, boxes, partStarts, featureStarts, shapes];
}

export function featuresOf(
  [coords, boxes, partStarts, featureStarts, shapes]: Buffer[],
  properties: () => Properties[],
): Features {
  const floats = ({ buffer, byteOffset, length }: Buffer): Float64Array =>
    new Float64Array(buffer, byteOffset, length / 8);
  const offsets = ({ buffer, byteOffset, length }: Buffer): Uint32Array =>
    new Uint32Array(buffer, byteOffset, length / 4);
  const geometry = {
    coords: floats(coords),
    boxes: floats(boxes),
    partStarts: offsets(partStarts),
    featureStarts: offsets(featureStarts),
    shapes: new Uint8Array(shapes.buffer, shapes.byteOffset, shapes.length),
  };
  return new Features(geometry, properties);
}
