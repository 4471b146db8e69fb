// Feeds give coordinates to five decimals. As whole numbers those take half the room, and come back exactly.
import type { Features } from '../../geo/features.ts';
import { geometrySections, pack, unpack } from './payload.ts';

const SCALE = 1e5;

export function packGeometry(features: Features): Buffer {
  const [coords, ...rest] = geometrySections(features);
  const scaled = toScaled(features.geometry.coords);
  return pack({ isScaled: !!scaled }, [scaled ?? coords, ...rest]);
}

/** Gives the sections that `featuresOf` takes. */
export function unpackGeometry(blob: Buffer, what: string): Buffer[] {
  const { header, sections } = unpack<{ isScaled: boolean }>(blob, what);
  if (!header.isScaled) return sections;
  const [{ buffer, byteOffset, length }] = sections;
  const scaled = new Int32Array(buffer, byteOffset, length / 4);
  const coords = new Float64Array(scaled.length);
  for (let at = 0; at < coords.length; at++) coords[at] = scaled[at] / SCALE;
  return sections.with(0, Buffer.from(coords.buffer));
}

/** Undefined if any coordinate would lose a digit. */
function toScaled(coords: Float64Array): Int32Array | undefined {
  const scaled = new Int32Array(coords.length);
  for (let at = 0; at < coords.length; at++) {
    scaled[at] = Math.round(coords[at] * SCALE);
    if (scaled[at] / SCALE !== coords[at]) return undefined;
  }
  return scaled;
}
